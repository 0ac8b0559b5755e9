-- graph:show: a small graph in characters, with its edges in the dots of Braille.
local check = require "dgca.internal.check"
local counted = require "dgca.support.counted"
local layouts = require "dgca.picture.layout"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local read_options = require "dgca.picture.options"
local terminal = require "dgca.picture.terminal"
local text = require "dgca.picture.text"

local MOST_NODES, MOST_LABELLED, LONGEST_NAME = 2000, 40, 10
local MOST_EDGES, DENSE = 20000, 4 -- with more edges than that for each node, they make only a blot
local LONGEST_EDGE = 13 -- columns. A line is two columns high, and a character has 2 by 4 dots.
local DOTS = { [0] = 0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80 }
local ARROWS = { [0] = "→", "↘", "↓", "↙", "←", "↖", "↑", "↗" }

-- A state's colour is a dot's ink, or a label's ground.
local DOT, DARK_ON, LIGHT_ON = "\27[38;5;%dm", "\27[38;5;16;48;5;%dm", "\27[38;5;231;48;5;%dm"

---Each table is by `line * width + column`, from 0.
---@class dgca.Screen
---@field width integer
---@field dots table<integer, integer>
---@field signs table<integer, string> These cover the dots.
local Screen = {}
Screen.__index = Screen

---@param x number In columns.
---@param y number In lines.
---@return integer
function Screen:cell(x, y) return math.floor(y) * self.width + math.floor(x) end

---A line of dots, with an arrow in the last free cell before its end.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param has_arrow boolean
function Screen:edge(x, y, to_x, to_y, has_arrow)
  local dx, dy = to_x - x, to_y - y
  local count = math.ceil(math.max(2 * math.abs(dx), 4 * math.abs(dy), 1))
  for i = 0, count do
    local at_x, at_y = to_x - dx * i / count, to_y - dy * i / count
    local cell = self:cell(at_x, at_y)
    self.dots[cell] = (self.dots[cell] or 0)
      | DOTS[math.floor(at_y % 1 * 4) * 2 + math.floor(at_x % 1 * 2)]
    if has_arrow and not self.signs[cell] and 2 * i <= count then
      self.signs[cell] = ARROWS[math.floor(math.atan(2 * dy, dx) / (math.pi / 4) + 0.5) % 8]
      has_arrow = false
    end
  end
end

---@param height integer
---@return string[]
function Screen:lines(height)
  local lines = {}
  for line = 1, height do
    local signs = {}
    for column = 1, self.width do
      local cell = self:cell(column - 1, line - 1)
      local dots = self.dots[cell] and utf8.char(0x2800 + self.dots[cell])
      signs[column] = self.signs[cell] or dots or " "
    end
    lines[line] = table.concat(signs):match "^.*[^ ]" or ""
  end
  return lines
end

---Each node's characters: its name or number if there are few, and without colours its state.
---@param graph dgca.Graph
---@param colour boolean
---@return string[]
local function labels_of(graph, colour)
  local labels, names = {}, graph:names()
  for node, state in ipairs(graph:states()) do
    if #graph <= MOST_LABELLED then
      local name = text.shortened(text.line(names and names[node] or node, "name"), LONGEST_NAME)
      labels[node] = (colour and " %s " or "%s:%d"):format(name, state)
        .. (graph:has_edge(node, node) and "↺" or "")
    else
      labels[node] = colour and "●" or terminal.sign(state)
    end
  end
  return labels
end

---The middle of each node's cell.
---@param graph dgca.Graph
---@param options table
---@param margin integer Columns on each side.
---@return number[] xs, number[] ys, integer width, integer height
local function cells_of(graph, options, margin)
  local across = math.max(1, check.integer(options.width or 80, "width", 20, 1000) - 2 * margin - 1)
  local down = 2 * (check.integer(options.height or 24, "height", 4, 1000) - 2)
  local xs, ys = layouts.places(graph, options.layout, across / down)
  local extent = layouts.extent(xs, ys)
  local scale =
    math.min(LONGEST_EDGE, across / math.max(extent.width, 1), down / math.max(extent.height, 1))
  if extent.is_grid and scale > 2 then scale = scale // 2 * 2 end
  local function round(value) return math.floor(value + 0.5) end
  for node = 1, #graph do
    xs[node] = round((xs[node] - extent.left) * scale) + margin + 0.5
    ys[node] = round((ys[node] - extent.top) * scale / 2) + 0.5
  end
  return xs, ys, round(extent.width * scale) + 2 * margin + 1, round(extent.height * scale / 2) + 1
end

---@param graph dgca.Graph
---@param given? dgca.ShowGraphOptions
return function(graph, given)
  local options = read_options(given, { "layout", "edges", "colour", "width", "height" })
  if #check.type(graph, "graph", "dgca.Graph") > MOST_NODES or graph:edge_count() > MOST_EDGES then
    local advice = "the terminal shows at most %d nodes and %d edges: use graph:draw"
    check.fail(advice, MOST_NODES, MOST_EDGES)
  end
  if #graph == 0 then return print "no nodes" end
  local colour = terminal.has_colour(options)
  local labels = labels_of(graph, colour)
  local margin = lists.max(0, labels, function(label) return utf8.len(label) // 2 end)
  local xs, ys, width, height = cells_of(graph, options, margin)
  local screen = setmetatable({ width = width, dots = {}, signs = {} }, Screen)
  for node, label in ipairs(labels) do
    local cell = screen:cell(xs[node], ys[node]) - utf8.len(label) // 2
    local state, style = graph:state(node), DOT
    if #graph <= MOST_LABELLED then
      style = palette.ink_on(palette.kind(state)) == palette.ink and DARK_ON or LIGHT_ON
    end
    style = style:format(terminal.code(state))
    for sign in label:gmatch(utf8.charpattern) do
      screen.signs[cell] = colour and style .. sign .. terminal.RESET or sign
      cell = cell + 1
    end
  end
  local is_blot = options.edges == nil and graph:edge_count() > DENSE * math.max(#graph, 15)
  for _, edge in ipairs((is_blot or options.edges == false) and {} or graph:edges()) do
    local from, to = edge[1], edge[2]
    if from ~= to then screen:edge(xs[from], ys[from], xs[to], ys[to], #graph <= MOST_LABELLED) end
  end
  local lines = screen:lines(height)
  local key = #graph <= MOST_LABELLED and "(node:state)" or "(each node is its state)"
  lines[#lines + 1] = colour and terminal.legend(lists.union { graph:states() }) or key
  lines[#lines + 1] = is_blot and counted(graph:edge_count(), "edge") .. " left out" or nil
  print(table.concat(lines, "\n"))
end

-- Pictures of graphs: chooses each node's size and label, and fits the whole into its room.
local check = require "dgca.internal.check"
local colouring = require "dgca.picture.colouring"
local layouts = require "dgca.picture.layout"
local legends = require "dgca.picture.legend"
local lists = require "dgca.support.lists"
local network = require "dgca.picture.network"
local new_page = require "dgca.picture.page"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"

local drawing = {}

local KEYS = {
  "state_names",
  "values",
  "value_label",
  "value_range",
  "sizes",
  "labels",
  "layout",
  "edges",
  "weights",
}
local MOST_MARKS = 2000000 -- nodes and edges together
local MOST_NAMES_SHOWN = 60
local USUAL_STEPS = 8 -- of a run drawn side by side
local LONGEST_EDGE = 52 -- pixels, unless the page's size is asked for
local RADIUS = 0.2 -- of an edge

---@param graph dgca.Graph
function drawing.check_size(graph)
  local marks = #graph + graph:edge_count()
  if marks > MOST_MARKS then
    check.fail("a drawing holds at most %d nodes and edges, got %d", MOST_MARKS, marks)
  end
end

---A node's area follows its size, down to a dot that can still be seen.
---@param sizes any[]
---@param radius number
---@return number[]
local function radii_by_area(sizes, radius)
  local largest, radii = 0, {}
  for node, size in ipairs(sizes) do
    largest = math.max(largest, check.number(size, ("sizes[%d]"):format(node), 0))
  end
  for node, size in ipairs(sizes) do
    radii[node] = radius * math.max(0.4, largest > 0 and 1.7 * math.sqrt(size / largest) or 1)
  end
  return radii
end

---@param graph dgca.Graph
---@param labels any
---@return string[]?
local function node_labels(graph, labels)
  local names = graph:names()
  if labels == nil then labels = names ~= nil and #graph <= MOST_NAMES_SHOWN end
  if labels == false then return nil end
  if labels ~= true then return text.lines(labels, "labels", #graph) end
  return text.lines(names or lists.counting(#graph), "names")
end

---How to draw a layout in a room.
---@param extent dgca.Extent
---@param width number
---@param height number
---@param style { fills?: boolean, edges?: boolean }
---@return number scale Pixels for an edge.
---@return number radius
function drawing.scale(extent, width, height, style)
  local longest = LONGEST_EDGE * (style.fills and 2 or 1)
  local scale = math.min(width / (extent.width + 0.9), height / (extent.height + 0.9), longest)
  if extent.is_grid and style.edges == false then return scale, 0.48 * scale end
  -- In a large graph the nodes take more than their share, so that their colours still show.
  local plump = math.min(0.33 * scale, extent.is_grid and 9 or 4)
  return scale, math.max(RADIUS * scale, plump, math.min(width / 400, 1.5))
end

---@class dgca.GraphStyle
---@field colours string[]
---@field layout? any
---@field sizes? number[]
---@field labels? string[]
---@field edges? boolean
---@field weights? number[]
---@field fills? boolean The room was asked for, so a small graph is drawn larger.

---The graph, fitted into about `width` by `height` pixels.
---@param graph dgca.Graph
---@param width number
---@param height number
---@param style dgca.GraphStyle
---@return dgca.Figure
local function fitted(graph, width, height, style)
  drawing.check_size(graph)
  local xs, ys = layouts.places(graph, style.layout, width / height)
  local extent = layouts.extent(xs, ys)
  local scale, radius = drawing.scale(extent, width, height, style)
  for node = 1, #graph do
    xs[node], ys[node] = xs[node] * scale, ys[node] * scale
  end
  return network.figure {
    graph = graph,
    xs = xs,
    ys = ys,
    radius = radius,
    radii = style.sizes and radii_by_area(style.sizes, radius),
    colours = style.colours,
    labels = style.labels,
    edges = style.edges,
    weights = style.weights,
    wrap = layouts.wrap(extent, scale),
  }
end

---The graph by state, to go inside a larger picture.
---@param graph dgca.Graph
---@param width number
---@param height number
---@param present table<integer, any> Gains the graph's states.
---@return dgca.Figure
function drawing.inset(graph, width, height, present)
  if #graph == 0 then
    return {
      width = 20,
      height = 20,
      body = svg.text(10, 10, "∅", { size = 18, colour = palette.muted }),
    }
  end
  return fitted(graph, width, height, { colours = colouring.by_state(graph:states(), present) })
end

---@param graph dgca.Graph
---@param path? string
---@param given? dgca.DrawOptions
function drawing.draw(graph, path, given)
  drawing.check_size(check.type(graph, "graph", "dgca.Graph"))
  local page = new_page(path, given, KEYS)
  local options = page.options
  local values = options.values and check.list(options.values, "values", #graph) or graph:states()
  local colours_of, legend = colouring.choose({ values }, options)
  local width, height = page:room(legend)
  local usual = height and 1.25 * height or 720 / page.zoom
  local across = width or usual
  local figure = fitted(graph, across, height or (0.8 * across), {
    colours = colours_of(values),
    layout = options.layout,
    sizes = options.sizes and check.list(options.sizes, "sizes", #graph),
    labels = node_labels(graph, options.labels),
    edges = options.edges,
    weights = options.weights and check.list(options.weights, "weights", graph:edge_count()),
    fills = (width or height) ~= nil,
  })
  figure.keeps_size = true
  page:finish(figure, legend)
end

---Figures in rows, each over its caption.
---@param figures dgca.Figure[]
---@param captions? string[]
---@param columns integer
---@return dgca.Figure
local function grid(figures, captions, columns)
  local least, parts, top = text.widest(captions or {}, 12), {}, 0
  local width = lists.max(least, figures, function(figure) return figure.width end) + 16
  for first = 1, #figures, columns do
    local last, height = math.min(first + columns - 1, #figures), 0
    for i = first, last do
      height = math.max(height, figures[i].height)
    end
    for i = first, last do
      local figure, middle = figures[i], (i - first + 0.5) * width
      parts[#parts + 1] =
        svg.placed(figure, middle - figure.width / 2, top + (height - figure.height) / 2)
      if captions then parts[#parts + 1] = svg.text(middle, top + height + 10, captions[i]) end
    end
    top = top + height + (captions and 20 or 0) + (last < #figures and 16 or 0)
  end
  return {
    body = table.concat(parts, "\n"),
    width = math.min(columns, #figures) * width,
    height = top,
    keeps_size = true,
  }
end

---A run stands for its final graph. Alone, it stands for some of its steps.
---@param given any
---@param steps any
---@return dgca.Graph[] graphs, string[]? captions
local function graphs_of(given, steps)
  local graphs, captions = {}, {}
  if types.is(given, "dgca.Run") then
    local count = math.min(USUAL_STEPS, given.steps + 1)
    for i = 1, steps and #check.list(steps, "steps") or count do
      local step = (i - 1) * given.steps // math.max(1, count - 1)
      if steps then step = check.integer(steps[i], ("steps[%d]"):format(i), 0, given.steps) end
      graphs[i], captions[i] = given:graph(step), "step " .. step
    end
    return graphs, captions
  end
  if steps then check.fail "'steps' needs one run in place of the list" end
  for i, one in ipairs(check.list(given, "graphs")) do
    graphs[i] = types.is(one, "dgca.Run") and one.final
      or check.type(one, ("graphs[%d]"):format(i), "dgca.Graph")
  end
  return graphs
end

---@param path? string
---@param subject any
---@param given? dgca.GraphsOptions
function drawing.graphs(path, subject, given)
  local page = new_page(path, given, { "labels", "columns", "size", "steps", "state_names" })
  local options, present = page.options, {}
  local graphs, captions = graphs_of(subject, options.steps)
  if options.labels ~= nil then captions = text.lines(options.labels, "labels", #graphs) end
  local columns =
    check.integer(options.columns or math.max(4, math.ceil((#graphs) ^ 0.5)), "columns", 1)
  local width = page:room()
  local size = 220 / page.zoom
  if options.size then
    size = check.number(options.size, "size", 20, 20000) / page.zoom
  elseif width then
    size = math.max(20, width / math.max(1, math.min(columns, #graphs)) - 16)
  end
  local figures = lists.map(
    graphs,
    function(one) return drawing.inset(one, size, size, present) end
  )
  page:finish(grid(figures, captions, columns), legends.of_states(present, options.state_names))
end

return drawing

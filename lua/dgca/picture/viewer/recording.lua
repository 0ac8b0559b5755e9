-- A run as the data of the viewer's page.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.picture"
local layouts = require "dgca.picture.layout"
local lists = require "dgca.support.lists"
local notes_of = require "dgca.picture.notes"
local palette = require "dgca.picture.palette"
local spacetime = require "dgca.picture.spacetime"
local text = require "dgca.picture.text"

local MOST_ITEMS = 10000000 -- the nodes of every step, and each edge once

---What the page knows of a run. Nodes and frames count from 0, as in JavaScript, so node n is item
---n + 1 of each list. See growth.js.
---@class dgca.Recording
---@field ids integer[]
---@field parentIds integer[]
---@field parents integer[] The parent's number on the page, or -1.
---@field born integer[]
---@field first integer[] The first frame that has the node.
---@field last integer[]
---@field rewired integer[] The frames whose edges are all listed afresh.
---@field colours string[] By state, as are `stateNames`.
---@field stateNames string[]
---@field edges string[] With the next four: pieces of the page's lists.
---@field states string[]
---@field places string[]
---@field names string[]
---@field notes string[]
---@field from integer
---@field wrap? dgca.Wrap
---@field number_of table<integer, integer> By identity.
---@field living integer[]
---@field present table<integer, true> The states seen.
---@field items integer
local Recording = {}
Recording.__index = Recording

-- What the page gets as arrays, and as objects.
local ARRAYS = {
  "colours",
  "stateNames",
  "rewired",
  "edges",
  "states",
  "ids",
  "parentIds",
  "parents",
  "born",
  "first",
  "last",
}
local OBJECTS = { "places", "names", "notes" }

---@param from integer
---@return dgca.Recording
local function new_recording(from)
  local recording = { from = from, number_of = {}, living = {}, present = {}, items = 0 }
  for _, key in ipairs(lists.append({}, ARRAYS, OBJECTS)) do
    recording[key] = {}
  end
  return setmetatable(recording, Recording)
end

---@param count integer
function Recording:reserve(count)
  self.items = self.items + count
  if self.items > MOST_ITEMS then
    local advice =
      "a page holds at most %d nodes and edges over all its steps: narrow 'from' and 'to'"
    check.fail(advice, MOST_ITEMS)
  end
end

---@param lineage dgca.Lineage
---@param frame integer
---@return integer[] numbers Each node's on the page.
function Recording:add_nodes(lineage, frame)
  local numbers, number_of = {}, self.number_of
  for node, id in ipairs(lineage.ids) do
    if not number_of[id] then
      local at, parent = #self.ids + 1, lineage.parents[node]
      self.ids[at], self.parentIds[at], self.born[at] = id, parent, lineage.born[node]
      self.parents[at], self.first[at] = frame > 0 and number_of[parent] or -1, frame
      number_of[id], self.living[#self.living + 1] = at - 1, at - 1
    end
    numbers[node] = number_of[id]
    self.last[number_of[id] + 1] = frame
  end
  return numbers
end

---States go in the order of the page's numbers, which an edit may have made other than the graph's.
---@param graph dgca.Graph
---@param numbers integer[]
function Recording:add_states(graph, numbers)
  local state_of, living, row = {}, {}, {}
  for node, state in ipairs(graph:states()) do
    state_of[numbers[node]], self.present[state] = state, true
  end
  for _, number in ipairs(self.living) do
    if state_of[number] then
      living[#living + 1], row[#row + 1] = number, state_of[number]
    end
  end
  self.living, self.states[#self.states + 1] = living, ("[%s]"):format(table.concat(row, ","))
end

---A step never changes an edge between old nodes, so only the others are listed.
---@param graph dgca.Graph
---@param numbers integer[]
---@param frame integer
---@param all? boolean
function Recording:add_edges(graph, numbers, frame, all)
  local function is_new(node) return all or self.first[numbers[node] + 1] == frame end
  local edges = {}
  local function add(from, to)
    edges[#edges + 1] = ("%d,%d,%d"):format(numbers[from], numbers[to], frame)
  end
  for node = 1, #graph do
    if is_new(node) then
      self:reserve(graph:degree(node) // 2)
      for _, to in ipairs(graph:neighbours(node, "out")) do
        add(node, to)
      end
      for _, from in ipairs(graph:neighbours(node, "in")) do
        if not is_new(from) then add(from, node) end
      end
    end
  end
  self.edges[#self.edges + 1] = edges[1] and table.concat(edges, ",")
end

---@param line string
---@return string
local function script_string(line)
  return '"'
    .. line:gsub('[<"\\]', function(sign) return ("\\u%04x"):format(sign:byte()) end)
    .. '"'
end

---@param number integer
---@param x number
---@param y number
function Recording:place(number, x, y)
  table.insert(self.places, ("%d:[%.2f,%.2f]"):format(number, x, y))
end

---Names for the nodes that no parent on the page brought, and places for them to start from.
---@param graph dgca.Graph
---@param numbers integer[]
---@param frame integer
---@param needs_places boolean
function Recording:add_strangers(graph, numbers, frame, needs_places)
  local names, strangers = graph:names(), {}
  for node, number in ipairs(numbers) do
    if self.first[number + 1] == frame and self.parents[number + 1] < 0 then
      strangers[#strangers + 1] = node
      self.names[#self.names + 1] = names
        and number .. ":" .. script_string(text.line(names[node], "name"))
    end
  end
  if not (needs_places and strangers[1]) then return end
  local xs, ys = engine.layout(graph, 1.6)
  local extent = layouts.extent(xs, ys)
  for _, node in ipairs(strangers) do
    self:place(numbers[node], xs[node] - extent.width / 2, ys[node] - extent.height / 2)
  end
end

---@param places dgca.Places
function Recording:add_places(places)
  local xs, ys = {}, {}
  for at, id in ipairs(self.ids) do
    xs[at], ys[at] = places.xs[id], places.ys[id]
    self:place(at - 1, xs[at], ys[at])
  end
  self.wrap = layouts.wrap(layouts.extent(xs, ys), 1)
end

---@param note dgca.Note
---@param frame integer
---@param numbers integer[] Of the frame before.
function Recording:add_note(note, frame, numbers)
  local function listed(nodes)
    return table.concat(lists.map(nodes, function(node) return numbers[node] end), ",")
  end
  local words, gone, unseen = script_string(note.words), listed(note.gone), listed(note.unseen)
  local form = "%d:{words:%s,edit:%s,gone:[%s],unseen:[%s]}"
  table.insert(self.notes, form:format(frame, words, note.is_edit or false, gone, unseen))
end

---@param options table
---@return string
function Recording:as_script(options)
  local wrap, names = self.wrap, options.state_names or {}
  local still, shows_edges = options.layout ~= nil, options.edges ~= false
  local fields = { ("from:%d,still:%s,showsEdges:%s"):format(self.from, still, shows_edges) }
  fields[2] = wrap and ("wrap:{across:%g,down:%g}"):format(wrap.across, wrap.down)
  for state in pairs(self.present) do
    for below = #self.colours + 1, state do
      self.colours[below] = script_string(palette.kind(below))
      self.stateNames[below] = script_string(names[below] or ("state " .. below))
    end
  end
  for _, key in ipairs(ARRAYS) do
    fields[#fields + 1] = ("%s:[%s]"):format(key, table.concat(self[key], ","))
  end
  for _, key in ipairs(OBJECTS) do
    fields[#fields + 1] = ("%s:{%s}"):format(key, table.concat(self[key], ","))
  end
  return ("{\n%s\n}"):format(table.concat(fields, ",\n"))
end

---Whether two steps differ in nothing but their states.
---@param before { graph: dgca.Graph, numbers: integer[] }
---@param graph dgca.Graph
---@param numbers integer[]
---@return boolean
local function has_same_edges(before, graph, numbers)
  return table.concat(before.numbers, " ") == table.concat(numbers, " ")
    and before.graph:with_states(graph:states()) == graph
end

---@param run dgca.Run
---@param options table
---@return dgca.Recording
return function(run, options)
  local from, to = spacetime.steps(run, options)
  local recording, sizes, steps =
    new_recording(from), run:sizes(), lists.counting(to - from + 1, from)
  for step = from, to do
    recording:reserve(sizes[step + 1] + 1)
  end
  local notes, before = notes_of(run, from, to), { numbers = {} }
  local rewrites = run.rule:options().rewrite -- such a rule may change any edge
  for step = from, to do
    local graph, frame, note = run:graph(step), step - from, notes[step]
    local numbers = recording:add_nodes(run:lineage(step), frame)
    local is_rewired = frame == 0
      or (rewrites or note and note.is_edit) and not has_same_edges(before, graph, numbers)
    recording:add_states(graph, numbers)
    recording:add_edges(graph, numbers, frame, is_rewired)
    if is_rewired then
      table.insert(recording.rewired, frame)
      recording:add_strangers(graph, numbers, frame, not options.layout)
    end
    if note then recording:add_note(note, frame, before.numbers) end
    before = { graph = graph, numbers = numbers }
  end
  if options.layout then
    recording:add_places((require "dgca.picture.steady"(run, steps, options.layout, 1.6)))
  end
  return recording
end

-- A run as the data of the viewer's page.
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local layouts = require "dgca.picture.layout"
local lists = require "dgca.support.lists"
local notes_of = require "dgca.picture.notes"
local palette = require "dgca.picture.palette"
local spacetime = require "dgca.picture.spacetime"
local text = require "dgca.picture.text"

local MOST_ITEMS = 10000000 -- the nodes of every step, and each edge once
local GROWING = lists.set_of "ids parentIds parents born first last rewired places names notes"

---Nodes and frames count from 0, as in JavaScript, so node n is item n + 1 of each list.
---@class dgca.Recording
---@field page table What growth.js calls `run`, but for its frames.
---@field number_of table<integer, integer> By identity.
---@field living integer[]
---@field present table<integer, true> The states seen.
---@field items integer
local Recording = {}
Recording.__index = Recording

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
  local numbers, number_of, page = {}, self.number_of, self.page
  for node, id in ipairs(lineage.ids) do
    if not number_of[id] then
      local at, parent = #page.ids + 1, lineage.parents[node]
      page.ids[at], page.parentIds[at], page.born[at] = id, parent, lineage.born[node]
      page.parents[at], page.first[at] = frame > 0 and number_of[parent] or -1, frame
      number_of[id], self.living[#self.living + 1] = at - 1, at - 1
    end
    numbers[node] = number_of[id]
    page.last[number_of[id] + 1] = frame
  end
  return numbers
end

---States go in the order of the page's numbers, which an edit may have made other than the graph's.
---@param graph dgca.Graph
---@param numbers integer[]
---@return integer[]
function Recording:states(graph, numbers)
  local state_of, living, states = {}, {}, {}
  for node, state in ipairs(graph:states()) do
    state_of[numbers[node]], self.present[state] = state, true
  end
  for _, number in ipairs(self.living) do
    if state_of[number] then
      living[#living + 1], states[#states + 1] = number, state_of[number]
    end
  end
  self.living = living
  return states
end

---A step never changes an edge between old nodes, so only the others are listed.
---@param graph dgca.Graph
---@param numbers integer[]
---@param since integer The frame from which nodes count as new.
---@return integer[] ends
function Recording:edges(graph, numbers, since)
  local ends, first = {}, self.page.first
  for node, number in ipairs(numbers) do
    if first[number + 1] >= since then
      self:reserve(graph:degree(node) // 2)
      for _, to in ipairs(graph:neighbours(node, "out")) do
        ends[#ends + 1], ends[#ends + 2] = number, numbers[to]
      end
      for _, from in ipairs(graph:neighbours(node, "in")) do
        if first[numbers[from] + 1] < since then
          ends[#ends + 1], ends[#ends + 2] = numbers[from], number
        end
      end
    end
  end
  return ends
end

---@param x number
---@param y number
---@return number[]
local function place(x, y) return { (100 * x + 0.5) // 1 / 100, (100 * y + 0.5) // 1 / 100 } end

---Names for the nodes that no parent on the page brought, and places for them to start from.
---@param graph dgca.Graph
---@param numbers integer[]
---@param frame integer
function Recording:add_strangers(graph, numbers, frame)
  local names, page, strangers = graph:names(), self.page, {}
  for node, number in ipairs(numbers) do
    if page.first[number + 1] == frame and page.parents[number + 1] < 0 then
      strangers[#strangers + 1] = node
      page.names[tostring(number)] = names and text.line(names[node], "name")
    end
  end
  if page.still or not strangers[1] then return end
  local xs, ys = layouts.places(graph, nil, 1.6)
  local extent = layouts.extent(xs, ys)
  for _, node in ipairs(strangers) do
    page.places[tostring(numbers[node])] =
      place(xs[node] - extent.width / 2, ys[node] - extent.height / 2)
  end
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
---@return string script The page's data.
---@return table<integer, true> present The states seen.
return function(run, options)
  local from, to = spacetime.steps(run, options)
  ---@type table<string, any>
  local page = { from = from, still = options.layout ~= nil, showsEdges = options.edges ~= false }
  for key in next, GROWING do
    page[key] = {}
  end
  local recording =
    setmetatable({ page = page, number_of = {}, living = {}, present = {}, items = 0 }, Recording)
  local sizes, steps = run:sizes(), lists.counting(to - from + 1, from)
  for step = from, to do
    recording:reserve(sizes[step + 1] + 1)
  end
  local notes, rest = notes_of(run, from, to)
  local before, frames = { numbers = {} }, {}
  local rewrites = run.rule:options().rewrite -- such a rule may change any edge
  for step = from, to do
    local graph, frame, note = run:graph(step), step - from, notes[step]
    local numbers = recording:add_nodes(run:lineage(step), frame)
    local is_rewired = frame == 0
      or (rewrites or note and note.is_edit) and not has_same_edges(before, graph, numbers)
    local states = table.concat(recording:states(graph, numbers), ",")
    local edges = table.concat(recording:edges(graph, numbers, is_rewired and 0 or frame), ",")
    frames[frame + 1] = ("{states:[%s],edges:[%s]}"):format(states, edges)
    if is_rewired then
      table.insert(page.rewired, frame)
      recording:add_strangers(graph, numbers, frame)
    end
    if note then
      local function numbered(node) return before.numbers[node] end
      note.gone, note.unseen = lists.map(note.gone, numbered), lists.map(note.unseen, numbered)
      page.notes[tostring(frame)] = note
    end
    before = { graph = graph, numbers = numbers }
  end
  if page.still then
    local found = require "dgca.picture.steady"(run, steps, options.layout, 1.6)
    page.places = lists.map(page.ids, function(id) return place(found.xs[id], found.ys[id]) end)
    page.wrap = layouts.wrap(layouts.extent(found.xs, found.ys), 1)
  end
  page.colours =
    lists.map(lists.counting(lists.max(0, lists.keys(recording.present))), palette.kind)
  page.stateNames, page.rest = options.state_names or {}, rest
  local whole = codec.to_json(page):gsub("<", "\\u003c") -- so that no text ends the script
  return ("{...%s,\nframes:[%s]}"):format(whole, table.concat(frames, ",\n")), recording.present
end

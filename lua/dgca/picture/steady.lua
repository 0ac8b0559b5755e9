-- One place for each node of a run, which it keeps for life. The graph at one step is laid out, and
-- from there, backwards and forwards, each other node is fitted in among those already placed.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.picture"
local layouts = require "dgca.picture.layout"
local lists = require "dgca.support.lists"

local GOLDEN_ANGLE, NUDGE = 2.39996, 0.3

---Each list is by identity.
---@class dgca.Places
---@field xs table<integer, number>
---@field ys table<integer, number>
---@field parents table<integer, integer>
---@field stand_ins table<integer, integer> For a node with no place, a descendant that has one.
local Places = {}
Places.__index = Places

---@param id integer
---@param x number
---@param y number
function Places:put(id, x, y)
  self.xs[id], self.ys[id] = x, y
  local ancestor = self.parents[id]
  while ancestor and not self.xs[ancestor] and not self.stand_ins[ancestor] do
    self.stand_ins[ancestor], ancestor = id, self.parents[ancestor]
  end
end

---The node itself, a descendant, or else the nearest kin that has a place.
---@param id integer?
---@return integer?
function Places:kin(id)
  while id and not self.xs[id] and not self.stand_ins[id] do
    id = self.parents[id]
  end
  return id and (self.xs[id] and id or self.stand_ins[id])
end

---A first guess puts each loose node by its kin, or else by a neighbour.
---@param graph dgca.Graph
---@param ids integer[]
---@param middle number[] For a node with neither.
function Places:fit_in(graph, ids, middle)
  local xs, ys, loose = {}, {}, {}
  for node, id in ipairs(ids) do
    local near = self:kin(id)
    for _, other in ipairs(near and {} or graph:neighbours(node)) do
      near = near or self:kin(ids[other])
    end
    xs[node], ys[node] = self.xs[near] or middle[1], self.ys[near] or middle[2]
    if near ~= id then
      loose[#loose + 1] = node
      xs[node] = xs[node] + NUDGE * math.cos(GOLDEN_ANGLE * id)
      ys[node] = ys[node] + NUDGE * math.sin(GOLDEN_ANGLE * id)
    end
  end
  if #loose == 0 then return end
  xs, ys = engine.settle(graph, xs, ys, loose)
  for _, node in ipairs(loose) do
    self:put(ids[node], xs[node], ys[node])
  end
end

---The last of the steps that a given layout fits; otherwise the last that is near the largest.
---@param run dgca.Run
---@param steps integer[]
---@param layout any
---@return integer step
local function anchor_of(run, steps, layout)
  local sizes, anchor = run:sizes(), nil
  if type(layout) == "table" then
    local count = #(type(layout.x) == "table" and layout.x or layout)
    for step = 0, run.steps do
      if sizes[step + 1] == count and (step <= steps[#steps] or not anchor) then anchor = step end
    end
    return anchor
      or check.fail("'layout' has %d places, and no graph of the run has as many nodes", count)
  end
  local largest = lists.max(0, steps, function(step) return sizes[step + 1] end)
  for _, step in ipairs(steps) do
    local size = sizes[step + 1]
    if size == largest or layout ~= "grid" and size >= 0.8 * largest then anchor = step end
  end
  return assert(anchor)
end

---@param run dgca.Run
---@param steps integer[] In order.
---@param layout any A dgca.Layout, or nil.
---@param aspect number
---@return dgca.Places places
---@return table<integer, integer[]> ids By step.
return function(run, steps, layout, aspect)
  local anchor, ids = anchor_of(run, steps, layout), {}
  local places = setmetatable({ xs = {}, ys = {}, parents = {}, stand_ins = {} }, Places)
  local wanted = lists.union { steps, { anchor } }
  for step = math.min(anchor, steps[1]), math.max(anchor, steps[#steps]) do
    local lineage = run:lineage(step)
    for node, parent in ipairs(lineage.parents) do
      places.parents[lineage.ids[node]] = parent > 0 and parent or nil
    end
    ids[step] = wanted[step] and lineage.ids
  end
  local xs, ys = layouts.places(run:graph(anchor), layout, aspect)
  for node, id in ipairs(ids[anchor]) do
    places:put(id, xs[node], ys[node])
  end
  local extent = layouts.extent(xs, ys)
  local middle = { extent.left + extent.width / 2, extent.top + extent.height / 2 }
  for i = #steps, 1, -1 do
    if steps[i] < anchor then places:fit_in(run:graph(steps[i]), ids[steps[i]], middle) end
  end
  for _, step in ipairs(steps) do
    if step > anchor then places:fit_in(run:graph(step), ids[step], middle) end
  end
  return places, ids
end

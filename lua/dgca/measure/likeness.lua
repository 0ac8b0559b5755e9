-- How unlike a target a graph is, on a scale that a search can descend.
local engine = require "dgca.internal.graph"
local lists = require "dgca.support.lists"

local DISTANCE = 2 -- how far each node's neighbourhood is compared
local MOST_PATH_NODES = 2000 -- in a larger graph the distances would cost far more than the rest

---@param list integer[]
---@return integer[]
local function descending(list)
  table.sort(list, function(a, b) return a > b end)
  return list
end

---@param graph dgca.Graph
---@return table<string, integer[]>
local function outline(graph)
  local sizes = lists.map(graph:component_nodes(), rawlen)
  return {
    size = { #graph },
    outs = descending(graph:degrees "out"),
    ins = descending(graph:degrees "in"),
    components = descending(sizes),
    distances = #graph <= MOST_PATH_NODES and graph:path_lengths({ directed = false }).counts
      or nil,
  }
end

---Bray and Curtis's dissimilarity: 0 if two lists share everything, place by place, and 1 if nothing.
---@param a integer[]
---@param b integer[]
---@return number
local function dissimilarity(a, b)
  local apart, total = 0, 0
  for i = 1, math.max(#a, #b) do
    local x, y = a[i] or 0, b[i] or 0
    apart, total = apart + math.abs(x - y), total + x + y
  end
  return apart / math.max(total, 1)
end

---@param target dgca.Graph
---@param states boolean Whether they count.
---@return fun(graph: dgca.Graph): number, table<string, number>
return function(target, states)
  if not states then target = target:with_states(1) end
  local wanted = outline(target)
  return function(graph)
    if not states then graph = graph:with_states(1) end
    local found, most_alike = outline(graph), (DISTANCE + 1) * (#graph + #target)
    local alike = engine.count_alike(graph:union(target), #graph, DISTANCE)
    local shares = {
      size = dissimilarity(found.size, wanted.size),
      degrees = (dissimilarity(found.outs, wanted.outs) + dissimilarity(found.ins, wanted.ins)) / 2,
      neighbourhoods = (most_alike - 2 * alike) / math.max(most_alike, 1),
      components = dissimilarity(found.components, wanted.components),
    }
    local sum, count = shares.size + shares.degrees + shares.neighbourhoods + shares.components, 4
    if found.distances and wanted.distances then
      shares.distances = dissimilarity(found.distances, wanted.distances)
      sum, count = sum + shares.distances, 5
    end
    if sum == 0 and graph:isomorphic(target) then return 0, shares end
    return 0.01 + 0.99 * sum / count, shares
  end
end

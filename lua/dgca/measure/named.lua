-- The measures that have names, and the reading of a `measures` option.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

---@type table<string, dgca.Measure>
local MEASURES = {
  nodes = function(graph) return #graph end,
  edges = function(graph) return graph:edge_count() end,
  loops = function(graph)
    local count = 0
    for node = 1, #graph do
      if graph:has_edge(node, node) then count = count + 1 end
    end
    return count
  end,
  connected = function(graph) return #graph:largest_component() / math.max(#graph, 1) end,
  reciprocity = function(graph) return graph:reciprocity() end,
  assortativity = function(graph) return graph:assortativity() end,
  modularity = function(graph) return graph:communities({ rng = dgca.rng(0) }).modularity end,
  in_degree = function(graph) return graph:degrees "in" end,
  out_degree = function(graph) return graph:degrees "out" end,
  clustering = function(graph) return graph:clustering().by_node end,
  betweenness = function(graph) return graph:betweenness() end,
  closeness = function(graph) return graph:closeness() end,
  cores = function(graph) return graph:cores() end,
  spectrum = function(graph) return graph:spectrum() end,
}

local NAMES = lists.keys(MEASURES)

---@param given any Default: all that have names.
---@return { key: string|integer, of: dgca.Measure }[]
return function(given)
  if given == nil then given = NAMES end
  local chosen, is_taken = {}, {}
  for key, measure in dgca.pairs(check.type(given, "measures", "table")) do
    local place = ("measures[%s]"):format(key)
    if type(measure) ~= "function" then
      local name = check.choice(measure, place, NAMES)
      key, measure = type(key) == "string" and key or name, MEASURES[name]
    end
    if MEASURES[key] and MEASURES[key] ~= measure then
      check.fail("'%s' is one of dgca's measures: give yours another name", key)
    end
    if is_taken[key] then check.fail("'measures' has '%s' twice", key) end
    chosen[#chosen + 1], is_taken[key] = { key = key, of = measure }, true
  end
  if #chosen == 0 then check.fail "'measures' is empty" end
  return chosen
end

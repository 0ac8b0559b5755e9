-- What each built-in perturbation does to a graph. One that asks for more nodes or edges than
-- there are takes all there are, since a developing graph may shrink.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

---@class dgca.internal.Occasion
---@field choose dgca.internal.Chooser
---@field states? integer How many states the rule has, where there is a rule.
---@field step? integer The run's step, where there is a run.

---@alias dgca.internal.Edit fun(graph: dgca.Graph, options: table, occasion: dgca.internal.Occasion): dgca.Graph

---@type table<string, dgca.internal.Edit>
local edits = {}

---@param options dgca.PerturbationOptions
---@param whole integer What a fraction is taken of.
---@param available integer
---@return integer
local function amount(options, whole, available)
  if options.fraction then
    return math.min(math.floor(options.fraction * whole + 0.5), available)
  end
  return math.min(options.count or 1, available)
end

---@param list integer[]
---@param count integer
---@param choose dgca.internal.Chooser
---@return integer[]
local function some_of(list, count, choose)
  return lists.map(choose.subset(#list, count), function(place) return list[place] end)
end

---@param graph dgca.Graph
---@param options dgca.PerturbationOptions
---@param choose dgca.internal.Chooser
---@return integer[]
local function some_nodes(graph, options, choose)
  if not options.state and not options.to then
    return choose.subset(#graph, amount(options, #graph, #graph))
  end
  local eligible = {}
  for node, state in ipairs(graph:states()) do
    if state ~= options.to and state == (options.state or state) then
      eligible[#eligible + 1] = node
    end
  end
  return some_of(eligible, amount(options, #eligible, #eligible), choose)
end

function edits.change_states(graph, options, occasion)
  local states = options.to or options.states or occasion.states or lists.max(1, graph:states())
  if states == 1 and not options.to then
    check.fail "there is only one state, so none to change to: give 'states' or 'to'"
  end
  local changes = {}
  for _, node in ipairs(some_nodes(graph, options, occasion.choose)) do
    changes[node] = options.to
    if not options.to then
      local old = graph:state(node)
      local new = occasion.choose.subset(old <= states and states - 1 or states, 1)[1]
      changes[node] = new < old and new or new + 1
    end
  end
  return graph:with_states(changes)
end

function edits.remove_nodes(graph, options, occasion)
  return graph:remove_nodes(some_nodes(graph, options, occasion.choose))
end

function edits.remove_region(graph, options, occasion)
  local size = amount(options, #graph, #graph)
  if size == 0 then return graph end
  local centre = occasion.choose.subset(#graph, 1)[1]
  local region, seen, layer = { centre }, { [centre] = true }, { centre }
  while #region < size and #layer > 0 do
    local beyond = {}
    for _, node in ipairs(layer) do
      for _, other in ipairs(graph:neighbours(node)) do
        if not seen[other] then
          seen[other], beyond[#beyond + 1] = true, other
        end
      end
    end
    layer = some_of(beyond, math.min(#beyond, size - #region), occasion.choose)
    lists.append(region, layer)
  end
  return graph:remove_nodes(region)
end

---The nth number from 1 that is not in an ascending list.
---@param taken integer[]
---@param nth integer
---@return integer
local function nth_outside(taken, nth)
  local low, high = 0, #taken -- bounds on how many of the list come before it
  while low < high do
    local middle = (low + high + 1) // 2
    if taken[middle] - middle < nth then
      low = middle
    else
      high = middle - 1
    end
  end
  return nth + low
end

---Chooses among pairs that are numbered node by node, without listing them.
---@param graph dgca.Graph
---@param lengths integer[] How many pairs start at each node.
---@param options dgca.PerturbationOptions
---@param choose dgca.internal.Chooser
---@return table<integer, integer[]> places Of the chosen among each node's pairs, if it has any.
local function some_pairs(graph, lengths, options, choose)
  local total, places, node, before = 0, {}, 1, 0
  for _, length in ipairs(lengths) do
    total = total + length
  end
  for _, pair in ipairs(choose.subset(total, amount(options, graph:edge_count(), total))) do
    while pair > before + lengths[node] do
      node, before = node + 1, before + lengths[node]
    end
    places[node] = places[node] or {}
    table.insert(places[node], pair - before)
  end
  return places
end

---How many more edges could start at each node.
---@param graph dgca.Graph
---@param loops? boolean
---@return integer[]
local function vacancies(graph, loops)
  local free, size = graph:degrees "out", #graph
  for node, degree in ipairs(free) do
    free[node] = size - degree - (loops == false and not graph:has_edge(node, node) and 1 or 0)
  end
  return free
end

---@param graph dgca.Graph
---@param node integer
---@param places integer[] Among the node's edges.
---@param edges integer[][] The edges are appended here.
local function append_present(graph, node, places, edges)
  local targets = graph:neighbours(node, "out")
  for _, place in ipairs(places) do
    edges[#edges + 1] = { node, targets[place] }
  end
end

---@param graph dgca.Graph
---@param node integer
---@param places integer[] Among the edges that the node could gain.
---@param loops? boolean
---@param edges integer[][] The edges are appended here.
local function append_absent(graph, node, places, loops, edges)
  local barred = graph:neighbours(node, "out")
  if loops == false and not graph:has_edge(node, node) then
    barred[#barred + 1] = node
    table.sort(barred)
  end
  for _, place in ipairs(places) do
    edges[#edges + 1] = { node, nth_outside(barred, place) }
  end
end

function edits.add_edges(graph, options, occasion)
  local added, free = {}, vacancies(graph, options.loops)
  for node, places in next, some_pairs(graph, free, options, occasion.choose) do
    append_absent(graph, node, places, options.loops, added)
  end
  return graph:add_edges(added)
end

function edits.remove_edges(graph, options, occasion)
  local removed = {}
  for node, places in next, some_pairs(graph, graph:degrees "out", options, occasion.choose) do
    append_present(graph, node, places, removed)
  end
  return graph:remove_edges(removed)
end

function edits.rewire_edges(graph, options, occasion)
  local removed, added, choose = {}, {}, occasion.choose
  local movable, free = graph:degrees "out", vacancies(graph, options.loops)
  for node, room in ipairs(free) do
    if room == 0 then movable[node] = 0 end
  end
  for node, places in dgca.pairs(some_pairs(graph, movable, options, choose)) do
    local moved = some_of(places, math.min(#places, free[node]), choose)
    append_present(graph, node, moved, removed)
    append_absent(graph, node, choose.subset(free[node], #moved), options.loops, added)
  end
  return graph:remove_edges(removed):add_edges(added)
end

return edits

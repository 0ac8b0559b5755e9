-- Guesses a graph's last step of divisions. It looks for two copies joined node to node, and else for
-- children whose edges are their parent's, or lead to it.
local dgca = require "dgca"
local division = require "dgca.construct.division"
local lists = require "dgca.support.lists"

local MAX_COPY_TRIES = 24
local COPY = 0 -- the kind of a whole component's children, since no child may lack both links
local ODD = 0x9e3779b97f4a7c15 -- makes one key of two sums
local NONE, SELF, EQUIVALENT, REVERSED = 0, 1, 2, 3 -- a kind of child is 4 * from_old + to_old

---@param graph dgca.Graph
---@return dgca.internal.Adjacency
local function adjacency_of(graph)
  local adjacency, rng = { ins = {}, outs = {}, marks = {} }, dgca.rng(0)
  for node = 1, #graph do
    adjacency.ins[node], adjacency.outs[node] =
      graph:neighbours(node, "in"), graph:neighbours(node, "out")
    adjacency.marks[node] = rng:integer(1, math.maxinteger)
  end
  return adjacency
end

---Splits the nodes by whether node 1 or its neighbour `twin` is nearer, and gives each of the second
---half its neighbour in the first as a parent.
---@param adjacency dgca.internal.Adjacency
---@param twin integer
---@return dgca.internal.Parents?
local function halves(adjacency, twin)
  local queue, is_child, parents, taken = { 1, twin }, { [1] = false, [twin] = true }, {}, {}
  for _, node in ipairs(queue) do
    for _, neighbours in ipairs { adjacency.ins[node], adjacency.outs[node] } do
      for _, other in ipairs(neighbours) do
        if is_child[other] == nil then
          is_child[other], queue[#queue + 1] = is_child[node], other
        elseif is_child[node] and not is_child[other] and parents[node] ~= other then
          if parents[node] or taken[other] then return nil end
          parents[node], taken[other] = other, true
        end
      end
    end
  end
  return parents
end

---@param component dgca.Graph
---@return dgca.internal.Birth[] births None unless it is two copies of one graph.
local function as_two_copies(component)
  if #component % 2 == 1 then return {} end
  local adjacency = adjacency_of(component)
  local twins = lists.append({}, adjacency.ins[1], adjacency.outs[1])
  for i = 1, math.min(#twins, MAX_COPY_TRIES) do
    local parents = twins[i] ~= 1 and halves(adjacency, twins[i])
    local births = division.births_among(adjacency, parents or {})
    if 2 * #births == #component then return births end
  end
  return {}
end

---For each kind of child: the nodes that could be one if no other were, each with its possible parents.
---@alias dgca.internal.Offers table<integer, { child: integer, parents: integer[] }[]>

---@param offers dgca.internal.Offers
---@param graph dgca.Graph
local function offer_copies(offers, graph)
  local members = graph:component_nodes()
  for i, component in ipairs(graph:components()) do
    for _, birth in ipairs(as_two_copies(component)) do
      local child, parent = members[i][birth.child], members[i][birth.parent]
      table.insert(offers[COPY], { child = child, parents = { parent } })
    end
  end
end

---Parents that are not next to their children. All that have the same edges to give share one list.
---@param offers dgca.internal.Offers
---@param sums { before: integer, after: integer, own: integer }[] Of each node's in- and out-neighbours,
---  and its own part in them.
---@param order integer[]
local function offer_twins(offers, sums, order)
  local function linked(link, same, reverse)
    if link == NONE then return 0 end
    return link == EQUIVALENT and same or reverse
  end
  for _, from in ipairs { NONE, EQUIVALENT, REVERSED } do
    for _, to in ipairs { NONE, EQUIVALENT, REVERSED } do
      local givers = {}
      for _, node in ipairs(order) do
        local before, after = sums[node].before, sums[node].after
        local key = linked(from, before, after) * ODD + linked(to, after, before)
        givers[key] = givers[key] or {}
        table.insert(givers[key], node)
      end
      for _, child in ipairs(order) do
        local sum = sums[child]
        local key = (sum.before - sum.own) * ODD + sum.after - sum.own
        if key ~= 0 and givers[key] then
          table.insert(offers[4 * from + to], { child = child, parents = givers[key] })
        end
      end
    end
  end
end

---@param has integer
---@param parent integer Its mark.
---@param same integer
---@param reverse integer
---@return integer? link
local function link_for(has, parent, same, reverse)
  if has == 0 then return NONE end
  if has == parent then return SELF end
  if has == same then return EQUIVALENT end
  return has == reverse and REVERSED or nil
end

---@param offers dgca.internal.Offers
---@param sums { before: integer, after: integer, own: integer }[]
---@param order integer[]
---@param adjacency dgca.internal.Adjacency
local function offer_neighbours(offers, sums, order, adjacency)
  for _, child in ipairs(order) do
    local mark, sum, giving, taking = adjacency.marks[child], sums[child], {}, {}
    for _, other in ipairs(adjacency.ins[child]) do
      giving[other] = mark
    end
    for _, other in ipairs(adjacency.outs[child]) do
      taking[other] = mark
    end
    for _, neighbours in ipairs { adjacency.ins[child], adjacency.outs[child] } do
      for _, parent in ipairs(neighbours) do
        local before, after =
          sums[parent].before - (taking[parent] or 0), sums[parent].after - (giving[parent] or 0)
        local from = link_for(sum.before - sum.own, adjacency.marks[parent], before, after)
        local to = from and link_for(sum.after - sum.own, adjacency.marks[parent], after, before)
        if to then table.insert(offers[4 * from + to], { child = child, parents = { parent } }) end
      end
    end
  end
end

---Gives each child in turn the first of its possible parents that is still free.
---@param offers dgca.internal.Offers
---@param kinds integer[]
---@return dgca.internal.Parents
local function matched(offers, kinds)
  local parents, used, first_free = {}, {}, {}
  for _, kind in ipairs(kinds) do
    for _, offer in ipairs(offers[kind]) do
      local list, child = offer.parents, offer.child
      local place = first_free[list] or 1
      while used[list[place]] do
        place = place + 1
      end
      first_free[list] = place
      while list[place] == child or used[list[place]] do
        place = place + 1
      end
      if list[place] and not used[child] then
        parents[child], used[child], used[list[place]] = list[place], true, true
      end
    end
  end
  return parents
end

---@param graph dgca.Graph
---@param order integer[] Its nodes, those with the same future together, so that like parts are undone alike.
---@param mixed boolean Whether to undo several kinds of children at once, or only the commonest.
---@return dgca.internal.Birth[]
return function(graph, order, mixed)
  local adjacency = adjacency_of(graph)
  local sums, offers, kinds, births = {}, {}, lists.counting(16, COPY), {}
  for node, mark in ipairs(adjacency.marks) do
    sums[node] = {
      before = division.sum(adjacency.ins[node], adjacency.marks),
      after = division.sum(adjacency.outs[node], adjacency.marks),
      own = graph:has_edge(node, node) and mark or 0,
    }
  end
  for _, kind in ipairs(kinds) do
    offers[kind] = {}
  end
  offer_copies(offers, graph)
  offer_neighbours(offers, sums, order, adjacency)
  offer_twins(offers, sums, order)
  for _, kind in ipairs(kinds) do
    births[kind] = division.births_among(adjacency, matched(offers, { kind }))
  end
  kinds = lists.sorted_by(kinds, function(kind) return -#births[kind] end)
  local commonest = births[kinds[1]]
  if not mixed then return commonest end
  local all = division.births_among(adjacency, matched(offers, kinds))
  return #all > #commonest and all or commonest
end

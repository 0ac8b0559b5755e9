-- Whether some nodes of a graph could be the children of others, all born in one step, and how.
--
-- Sets of nodes are compared by their sums of random 64-bit marks. dgca.invert runs what comes of it.
local lists = require "dgca.support.lists"
local names = require "dgca.explain.names"

local MAX_PASSES = 20

---@class dgca.internal.Adjacency
---@field ins integer[][] Each node's neighbours.
---@field outs integer[][]
---@field marks integer[]

---Each child's parent.
---@alias dgca.internal.Parents table<integer, integer>

---@param list integer[]
---@param marks table<integer, integer> A node without one is left out.
---@return integer
local function sum(list, marks)
  local total = 0
  for i = 1, #list do
    total = total + (marks[list[i]] or 0)
  end
  return total
end

---For each child and each group of its edges, whether each link gives just those edges.
---@param adjacency dgca.internal.Adjacency
---@param parents dgca.internal.Parents
---@return table<integer, boolean[][]?> fits Nil where no link does, or where it has no edge with an old node.
local function fitting_links(adjacency, parents)
  local marks, ins, outs = adjacency.marks, adjacency.ins, adjacency.outs
  local old, dividing, young, fits = lists.copy(marks), {}, {}, {}
  for child, parent in next, parents do
    old[child], dividing[parent], young[child] = nil, marks[parent], marks[parent]
  end
  for child, parent in next, parents do
    local function links(has, same, reverse)
      local fit = { has == 0, has == marks[parent], has == same, has == reverse }
      return (fit[1] or fit[2] or fit[3] or fit[4]) and fit
    end
    local before, after = sum(ins[parent], old), sum(outs[parent], old)
    local from, to =
      links(sum(ins[child], old), before, after), links(sum(outs[child], old), after, before)
    local new =
      links(sum(outs[child], young), sum(outs[parent], dividing), sum(ins[parent], dividing))
    if from and to and new and not (from[1] and to[1]) then fits[child] = { from, to, new } end
  end
  return fits
end

---@class dgca.internal.Birth
---@field child integer
---@field parent integer
---@field links dgca.Link[] One for each group.

---Each child takes, of the links that fit it, those that suit most children.
---@param parents dgca.internal.Parents
---@param fits table<integer, boolean[][]?>
---@return dgca.internal.Birth[]
local function births_of(parents, fits)
  local votes = { { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, { 0, 0, 0, 0 } }
  for _, groups in next, fits do
    for group, fit in ipairs(groups) do
      for link = 1, 4 do
        votes[group][link] = votes[group][link] + (fit[link] and 1 or 0)
      end
    end
  end
  local function best_link(fit, group)
    local best
    for link = 1, 4 do
      if fit[link] and (not best or votes[group][link] > votes[group][best]) then best = link end
    end
    return names.links[best]
  end
  return lists.map(lists.keys(parents), function(child)
    local links = lists.map(assert(fits[child]), best_link)
    return { child = child, parent = parents[child], links = links }
  end)
end

---Drops the children that do not fit, until the rest do.
---@param adjacency dgca.internal.Adjacency
---@param parents dgca.internal.Parents
---@return dgca.internal.Birth[]
local function births_among(adjacency, parents)
  for _ = 1, MAX_PASSES do
    if not next(parents) then break end
    local fits, settled = fitting_links(adjacency, parents), true
    for child in next, parents do
      if not fits[child] then
        parents[child], settled = nil, false
      end
    end
    if settled then return births_of(parents, fits) end
  end
  return {}
end

return { sum = sum, births_among = births_among }

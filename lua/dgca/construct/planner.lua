-- The construction of §6.6. A master node has edges both ways with every node built so far. To add
-- a node, the whole graph is copied among children; the old master stays, joined to just the
-- children that the new node needs, and becomes that node.
--
-- The proof needs two repairs. A node cannot divide and be removed at once, so the originals go in
-- a second step. And the new node keeps the master's loop or lack of one, which a child cannot
-- change while copying its edges to other children; so, where the next node differs, the master is
-- replaced by a child that takes its edges to old nodes and chooses a loop afresh.
local lists = require "dgca.support.lists"

---@param wanted boolean
---@return dgca.Link
local function link(wanted) return wanted and "equivalent" or "none" end

---Nodes are added from the last to the first, each in front, so the numbering is the target's.
---@param target dgca.Graph
---@param node integer The next to be added.
---@return dgca.Action? action Replaces the master, if its loop is not as that node needs it.
local function new_master(target, node)
  local looped = target:has_edge(node, node)
  if looped == (node < #target and target:has_edge(node + 1, node + 1)) then return nil end
  return {
    action = "divide",
    from_old = "equivalent",
    to_old = "equivalent",
    to_new = looped and "self" or "none",
  }
end

---The graph is the nodes built so far, then any old master, then the master.
---@param target dgca.Graph
---@param node integer
---@return table<integer, dgca.Action> copying, table<integer, dgca.Action> clearing
local function steps_for(target, node)
  local built, copying, clearing, alike = #target - node, {}, {}, {}
  for place = 1, built do
    local from, to = target:has_edge(node, node + place), target:has_edge(node + place, node)
    local kind = (from and 2 or 0) + (to and 1 or 0)
    alike[kind] = alike[kind]
      or { action = "divide", from_old = link(from), to_old = link(to), to_new = "equivalent" }
    copying[place], clearing[place] = alike[kind], "remove"
  end
  if new_master(target, node) then copying[built + 1] = "remove" end
  local master = { action = "divide", from_old = "self", to_old = "self", to_new = "equivalent" }
  if node == 1 then master = { action = "stay" } end
  master.state = target:state(node)
  table.insert(copying, master)
  if node > 1 then clearing[2 * built + 2] = new_master(target, node - 1) end
  return copying, clearing
end

---@param target dgca.Graph
---@return table<integer, dgca.Action>[] steps From one node in state 1 with no edge.
return function(target)
  if #target == 0 then return { { "remove" } } end
  local steps = { { new_master(target, #target) } }
  for node = #target, 1, -1 do
    steps[#steps + 1], steps[#steps + 2] = steps_for(target, node)
  end
  return lists.filter(steps, next)
end

-- The construction of §6.6. A master node has edges both ways with every node built so far. To add
-- a node, the whole graph is copied among children; the old master stays, joined to just the
-- children that the new node needs, and becomes that node.
--
-- The proof needs two repairs. A node cannot divide and be removed at once, so the originals go in
-- a second step. And the new node keeps the master's loop or lack of one, which a child cannot
-- change while copying its edges to other children; so, where the next node differs, the master is
-- replaced by a child that takes its edges to old nodes and chooses a loop afresh.

---@class dgca.internal.Builder
---@field steps table<integer, dgca.Action>[]
---@field built integer The graph is these nodes, then any old master, then the master.
---@field looped boolean Whether the master has a loop.
---@field old_master boolean

---@param wanted boolean
---@return dgca.Link
local function link(wanted) return wanted and "equivalent" or "none" end

---Adds to a step the replacement of the master, if its loop is not as the next node needs it.
---@param builder dgca.internal.Builder
---@param actions table<integer, dgca.Action>
---@param master integer
---@param looped boolean
local function suit_master(builder, actions, master, looped)
  builder.old_master = looped ~= builder.looped
  builder.looped = looped
  if not builder.old_master then return end
  actions[master] = {
    action = "divide",
    from_old = "equivalent",
    to_old = "equivalent",
    to_new = looped and "self" or "none",
  }
end

---@param builder dgca.internal.Builder
---@param actions table<integer, dgca.Action>
local function take(builder, actions)
  if next(actions) then builder.steps[#builder.steps + 1] = actions end
end

---Nodes are added from the last to the first, each in front, so the numbering is the target's.
---@param builder dgca.internal.Builder
---@param target dgca.Graph
---@param node integer
local function add_node(builder, target, node)
  local built, copying, clearing, alike = builder.built, {}, {}, {}
  for place = 1, built do
    local from, to = target:has_edge(node, node + place), target:has_edge(node + place, node)
    local kind = (from and 2 or 0) + (to and 1 or 0)
    alike[kind] = alike[kind]
      or { action = "divide", from_old = link(from), to_old = link(to), to_new = "equivalent" }
    copying[place], clearing[place] = alike[kind], "remove"
  end
  if builder.old_master then copying[built + 1] = "remove" end
  local master = { action = "divide", from_old = "self", to_old = "self", to_new = "equivalent" }
  if node == 1 then master = { action = "stay" } end
  master.state = target:state(node)
  table.insert(copying, master)
  take(builder, copying)
  if node > 1 then
    suit_master(builder, clearing, 2 * built + 2, target:has_edge(node - 1, node - 1))
  end
  take(builder, clearing)
  builder.built = built + 1
end

---@param target dgca.Graph
---@return table<integer, dgca.Action>[] steps From one node in state 1 with no edge.
return function(target)
  if #target == 0 then return { { "remove" } } end
  local builder, opening = { steps = {}, built = 0, looped = false, old_master = false }, {}
  suit_master(builder, opening, 1, target:has_edge(#target, #target))
  take(builder, opening)
  for node = #target, 1, -1 do
    add_node(builder, target, node)
  end
  return builder.steps
end

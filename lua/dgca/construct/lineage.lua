-- A development found backwards, by undoing divisions, and the weights that replay it.
--
-- Nodes with the same future have one role, and a role has two states. A node acts in the first, and
-- then waits for a step in the second state of its next role. A child is born in its parent's acting
-- state, but sees a neighbour waiting, and so takes up its own role and does not divide.
local dgca = require "dgca"
local names = require "dgca.explain.names"
local undo = require "dgca.construct.undo"
local limits = require "dgca.internal.limits"
local lists = require "dgca.support.lists"

local MAX_ROLES = limits.MAX_STATES // 2 -- each needs two states
local MOST_PASSES, LEAST_WORK = 8, 500000 -- over the target; in nodes and edges
local FEWEST_LONE_NODES = 4 -- that are worth a hub

local lineage = {}

---@class dgca.internal.Role
---@field number integer Later roles have lower numbers.
---@field final? integer At the end: the target's state.
---@field next? dgca.internal.Role Nil for a final role, and for a hub, which is removed.
---@field child? dgca.internal.Role
---@field links? dgca.Link[]
---@field cues? table<"in"|"out", table<integer, dgca.internal.Role>> By number. Each of its children has
---  one of these as a neighbour.

---A graph from which the target grows.
---@class dgca.internal.Stage
---@field graph dgca.Graph
---@field roles dgca.internal.Role[] By node.
---@field all dgca.internal.Role[] Of this and every later stage, and perhaps of earlier ones.
---@field role_count integer How many are of this and later stages.
---@field depth integer The steps of division that are still to come.

---@param role dgca.internal.Role
---@param stage dgca.internal.Stage After the division.
---@param child integer
---@param is_child table<integer, any>
local function add_cue(role, stage, child, is_child)
  local first, side
  for _, direction in ipairs { "in", "out" } do
    for _, other in ipairs(stage.graph:neighbours(child, direction)) do
      local cue = not is_child[other] and stage.roles[other]
      if cue and role.cues[direction][cue.number] then return end
      if cue and (not first or cue == role.next) then
        first, side = cue, direction
      end
    end
  end
  role.cues[side][first.number] = first
end

---@param stage dgca.internal.Stage
---@param births dgca.internal.Birth[]
---@return dgca.internal.Stage
local function before(stage, births)
  local by_parent, is_child, kept, roles, known, all = {}, {}, {}, {}, {}, stage.all
  for _, birth in ipairs(births) do
    by_parent[birth.parent], is_child[birth.child] = birth, true
  end
  for node, later in ipairs(stage.roles) do
    if not is_child[node] then
      local birth, child, links = by_parent[node], nil, nil
      local key = later ---@type dgca.internal.Role|string
      if birth then
        child, links = stage.roles[birth.child], birth.links
        key = ("%d %d %s"):format(later.number, child.number, table.concat(links, " "))
      end
      if not known[key] then
        local cues = { ["in"] = {}, out = {} }
        known[key] = { number = #all + 1, next = later, child = child, links = links, cues = cues }
        all[#all + 1] = known[key]
      end
      if birth then add_cue(known[key], stage, birth.child, is_child) end
      kept[#kept + 1], roles[#roles + 1] = node, known[key]
    end
  end
  local graph = stage.graph:subgraph(kept)
  return { graph = graph, roles = roles, all = all, role_count = #all, depth = stage.depth + 1 }
end

---A lone node's child has no neighbour to see waiting. So lone nodes grow from a hub, which then goes.
---@param stage dgca.internal.Stage
---@return dgca.internal.Stage?
local function with_hub(stage)
  local edges, hub = {}, #stage.graph + 1
  for _, nodes in ipairs(stage.graph:component_nodes()) do
    if #nodes == 1 then edges[#edges + 1] = { hub, nodes[1] } end
  end
  if #edges < FEWEST_LONE_NODES then return nil end
  stage = before(stage, {})
  stage.graph, stage.role_count =
    stage.graph:add_nodes({ 1 }):add_edges(edges), stage.role_count + 1
  stage.roles[hub] = { number = stage.role_count }
  stage.all[stage.role_count] = stage.roles[hub]
  return stage
end

---@param target dgca.Graph
---@return dgca.internal.Stage
local function last_stage(target)
  local roles, all, by_state = {}, {}, {}
  for node, state in ipairs(target:states()) do
    if not by_state[state] then
      by_state[state] = { number = #all + 1, final = state }
      all[#all + 1] = by_state[state]
    end
    roles[node] = by_state[state]
  end
  return { graph = target, roles = roles, all = all, role_count = #all, depth = 0 }
end

---The target, and then ever earlier graphs, for as long as divisions can be undone.
---@param target dgca.Graph
---@param mixed boolean Whether a step may have children of several kinds.
---@return dgca.internal.Stage[]
function lineage.stages(target, mixed)
  local stages = { last_stage(target) }
  -- A large graph that shrinks slowly would run out of roles long before it was small.
  local work_left = MOST_PASSES * (#target + target:edge_count()) + LEAST_WORK
  while #stages[#stages].graph > 1 and stages[#stages].role_count <= MAX_ROLES do
    local stage = stages[#stages]
    work_left = work_left - #stage.graph - stage.graph:edge_count()
    if work_left < 0 then break end
    local function role_of(node) return stage.roles[node].number end
    local births = undo(stage.graph, lists.sorted_by(lists.counting(#stage.graph), role_of), mixed)
    local earlier = births[1] and before(stage, births) or with_hub(stage)
    if not earlier then break end
    stages[#stages + 1] = earlier
  end
  return stages
end

---Writes the weights that grow the target from a stage, in two steps for each of its divisions.
---@param sketch dgca.internal.Sketch
---@param stage dgca.internal.Stage
---@return integer[] states Those in which the stage's nodes must start.
function lineage.write(sketch, stage)
  local acting, waiting = {}, {}
  local function waits(role)
    waiting[role] = waiting[role] or sketch:new_state()
    sketch:set(acting[role], "self", waiting[role], 1)
    return waiting[role]
  end
  for number = 1, stage.role_count do
    local role = stage.all[number]
    local state = role.final or sketch:new_state()
    local successor = role.final or "remove"
    if role.next then successor = waits(role.next) end
    acting[role] = state
    sketch:set(successor, "self", state, 2)
    if role.child then
      sketch:set(acting[role.child], "self", state, 1)
      sketch:set("divide", "self", state, 2)
      for group, link in ipairs(role.links) do
        if link ~= "none" then sketch:set(names.groups[group] .. " " .. link, "self", state, 2) end
      end
      for direction, cues in dgca.pairs(role.cues) do
        for _, cue in dgca.pairs(cues) do
          sketch:set(successor, direction, waits(cue), -4)
          sketch:set("divide", direction, waits(cue), -4)
        end
      end
    end
  end
  return lists.map(stage.roles, function(role) return acting[role] end)
end

return lineage

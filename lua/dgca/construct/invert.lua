-- dgca.invert: builds some earlier graph of the target's node by node, and divides it from there.
local dgca = require "dgca"
local lineage = require "dgca.construct.lineage"
local master = require "dgca.construct.master"
local new_sketch = require "dgca.construct.sketch"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"

local MOST_NODES, MOST_EDGES = 100000, 500000
local MAX_CORE = limits.MAX_STATES // 2 - 2 -- each of its nodes needs two states

---@class dgca.internal.Design
---@field sketch dgca.internal.Sketch
---@field cost integer
---@field seed integer Its state.
---@field steps integer
---@field core integer

---@param stage dgca.internal.Stage
---@param finals integer[] The target's states.
---@return dgca.internal.Design?
local function design_from(stage, finals)
  local core = stage.graph
  if #core > MAX_CORE then return nil end
  local sketch = new_sketch(finals)
  local states = lineage.write(sketch, stage)
  local seed, steps = states[1], 0
  if #core ~= 1 or core:edge_count() > 0 then
    seed, steps = master(sketch, core, states)
  end
  if sketch.states > limits.MAX_STATES then return nil end
  local _, _, cost = sketch:weights()
  return { sketch = sketch, cost = cost, seed = seed, steps = steps + 2 * stage.depth, core = #core }
end

---@param target dgca.Graph
---@return dgca.internal.Design
local function cheapest_design(target)
  local best, smallest, finals = nil, #target, target:states()
  for _, mixed in ipairs { false, true } do
    for _, stage in ipairs(lineage.stages(target, mixed)) do
      local design = design_from(stage, finals)
      if design and (not best or design.cost < best.cost) then best = design end
      smallest = math.min(smallest, #stage.graph)
    end
  end
  local text = "a rule for this target would need over %d states: undoing divisions took its %d nodes"
    .. " down to %d, and each node left and each role on the way needs two"
  return best or check.fail(text, limits.MAX_STATES, #target, smallest)
end

---@param target dgca.Graph
---@return dgca.Inversion
return function(target)
  if
    #check.type(target, "target", "dgca.Graph") > MOST_NODES or target:edge_count() > MOST_EDGES
  then
    check.fail("'target' may have %d nodes and %d edges, got a %s", MOST_NODES, MOST_EDGES, target)
  end
  local design = cheapest_design(target)
  local hubs = design.steps -- at most one for each step
  local found = {
    rule = design.sketch:rule(),
    seed = dgca.graph.single(design.seed),
    runner = dgca.runner {
      max_steps = design.steps + 1,
      max_nodes = math.max(#target + hubs, 2 * design.core),
    },
    weights = design.cost,
    core = design.core,
  }
  local run = found.runner:run(found.rule, found.seed)
  if run.period ~= 1 or not run.final:isomorphic(target) then
    check.fail "the rule that was written does not grow the target: please report this graph"
  end
  return found
end

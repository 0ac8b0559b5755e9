-- Writing a rule: for given choices, or for a given graph.

---@class dgca
local dgca = require "dgca"
local types = require "dgca.support.types"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

local MAX_TARGET_NODES = 2000

---Legal steps that grow a target from one node.
---@class dgca.Plan
---@field target dgca.Graph
---@field seed dgca.Graph One node in state 1, with no edge.
---@field steps table<integer, dgca.Action>[] Each is an argument for `graph:apply`.
local Plan = {}

-- Its steps are too long to copy at each reading, so a script can change them.
local new_plan, contents_of
new_plan, contents_of = types.define("dgca.Plan", {
  methods = Plan,
  shown = { "target", "seed" },
  fields = { steps = function(self) return contents_of(self).steps end },
  __state = function(self) return self.steps end,
  __tostring = function(self) return ("plan: %d steps to a %s"):format(#self.steps, self.target) end,
  __save = function(self) return { target = self.target } end,
  __load = function(saved) return dgca.construct(check.options(saved, { "target" }).target) end,
})

---A plan that grows exactly the target, with its states, loops and numbering, in about two steps
---for each node: the proof of universality, made to run.
---```lua
---local target = dgca.graph.random(10, 0.3, { states = 3 })
---local plan = dgca.construct(target)
---local graph = plan.seed
---for _, actions in ipairs(plan.steps) do graph = graph:apply(actions) end
---assert(graph:isomorphic(target))
---```
---@param target dgca.Graph Of up to 2,000 nodes.
---@return dgca.Plan
function dgca.construct(target)
  if #check.type(target, "target", "dgca.Graph") > MAX_TARGET_NODES then
    check.fail("'target' may have %d nodes, got %d", MAX_TARGET_NODES, #target)
  end
  local steps = require "dgca.construct.planner"(target)
  return new_plan { target = target, seed = dgca.graph.single(), steps = steps }
end

---The graph that the plan grows, replayed through `graph:apply`.
---```lua
---print(dgca.construct(dgca.graph.ring(5)):grow())
---```
---@return dgca.Graph
function Plan:grow()
  local graph = contents_of(self).seed
  for _, actions in ipairs(self.steps) do
    graph = graph:apply(actions)
  end
  return graph
end

---The plan as a run, to draw or view. Its rule leaves every node as it is.
---```lua
---print(table.unpack(dgca.construct(dgca.graph.ring(5)):run():sizes()))
---```
---@return dgca.Run
function Plan:run()
  local states = math.max(1, table.unpack(contents_of(self).target:states()))
  local resting = dgca.rule { states = states, features = { "self" }, rng = dgca.rng(0) }
  local weights = lists.filled(#resting:weights(), 0)
  local state_layer, action_layer = table.unpack(resting:layers())
  for state = 0, states - 1 do
    weights[state_layer.first + state * states + state] = 1
    weights[action_layer.first + state * action_layer.columns + 1] = 1 -- the output "stay"
  end
  local runner = dgca.runner { max_steps = #self.steps + 1, max_nodes = 2 * #self.target + 2 }
  local run = runner:start(resting:with_weights(weights), self.seed)
  for _, actions in ipairs(self.steps) do
    run:apply(actions)
  end
  return run:finish()
end

---@class dgca.Inversion
---@field rule dgca.Rule
---@field seed dgca.Graph One node, with no edge.
---@field runner dgca.Runner Its limits are enough for the run.
---@field weights integer How many of the rule's are not zero.
---@field core integer How many nodes it builds one by one. The rest come from dividing those.

---A v2 rule that grows exactly the target from one node, with its states and loops, and halts. It
---looks for a short development first, so a regular target takes few weights.
---```lua
---local target = dgca.graph.random(10, 0.3, { states = 3 })
---local found = dgca.invert(target)
---assert(found.runner:run(found.rule, found.seed).final:isomorphic(target))
---print(found.weights, target:edge_count())
---```
---@param target dgca.Graph Any of up to 64 nodes, and a larger one if 256 states are enough for it.
---@return dgca.Inversion
function dgca.invert(target) return require "dgca.construct.invert"(target) end

---@class dgca.rule
local rule = dgca.rule

---@class dgca.FitOptions
---@field states? integer Default: as many as the runs' rules have.
---@field features? dgca.Feature[] Default: "self", "in" and "out", and walks of two only if needed.
---@field normalise? boolean Default: whichever needs no hidden units.
---@field timing? "simultaneous"|"sequential" Default: sequential only if needed.
---@field max_hidden? integer The most units in each network's hidden layer. Default 64.
---@field rng? dgca.Rng For the first weights of hidden units.

---A neural rule that makes the choices that the nodes made in a run, or in each of several. It is
---trained by gradient, and has hidden units only if it needs them. If no rule could make those
---choices, the error names two nodes that see the same and choose differently.
---```lua
---local budding = dgca.rule {
---  decide = function(node) return node.out_degree == 0 and { action = "divide", from_old = "self" } or "stay" end,
---}
---local run = dgca.runner { max_steps = 10 }:run(budding, dgca.graph.single())
---local neural = dgca.rule.fit(run, { max_hidden = 8 })
---assert(not run:parting(neural))
---```
---@param runs dgca.Run|dgca.Run[]
---@param options? dgca.FitOptions
---@return dgca.Rule
function rule.fit(runs, options) return require "dgca.construct.fit"(runs, options) end

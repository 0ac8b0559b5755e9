---@meta _
-- Runs: a rule applied to a seed until its behaviour has a class.

---@class dgca
local dgca = require "dgca"

---@class dgca.RunnerOptions
---@field max_steps? integer A run with no class by then is "slow". Default 256.
---@field max_nodes? integer A larger graph is "runaway". Default 300.
---@field max_states? integer Where `explore` stops. Default 10,000.
---@field protect? (integer|string)[] Nodes of the seed, by number or name, that stay where they would
---  be removed.
---@field noise? number The chance, for each node at each step, that its choice is random. Default 0.
---@field compare? dgca.Compare When a graph counts as a repeat. Default "isomorphic", but "numbered" for
---  a rule of the whole graph.

---@alias dgca.Compare "isomorphic"|"numbered"

---@class dgca.StartOptions
---@field rng? dgca.Rng Under `noise`, a run draws its `noise_seed` from this.
---@field noise_seed? integer Repeats the noise of an earlier run.

---The limits that runs keep to.
---```lua
---local runner = dgca.runner { max_steps = 200, max_nodes = 512 }
---```
---@param options? dgca.RunnerOptions
---@return dgca.Runner
function dgca.runner(options) end

---Starts runs and explorations under its limits.
---@class dgca.Runner
---@field max_steps integer
---@field max_nodes integer
---@field max_states integer
---@field protect? (integer|string)[]
---@field noise number
---@field compare? dgca.Compare
local Runner = {}

---The options that make this runner.
---```lua
---local options = dgca.runner():options()
---options.max_nodes = 2 * options.max_nodes
---print(dgca.runner(options))
---```
---@return dgca.RunnerOptions
function Runner:options() end

---Runs a rule until the run has a class.
---```lua
---local run = dgca.runner():run(dgca.rule(), dgca.graph.ring(8))
---print(run.class, run.transient, run.period)
---```
---@param rule dgca.Rule
---@param seed dgca.Graph
---@param options? dgca.StartOptions
---@return dgca.Run
function Runner:run(rule, seed, options) end

---Starts a run at step 0, for the script to step.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(8))
---while run:step() and not run.class do print(run:graph()) end
---```
---@param rule dgca.Rule
---@param seed dgca.Graph
---@param options? dgca.StartOptions
---@return dgca.Run
function Runner:start(rule, seed, options) end

---@alias dgca.Class "death"|"static"|"halting"|"runaway"|"slow"

---A rule's development from a seed, which is step 0.
---@class dgca.Run
---@field class? dgca.Class Nil while the run is open.
---@field transient? integer The step at which the attractor was first reached.
---@field period? integer The attractor's length; 1 for death.
---@field steps integer The steps taken.
---@field max_size integer The largest of `sizes()`.
---@field final dgca.Graph The last graph within `max_nodes`.
---@field final_step integer Its step: one less than `steps` after a runaway.
---@field rule dgca.Rule
---@field seed dgca.Graph
---@field runner dgca.Runner
---@field noise_seed? integer Under `noise`: what its random choices follow from.
local Run = {}

---Takes one step, also within an attractor. After a step with inputs, only a later repeat proves
---an attractor.
---```lua
---local run = dgca.runner():start(dgca.rule { inputs = 1 }, dgca.graph.ring(8))
---while run:step { math.sin(run.steps) } do end
---```
---@param inputs? dgca.Inputs Zeros if left out.
---@return boolean going False once dead, over `max_nodes` or out of steps.
function Run:step(inputs) end

---Takes one step with the script's own actions in place of the rule's.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(2))
---run:apply { "divide", "stay" }
---```
---@param actions dgca.Action[] One for each node.
---@return boolean going
function Run:apply(actions) end

---Puts a graph in place of the current step's. Nodes that came through edits of `run:graph()` keep
---their identity, in whichever worker the edits were made. A graph that was never edited, such as a
---loaded one, has the nodes of any that equals it. Only a later repeat proves an attractor.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(8))
---run:replace(run:graph():remove_nodes { 1 }):finish()
---```
---@param graph dgca.Graph
---@param origins? integer[] For a graph made afresh: each node's number in the old one, or 0.
---  Where a number comes again, those nodes are its children.
---@return dgca.Run self
function Run:replace(graph, origins) end

---Steps until the run has a class.
---```lua
---print(dgca.runner():start(dgca.rule(), dgca.graph.single()):finish().class)
---```
---@return dgca.Run self
function Run:finish() end

---The graph at a step. One that was not kept is grown again.
---```lua
---local run = dgca.runner():run(dgca.rule(), dgca.graph.ring(8))
---for step = 0, run.steps do print(run:graph(step)) end
---```
---@param step? integer From 0. Default: the latest.
---@return dgca.Graph
function Run:graph(step) end

---The number of nodes at each step; the seed's comes first.
---```lua
---print(table.unpack(dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):sizes()))
---```
---@return integer[]
function Run:sizes() end

---What each node of the graph before a step did in that step.
---```lua
---print(dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):actions(1)[1].action)
---```
---@param step? integer From 1. Default: the latest.
---@return dgca.ActionTable[]
function Run:actions(step) end

---@class dgca.Lineage
---@field ids integer[] Each node's identity, for life. Nodes that a step's edits add get theirs after the last edit.
---@field parents integer[] Its parent's identity; 0 for a node of the seed or one added by an edit.
---@field born integer[] The step at which it appeared.

---Who is who in the graph at a step.
---```lua
---local lineage = dgca.runner():run(dgca.rule(), dgca.graph.ring(8)):lineage(1)
---for node, id in ipairs(lineage.ids) do print(id, lineage.parents[node], lineage.born[node]) end
---```
---@param step? integer From 0. Default: the latest.
---@return dgca.Lineage
function Run:lineage(step) end

---Where the runner's protected nodes are, in the order of `protect`. One that the script removed is 0.
---```lua
---local run = dgca.runner({ protect = { 1, 8 } }):run(dgca.rule(), dgca.graph.ring(8))
---local sensor, motor = table.unpack(run:protected())
---print(run.final:has_edge(sensor, motor))
---```
---@param step? integer From 0. Default: that of `final`.
---@return integer[]
function Run:protected(step) end

---@class dgca.Event
---@field step integer
---@field actions? dgca.ActionTable[] Where inputs, chance or the script decided the step.
---@field graph? dgca.Graph Where the graph was replaced.
---@field origins? integer[] With `graph`: as for `replace`.

---The steps that the rule alone did not decide.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(8)):replace(dgca.graph.single())
---print(run:events()[1].graph)
---```
---@return dgca.Event[]
function Run:events() end

-- dgca.analyzer.reservoir.
local define = require "dgca.analyzer.define"
local dgca = require "dgca"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
---@class dgca.internal.reservoir
---@field [string] function
local engine = require "dgca.internal.reservoir"
local network_options = require "dgca.network.options"
local contents_of = require("dgca.reservoir.task").contents_of

---@class dgca.analyzer
local analyzer = dgca.analyzer

---@class dgca.ReservoirOptions: dgca.NetworkOptions
---@field task? dgca.Task Default: `dgca.task.mackey_glass()`.
---@field mode? "free"|"one_step" Default "free", if the task's targets are its next inputs.
---@field ridge? number Default 1e-8. At 0 the readout is the one of least norm.
---@field standardise? boolean Works on each column with mean 0 and variance 1. Default false.
---@field rng? dgca.Rng

---@class dgca.ReservoirCallOptions: dgca.Ports
---@field trace? boolean Adds `trace` to the result.
---@field rng? dgca.Rng For random weights and noise.

---What concerns the readout or the training is of the first training stretch, but for `train_mse`.
---@class dgca.ReservoirResult
---@field ok boolean False for an empty or acyclic graph, a singular fit or a diverging prediction.
---@field reason? string Why not.
---@field mse number The median of `errors`. Infinite unless `ok`.
---@field errors number[] The mean squared error of each scored stretch; infinite where it diverged.
---@field nrmse number The median over the stretches, of the root of the outputs' mean error over variance.
---@field log_error number For a search: the mean of log10 of `errors`, in which every stretch counts and
---  one that diverged is at the limit. Infinite unless `ok`.
---@field train_mse number The one-step error over the training steps.
---@field radius number The spectral radius before scaling.
---@field distinct integer How many nodes are left when those that always act alike count as one.
---@field readout number[] Each node's readout weight; with several outputs, its largest in size.
---@field readouts? number[][] With several outputs: by output, then by node.
---@field mean number[] Each node's mean activity over the training steps.
---@field variance number[] The variance of each node's activity over the training steps.
---@field feedback dgca.Inputs `readout` over its largest, then min(mse, 1); zeros and 1 unless `ok`.
---@field prediction? dgca.Signal The outputs over the scored stretches, if a readout was fitted.
---@field target? dgca.Signal What they should have been.
---@field trace? number[][] By node, then by step, from the first of the washout to the last scored.

---Called with a graph, it trains the graph and scores it on the task's validation stretches. A search
---may select on that: only `test` looks at the test stretches.
---@class dgca.ReservoirAnalyzer: dgca.Analyzer
---@field task dgca.Task
---@overload fun(graph: dgca.Graph, options?: dgca.ReservoirCallOptions): dgca.ReservoirResult
local ReservoirAnalyzer = {}

---@param options table
---@return table options, table settled
local function settle(options)
  if options.task == nil then options.task = dgca.task.mackey_glass() end
  local task = contents_of(options.task)
  local usual = { mode = task.forecasts and "free" or "one_step" }
  local settled = network_options.settle(options, task.input_count, usual, true)
  if options.mode == "free" and not task.forecasts then
    local text = 'mode "free" feeds predictions back, but %s does not predict its own input'
    check.fail(text, task.name)
  end
  settled.series = options.standardise and engine.standardised(task.series) or task.series
  return options, settled
end

local make, open = define {
  type = "dgca.ReservoirAnalyzer",
  keys = network_options.keys(
    { "task", check.type, "dgca.Task" },
    { "mode", check.choice, { "one_step", "free" } },
    { "ridge", check.number, 0, limits.MAX_SIGNAL, default = 1e-8 },
    { "standardise", check.type, "boolean", default = false }
  ),
  call_keys = { "trace", "input_nodes", "output_nodes" },
  settle = settle,
  measure = function(graph, settled, call) return engine.trial(settled, graph, call, "validate") end,
  describe = function(options)
    local mode = options.mode == "free" and "free-running" or "one step ahead"
    local text = "reservoir analyzer: %s, %s, %d states, ridge %g"
    return text:format(options.task.name, mode, options.states, options.ridge)
  end,
  methods = ReservoirAnalyzer --[[@as table]],
  fields = { task = function(self) return self:options().task end },
}

---Makes an analyzer that trains a graph as an echo state network and scores it. Weights come from the
---nodes' states, by default evenly spaced.
---```lua
---local esn = dgca.analyzer.reservoir { task = dgca.task.mackey_glass(), leak = 0.3 }
---local result = esn(dgca.graph.random(100, 0.02, { states = 3 }))
---print(result.ok, result.mse, result.reason)
---```
---@param options? dgca.ReservoirOptions
---@return dgca.ReservoirAnalyzer
function analyzer.reservoir(options) return make(options) end

---Trains a graph and scores it on the task's test stretches. Keep it for a search's winner.
---```lua
---local esn, graph = dgca.analyzer.reservoir(), dgca.graph.random(100, 0.03, { states = 3 })
---print(esn(graph).mse, esn:test(graph).mse)
---```
---@param graph dgca.Graph
---@param options? dgca.ReservoirCallOptions
---@return dgca.ReservoirResult
function ReservoirAnalyzer:test(graph, options)
  local settled, call = open(self, options)
  if settled.task.stretches.test == 0 then
    local text = "the task %s has no test stretches: make it with stretches = { test = 1 } or more"
    check.fail(text, settled.task.name)
  end
  return engine.trial(settled, graph, call, "test")
end

---Trains a graph and keeps the network. Raises if no readout can be fitted.
---```lua
---local reservoir, result = dgca.analyzer.reservoir():train(dgca.graph.ring(30, { states = { 1, 3, 3 } }))
---dgca.save("trained.json", reservoir)
---```
---@param graph dgca.Graph
---@param options? dgca.ReservoirCallOptions
---@return dgca.Reservoir
---@return dgca.ReservoirResult
function ReservoirAnalyzer:train(graph, options)
  local settled, call = open(self, options)
  return engine.trial(settled, graph, call, "train")
end

---@class dgca.MemoryOptions
---@field delays? integer Default: twice the number of nodes.
---@field train? integer Default 2000, or four for each node if that is more.
---@field test? integer Default 2000. Chance alone adds about `delays` / `test`.
---@field rng? dgca.Rng

---Linear memory capacity: how well each past input can be read out, as a squared correlation,
---summed over the delays from 1. It is 0 for an empty or acyclic graph that cannot be scaled.
---```lua
---local esn = dgca.analyzer.reservoir { leak = 1, bias = 0, input_scale = 0.1 }
---local capacity, by_delay = esn:memory_capacity(dgca.graph.random(50, 0.06, { states = 3 }))
---print(capacity, by_delay[1])
---```
---@param graph dgca.Graph
---@param options? dgca.MemoryOptions
---@return number capacity
---@return number[] by_delay
function ReservoirAnalyzer:memory_capacity(graph, options)
  local settled, call = open(self, options, { "delays", "train", "test" })
  return engine.memory_capacity(settled, graph, call)
end

---@class dgca.RankOptions
---@field streams? integer Default: the number of nodes.
---@field length? integer Of each stream. Default 100, or the number of nodes if that is more.
---@field tolerance? number Singular values under this share of the largest are zero. Default 1e-6.
---@field rng? dgca.Rng

---@class dgca.GeneralisationOptions: dgca.RankOptions
---@field shared? integer How many of their last inputs the streams share. Default 10.

---Kernel rank: the rank of the states that different streams of noise lead to. Higher is better,
---and a graph that is no reservoir, or whose activity explodes, has 0.
---```lua
---print(dgca.analyzer.reservoir():kernel_rank(dgca.graph.random(50, 0.06, { states = 3 })))
---```
---@param graph dgca.Graph
---@param options? dgca.RankOptions
---@return integer
function ReservoirAnalyzer:kernel_rank(graph, options)
  local settled, call = open(self, options, { "streams", "length", "tolerance" })
  return engine.rank(settled, graph, call, false)
end

---Generalisation rank: the same for streams that end alike. Lower is better, and a graph that is no
---reservoir, or whose activity explodes, has the number of streams.
---```lua
---print(dgca.analyzer.reservoir():generalisation_rank(dgca.graph.random(50, 0.06, { states = 3 })))
---```
---@param graph dgca.Graph
---@param options? dgca.GeneralisationOptions
---@return integer
function ReservoirAnalyzer:generalisation_rank(graph, options)
  local settled, call = open(self, options, { "streams", "length", "tolerance", "shared" })
  return engine.rank(settled, graph, call, true)
end

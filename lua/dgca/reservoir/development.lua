-- Development with learning: each step of growth is told how the graph before it learned.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local metatables = require "dgca.internal.types"

---@class dgca.ReservoirAnalyzer
local ReservoirAnalyzer = metatables["dgca.ReservoirAnalyzer"].methods

---@alias dgca.Feedback fun(result: dgca.ReservoirResult, graph: dgca.Graph): dgca.Inputs?

---@class dgca.DevelopOptions
---@field runner? dgca.Runner Default: 50 steps and 500 nodes, as in the thesis.
---@field feedback? dgca.Feedback|false The rule's inputs. Default: `result.feedback`. False: zeros.
---@field trace? boolean Gives each result its `trace`.
---@field rng? dgca.Rng For random weights.

---@class dgca.BestStep
---@field step integer
---@field mse number
---@field size integer
---@field graph dgca.Graph
---@field result dgca.ReservoirResult

---@class dgca.Development
---@field errors number[] The MSE at each step within `max_nodes`; the seed's comes first.
---@field sizes integer[] The number of nodes at each of those steps.
---@field best? dgca.BestStep The first step after the seed with the least error, if any worked.
---@field inputs dgca.Inputs[] What the rule was fed at each step, unless `feedback` is false.
---@field run dgca.Run

---A function that analyzes a graph, but only once if it comes up again.
---@param analyzer dgca.ReservoirAnalyzer
---@param options dgca.ReservoirCallOptions
---@return fun(graph: dgca.Graph): dgca.ReservoirResult
local function remembering(analyzer, options)
  local drawn = require("dgca.network.options").are_random(analyzer:options())
  local room, recent = (drawn or options.trace) and 0 or 16, {}
  return function(graph)
    for _, known in ipairs(recent) do
      if known.graph == graph then return known.result end
    end
    local result = analyzer(graph, options)
    table.insert(recent, 1, { graph = graph, result = result })
    recent[room + 1] = nil
    return result
  end
end

---Grows a graph while it learns: the graph is trained after every step, and the next
---step is fed the outcome. The usual feedback needs a rule with `inputs = 2`.
---```lua
---local esn = dgca.analyzer.reservoir()
---local rule, seed = dgca.rule { inputs = 2 }, dgca.graph.random(50, 0.05, { states = 3 })
---local runner = dgca.runner { max_steps = 10, max_nodes = 200 }
---local best = esn:develop(rule, seed, { runner = runner }).best
---print(best and best.mse)
---local function activity(result) return { result.mean, result.variance } end
---print(table.unpack(esn:develop(rule, seed, { runner = runner, feedback = activity }).sizes))
---```
---@param rule dgca.Rule
---@param seed dgca.Graph
---@param options? dgca.DevelopOptions
---@return dgca.Development
function ReservoirAnalyzer:develop(rule, seed, options)
  check.type(self, "self", "dgca.ReservoirAnalyzer")
  options = check.options(options, { "runner", "feedback", "trace", "rng" })
  local runner, feedback = options.runner, options.feedback
  if runner == nil then runner = dgca.runner { max_steps = 50, max_nodes = 500 } end
  local run = check.type(runner, "runner", "dgca.Runner"):start(rule, seed)
  if feedback then check.type(feedback, "feedback", "function") end
  if feedback == nil then
    local text = "the usual feedback needs a rule with inputs = 2, got one with inputs = %d"
    if rule.inputs ~= 2 then check.fail(text, rule.inputs) end
    feedback = function(result, _) return result.feedback end
  end

  local analyze = remembering(self, { trace = options.trace, rng = options.rng })
  local development = { errors = {}, sizes = {}, inputs = {}, run = run }
  repeat
    local graph, step, best = run:graph(), run.steps, development.best
    local result = analyze(graph)
    development.errors[step + 1], development.sizes[step + 1] = result.mse, #graph
    if step > 0 and result.mse < (best and best.mse or math.huge) then
      development.best =
        { step = step, mse = result.mse, size = #graph, graph = graph, result = result }
    end
    if step == runner.max_steps then break end
    development.inputs[step + 1] = feedback and feedback(result, graph) or nil
  until not run:step(development.inputs[step + 1])
  return development
end

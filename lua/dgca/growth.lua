-- Growth laws: how a run would go on, far past anything that fits in memory.
local define = require "dgca.analyzer.define"
local dgca = require "dgca"

local check = require "dgca.internal.check"
---@class dgca.internal.growth
---@field growth fun(rule: dgca.Rule, graph: dgca.Graph, max_classes: integer, steps: integer): dgca.Growth
local engine = require "dgca.internal.growth"
local limits = require "dgca.internal.limits"

---@class dgca.analyzer
local analyzer = dgca.analyzer

---@class dgca.GrowthOptions
---@field steps? integer The last step whose size is wanted. Default 100.
---@field max_classes? integer With more classes of nodes, the law is unknown. Default 250.
---@field rng? dgca.Rng Not used: the analyzer draws nothing.

---@class dgca.Growth
---@field law "bounded"|"polynomial"|"exponential"|"unknown"
---@field rate? number Exponential: the factor for each step, in the long run.
---@field degree? integer Polynomial: 1 is linear.
---@field sizes number[] From step 0. Where the law is unknown they may stop short of `steps`.
---@field dies boolean Whether it was proved that no node is left in the end.
---@field classes? integer The most classes of nodes, unless the run had reached an attractor.
---@field limit? "classes"|"degrees"|"steps" Why the law is unknown.

---Proves how a run grows. Call it with a run of a neural rule that takes no inputs.
---@class dgca.GrowthAnalyzer: dgca.Analyzer
---@overload fun(run: dgca.Run): dgca.Growth

---@param run dgca.Run
local function check_run(run)
  local rule = check.type(run, "run", "dgca.Run").rule
  if rule.model == "function" then
    check.fail "a growth law needs a neural rule: dgca.rule.fit makes one from a function's run"
  end
  if rule.inputs > 0 then check.fail "a rule with inputs has no growth law: it depends on them" end
  local runner = run.runner
  if runner.protect or runner.noise > 0 then
    check.fail "a growth law needs a runner without 'protect' or 'noise'"
  end
end

---@param run dgca.Run One that has reached an attractor.
---@param steps integer
---@return dgca.Growth
local function of_attractor(run, steps)
  local known, period, sizes = run:sizes(), run.period, {}
  for i = 1, steps + 1 do
    sizes[i] = known[i] and known[i] + 0.0 or sizes[i - period]
  end
  return { law = "bounded", sizes = sizes, dies = known[#known] == 0 }
end

---The law holds from the last step at which the script interfered.
---@param run dgca.Run
---@param options { steps: integer, max_classes: integer }
---@return dgca.Growth
local function measure(run, options)
  check_run(run)
  local steps, events = options.steps, run:events()
  if run.period then return of_attractor(run, steps) end
  local first = events[1] and events[#events].step or 0
  local growth =
    engine.growth(run.rule, run:graph(first), options.max_classes, math.max(0, steps - first))
  local known, sizes = run:sizes(), {}
  for i = 1, math.min(steps + 1, math.max(#known, first + #growth.sizes)) do
    sizes[i] = growth.sizes[i - first] or known[i] + 0.0
  end
  growth.sizes = sizes
  return growth
end

local make = define {
  type = "dgca.GrowthAnalyzer",
  keys = {
    { "steps", check.integer, 0, 1000000, default = 100 },
    { "max_classes", check.integer, 1, limits.MAX_CLASSES, default = 250 },
  },
  measure = measure,
  describe = function(options)
    local text = "dgca.analyzer.growth { steps = %d, max_classes = %d }"
    return text:format(options.steps, options.max_classes)
  end,
}

---An analyzer of growth laws. It steps classes of equivalent nodes in place of the graph, so the
---runner's limits do not hold it back, and proves the law wherever the classes repeat.
---```lua
---local run = dgca.runner():run(dgca.rule(), dgca.graph.single())
---local growth = dgca.analyzer.growth { steps = 50 }(run)
---print(run.class, growth.law, growth.rate or growth.degree, growth.sizes[51])
---```
---@param options? dgca.GrowthOptions
---@return dgca.GrowthAnalyzer
function analyzer.growth(options) return make(options) end

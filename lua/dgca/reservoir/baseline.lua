-- Random graphs, to judge a reservoir against.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local metatables = require "dgca.internal.types"

---@class dgca.ReservoirAnalyzer
local ReservoirAnalyzer = metatables["dgca.ReservoirAnalyzer"].methods

---@class dgca.Baseline
---@field errors number[] The MSE of each graph that was `ok`, ascending.
---@field converged number The share of the graphs that were.
---@field median number Of `errors`; infinite if there are none.
---@field graph? dgca.Graph The one at the median, or just under it.

---Tries Erdős–Rényi graphs with random states, in parallel under `-j`.
---```lua
---local random = dgca.analyzer.reservoir():baseline(50, 0.025, { graphs = 30 })
---print(random.median, random.converged, random.graph)
---```
---@param nodes integer
---@param density number
---@param options? { graphs?: integer, rng?: dgca.Rng } 300 graphs by default.
---@return dgca.Baseline
function ReservoirAnalyzer:baseline(nodes, density, options)
  local states = check.type(self, "self", "dgca.ReservoirAnalyzer"):options().states
  check.integer(nodes, "nodes", 1, limits.MAX_NETWORK_NODES)
  check.number(density, "density", 0, 1)
  options = check.options(options, { "graphs", "rng" })
  local count =
    check.integer(options.graphs == nil and 300 or options.graphs, "graphs", 1, 10000000)
  local seed = options.rng == nil and dgca.random.integer(1 << 53)
    or check.type(options.rng, "rng", "dgca.Rng"):integer(1 << 53)
  -- A graph can be drawn again from its number, so none need be kept.
  local function draw(index)
    local stream = dgca.rng(seed, index)
    return dgca.graph.random(nodes, density, { states = states, rng = stream }), { rng = stream }
  end
  local trials = dgca.map(
    count,
    function(index) return { index = index, mse = self(draw(index)).mse } end
  )
  table.sort(
    trials,
    function(a, b) return a.mse < b.mse or (a.mse == b.mse and a.index < b.index) end
  )

  local errors = {}
  for i, trial in ipairs(trials) do
    if trial.mse < math.huge then errors[i] = trial.mse end
  end
  if #errors == 0 then return { errors = errors, converged = 0, median = math.huge } end
  return {
    errors = errors,
    converged = #errors / count,
    median = dgca.stats.median(errors),
    graph = (draw(trials[(#errors + 1) // 2].index)),
  }
end

---@class dgca.TunedControl
---@field graph dgca.Graph
---@field analyzer dgca.ReservoirAnalyzer With the tuned settings, and the same task.

---The fair control for a search: a random network with a weight of its own on each edge, tuned on the
---validation stretches. Which network it is, its density, its share of linear nodes, and its radius,
---leak, input scale, bias and ridge all evolve. Nil if no network worked.
---```lua
---local esn = dgca.analyzer.reservoir { task = dgca.task.narma() }
---local control = assert(esn:tuned_control(20, 30))
---print(control.analyzer:test(control.graph).nrmse)
---```
---@param nodes integer
---@param evaluations integer As many as the search that it is to be compared with had.
---@param options? { rng?: dgca.Rng }
---@return dgca.TunedControl?
function ReservoirAnalyzer:tuned_control(nodes, evaluations, options)
  check.type(self, "self", "dgca.ReservoirAnalyzer")
  nodes = check.integer(nodes, "nodes", 1, limits.MAX_NETWORK_NODES)
  evaluations = check.integer(evaluations, "evaluations", 1, 1000000000)
  return require "dgca.reservoir.tuning"(
    self,
    nodes,
    evaluations,
    check.options(options, { "rng" }).rng
  )
end

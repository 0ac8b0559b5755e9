-- Random graphs, to judge a reservoir against.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local metatables = require "dgca.internal.types"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"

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
  options = read_options(options, {
    { "graphs", check.integer, 1, 10000000, default = 300 },
    { "rng", check.type, "dgca.Rng" },
  })
  local seed = options.rng and options.rng:integer(1 << 53) or dgca.random.integer(1 << 53)
  -- A graph can be drawn again from its number, so none need be kept.
  local function draw(index)
    local stream = dgca.rng(seed, index)
    return dgca.graph.random(nodes, density, { states = states, rng = stream }), { rng = stream }
  end
  local mse = dgca.map(options.graphs, function(index) return self(draw(index)).mse end)
  local order = lists.filter(lists.counting(#mse), function(i) return mse[i] < math.huge end)
  table.sort(order, function(a, b) return mse[a] < mse[b] or (mse[a] == mse[b] and a < b) end)
  local errors = lists.map(order, function(index) return mse[index] end)
  if #errors == 0 then return { errors = errors, converged = 0, median = math.huge } end
  return {
    errors = errors,
    converged = #errors / #mse,
    median = dgca.stats.median(errors),
    graph = (draw(order[(#order + 1) // 2])),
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
  local rng = check.options(options, { "rng" }).rng
  return require "dgca.reservoir.tuning"(self, nodes, evaluations, rng)
end

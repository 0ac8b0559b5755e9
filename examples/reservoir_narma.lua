-- Barandiaran and Stovold's experiment: reservoirs grown from one node, for NARMA or for no task.
-- Topic: reservoirs
--
-- After arXiv 2508.08091 and its code, github.com/mbaranr/alife2025: one seed node, sequential timing,
-- their activations and weights, and a microbial search of 10 rules for 1,000 evaluations. But:
-- * Their rule has a hidden layer of 64, and drops a child with no edge to an old node. Ours does neither.
-- * They give NARMA the constants of order 30 at every order. Ours are dgca.task.narma's.
-- * Their readout is a Bayesian ridge on the nodes and a constant. Ours is a ridge of 1e-8, on the input too.
-- * Their error is on the training steps, over five draws of the input weights. Ours selects on
--   validation steps with one draw, and reports test steps with five.
-- * Their rank is how many singular values of one run's activity make 99% of their sum.
-- * Their task-free score is a sum of measures, with quadratic and cross memory. Ours is kernel rank -
--   generalisation rank + linear memory, each over the nodes, less the radius's distance from 1.
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Grow NARMA reservoirs from one node, after Barandiaran and Stovold (2025)",
  params = {
    budgets = { default = { 100, 200, 300 }, quick = { 60 }, about = "the most nodes" },
    order = { default = 10, min = 2, about = "of NARMA" },
    replicates = { default = 10, quick = 2, min = 2 },
    evaluations = { default = 1000, quick = 100, min = 50 },
    quick = false,
  },
  seed = 1,
}
local GAIN, DRAWS = 0.95, 5

---@param task dgca.Task
---@return dgca.ReservoirAnalyzer
local function their_analyzer(task)
  return dgca.analyzer.reservoir {
    task = task,
    activation = { "tanh", "tanh", "linear" },
    edge_weights = { { GAIN, GAIN, -GAIN }, { -GAIN, GAIN, GAIN }, { GAIN, -GAIN, GAIN } },
    input_weights = "ternary",
    input_scale = 0.1,
    leak = 1,
    bias = 0,
    radius = false,
  }
end

---The task-free measures, each over the number of nodes, and the spectral radius.
---@param esn dgca.ReservoirAnalyzer
---@param graph dgca.Graph
---@return table
local function measures(esn, graph)
  return {
    kernel_rank = esn:kernel_rank(graph) / #graph,
    generalisation_rank = esn:generalisation_rank(graph) / #graph,
    memory = esn:memory_capacity(graph, { delays = #graph, train = 1000, test = 1000 }) / #graph,
    radius = dgca.network(graph, { edge_weights = esn:options().edge_weights }).radius,
  }
end

-- What a search maximises. Input weights are drawn afresh each time, so both are noisy.
local objectives = {
  task = function(esn, graph) return -math.min(esn(graph).nrmse, 1) end,
  measures = function(esn, graph)
    local found = measures(esn, graph)
    return found.kernel_rank - found.generalisation_rank + found.memory - math.abs(1 - found.radius)
  end,
}

---@param esn dgca.ReservoirAnalyzer
---@param budget integer
---@param objective fun(esn: dgca.ReservoirAnalyzer, graph: dgca.Graph): number
---@return dgca.Graph
local function grow_reservoir(esn, budget, objective)
  local runner, seed = dgca.runner { max_steps = 100, max_nodes = budget }, dgca.graph.single()
  local function fitness(rule)
    local graph = runner:run(rule, seed).final
    return #graph >= ex.params.order and objective(esn, graph)
  end
  local search = dgca.optimiser.microbial {
    genome = dgca.rule { states = 3, timing = "sequential" },
    population = 10,
  }
  search:run(fitness, { evaluations = ex.params.evaluations })
  local winner = search:winner(fitness, { repeats = DRAWS })
  return runner:run(assert(winner, "no rule grew: raise --evaluations").genome, seed).final
end

local grid = { budget = ex.params.budgets, chosen_by = { "task", "measures", "tuned control" } }
local rows = dgca.sweep(grid, function(point)
  local task = dgca.task.narma { order = ex.params.order, rng = dgca.rng(ex.seed, point.replicate) }
  local esn = their_analyzer(task)
  local graph
  if objectives[point.chosen_by] then
    graph = grow_reservoir(esn, point.budget, objectives[point.chosen_by])
  else
    local control = assert(esn:tuned_control(point.budget, ex.params.evaluations))
    esn, graph = control.analyzer, control.graph
  end
  local row, errors = measures(esn, graph), {}
  for draw = 1, DRAWS do
    errors[draw] = esn:test(graph).nrmse
  end
  row.nrmse, row.nodes, row.graph = dgca.stats.median(errors), #graph, graph
  return row
end, { replicates = ex.params.replicates })

local columns = { "nodes", "kernel_rank", "generalisation_rank", "memory" }
ex:table("replicates", rows, {
  columns = { "budget", "chosen_by", "replicate", "nrmse", table.unpack(columns) },
  print = false,
})
local groups, tests = dgca.stats.compare(rows, {
  value = "nrmse",
  censored = "high",
  by = "chosen_by",
  within = "budget",
  control = "task",
  picture = ex:path "nrmse.svg",
  chart = {
    title = ("NARMA-%d, by what the search selected for"):format(ex.params.order),
    caption = "Each search's winner, by its median error on 10 stretches that no search saw.",
    y_label = "NRMSE",
  },
})
for _, column in ipairs(columns) do
  for i, group in
    ipairs(
      dgca.stats.compare(
        rows,
        { value = column, censored = "high", by = "chosen_by", within = "budget" }
      )
    )
  do
    groups[i][column] = group.median
  end
end
print "Test NRMSE, with the median's interval; then the medians of the other columns."
ex:table(
  "medians",
  groups,
  { columns = { "budget", "chosen_by", "median", "low", "high", table.unpack(columns) } }
)
ex:table("tests", tests, { columns = { "budget", "a", "b", "p", "effect" } })

local firsts, labels = {}, {}
for _, row in ipairs(rows) do
  if row.replicate == 1 and objectives[row.chosen_by] then
    table.insert(firsts, row.graph)
    table.insert(labels, ("%s, up to %d nodes"):format(row.chosen_by, row.budget))
  end
end
dgca.plot.graphs(ex:path "graphs.svg", firsts, {
  title = "The first replicate's winners",
  caption = "Nodes of state 3 are linear, and the others use tanh.",
  labels = labels,
})

-- Grows reservoirs and tunes their settings, beside random networks tuned on the same budget.
-- Topic: reservoirs
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Grow reservoirs of at most 207 nodes, against a tuned echo state network",
  params = {
    task = { default = "mackey_glass", choices = { "mackey_glass", "narma" } },
    replicates = { default = 10, quick = 2, min = 2 },
    evaluations = {
      default = 5000,
      quick = 60,
      min = 60,
      about = "reservoirs trained in each search",
    },
    polishing = {
      default = 0,
      min = 0,
      about = "further evaluations for the best, after the comparison",
    },
    quick = false,
  },
  seed = 1,
}
local NODES, STATES, forecasting = 207, 6, ex.params.task == "mackey_glass"
local runner = dgca.runner { max_steps = 60, max_nodes = NODES }
local shape, SETTINGS = dgca.rule { states = STATES }, STATES * (STATES + 3) + 3

---Every weight, bias and leak goes by state, so only growth can make two nodes of a state differ.
---@param genes number[] From -1 to 1.
---@param task dgca.Task
---@return dgca.ReservoirAnalyzer
local function analyzer_of(genes, task)
  local edges, inputs, biases, leaks, activations = {}, {}, {}, {}, {}
  for state = 1, STATES do
    local at = 3 + (state - 1) * (STATES + 3)
    inputs[state], biases[state] = genes[at + 1], 0.6 * genes[at + 2]
    leaks[state] = math.min((forecasting and 0.5 or 1) + 0.4 * genes[at + 3], 1)
    edges[state] = table.move(genes, at + 4, at + 3 + STATES, 1, {})
    activations[state] = not forecasting and state % 2 == 0 and "linear" or "tanh"
  end
  return dgca.analyzer.reservoir {
    task = task,
    edge_weights = edges,
    input_weights = inputs,
    bias = biases,
    leak = leaks,
    activation = activations,
    radius = 0.9 + 0.5 * genes[1],
    allow_acyclic = true,
    input_scale = 10 ^ (forecasting and genes[2] / 2 or genes[2] - 1),
    ridge = 10 ^ (genes[3] - 11),
  }
end

---A poor forecast scores about the same however poor, so the training error guides the search too.
---@param result dgca.ReservoirResult
---@return number|false
local function fitness(result)
  if not forecasting then return result.ok and result.log_error end
  return result.train_mse < math.huge
    and math.min(result.log_error, -2) + math.log(result.train_mse, 10)
end

---Growth is cheap beside training, so rules are drawn until one grows a new graph, large and sparse.
---@param draw fun(): dgca.Rule
---@param seed dgca.Graph
---@param known? dgca.Graph
---@return dgca.Rule
local function new_rule(draw, seed, known)
  local rule
  for _ = 1, 1000 do
    rule = draw()
    local graph = runner:run(rule, seed).final
    if #graph >= 150 and graph:edge_count() <= 8 * #graph and graph ~= known then break end
  end
  return rule
end

---@param settings number[]
---@param size number
---@param rate number
---@return number[] settings With that share of them moved by about `size`.
local function new_settings(settings, size, rate)
  local moved = {}
  for i = 1, SETTINGS do
    local step = math.random() < rate and dgca.random.normal(0, size) or 0
    moved[i] = math.max(-1, math.min((settings[i] or 0) + step, 1))
  end
  return moved
end

---Rules and settings evolve together for 40% of the budget; then CMA-ES tunes the winner's settings.
---@param task dgca.Task
---@return { rule: dgca.Rule, seed: dgca.Graph, graph: dgca.Graph, analyzer: dgca.ReservoirAnalyzer }
local function grow_reservoir(task)
  local seed, together =
    dgca.graph.random(12, 0.2, { states = STATES }), ex.params.evaluations * 2 // 5
  local function grow(genome) return runner:run(genome.rule, seed).final end
  local evolution = dgca.optimiser.generational {
    genome = { parts = { rule = shape, settings = { size = SETTINGS, low = -1, high = 1 } } },
    goal = "min",
    population = 30,
    crossover = "none",
    create = function()
      local function draw() return dgca.rule { states = STATES } end
      return { settings = new_settings({}, 0.6, 1), rule = new_rule(draw, seed) }
    end,
    mutation = function(parent)
      if math.random() < 0.5 then
        parent.settings = new_settings(parent.settings, 10 ^ dgca.random.uniform(-1.3, -0.3), 0.25)
      else
        parent.rule = new_rule(function() return parent.rule:mutate() end, seed, grow(parent))
      end
      return parent
    end,
  }
  evolution:run(
    function(genome) return fitness(analyzer_of(genome.settings, task)(grow(genome))) end,
    { evaluations = together }
  )
  local winner = assert(evolution:best(), "no rule grew a reservoir: raise --evaluations")
  local graph = grow(winner)
  local tuning = dgca.optimiser.cmaes {
    genome = { size = SETTINGS, low = -1, high = 1 },
    goal = "min",
    initial = { winner.settings },
    step = 0.04,
  }
  tuning:run(
    function(genes) return fitness(analyzer_of(genes, task)(graph)) end,
    { evaluations = ex.params.evaluations - together }
  )
  local analyzer = analyzer_of(assert(tuning:best()), task)
  return { rule = winner.rule, seed = seed, graph = graph, analyzer = analyzer }
end

---Tunes a reservoir further on a new part of the series, by small changes to each of its settings.
---@param graph dgca.Graph
---@param start dgca.ReservoirAnalyzer
---@return dgca.ReservoirAnalyzer
local function polish(graph, start)
  local stream, stretches = dgca.rng(ex.seed, 1), { train = 2, validation = 8, test = 20 }
  local task =
    dgca.task[ex.params.task] { stretches = stretches, rng = not forecasting and stream or nil }
  local function changed(changes)
    local options = start:options()
    for state = 1, STATES do
      local at = 3 + (state - 1) * (STATES + 3)
      options.input_weights[state] = options.input_weights[state] + changes[at + 1]
      options.bias[state] = options.bias[state] + 0.6 * changes[at + 2]
      options.leak[state] = math.max(0.01, math.min(options.leak[state] + 0.4 * changes[at + 3], 1))
      for to, weight in ipairs(options.edge_weights[state]) do
        options.edge_weights[state][to] = weight + changes[at + 3 + to]
      end
    end
    options.task, options.radius = task, options.radius + 0.5 * changes[1]
    options.input_scale = options.input_scale * 100 ^ changes[2]
    return dgca.analyzer.reservoir(options)
  end
  local tuning = dgca.optimiser.cmaes {
    genome = { size = SETTINGS, low = -1, high = 1 },
    goal = "min",
    initial = { new_settings({}, 0, 0) },
    step = 0.025,
    rng = stream,
  }
  tuning:run(
    function(changes) return fitness(changed(changes)(graph)) end,
    { evaluations = ex.params.polishing }
  )
  return changed(assert(tuning:best()))
end

-- Each replicate has a part of the series to itself, which both arms share.
local measure = forecasting and "mse" or "nrmse"
local replicates = dgca.map(ex.params.replicates, function(replicate)
  local stretches = { validation = 8, test = 20 }
  local task = dgca.task[ex.params.task] { skip = 20000 * replicate, stretches = stretches }
  local control =
    dgca.analyzer.reservoir({ task = task }):tuned_control(NODES, ex.params.evaluations)
  return { grown = grow_reservoir(task), control = assert(control) }
end)

local rows, champion = {}, { validation = math.huge, replicate = 1 }
for replicate, arms in ipairs(replicates) do
  for _, arm in ipairs { "grown", "control" } do
    local found = arms[arm]
    local row = { replicate = replicate, arm = arm, nodes = #found.graph }
    row.validation = found.analyzer(found.graph)[measure]
    row.test = found.analyzer:test(found.graph)[measure]
    table.insert(rows, row)
    if arm == "grown" and row.validation < champion.validation then champion = row end
  end
end
ex:table("replicates", rows, { columns = { "replicate", "arm", "nodes", "validation", "test" } })
local groups, tests = dgca.stats.compare(rows, {
  value = "test",
  censored = "high",
  by = "arm",
  paired = "replicate",
  picture = ex:path "test.svg",
  chart = {
    title = "Grown reservoirs against tuned random ones",
    caption = "Each search's winner, by its median error on 20 stretches that no search saw.",
    y_label = measure:upper(),
    log_y = true,
  },
})
ex:table("medians", groups)
ex:table("tests", tests)

local best = replicates[champion.replicate].grown
print(("\nThe best on validation is replicate %d, in best.json."):format(champion.replicate))
if ex.params.polishing > 0 then
  best.analyzer = polish(best.graph, best.analyzer)
  print(("Polished, its test %s is %.3g."):format(measure, best.analyzer:test(best.graph)[measure]))
end
dgca.save(ex:path "best.json", best)
best.graph:draw(ex:path "best.svg", {
  title = "The grown reservoir that was best on validation",
  caption = "Colours are states, which set every weight.",
})
dgca.plot.prediction(ex:path "prediction.svg", best.analyzer:test(best.graph), {
  title = "It, on the first test stretch",
  caption = "The reservoir's output over the true series.",
  y_label = ex.params.task,
  to = 500,
})

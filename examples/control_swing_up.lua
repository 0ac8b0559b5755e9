-- Evolves a rule with its weights, to grow a swing-up controller from one node.
-- Topic: reservoirs
--
-- The seed is the motor. Every node hears the observations, with weights by its state, so the seed
-- alone is a linear policy. A linear policy and a fixed network are evolved on the same budget.
local dgca = require "dgca"

local methods = { "grown", "direct", "linear" }
local ex = dgca.experiment {
  about = "Grow controllers for Gaier and Ha's swing-up, beside a linear policy and a fixed network",
  params = {
    methods = { default = methods, choices = methods },
    replicates = { default = 10, quick = 2, min = 2 },
    evaluations = { default = 10000, quick = 600, min = 200, about = "of 4 episodes each" },
    polish = {
      default = 0,
      min = 0,
      about = "more evaluations for the best grown",
    },
  },
  seed = 1,
}
local STATES, HEARD = 6, 4
local task, seed = dgca.task.swing_up(), dgca.graph.single()
local runner = dgca.runner { protect = { 1 }, max_steps = 4, max_nodes = 16 }
local WEIGHTS = STATES * (STATES + task.observations + 1)

---@param graph dgca.Graph
---@param weights number[] For each state: its edges to each state, its inputs, and its bias.
---@param steps? integer
---@return dgca.ControllerAnalyzer
local function controller(graph, weights, steps)
  local edges, inputs, bias, everyone = {}, {}, {}, {}
  for state = 1, STATES do
    local first, last = (state - 1) * WEIGHTS // STATES + 1, state * WEIGHTS // STATES
    edges[state] = table.move(weights, first, first + STATES - 1, 1, {})
    inputs[state], bias[state] = table.move(weights, first + STATES, last - 1, 1, {}), weights[last]
  end
  for node = 1, #graph do
    everyone[node] = node
  end
  return dgca.analyzer.controller {
    task = dgca.task.swing_up { steps = steps },
    episodes = 4,
    edge_weights = edges,
    input_weights = inputs,
    bias = bias,
    states = STATES,
    input_nodes = everyone,
    output_nodes = { 1 },
  }
end

---How many states the motor hears, besides its own: nodes of one state add little to each other.
---@param graph dgca.Graph
---@return integer
local function variety(graph)
  local seen, count = { [graph:state(1)] = true }, 0
  for _, node in ipairs(graph:neighbours(1, "in")) do
    if not seen[graph:state(node)] then count = count + 1 end
    seen[graph:state(node)] = true
  end
  return count
end

---@param graph dgca.Graph
---@param weights number[]
---@param plan { evaluations: integer, episodes: integer, steps?: integer, largest: number, step: number, population: integer }
---@return number[] weights
local function tuned(graph, weights, plan)
  local function reward(genome)
    return controller(graph, genome, plan.steps)(graph, { episodes = plan.episodes }).reward
  end
  local search = dgca.optimiser.cmaes {
    genome = { size = WEIGHTS, low = -plan.largest, high = plan.largest },
    create = function() return weights end,
    step = plan.step,
    population = plan.population,
  }
  search:run(reward, { evaluations = plan.evaluations })
  return assert(search:winner(reward, { repeats = 12 })).genome
end

local shape = dgca.rule { states = STATES }

---The rule and its weights evolve together, and then the weights alone, since a change of rule
---undoes their fine tuning.
---@param evaluations integer
---@return table found
local function grown(evaluations)
  local together = evaluations * 3 // 20
  local search = dgca.optimiser.generational {
    genome = { parts = { rule = shape, weights = { size = WEIGHTS, low = -1, high = 1 } } },
    population = 40,
    crossover = "uniform",
    mutation = "resample",
    mutation_rate = 0.03,
  }
  search:run(function(genome)
    local graph = runner:run(genome.rule, seed).final
    local lacking = HEARD - variety(graph)
    return lacking > 0 and -lacking or controller(graph, genome.weights)(graph).reward
  end, { evaluations = together })
  local best = assert(search:best())
  local rule, weights = best.rule, best.weights
  local graph = runner:run(rule, seed).final
  weights = tuned(graph, weights, {
    evaluations = evaluations - together,
    episodes = 4,
    largest = 10,
    step = 0.05,
    population = 32,
  })
  return { rule = rule, weights = weights, graph = graph, analyzer = controller(graph, weights) }
end

local rows = dgca.sweep({ method = ex.params.methods }, function(point)
  local evaluations, hidden = ex.params.evaluations, point.method == "direct" and 5 or 0
  local found = point.method == "grown" and grown(evaluations)
    or dgca.analyzer
      .controller({ task = task, episodes = 4 })
      :tuned_control(hidden, evaluations, { population = 32 })
  found.nodes = #found.graph
  found.reward = found.analyzer(found.graph, { episodes = 100 }).reward
  return found
end, { replicates = ex.params.replicates })
ex:table(
  "replicates",
  rows,
  { columns = { "method", "replicate", "nodes", "reward" }, print = false }
)
local groups, tests = dgca.stats.compare(rows, { value = "reward", by = "method" })
print "Mean reward from 100 fresh starts."
ex:table("medians", groups, { columns = { "method", "median", "low", "high" } })
ex:table("tests", tests, { columns = { "a", "b", "p" } })

local best
for _, row in ipairs(rows) do
  if row.rule and (not best or row.reward > best.reward) then best = row end
end
if not best then return end
local graph, weights = best.graph, best.weights
if ex.params.polish > 0 then
  -- Nearly all that is lost is lost in the swing, so short episodes come first.
  local plan = {
    evaluations = ex.params.polish,
    episodes = 8,
    steps = 250,
    largest = 20,
    step = 0.015,
    population = 64,
  }
  weights = tuned(graph, weights, plan)
  plan.evaluations, plan.episodes, plan.steps, plan.step = plan.evaluations // 8 + 1, 16, 600, 0.002
  weights = tuned(graph, weights, plan)
  -- The rest is lost from a few hard starts, which only many episodes meet.
  plan.evaluations, plan.episodes, plan.steps = plan.evaluations // 2 + 1, 96, 350
  weights = tuned(graph, weights, plan)
end
local analyzer = controller(graph, weights)
print(
  ("The best grown, from 1,000 more starts: %.1f"):format(
    analyzer(graph, { episodes = 1000 }).reward
  )
)
dgca.save(
  ex:path "best.json",
  { rule = best.rule, seed = seed, runner = runner, analyzer = analyzer }
)
analyzer:draw(graph, ex:path "episode.svg", {
  title = "An episode of swing-up",
  caption = "The best grown controller, from a fresh start: its poses, state and force.",
})
analyzer:network(graph):draw(ex:path "network.svg", {
  title = "Its network",
  caption = "Colours are states. Widths are weights, and red ones are negative.",
})

-- One genome, many tasks: does learning steer one rule to a reservoir for each (§10.4)?
-- Topic: reservoirs
--
-- Each task is two sines at its own pace, and each state has its own leak, so that tasks call for
-- different reservoirs. As in the thesis, a development counts by its best step, with feedback or not.
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve one rule for several oscillator tasks, with and without feedback from learning",
  params = {
    replicates = { default = 10, quick = 2, min = 2 },
    evaluations = { default = 2000, quick = 40, min = 40, about = "rules in each search" },
    steps = { default = 34, quick = 6, min = 1, about = "of development" },
  },
  seed = 1,
}
local NODES = 40
local INPUTS = 2 -- edges into each node of the fixed network
local runner = dgca.runner { max_steps = ex.params.steps, max_nodes = NODES }

---@param paces number[] The slower sine's radians for each step.
---@return dgca.ReservoirAnalyzer[]
local function analyzers(paces)
  return dgca.map(paces, function(pace)
    local task = dgca.task.oscillators {
      frequencies = { pace, 1.555 * pace },
      washout = 150,
      train = 250,
      test = 100,
    }
    return dgca.analyzer.reservoir {
      task = task,
      leak = { 0.3, 0.6, 1 },
      radius = 0.8,
      input_scale = 0.1,
      bias = 0.2,
    }
  end)
end
local tasks = { met = analyzers { 0.1, 0.3, 0.9 }, unmet = analyzers { 0.13, 0.2, 0.4, 0.6 } }

---The thesis feeds back the error itself, which here is too near 0 to tell anything.
---@param result dgca.ReservoirResult
---@return dgca.Inputs
local function learned(result) return { result.feedback[1], math.min(result.log_error, 0) / 10 } end

---The mean of a score over some tasks. A failure counts as an error of 100.
---@param list dgca.ReservoirAnalyzer[]
---@param score fun(esn: dgca.ReservoirAnalyzer, index: integer): number?
---@return number
local function over(list, score)
  local total = 0
  for index, esn in ipairs(list) do
    total = total + math.min(score(esn, index) or 2, 2)
  end
  return total / #list
end

---@param seed dgca.Graph
---@param feedback dgca.Feedback|false
---@return dgca.Rule rule
---@return integer trainings
local function evolve(seed, feedback)
  local search = dgca.optimiser.generational {
    genome = dgca.rule { states = 3, inputs = 2 },
    goal = "min",
    population = ex.params.evaluations // 40 + 2,
    mutation = "gaussian",
    mutation_rate = 0.1,
    mutation_size = 0.2,
  }
  local trainings = 0
  search:run(function(rule)
    local count = 0
    local score = over(tasks.met, function(esn)
      local grown = esn:develop(rule, seed, { runner = runner, feedback = feedback })
      count = count + #grown.errors
      return grown.best and grown.best.result.log_error
    end)
    return score, count
  end, {
    evaluations = ex.params.evaluations,
    each = function(_, genomes, _, counts)
      for i = 1, #genomes do
        trainings = trainings + counts[i]
      end
    end,
  })
  return assert(search:best()), trainings
end

---One network for every task, with its states and edges evolved directly.
---@param trainings integer
---@return dgca.Graph
local function fixed_network(trainings)
  local function express(genome)
    local states, edges = {}, {}
    for node = 1, NODES do
      states[node] = genome.states[node] % 3 + 1
      for input = 1, INPUTS do
        edges[#edges + 1] = { genome.wiring[(input - 1) * NODES + node], node }
      end
    end
    return dgca.graph { states = states, edges = edges }
  end
  local function nodes(count) return { size = count, low = 1, high = NODES, kind = "integer" } end
  local search = dgca.optimiser.generational {
    genome = { parts = { states = nodes(NODES), wiring = nodes(INPUTS * NODES) } },
    goal = "min",
    population = 40,
    crossover = "uniform",
    mutation = "resample",
  }
  search:run(function(genome)
    local graph = express(genome)
    return over(tasks.met, function(esn) return esn(graph).log_error end)
  end, { evaluations = trainings // #tasks.met })
  return express(assert(search:best()))
end

-- The arms of a replicate share a seed graph.
local rows = dgca.sweep({}, function()
  local seed = assert(tasks.met[2]:baseline(NODES // 2, 0.1, { graphs = 30 }).graph)
  local steered, trainings = evolve(seed, learned)
  local unsteered, fixed = evolve(seed, false), fixed_network(trainings)
  local function grow(esn, rule, feedback)
    local best = esn:develop(rule, seed, { runner = runner, feedback = feedback }).best
    return best and best.graph
  end
  ---@type [string, fun(esn: dgca.ReservoirAnalyzer, other: dgca.ReservoirAnalyzer): dgca.Graph?][]
  local arms = {
    { "own feedback", function(esn) return grow(esn, steered, learned) end },
    {
      "another task's",
      function(esn, other)
        return grow(esn, steered, function(_, graph) return learned(other(graph)) end)
      end,
    },
    { "no feedback", function(esn) return grow(esn, unsteered, false) end },
    { "fixed network", function() return fixed end },
  }
  local found = {}
  for kind, list in dgca.pairs(tasks) do
    for _, arm in ipairs(arms) do
      local graphs, shapes = {}, 0
      local log_error = over(list, function(esn, index)
        local graph = arm[2](esn, list[(index + 1) % #list + 1])
        if not graph then return nil end
        local is_new = true
        for _, earlier in ipairs(graphs) do
          is_new = is_new and not earlier:isomorphic(graph)
        end
        graphs[#graphs + 1], shapes = graph, shapes + (is_new and 1 or 0)
        return esn:test(graph).log_error
      end)
      found[#found + 1] = {
        tasks = kind,
        arm = arm[1],
        log_error = log_error,
        shapes = shapes,
        trainings = trainings,
      }
    end
  end
  return found
end, { replicates = ex.params.replicates })
ex:table(
  "replicates",
  rows,
  { columns = { "replicate", "tasks", "arm", "log_error", "shapes", "trainings" }, print = false }
)

local groups, tests = dgca.stats.compare(rows, {
  value = "log_error",
  by = "arm",
  within = "tasks",
  control = "own feedback",
  paired = "replicate",
  picture = ex:path "test.svg",
  chart = {
    title = "Does learning feedback help?",
    caption = "Each search's winner on test stretches, of the tasks that it met and of others.",
    y_label = "mean log10 of the MSE",
  },
})
ex:table("medians", groups, { columns = { "tasks", "arm", "median", "low", "high" } })
ex:table("tests", tests, { columns = { "tasks", "a", "b", "p" } })

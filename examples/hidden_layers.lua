-- Asks whether hidden layers help a search for rules (thesis §6.4.4).
-- Topic: rules
--
-- Each width gets the same evaluations on three tasks, and the mutation rate that served it best on
-- other seeds.
local dgca = require "dgca"

local names = { "profile", "cube", "cycle" }
local ex = dgca.experiment {
  about = "Compare rules with and without a hidden layer, on three tasks (thesis §6.4.4)",
  params = {
    task = { default = names, quick = { "cube" }, choices = names },
    hidden = { default = { 0, 4, 16 }, quick = { 0, 4 }, min = 0, max = 1024, about = "widths" },
    evaluations = { default = 5000, quick = 600, min = 1, about = "in each search" },
    pilots = { default = 5, quick = 1, min = 1, about = "to tune with, for each mutation rate" },
    runs = { default = 20, quick = 4, min = 1 },
  },
}
local params = ex.params
local runner, seed = dgca.runner { max_steps = 100, max_nodes = 200 }, dgca.graph.single()

---@class Task
---@field cost fun(run: dgca.Run): number? What the search lowers.
---@field test? fun(run: dgca.Run): number Measures the winner afresh, where the cost is noisy.

---@type table<string, Task>
local tasks = {}

-- One piece with the triad profile of C. elegans.
local error_of = dgca.motifs.scorer(dgca.profiles.celegans, { shuffles = 16 })
tasks.profile = {
  cost = function(run)
    return not dgca.motifs.misfit(run.final, { connected = 1 }) and error_of(run.final) or nil
  end,
  test = function(run)
    local profile = dgca.analyzer.motifs { shuffles = 1000, null = "degrees" }(run.final).profile
    return dgca.mean_abs_difference(profile, dgca.profiles.celegans)
  end,
}

-- Growth that halts at a directed cube.
local difference = dgca.analyzer.difference { target = dgca.zoo.cube:grow(), states = false }
tasks.cube = { cost = function(run) return run.period == 1 and difference(run.final) or nil end }

-- The longest cycle: the cost is the reciprocal of its period.
tasks.cycle = { cost = function(run) return run.period and 1 / run.period end }

---@param point { task: string, hidden: integer, changes: number } `changes`: the weights that a mutation redraws, on average.
---@return { cost: number? }
local function evolve(point)
  local task, genome =
    tasks[point.task], dgca.rule { hidden = { point.hidden > 0 and point.hidden or nil } }
  local search = dgca.optimiser.generational {
    genome = genome,
    goal = "min",
    population = 50,
    crossover = "none",
    mutation_rate = point.changes / #genome:weights(),
  }
  search:run(
    function(rule) return task.cost(runner:run(rule, seed)) end,
    { evaluations = params.evaluations }
  )
  local best = search:best()
  return { cost = best and (task.test or task.cost)(runner:run(best, seed)) }
end

local runs, tuned = dgca.tune({ task = params.task, hidden = params.hidden }, evolve, {
  settings = { changes = { 3, 9, 27, 81 } },
  value = "cost",
  goal = "min",
  pilots = params.pilots,
  replicates = params.runs,
})
ex:table("runs", runs, { columns = { "task", "hidden", "replicate", "cost" }, print = false })

local costs, tests = dgca.stats.compare(runs, {
  value = "cost",
  censored = "high",
  by = "hidden",
  within = "task",
  control = #params.hidden > 1 and params.hidden[1] or nil,
  picture = ex:path "costs.svg",
  chart = {
    title = "The winners' costs, by the width of the hidden layer",
    caption = "Lower is better. A width of 0 is a single layer, as in the thesis's experiments.",
  },
})
ex:table("tuned", tuned, { columns = { "task", "hidden", "changes" } })
ex:table("costs", costs, { columns = { "task", "hidden", "median", "low", "high" } })
ex:table("tests", tests, { columns = { "task", "a", "b", "effect", "p" } })

-- Evolves rules that grow controllers for cart-pole and acrobot, beside three controls.
-- Topic: reservoirs
local dgca = require "dgca"

local problems = {
  cart_pole = { task = dgca.task.cart_pole(), input_scale = 5 },
  cart_pole_without_velocities = {
    task = dgca.task.cart_pole { velocities = false },
    input_scale = 5,
  },
  acrobot = { task = dgca.task.acrobot() },
}
local names = { "cart_pole", "cart_pole_without_velocities", "acrobot" }

local ex = dgca.experiment {
  about = "Grow controllers that pass Gymnasium's thresholds, from a few nodes",
  params = {
    problems = { default = names, choices = names },
    replicates = { default = 10, quick = 2, min = 2 },
    evaluations = { default = 5000, quick = 500, min = 50, about = "of 8 episodes each" },
    quick = false,
  },
  seed = 1,
}
local STATES = 4

---@param problem string
---@param method "evolved"|"random"
---@return table found
local function grow_controller(problem, method)
  local settings = problems[problem]
  local controller = dgca.analyzer.controller {
    task = settings.task,
    input_scale = settings.input_scale,
    states = STATES,
  }
  -- In the seed no signal reaches a motor, so whatever works was grown.
  local seed, ports = controller:seed()
  local runner = dgca.runner { protect = ports, max_steps = 4, max_nodes = 60 }
  local function reward(rule, episodes)
    return controller(runner:run(rule, seed).final, { episodes = episodes }).reward
  end

  local genome = dgca.rule { states = STATES }
  local search = method == "random" and dgca.optimiser.random { genome = genome }
    or dgca.optimiser.generational { genome = genome, population = 50, mutation_rate = 0.03 }
  search:run(function(rule) return reward(rule, 8) end, { evaluations = ex.params.evaluations })
  -- Eight episodes reward luck, so the leaders play 100 more, and their winner another 100.
  local winner = assert(search:winner(function(rule) return reward(rule, 100) end, { repeats = 1 }))
  return {
    rule = winner.genome,
    seed = seed,
    runner = runner,
    analyzer = controller,
    validation = winner.score,
    reward = reward(winner.genome, 100),
  }
end

---A linear policy, or a fixed recurrent network with 4 hidden nodes.
---@param problem string
---@param method "linear"|"direct"
---@return table found
local function tune_controller(problem, method)
  local settings = problems[problem]
  local found = dgca.analyzer
    .controller({ task = settings.task, input_scale = settings.input_scale, episodes = 8 })
    :tuned_control(method == "direct" and 4 or 0, ex.params.evaluations, { recurrent = true })
  local reward = found.analyzer(found.graph, { episodes = 100 }).reward
  return { graph = found.graph, analyzer = found.analyzer, reward = reward }
end

local rows = {}
for _, kind in ipairs {
  { find = grow_controller, methods = { "evolved", "random" } },
  { find = tune_controller, methods = { "linear", "direct" } },
} do
  local swept = dgca.sweep({ problem = ex.params.problems, method = kind.methods }, function(point)
    local found = kind.find(point.problem, point.method)
    found.nodes = #(found.graph or found.runner:run(found.rule, found.seed).final)
    found.solved = found.reward >= found.analyzer.task.threshold
    return found
  end, { replicates = ex.params.replicates })
  table.move(swept, 1, #swept, #rows + 1, rows)
end
ex:table(
  "replicates",
  rows,
  { columns = { "problem", "method", "replicate", "nodes", "reward", "solved" }, print = false }
)

local groups, tests = dgca.stats.compare(
  rows,
  { value = "reward", by = "method", within = "problem", control = "evolved" }
)
local champions = {}
---@cast groups table[]
for _, group in ipairs(groups) do
  group.solved = 0
  for _, row in ipairs(rows) do
    if row.problem == group.problem and row.method == group.method then
      group.solved = group.solved + (row.solved and 1 or 0)
      local champion = champions[row.problem]
      if row.method == "evolved" and (not champion or row.validation > champion.validation) then
        champions[row.problem] = row
      end
    end
  end
end
print "Mean reward from 100 fresh starts: the median over replicates, and how many pass the threshold."
ex:table(
  "medians",
  groups,
  { columns = { "problem", "method", "median", "low", "high", "solved", "count" } }
)
ex:table("tests", tests, { columns = { "problem", "a", "b", "p", "effect" } })

for problem, best in dgca.pairs(champions) do
  local graph = best.runner:run(best.rule, best.seed).final
  dgca.save(ex:path(problem .. ".json"), best)
  best.analyzer:draw(graph, ex:path(problem .. ".svg"), {
    title = "An episode of " .. problem,
    caption = "The best evolved controller, from a fresh start: its poses, state and actions.",
  })
  dgca.plot.graphs(ex:path(problem .. "_graphs.svg"), { best.seed, graph }, {
    title = "Its seed, and what it grew into",
    caption = "Colours are states, which set every weight.",
    labels = { "seed", "controller" },
  })
end

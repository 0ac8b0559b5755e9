-- Evolved small, used large: controllers that learn, evolved on bandits of 2 to 4 arms and tested on more.
-- Topic: reservoirs
--
-- A genome is a rule, and tables by state for the weights and their plasticity, so it fits any number
-- of arms. In its life a controller twice plays an episode and grows by its activity. Then it is scored.
local dgca = require "dgca"

local variants = { "whole", "no plasticity", "no growth", "no activity", "linear", "direct" }
local ex = dgca.experiment {
  about = "Evolve plastic, growing controllers on small bandits, and test them on large ones",
  params = {
    variants = { default = variants, quick = { "whole", "no plasticity" }, choices = variants },
    replicates = { default = 10, quick = 2, min = 2 },
    evaluations = { default = 6000, quick = 400, min = 40 },
  },
  seed = 1,
}
local STATES, STEPS, BEST = 5, 150, 0.9
local SENSOR, PAY, MOTOR, HUB = 1, 2, 3, 4 -- states; the fifth is spare

---Each arm's sensor reaches its motor. The pay reaches a hub, which reaches every motor and modulates
---learning. So the seed can work without growth.
---@param arms integer
---@param change? number
---@return table world
local function world_of(arms, change)
  local pay, hub = arms + 1, 2 * arms + 2
  local states, edges = { [pay] = PAY, [hub] = HUB }, { { pay, hub } }
  for arm = 1, arms do
    states[arm], states[pay + arm] = SENSOR, MOTOR
    table.insert(edges, { arm, pay + arm })
    table.insert(edges, { hub, pay + arm })
  end
  return {
    task = dgca.task.bandit { arms = arms, best = BEST, change = change, steps = STEPS },
    seed = dgca.graph { states = states, edges = edges },
    runner = dgca.runner { protect = dgca.map(hub, math.tointeger), max_nodes = 4 * hub },
  }
end
-- The small ones change twice as often, so that finding the best arm again counts for more.
local small, large =
  dgca.map({ 2, 3, 4 }, function(arms) return world_of(arms, 0.01) end),
  dgca.map({ 8, 16, 32 }, function(arms) return world_of(arms) end)

-- The rule sees a node's state and activity. Genes of 0 give a rule that changes nothing.
local ROWS = STATES + 2
local still = {}
for i = 1, ROWS * (STATES + 15) do
  still[i] = 0
end
for state = 1, STATES do
  still[(state - 1) * STATES + state] = 0.9
end
still[ROWS * STATES + (ROWS - 1) * 15 + 2] = 0.42 -- the bias toward staying

local function list_of(size) return { size = size, low = -1, high = 1 } end
local parts = {
  changes = list_of(#still),
  edges = list_of(STATES * STATES),
  hebb_a = list_of(STATES * STATES),
  hebb_b = list_of(STATES * STATES),
  hebb_c = list_of(STATES * STATES),
  hebb_d = list_of(STATES * STATES),
  node_bias = list_of(STATES),
  node_leak = list_of(STATES),
  noise = list_of(1),
}

---@return table<string, number[]>
local function all_zero()
  local genome, zeros = {}, dgca.map(#still, function() return 0 end)
  for name, part in pairs(parts) do
    genome[name] = table.move(zeros, 1, part.size, 1, {})
  end
  return genome
end

---@param genes number[] One for each pair of states.
---@param scale number
---@return number[][]
local function by_states(genes, scale)
  local rows = {}
  for from = 1, STATES do
    rows[from] = {}
    for to = 1, STATES do
      rows[from][to] = scale * genes[(from - 1) * STATES + to]
    end
  end
  return rows
end

---@param genome table<string, number[]>
---@return dgca.Rule, table options
local function express(genome)
  local weights, leak = {}, {}
  for i, change in ipairs(genome.changes) do
    weights[i] = still[i] + change
  end
  for state, gene in ipairs(genome.node_leak) do
    leak[state] = math.max(0.05, math.min(1 + gene, 1))
  end
  local options = {
    states = STATES,
    edge_weights = by_states(genome.edges, 2),
    plasticity = {
      a = by_states(genome.hebb_a, 1),
      b = by_states(genome.hebb_b, 1),
      c = by_states(genome.hebb_c, 1),
      d = by_states(genome.hebb_d, 0.1),
      limit = 2,
    },
    bias = genome.node_bias,
    leak = leak,
    noise = 10 ^ (1.5 * genome.noise[1] - 1.5), -- which breaks ties among the motors
  }
  return dgca.rule { states = STATES, inputs = 1, features = { "self" }, weights = weights },
    options
end

---@param rule dgca.Rule
---@param options table
---@param variant string
---@param world table
---@param episodes integer
---@return number share Of what the best arm would pay.
---@return dgca.Network
local function live(rule, options, variant, world, episodes)
  if variant == "no plasticity" then options.plasticity = nil end
  options.task, options.modulator = world.task, options.plasticity and #world.seed
  local controller, run = dgca.analyzer.controller(options), world.runner:start(rule, world.seed)
  local network = controller:network(run)
  for _ = 1, 2 do
    controller(network, { episodes = 1 })
    if variant ~= "no growth" then
      run:step { variant == "no activity" and 0 or network:activity() }
    end
    network:follow(run, { new_edges = "copied" })
  end
  return controller(network, { episodes = episodes }).reward / (BEST * STEPS), network
end

---@param variant string
---@return table[] rows
local function evolve(variant)
  local function fitness(genome, episodes)
    local rule, options = express(genome)
    local total = 0
    for _, world in ipairs(small) do
      total = total + live(rule, options, variant, world, episodes)
    end
    return total / #small
  end
  local search = dgca.optimiser.cmaes {
    genome = { parts = parts },
    create = all_zero,
    step = 0.15,
    population = 40,
    diagonal = true,
  }
  search:run(
    function(genome) return fitness(genome, 2) end,
    { evaluations = ex.params.evaluations }
  )
  local winner =
    assert(search:winner(function(genome) return fitness(genome, 10) end, { repeats = 3 }))
  local rule, options = express(winner.genome)
  local rows = {}
  for i, world in ipairs(large) do
    local total, grown = 0, 0
    for _ = 1, 10 do
      local share, network = live(rule, options, variant, world, 20)
      total, grown = total + share, grown + #network / #world.seed
    end
    rows[i] = { arms = world.task.actions, share = total / 10, growth = grown / 10 }
  end
  return rows
end

---A fixed network fits one number of arms, so these two are evolved on 16. An evaluation has as many
---pulls as a life on each small bandit.
---@param variant "linear"|"direct"
---@return table[] rows
local function tune(variant)
  local found = dgca.analyzer
    .controller({ task = large[2].task, episodes = 4 * #small, noise = 0.1 })
    :tuned_control(
      variant == "direct" and 4 or 0,
      ex.params.evaluations,
      { recurrent = true, population = 40 }
    )
  local reward = found.analyzer(found.graph, { episodes = 200 }).reward
  return { { arms = 16, share = reward / (BEST * STEPS), growth = 1 } }
end

local rows = dgca.sweep({ variant = ex.params.variants }, function(point)
  local is_fixed = point.variant == "linear" or point.variant == "direct"
  return (is_fixed and tune or evolve)(point.variant)
end, { replicates = ex.params.replicates })
ex:table(
  "replicates",
  rows,
  { columns = { "variant", "replicate", "arms", "share", "growth" }, print = false }
)
local groups, tests = dgca.stats.compare(rows, {
  value = "share",
  by = "variant",
  within = "arms",
  control = #ex.params.variants > 1 and ex.params.variants[1] or nil,
  picture = ex:path "shares.svg",
  chart = {
    title = "Evolved on 2 to 4 arms, and tested on more",
    caption = "Each search's winner, over 10 new lives.",
    y_label = "share of the best arm's pay",
  },
})
ex:table("medians", groups, { columns = { "arms", "variant", "median", "low", "high" } })
ex:table("tests", tests, { columns = { "arms", "a", "b", "p" } })

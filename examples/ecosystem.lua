-- Lets birth rates evolve with no fitness function, beside worlds without mutation (§11.4.4).
-- Topic: perturbation
--
-- What happens depends on the founder, so the founder is the unit of every interval and test.
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Found worlds with slow breeders, and let their offspring mutate or not",
  params = {
    founders = { default = 20, quick = 2, min = 1 },
    fastest = { default = 0.15, min = 0.06, max = 100, about = "a founder's highest birth rate" },
    worlds = { default = 3, quick = 1, min = 1, about = "for each, with mutation and without" },
    steps = { default = 600, quick = 200, min = 100 },
    capacity = { default = 100, quick = 50, min = 2 },
    min_nodes = { default = 4, min = 1, max = 10, about = "a smaller fragment is not offspring" },
    mutation_rate = { default = 0.02, min = 0, max = 1 },
  },
  seed = 1,
}
local params, WINDOW = ex.params, 20

---@param rule dgca.Rule
---@param capacity integer
---@param mutation_rate number
---@return dgca.World
local function world_of(rule, capacity, mutation_rate)
  return dgca.world {
    rule = rule,
    capacity = capacity,
    mutation_rate = mutation_rate,
    min_nodes = params.min_nodes,
    max_nodes = 40,
  }
end

---A field's mean over each window of steps. It is 0 after extinction.
---@param world dgca.World
---@param field string
---@param steps integer
---@return number[]
local function by_window(world, field, steps)
  local history, means = world:history(), {}
  for step = 1, steps - steps % WINDOW do
    local window = (step - 1) // WINDOW + 1
    means[window] = (means[window] or 0) + (history[step] and history[step][field] or 0) / WINDOW
  end
  return means
end

-- A founder is a random rule whose kind fills a small world, and by default breeds slowly.
local founders = {}
for i = 1, params.founders do
  local sieve = dgca.optimiser.random { genome = dgca.rule { states = 3 } }
  sieve:run(function(rule)
    local trial = world_of(rule, 12, 0):run(3 * WINDOW)
    local rate = #trial == 12 and by_window(trial, "birth_rate", 3 * WINDOW)[3]
    return rate and rate > 0.05 and rate < params.fastest and 1
  end, { evaluations = 200000, target = 1 })
  founders[i] = sieve:best() or error("no founder was found: lower --min-nodes", 0)
end
dgca.save(ex:path "founders.json", founders)

-- A world has collapsed if it ends under half full.
local grid = { founder = dgca.map(#founders, math.tointeger), mutation = { "with", "without" } }
local outcomes = dgca.sweep(grid, function(point)
  local rate = point.mutation == "with" and params.mutation_rate or 0
  local found, ends = { collapsed = 0, rates = {} }, {}
  for i = 1, params.worlds do
    local world = world_of(founders[point.founder], params.capacity, rate):run(params.steps)
    local rates = by_window(world, "birth_rate", params.steps)
    found.rates[i], ends[i] = rates, rates[#rates]
    if #world < params.capacity / 2 then found.collapsed = found.collapsed + 1 end
    if i == 1 and point.founder == 1 and point.mutation == "with" then found.world = world end
  end
  found.birth_rate = dgca.stats.median(ends)
  return found
end)
ex:table("founders", outcomes, { columns = { "founder", "mutation", "birth_rate", "collapsed" } })

local rates, tests =
  dgca.stats.compare(outcomes, { value = "birth_rate", by = "mutation", paired = "founder" })
for _, row in ipairs(rates) do
  row.collapsing = 0
  for _, outcome in ipairs(outcomes) do
    if outcome.mutation == row.mutation and outcome.collapsed > 0 then
      row.collapsing = row.collapsing + 1
    end
  end
  row.collapsing_low, row.collapsing_high = dgca.stats.share_interval(row.collapsing, row.count)
end
ex:table("birth_rates", rates, {
  columns = {
    "mutation",
    "median",
    "low",
    "high",
    "collapsing",
    "collapsing_low",
    "collapsing_high",
  },
})
ex:table("tests", tests, { columns = { "a", "b", "p" } })

local steps, series, shown =
  dgca.map(params.steps // WINDOW, function(i) return i * WINDOW end), {}, nil
for _, outcome in ipairs(outcomes) do
  shown = shown or outcome.world
  series[#series + 1] = {
    name = outcome.founder == 1 and outcome.mutation .. " mutation" or nil,
    x = steps,
    y = outcome.rates[1],
    colour = outcome.mutation == "with" and 1 or 2,
  }
end
dgca.plot.lines(ex:path "birth_rate.svg", series, {
  title = "Births for each organism and step",
  caption = "One world for each founder. A line that falls to 0 has stopped breeding or died out.",
  x_label = "step",
})
ex:table("lineage", assert(shown):lineage { extinct = false }, { print = false })
dgca.save(ex:path "survivors.json", shown:organisms())
shown:plot(ex:path "lineage.svg", {
  title = "The survivors' ancestry, with mutation",
  caption = "The first founder's first world.",
})
dgca
  .runner({ max_steps = 30, max_nodes = 200 })
  :run(founders[1], dgca.graph.single())
  :draw(ex:path "founder.svg", {
    title = "The first founder and its offspring",
    caption = "Each row is a step, each cell a node, and each colour a state.",
  })

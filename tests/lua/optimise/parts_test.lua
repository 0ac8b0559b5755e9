local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function genome()
  return {
    parts = {
      rule = dgca.rule { states = 2 },
      rates = { size = 3, low = 2, high = 3 },
      switches = { size = 4, kind = "bit" },
      counts = { size = 2, low = 1, high = 6, kind = "integer" },
    },
  }
end

local function worth(g)
  assert(g.rule.states == 2 and #g.rates == 3 and #g.switches == 4 and #g.counts == 2)
  assert(g.rates[1] >= 2 and g.rates[1] <= 3 and math.type(g.counts[2]) == "integer")
  return math.min(g.rule:weights()[1], 1) + g.rates[3] + g.switches[1] + g.counts[2] / 6
end

local climb = dgca.optimiser.define {
  name = "climb",
  tell = function(state, genomes) state.genome = genomes[1] end,
  ask = function(state) return { state.genome } end,
}

local methods = {
  random = {},
  microbial = {},
  generational = {},
  cmaes = {},
  climb = {},
  nsga2 = { goal = { "max", "min" }, score = function(g) return { worth(g), g.rates[1] } end },
  novelty = { score = function(g) return { worth(g) } end },
  map_elites = {
    axes = { { low = 2, high = 3, cells = 4 } },
    score = function(g) return { score = worth(g), behaviour = { g.rates[1] } } end,
  },
}

local function start(name, islands)
  local method = methods[name]
  local options = { genome = genome(), population = 12, rng = dgca.rng(5), islands = islands }
  options.goal, options.axes, options.migration = method.goal, method.axes, islands and 2
  return (dgca.optimiser[name] or climb)(options), method.score or worth
end

test("every method evolves every part", function()
  for _, name in ipairs { "microbial", "generational", "cmaes", "nsga2", "map_elites" } do
    local search, fitness = start(name)
    search:run(fitness, { evaluations = 4000 })
    assert(worth(search:best()) > 5.9, name)
  end
end)

test("a search is the same when saved midway, and on workers, with and without islands", function()
  for name in pairs(methods) do
    for _, islands in ipairs { false, 3 } do
      local whole, fitness = start(name, islands or nil)
      whole:run(fitness, { evaluations = 200 })
      local halves = start(name, islands or nil)
      halves:run(fitness, { evaluations = 77 })
      halves = support.reloaded(halves)
      dgca.workers(2)
      halves:run(fitness, { evaluations = 123 })
      dgca.workers(1)
      equal(halves:population(), whole:population())
    end
  end
end)

test("members in parts are scored again", function()
  local search, sign = start("generational", 2), 1
  local function fitness(g) return sign * g.rates[1] end
  search:run(fitness, { evaluations = 300 })
  sign = -1
  search:run(fitness, { evaluations = 1500 })
  local best, score = search:best()
  assert(score == -best.rates[1] and score > -2.2)
end)

test("lists in parts give the search of one list", function()
  local function found(shape, fitness)
    local search = dgca.optimiser.nsga2 { genome = shape, goal = { "max" }, rng = dgca.rng(1) }
    search:run(fitness, { evaluations = 500 })
    return search:history()
  end
  equal(
    found(
      { parts = { b = { size = 3 }, a = { size = 2 } } },
      function(g) return g.a[2] - g.b[1] end
    ),
    found({ size = 5 }, function(x) return x[2] - x[3] end)
  )
end)

test("each part may have operators of its own", function()
  local rule = dgca.rule { states = 2 }
  local search = dgca.optimiser.generational {
    genome = genome(),
    population = 10,
    create = { rule = function() return rule end, counts = function() return { 1, 1 } end },
    crossover = { counts = function(a) return a end, rates = "none" },
    mutation = {
      rates = "gaussian",
      counts = function(c) return { math.min(c[1] + 1, 6), c[2] } end,
    },
    mutation_rate = { rule = 0 },
    mutation_size = { rates = 0.01 },
  }
  search:run(function(g)
    assert(g.rule == rule and g.counts[2] == 1)
    return g.counts[1]
  end, { generations = 12 })
  equal(search:best().counts, { 6, 1 })
end)

test("one function, and `initial`, deal in whole genomes", function()
  local first = start("random"):ask()[1]
  local search = dgca.optimiser.generational {
    genome = genome(),
    population = 1,
    initial = { first },
    mutation = function(g)
      g.rates[1] = 3
      return g
    end,
  }
  equal(search:ask(), { first })
  search:run(function(g) return g.rates[1] end, { generations = 3 })
  equal(search:best().rates[1], 3)
end)

test("mistakes are named", function()
  local function refused(text, options)
    options.genome = options.genome or genome()
    raises(text, dgca.optimiser.microbial, options)
  end
  refused("'parts' must be", { genome = { parts = {} } })
  refused("a name in 'parts'", { genome = { parts = { { size = 1 } } } })
  refused("'rates' must be a rule", { genome = { parts = { rates = 3 } } })
  refused("size", { genome = { parts = { a = { size = 1 } }, size = 3 } })
  refused("none of the genome's parts", { mutation_rate = { rate = 0.1 } })
  refused("or a table by part", { crossover = "rows" })
  refused("for the part 'counts'", { mutation = { rule = "gaussian" }, mutation_size = 0.1 })
  refused("initial[1].counts", { initial = { { rule = dgca.rule { states = 2 } } } })
  refused("a v2 rule alone", { chromosomes = 2 })
end)

test("a refused allocation leaks nothing", function()
  support.fail_each_allocation(function() start("cmaes"):ask() end)
end)

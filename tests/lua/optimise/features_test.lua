-- What any method offers: whole numbers, winners and ancestry. And methods written in Lua.
local support = require "support"
local test, equal, near, raises, sum =
  support.test, support.equal, support.near, support.raises, support.sum

test("integers stay whole and within bounds, and every value is as likely at first", function()
  local genome, counts = { size = 2, low = { -1, 4 }, high = { 2, 4 }, kind = "integer" }, {}
  for _, x in ipairs(dgca.optimiser.random({ genome = genome, population = 4000 }):ask()) do
    counts[x[1]] = (counts[x[1]] or 0) + 1
  end
  for value = -1, 2 do
    near(counts[value], 1000, 120)
  end
  for _, mutation in ipairs { "resample", "gaussian", "polynomial" } do
    local search = dgca.optimiser.microbial {
      genome = { size = 6, low = -20, high = 20, kind = "integer" },
      goal = "min",
      mutation = mutation,
    }
    equal(
      search:run(function(x)
        local distance = 0
        for i, gene in ipairs(x) do
          assert(math.type(gene) == "integer" and math.abs(gene) <= 20)
          distance = distance + math.abs(gene - 4 * (i - 1))
        end
        return distance
      end, { target = 0, evaluations = 20000 }),
      "target"
    )
  end
  raises(
    "whole numbers",
    dgca.optimiser.random,
    { genome = { size = 1, high = 2.5, kind = "integer" } }
  )
  raises(
    "bits are 0 or 1",
    dgca.optimiser.random,
    { genome = { size = 1, high = 2, kind = "bit" } }
  )
  raises(
    "must be a whole number",
    dgca.optimiser.random,
    { genome = genome, initial = { { 0.5, 4 } } }
  )
end)

test("a bit that mutates flips", function()
  for _, mutation in ipairs { "resample", "gaussian", "polynomial" } do
    local search = dgca.optimiser.generational {
      genome = { size = 3, kind = "bit" },
      population = 1,
      initial = { { 0, 1, 0 } },
      mutation = mutation,
      mutation_rate = 1,
    }
    search:run(sum, { evaluations = 1 })
    equal(search:ask(), { { 1, 0, 1 } })
  end
end)

test("a winner's fresh score is honest where the search's is lucky", function()
  local function noisy(x) return x[1] + dgca.random.normal(0, 0.2) end
  local covered, luck, bias = 0, 0, 0
  for _ = 1, 60 do
    local search = dgca.optimiser.generational { genome = { size = 1 }, population = 20 }
    search:run(noisy, { evaluations = 200 })
    local winner = search:winner(noisy)
    local truth = winner.genome[1]
    covered = covered + (winner.low <= truth and truth <= winner.high and 1 or 0)
    luck, bias = luck + select(2, search:best()) - search:best()[1], bias + winner.score - truth
  end
  assert(covered >= 52 and luck / 60 > 0.3)
  near(bias / 60, 0, 0.02)
end)

test("a held-out function can pick an earlier champion, and never steers the search", function()
  local function evolve(held_out)
    local search =
      dgca.optimiser.generational { genome = { size = 20 }, population = 10, rng = dgca.rng(1) }
    search:run(sum, { evaluations = 2000 })
    local winner = held_out and search:winner(held_out, { repeats = 1 })
    search:run(sum, { evaluations = 100 })
    return search:population(), winner
  end
  local population, winner = evolve(function(x) return -math.abs(sum(x) - 15) end)
  equal(population, (evolve()))
  assert(population[1].score > 19 and winner.evaluation < 500 and not winner.low)
  near(winner.searched, 15, 1)
end)

test("a winner is the most often viable, or nil", function()
  local search =
    dgca.optimiser.nsga2 { genome = { size = 1 }, goal = { "max", "min" }, population = 8 }
  equal(search:winner(sum), nil)
  search:run(function(x) return { x[1], x[1] } end, { generations = 1 })
  local least = search:population()[8].genome[1]
  local winner = search:winner(
    function(x, i) return (x[1] == least or i % 2 == 0) and { x[1], 0 } end
  )
  equal({ winner.genome[1], winner.viable }, { least, 1 })
  equal(search:winner(function() end), nil)
  raises("'score' must be a number", search.winner, search, function() return "high" end)
end)

test("a line leads from a founder to the best, each from its first parent, and is saved", function()
  for _, options in ipairs {
    { "microbial" },
    { "microbial", chromosomes = 2 },
    { "generational" },
    { "generational", islands = 3, migration = 2 },
    { "cmaes" },
  } do
    local method, weights = table.remove(options), {}
    options.genome, options.ancestry, options.population = dgca.rule { states = 2 }, true, 8
    local search = dgca.optimiser[method](options)
    local function fitness(rule, evaluation) return sum(rule:weights()), evaluation end
    search:run(fitness, {
      evaluations = 900,
      each = function(_, rules, _, numbers)
        for i, rule in ipairs(rules) do
          weights[numbers[i]] = rule:weights()
        end
      end,
    })
    local line = search:lineage()
    assert(#line > 5 and line[1].evaluation <= 24 and not line[1].parents[1], method)
    equal(line[#line].genome, (search:best()))
    for i, ancestor in ipairs(line) do
      equal(
        { ancestor.genome:weights(), ancestor.data },
        { weights[ancestor.evaluation], ancestor.evaluation }
      )
      equal(ancestor.parents[1], i > 1 and line[i - 1].evaluation or nil)
    end
    equal(search:lineage(line[3].evaluation), { table.unpack(line, 1, 3) })
    local loaded = support.reloaded(search)
    search:run(fitness, { evaluations = 100 })
    loaded:run(fitness, { evaluations = 100 })
    equal(loaded:lineage(), support.reloaded(search:lineage()))
  end
end)

test("ancestry changes no result, and keeps only the living lines", function()
  local function evolve(ancestry)
    collectgarbage()
    local before = dgca.memory_used()
    local search =
      dgca.optimiser.microbial { genome = { size = 100 }, ancestry = ancestry, rng = dgca.rng(1) }
    search:run(function() return math.random() end, { evaluations = 20000 })
    collectgarbage()
    return search:best(), dgca.memory_used() - before, search
  end
  local plain, _, forgetful = evolve(false)
  local best, megabytes = evolve(true)
  equal(best, plain)
  assert(megabytes < 1) -- everyone would take 18
  raises("ancestry = true", forgetful.lineage, forgetful)
end)

test("a line is drawn as scores, or as what grew", function()
  local search =
    dgca.optimiser.generational { genome = { size = 9 }, ancestry = true, population = 4 }
  search:run(sum, { generations = 300 })
  local path, line = support.directory() .. "/line.svg", search:lineage()
  dgca.plot.lineage(path, search)
  assert(support.read(path):find "ancestor")
  dgca.plot.lineage(path, line, { grow = function(x) return dgca.graph.ring(sum(x) // 1 + 1) end })
  local picture = support.read(path)
  equal(select(2, picture:gsub("evaluation %d", "")), 12)
  assert(picture:find("evaluation " .. line[#line].evaluation))
end)

local climb = dgca.optimiser.define {
  name = "climb",
  defaults = { goal = "min", reach = 0.1, population = 4 },
  tell = function(state, genomes, scores)
    for i, score in ipairs(scores) do
      if score and score <= (state.score or math.huge) then
        state.at, state.score = genomes[i], score
      end
    end
  end,
  ask = function(state, options)
    return dgca.map(3, function() return { state.at[1] * (1 - options.reach * math.random()) } end)
  end,
  welcome = function(state, genome, score)
    if score < state.score then
      state.at, state.score = genome, score
    end
  end,
}

test("a method in Lua has budgets, history, options and saving", function()
  for islands = 1, 3, 2 do
    local search = climb { genome = { size = 1 }, reach = 0.5, islands = islands }
    search:run(sum, { evaluations = 401 })
    local loaded = support.reloaded(search)
    search:run(sum, { evaluations = 200 })
    loaded:run(sum, { evaluations = 200 })
    equal({ loaded:population(), loaded:history() }, { search:population(), search:history() })
    assert(search.method == "climb" and search.evaluations == 601 and search:best()[1] < 1e-10)
  end
  raises("did you mean 'reach'", climb, { genome = { size = 1 }, reech = 1 })
  local codec = require "dgca.internal.codec"
  local saved = codec.encode(climb { genome = { size = 1 } })
  raises("must define first", codec.decode, (saved:gsub("climb", "crawl")))
  raises("built-in", dgca.optimiser.define, { name = "cmaes", ask = print, tell = print })
end)

test("a method in Lua gives one result on any number of workers", function()
  local results = {}
  for i, workers in ipairs { 1, 3 } do
    dgca.workers(workers)
    local search = climb { genome = { size = 1 }, islands = 3, migration = 2, rng = dgca.rng(1) }
    search:run(function(x) return x[1] + math.random() / 100 end, { evaluations = 200 })
    results[i] = search:population()
  end
  dgca.workers(1)
  equal(results[1], results[2])
end)

test("a method in Lua may name its options as the built-in ones do", function()
  local method = dgca.optimiser.define {
    name = "differential",
    defaults = { crossover = 0.9, mutation = 0.5, mutation_size = 2, restart = 1, population = 4 },
    tell = type,
    ask = function(_, options) return { { options.crossover * options.mutation } } end,
  }
  local search = method { genome = { size = 1 } }
  search:run(function() return 1 end, { generations = 5 })
  equal(#search:population(), 4)
end)

test("what a method in Lua asks for is checked", function()
  for text, genomes in pairs {
    ["1 to"] = {},
    ["'ask's result[1][1]' must be a number from 0 to 1"] = { { 2 } },
  } do
    local faulty =
      dgca.optimiser.define { name = "faulty", tell = type, ask = function() return genomes end }
    local search = faulty { genome = { size = 1 } }
    raises(text, search.run, search, sum, { generations = 2 })
    equal(search.evaluations, 30)
  end
end)

local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local METHODS = { "random", "microbial", "generational", "nsga2", "novelty", "map_elites", "cmaes" }

local sum = support.sum

-- A search of each kind over lists of four numbers, and a fitness function with noise in it.
local function any_search(method, more)
  local options = { genome = { size = 4 }, population = 10 }
  options.goal = method == "nsga2" and { "max", "min" } or nil
  options.axes = method == "map_elites" and { { cells = 4 }, { cells = 3 } } or nil
  for key, value in pairs(more or {}) do
    options[key] = value
  end
  return dgca.optimiser[method](options),
    function(x, evaluation)
      if x[4] < 0.2 then return nil end
      local score = sum(x) + math.random() / 100
      if method == "map_elites" then
        return { score = score, behaviour = { x[1], x[2] } }, evaluation
      end
      return (method == "nsga2" or method == "novelty") and { score, x[1] } or score, evaluation
    end
end

local function outcome(search)
  return { search:population(), search:history(), { search:best() }, search:ask() }
end

test("a budget of evaluations is exact, and runs join up wherever they are cut", function()
  for _, method in ipairs(METHODS) do
    dgca.seed(5)
    local whole, fitness = any_search(method)
    equal(whole:run(fitness, { evaluations = 203 }), "evaluations")
    equal(whole.evaluations, 203)
    dgca.seed(5)
    local cut = any_search(method)
    for _, evaluations in ipairs { 3, 0, 41, 159 } do
      cut:run(fitness, { evaluations = evaluations })
    end
    equal(outcome(cut), outcome(whole))
  end
end)

test("a saved search goes on as the original does", function()
  for _, method in ipairs(METHODS) do
    for _, evaluations in ipairs { 0, 7, 333 } do
      local search, fitness = any_search(method, { initial = { { 0.5, 0.5, 0.5, 0.5 } } })
      search:run(fitness, { evaluations = evaluations })
      local loaded = support.reloaded(search)
      search:run(fitness, { evaluations = 100 })
      loaded:run(fitness, { evaluations = 100 })
      equal(outcome(loaded), outcome(search))
    end
  end
  local function weight(rule) return sum(rule:weights()) end
  local paired = dgca.optimiser.microbial { genome = dgca.rule(), chromosomes = 2 }
  paired:run(weight, { evaluations = 50 })
  local loaded = support.reloaded(paired)
  paired:run(weight, { evaluations = 50 })
  loaded:run(weight, { evaluations = 50 })
  equal(outcome(loaded), outcome(paired))
  equal(dgca.load("tests/data/saved/search.json").evaluations, 6)
end)

test("searches that earlier releases saved go on as they did then", function()
  for _, name in ipairs { "searches", "searches_with_islands" } do
    for _, kept in ipairs(dgca.load(("tests/data/saved/%s.json"):format(name))) do
      local method = getmetatable(kept.search).__name == "dgca.Search" and kept.search.method
      kept.search:run(function(x)
        local score = method and sum(type(x) == "table" and x or x:weights())
          or #x:cells() + math.random()
        return method == "map_elites" and { score = score, behaviour = { score } } or score
      end, { evaluations = 40 })
      for figure, value in pairs(kept.later) do
        support.near(kept.search:summary()[figure], value, 1e-9)
      end
    end
  end
end)

test("a search's reach tells it from any other, and only a change moves its state", function()
  local reach = require("dgca.internal.parallel").reach
  for _, method in ipairs(METHODS) do
    local digests = {}
    for _, first in ipairs { 0.5, 0.6 } do
      local search, fitness =
        any_search(method, { initial = { { first, 1, 1, 1 } }, rng = dgca.rng(1) })
      local state, states = getmetatable(search).__state, {}
      local function run() search:run(fitness, { evaluations = 2 }) end
      for _, change in ipairs { run, search.ask, run, search.rescore, run, run } do
        local before, digest = state(search), reach({ search }, 1, 1, "it"):summary()
        search:front()
        assert(state(search) == before and state(support.reloaded(search)) == before)
        assert(not states[before] and not digests[digest])
        states[before], digests[digest] = true, true
        change(search)
      end
    end
  end
end)

test("a damaged saved search is refused or harmless", function()
  local codec = require "dgca.internal.codec"
  for _, method in ipairs(METHODS) do
    local search, fitness = any_search(method, { population = 4 })
    search:run(fitness, { evaluations = 30 })
    local text = codec.encode(search)
    for _ = 1, 150 do
      local first, last = text:find("[%d.]+", math.random(#text - 20))
      local wrong = dgca.random.choice { "0", "1", "7", "4000000000", "null", "[]", "1e300" }
      local ok, loaded =
        pcall(codec.decode, first and text:sub(1, first - 1) .. wrong .. text:sub(last + 1) or text)
      if ok and pcall(loaded.run, loaded, fitness, { evaluations = 30 }) then
        assert(loaded:front())
      end
    end
  end
end)

test("data stays with its genome", function()
  for _, method in ipairs(METHODS) do
    local search, fitness = any_search(method)
    search:run(fitness, { evaluations = 700 })
    for _, member in ipairs(search:population()) do
      equal(member.data, member.evaluation)
    end
    equal(select(3, search:best()), search:front()[1].data)
  end
end)

test("each budget ends a run, and says so", function()
  local search, fitness = any_search "generational"
  equal(search:run(fitness, { generations = 3 }), "generations")
  equal({ search.generations, search.evaluations, #search:history() }, { 3, 30, 3 })
  equal(search:run(fitness, { target = 3.8, evaluations = 1e6 }), "target")
  assert(select(2, search:best()) >= 3.8 and search.evaluations < 1e4)
  equal(search:run(fitness, { seconds = 0 }), "seconds")
  local seen, before = 0, search.evaluations
  local function each(row, genomes, scores, data)
    seen = seen + #genomes
    equal(
      { row.evaluations, #scores, data[10] or before + seen },
      { before + seen, 10, before + seen }
    )
  end
  equal(search:run(fitness, { each = each, stop = function() return seen == 40 end }), "stop")
  raises("a run needs a budget", search.run, search, fitness, { each = each })
  raises("did you mean 'evaluations'", search.run, search, fitness, { evaluation = 5 })
  raises(
    "'progress' must be a label or false",
    search.run,
    search,
    fitness,
    { generations = 1, progress = 1 }
  )
end)

test("nil, false and NaN lose to every number", function()
  for _, goal in ipairs { "min", "max" } do
    local search =
      dgca.optimiser.generational { genome = { size = 1 }, population = 4, goal = goal }
    local worst = goal == "min" and math.huge or -math.huge
    local genomes = search:ask()
    search:tell { nil, false, worst, 0 / 0 }
    equal({ search:best() }, { genomes[3], worst })
    equal(#search:population(), 1)
  end
end)

test("a population in which nothing is viable keeps looking", function()
  for _, method in ipairs(METHODS) do
    local breeds = method ~= "random" and method ~= "cmaes"
    local still = breeds and { mutation_rate = 0, crossover = "none" } or nil
    local search, fitness = any_search(method, still)
    search:run(function() end, { evaluations = 50 })
    equal({ search:best(), search:front() }, { nil, {} })
    search:run(function(x) return x[1] > 0.99 and fitness(x) end, { evaluations = 2000 })
    assert(search:best(), method)
  end
end)

test("a search starts from the genomes that it is given", function()
  local rule = dgca.rule { states = 2 }
  local genomes =
    dgca.optimiser.microbial({ genome = rule, initial = { rule }, population = 3 }):ask()
  assert(#genomes == 3 and genomes[1] == rule and genomes[2] ~= rule)
  raises(
    "'initial[1]' must be a rule of the same shape",
    dgca.optimiser.microbial,
    { genome = rule, initial = { dgca.rule() } }
  )
  raises(
    "must be a number from 0 to 1, got 2",
    dgca.optimiser.random,
    { genome = { size = 1 }, initial = { { 2 } } }
  )
end)

test("a restart draws a new population and keeps the best", function()
  local search = dgca.optimiser.generational { genome = { size = 1 }, population = 5, restart = 20 }
  search:run(function(_, evaluation) return evaluation == 2 and 9 or 1 end, { evaluations = 30 })
  equal(
    { search:population()[1].evaluation, search:front()[1].score, (select(2, search:best())) },
    { 26, 9, 9 }
  )
end)

test("operators can be written in Lua, and draw from the search's stream", function()
  local function evolve()
    local search = dgca.optimiser.generational {
      genome = { size = 2, low = 0, high = 100 },
      population = 6,
      rng = dgca.rng(3),
      create = function() return { math.random(9), 0 } end,
      crossover = function(a, b) return { a[1], math.max(a[2], b[2]) } end,
      mutation = function(x) return { x[1], x[2] + 1 } end,
    }
    search:run(function(x) return x[2] end, { generations = 5 })
    return search
  end
  local stream = dgca.random.copy()
  equal(outcome(evolve()), outcome(evolve()))
  equal(select(2, evolve():best()), 4)
  equal(dgca.random.uniform(), stream:uniform())
  raises("it is a function", support.reloaded, evolve())
end)

test("an operator's error leaves the search whole", function()
  local search, behave
  search = dgca.optimiser.microbial {
    genome = { size = 1 },
    population = 2,
    mutation = function(x) return behave(x) end,
  }
  search:run(sum, { generations = 1 })
  for text, misbehave in pairs {
    ["no luck"] = function() error "no luck" end,
    ["'mutation's result' must be a list"] = function() end,
    ["from a function it is calling"] = function() return search:ask() end,
  } do
    behave = misbehave
    raises(text, search.ask, search)
  end
  behave = function(x) return x end
  equal(#search:ask(), 1)
end)

test("a search carries on after a failed ask as if nothing had happened", function()
  local function evolve(failing_call)
    local calls = 0
    local search, fitness = any_search("microbial", {
      rng = dgca.rng(1),
      mutation = function(x)
        calls = calls + 1
        assert(calls ~= failing_call)
        return { math.random(), x[2], x[3], x[4] }
      end,
    })
    equal(pcall(search.run, search, fitness, { evaluations = 60 }), not failing_call)
    search:run(fitness, { evaluations = 100 - search.evaluations })
    return outcome(search)
  end
  equal(evolve(13), evolve())
end)

test("a wrong tell is refused whole", function()
  local search = any_search("nsga2", { population = 2 })
  raises("call ask first", search.tell, search, {})
  local genomes = search:ask()
  raises("'score' must be a list of 2 numbers, got 3", search.tell, search, { { 1, 2 }, 3 })
  raises("must be a list of 2 numbers, got 3", search.tell, search, { { 1, 2 }, { 1, 2, 3 } })
  raises('got "2"', search.tell, search, { { 1, 2 }, { 1, "2" } })
  raises("'scores' has the key 3, but ask gave 2", search.tell, search, { false, false, false })
  equal({ search.evaluations, search:ask() }, { 0, genomes })
  local elites = any_search("map_elites", { population = 1 })
  elites:ask()
  raises("'behaviour' must be a list", elites.tell, elites, { { score = 1 } })
  raises("did you mean 'behaviour'", elites.tell, elites, { { score = 1, behavior = { 0, 0 } } })
end)

test("wrong options name what is accepted", function()
  local list, new = { size = 2 }, dgca.optimiser
  raises("'genome' must be a rule, or", new.random, {})
  raises("call it, as in", new.random, { genome = dgca.rule })
  raises("unknown option 'contests'", new.nsga2, { genome = list, contests = 2 })
  raises("'goal' must be a list such as", new.nsga2, { genome = list, goal = "min" })
  raises("nsga2 takes a list", new.microbial, { genome = list, goal = { "min", "max" } })
  raises(
    "'population' must be a whole number from 2",
    new.novelty,
    { genome = list, population = 1 }
  )
  raises("no columns or rows", new.microbial, { genome = list, crossover = "rows" })
  raises('needs mutation = "gaussian"', new.microbial, { genome = list, mutation_size = 1 })
  raises("two chromosomes need a v2 rule", new.microbial, { genome = list, chromosomes = 2 })
  raises("above 'high'", new.random, { genome = { size = 2, low = { 0, 2 } } })
  raises(
    "over the limit",
    new.map_elites,
    { genome = list, axes = { { cells = 1e5 }, { cells = 1e5 } } }
  )
  raises("memory limit", new.random, { genome = { size = 1e6 }, population = 1e6 })
  raises("no weights to evolve", new.random, { genome = dgca.rule { decide = print } })
end)

test("each refused allocation is an error, and leaks nothing", function()
  for _, method in ipairs(METHODS) do
    support.fail_each_allocation(function()
      local search, fitness = any_search(method, { population = 3 })
      search:run(fitness, { evaluations = 20 })
      search:hypervolume(method == "nsga2" and { 0, 1 } or { 0 })
      local codec = require "dgca.internal.codec"
      codec.unpack(codec.pack(search))
    end)
  end
end)

-- A fitness that changes, a whole batch at once, and the history of ask and tell.
local support = require "support"
local test, equal = support.test, support.equal

local climb = dgca.optimiser.define {
  name = "climb",
  tell = function(state, genomes, scores)
    for i, score in ipairs(scores) do
      if not state.score or score >= state.score then
        state.genome, state.score = genomes[i], score
      end
    end
  end,
  ask = function(state) return { { math.random(), state.genome[2] } } end,
}

local METHODS = { "random", "microbial", "generational", "cmaes", "nsga2", "map_elites", "climb" }

---A search, and what makes its fitness from a function of one number.
local function any_search(method, options)
  options.genome, options.population = { size = 2 }, 8
  local function shaped(f)
    return function(x) return f(x[1]), f(x[1]) end
  end
  if method == "nsga2" then
    options.goal = { "max", "max" }
    function shaped(f)
      return function(x) return { f(x[1]), x[2] }, f(x[1]) end
    end
  elseif method == "map_elites" then
    options.axes = { { low = -1, high = 2, cells = 9 } }
    function shaped(f)
      return function(x) return { score = f(x[1]), behaviour = { f(x[2]) } }, f(x[1]) end
    end
  end
  return (method == "climb" and climb or dgca.optimiser[method])(options), shaped
end

local function rescored(search)
  local total = 0
  for _, row in ipairs(search:history()) do
    total = total + (row.rescored or 0)
  end
  return total
end

local function up(x) return 1 + x end
local function down(x) return -x end

test("no old score outlives a change, wherever the budgets end", function()
  for _, method in ipairs(METHODS) do
    for _, islands in ipairs { 1, 3 } do
      local search, shaped = any_search(
        method,
        { islands = islands, migration = 2, ancestry = method ~= "climb" or nil }
      )
      local spent = 0
      for _ = 1, 25 do
        local f, evaluations = dgca.random.choice { up, down }, dgca.random.choice { 1, 3, 20, 70 }
        search:run(shaped(f), { evaluations = evaluations })
        spent = spent + evaluations
        if math.random() < 0.3 then search = support.reloaded(search) end
        for _, members in ipairs { search:population(), search:front() } do
          for _, member in ipairs(members) do
            equal(
              { method, member.score, member.data },
              { method, f(member.genome[1]), f(member.genome[1]) }
            )
          end
        end
        local best, _, data = search:best()
        equal({ data, search:summary().best }, { f(best[1]), f(best[1]) })
        local history = search:history()
        equal({ search.evaluations, history[#history].evaluations }, { spent, spent })
      end
      assert(rescored(search) > 0)
    end
  end
end)

test("a search follows a goal that a callback moves, on any number of workers", function()
  for _, method in ipairs(METHODS) do
    for _, islands in ipairs { 1, 2 } do
      local outcomes = {}
      for workers = 1, 2 do
        dgca.seed(2)
        dgca.workers(workers)
        local search, shaped = any_search(method, { islands = islands, migration = 1 })
        local goal, calls = { 1 }, 0
        search:run(shaped(function(x) return -math.abs(x - goal[1]) end), {
          evaluations = 2500,
          each = function(row)
            calls = calls + 1
            goal[1] = row.evaluations < 500 and 1 - calls / 1e4 or 0.25
          end,
        })
        support.near(search:best()[1], 0.25, 0.05)
        outcomes[workers] = search:history()
      end
      equal(outcomes[2], outcomes[1])
    end
  end
  dgca.workers(1)
end)

test("a counter, a memo and a second run of the same function are no change", function()
  local function outcome(...)
    dgca.seed(2)
    local search = dgca.optimiser.generational { genome = { size = 3 }, population = 10 }
    local calls, memo, weak, seen = 0, {}, setmetatable({}, { __mode = "k" }), 0
    local words = coroutine.wrap(function() end)
    for _, evaluations in ipairs { ... } do
      search:run(function(x)
        calls, memo[x], weak[{}] = calls + 1, true, true
        return words and memo[x] and x[1] + math.random() + search.evaluations * 0
      end, {
        evaluations = evaluations,
        each = function()
          seen = seen + 1
          collectgarbage()
        end,
      })
    end
    return { search:population(), rescored(search), calls }
  end
  equal(outcome(33, 67), outcome(100))
  equal(outcome(100)[2], 0)
end)

test("a file that the fitness reads is a part of it", function()
  local path = os.tmpname()
  local function fitness(x) return dgca.load(path) * x[1] end
  local search = dgca.optimiser.generational { genome = { size = 1 }, population = 5 }
  for _, step in ipairs { { 1, 0 }, { 1, 0 }, { -1, 5 } } do
    dgca.save(path, step[1])
    search:run(fitness, { generations = 2 })
    equal(rescored(search), step[2])
  end
  os.remove(path)
end)

test("an old score does not meet a new target, unless it is asked to be kept", function()
  local search = dgca.optimiser.generational { genome = { size = 1 } }
  search:run(function(x) return up(x[1]) end, { generations = 2 })
  local function lower(x) return down(x[1]) end
  equal(
    support.reloaded(search):run(lower, { target = 1, generations = 2, rescore = false }),
    "target"
  )
  equal(search:run(lower, { target = 1, generations = 2 }), "generations")
  equal({ search.generations, #search:history(), search:history()[3].rescored }, { 4, 4, 100 })
end)

test("novelty search forgets old behaviours, and an evolution of grammars its ratings", function()
  local novelty = dgca.optimiser.novelty { genome = { size = 1 } }
  novelty:run(function(x) return { x[1] } end, { evaluations = 200 })
  novelty:run(function(x) return { x[1] + 5 } end, { evaluations = 50 })
  for _, point in ipairs(novelty:archive()) do
    assert(point[1] >= 5)
  end
  equal(#novelty:archive(), 50)
  local evolution = dgca.grammar.evolution { inputs = 2, outputs = 1, population = 4 }
  evolution:run(function(grammar) return -#grammar end, { generations = 10 })
  evolution:run(function(grammar) return #grammar end, { evaluations = 2 })
  evolution = support.reloaded(evolution)
  evolution:run(function(grammar) return #grammar end, { generations = 2 })
  for _, species in ipairs(evolution:species()) do
    equal(species.score, #species.grammar)
  end
  assert(select(2, evolution:best()) > 0)
end)

test("ask and tell keep the history that a run does, and can rescore", function()
  for _, islands in ipairs { 1, 2 } do
    local function made()
      return dgca.optimiser.generational {
        genome = { size = 1 },
        islands = islands,
        rng = dgca.rng(1),
      }
    end
    local ran, told = made(), made()
    for _, f in ipairs { up, down } do
      local function fitness(x) return f(x[1]) end
      ran:run(fitness, { evaluations = 300 * islands })
      told:rescore()
      repeat
        told:tell(dgca.map(told:ask(), fitness))
      until told.evaluations == ran.evaluations
    end
    equal(told:population(), ran:population())
    for i, row in ipairs(ran:history()) do
      local own = told:history()[i]
      equal(
        { own.evaluations, own.best, own.rescored },
        { row.evaluations, row.best, row.rescored }
      )
    end
  end
end)

test("a batch at once gives the search that one genome at a time does", function()
  for _, islands in ipairs { 1, 3 } do
    local outcomes = {}
    for i, fitness in ipairs {
      function(x) return x[1] > 0.2 and x[2] or nil, x[1] end,
      function(list)
        local scores, data = {}, {}
        for k, x in ipairs(list) do
          scores[k], data[k] = x[1] > 0.2 and x[2], x[1]
        end
        return scores, data
      end,
    } do
      dgca.workers(i)
      local search =
        dgca.optimiser.microbial { genome = { size = 2 }, islands = islands, rng = dgca.rng(1) }
      search:run(fitness, { evaluations = 777, batch = i == 2 })
      outcomes[i] = { search:history(), search:population() }
    end
    equal(outcomes[2], outcomes[1])
  end
  dgca.workers(1)
  local search = dgca.optimiser.random { genome = { size = 1 } }
  support.raises(
    "must return a list of scores, got 1",
    search.run,
    search,
    function() return 1 end,
    { generations = 1, batch = true }
  )
end)

test("a batch needs a score in the place of each genome", function()
  for _, islands in ipairs { 1, 2 } do
    for scores, words in pairs {
      [{}] = "no score for genome 1 of 3",
      [{ 1, 2 }] = "no score for genome 3 of 3",
      [{ 1, nil, 3 }] = "no score for genome 2 of 3",
      [{ 1, 2, 3, 4 }] = "4 scores for 3 genomes",
    } do
      local search =
        dgca.optimiser.random { genome = { size = 1 }, population = 3, islands = islands }
      local function fitness() return scores end
      support.raises(words, search.run, search, fitness, { generations = 1, batch = true })
      equal(search.evaluations, 0)
    end
  end
end)

test("a search in which nothing is viable says so", function()
  local script =
    "for _ = 1, 2 do dgca.optimiser.novelty { genome = { size = 1 } }:run(function(x) return x.typo end, { evaluations = 50 }) end"
  local output = support.shell(("%s -e %s"):format(support.dgca, support.quote(script)))
  assert(output:find "^dgca: nothing is viable after 50 evaluations[^\n]*\n$", output)
end)

test("a behaviour on a cell's boundary is in that cell", function()
  for _, axis in ipairs { { 0, 100 }, { -30, 10 }, { 7000, 1000 } } do
    local low, cells = axis[1], axis[2]
    local search = dgca.optimiser.map_elites {
      genome = { size = 1 },
      population = cells,
      axes = { { low = low / cells, high = low / cells + 1, cells = cells } },
    }
    search:run(
      function(_, i) return { score = 1, behaviour = { (low + i - 1) / cells } } end,
      { generations = 1 }
    )
    equal(#search:population(), cells)
  end
end)

test("a loop of single generations breeds in each, though the goal drifts", function()
  for _, islands in ipairs { 1, 2 } do
    local search =
      dgca.optimiser.generational { genome = { size = 1 }, population = 6, islands = islands }
    local aim = 0.5
    for _ = 1, 10 do
      aim = aim + 1e-4
      search:run(function(x) return -math.abs(x[1] - aim) end, { generations = 1 })
    end
    equal(
      { search.generations, #search:history(), search.evaluations - rescored(search) },
      { 10, 10, 60 * islands }
    )
    assert(rescored(search) >= 54 * islands)
  end
end)

test("a curriculum's target is met only at its last stage, and winner is no change", function()
  local search, stage, calls =
    dgca.optimiser.generational { genome = { size = 1 }, goal = "min" }, 1, 0
  local function fitness(x)
    calls = calls + 1
    return math.abs(x[1] - stage / 4)
  end
  local function each(row) stage = math.min(3, row.best < 0.01 and stage + 1 or stage) end
  equal(search:run(fitness, { target = 0.01, generations = 500, each = each }), "target")
  support.near(search:best()[1], 0.75, 0.01)
  local before = rescored(search)
  search:winner(fitness)
  search:run(fitness, { generations = 1 })
  equal(rescored(search), before)
end)

local function nothing() end
local function nothing_either() return false end

test("a fitness that finds nothing viable costs none of what had evolved", function()
  for _, method in ipairs(METHODS) do
    for _, islands in ipairs { 1, 3 } do
      local search, shaped =
        any_search(method, { islands = islands, ancestry = method ~= "climb" or nil })
      search:run(shaped(up), { evaluations = 400 })
      local best, members = search:summary().best, search:population()
      for _, slip in ipairs { nothing, nothing_either, nothing } do
        search:run(slip, { evaluations = dgca.random.choice { 1, 10, 100 } })
        equal(search:best(), nil)
        if math.random() < 0.5 then search = support.reloaded(search) end
      end
      search:run(shaped(up), { evaluations = 1 })
      assert(tostring(search):find "to score again" or #members <= 1, method)
      search:run(shaped(up), { evaluations = 10 * islands })
      assert(search:summary().best >= best, method)
    end
  end
end)

test("nor does it cost a grammar evolution its species", function()
  local evolution = dgca.grammar.evolution { inputs = 2, outputs = 1, population = 4 }
  local function size(grammar) return #grammar end
  evolution:run(size, { generations = 10 })
  local species = evolution:species()
  evolution:run(nothing, { generations = 10 })
  evolution = support.reloaded(evolution)
  evolution:run(size, { evaluations = 4 })
  for i, kept in ipairs(evolution:species()) do
    assert(kept.grammar == species[i].grammar and kept.score == species[i].score)
  end
end)

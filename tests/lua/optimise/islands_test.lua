local support = require "support"
local test, equal, raises, sum = support.test, support.equal, support.raises, support.sum

local METHODS = { "random", "microbial", "generational", "cmaes", "nsga2", "novelty", "map_elites" }

local function any_search(method, more)
  local options =
    { genome = { size = 4 }, population = 6, islands = 5, migration = 3, rng = dgca.rng(1) }
  options.goal = method == "nsga2" and { "max", "min" } or nil
  options.axes = method == "map_elites" and { { cells = 4 }, { cells = 3 } } or nil
  for key, value in pairs(more or {}) do
    options[key] = value
  end
  return dgca.optimiser[method](options),
    function(x, evaluation)
      if x[4] < 0.2 then return nil end
      local score = sum(x) + (evaluation and math.random() / 100 or 0)
      if method == "map_elites" then
        return { score = score, behaviour = { x[1], x[2] } }, evaluation
      end
      return (method == "nsga2" or method == "novelty") and { score, x[1] } or score, evaluation
    end
end

local function outcome(search)
  return { search:population(), search:history(), search:summary(), { search:best() }, search:ask() }
end

test(
  "one seed gives one result, for any workers, however the run is cut, saved or watched",
  function()
    for _, method in ipairs(METHODS) do
      local whole, fitness = any_search(method)
      equal(whole:run(fitness, { evaluations = 503 }), "evaluations")
      equal({ whole.evaluations, whole.generations }, { 503, 16 })
      local cut = any_search(method)
      for i, evaluations in ipairs { 3, 0, 87, 1, 212, 200 } do
        dgca.workers(i % 3 + 1)
        cut:run(
          fitness,
          { evaluations = evaluations, each = i == 5 and function() cut:best() end or nil }
        )
        cut = support.reloaded(cut)
      end
      dgca.workers(1)
      equal(outcome(cut), outcome(whole))
    end
  end
)

test("asking and telling is the same search as a run", function()
  for _, method in ipairs(METHODS) do
    local run, fitness = any_search(method)
    run:run(function(x) return (fitness(x)) end, { generations = 10 })
    local told = any_search(method)
    while told.evaluations < 300 do
      local genomes = told:ask(math.min(math.random(40), 300 - told.evaluations))
      told = support.reloaded(told)
      told:tell(dgca.map(genomes, function(x) return (fitness(x)) end))
    end
    equal(told:population(), run:population())
  end
  local search = any_search "generational"
  raises("call ask first", search.tell, search, {})
  local scores = dgca.map(search:ask(), sum)
  scores[30] = "high"
  raises('got "high"', search.tell, search, scores)
  raises("has the key 31", search.tell, search, { [31] = 1 })
  equal(search.evaluations, 0)
end)

test("what is read covers every island, and every evaluation has its own number", function()
  for _, method in ipairs(METHODS) do
    local search, fitness = any_search(method)
    local seen, viable, best, cells = {}, 0, -math.huge, {}
    search:run(function(x, evaluation) return fitness(x, evaluation), evaluation end, {
      evaluations = 302,
      each = function(_, genomes, scores, numbers)
        for i, x in ipairs(genomes) do
          local score = scores[i]
          seen[numbers[i]], viable = x, viable + (score and 1 or 0)
          best =
            math.max(best, type(score) == "table" and (score.score or score[1]) or score or best)
          if score then cells[math.min(x[1] * 4 // 1, 3) * 3 + math.min(x[2] * 3 // 1, 2)] = 1 end
        end
      end,
    })
    equal(#seen, 302)
    local members, history, listed = search:population(), search:history(), {}
    for _, member in ipairs(members) do
      equal({ member.genome, member.data }, { seen[member.evaluation], member.evaluation })
      assert(member.island == (member.evaluation - 1) % 5 + 1 and not listed[member.evaluation])
      listed[member.evaluation] = true
    end
    equal({ #history, history[10].evaluations, history[11].evaluations }, { 11, 300, 302 })
    if method == "novelty" then
      equal(#search:archive(), viable)
    else
      equal(
        { history[11].best, search:summary().best, search:front()[1].score },
        { best, best, best }
      )
      support.near(history[11].mean, search:summary().mean, 1e-12)
    end
    if method == "map_elites" then
      local filled = 0
      for _ in pairs(cells) do
        filled = filled + 1
      end
      equal({ #members, search:summary().cells }, { filled, filled })
      assert(history[11].island_cells <= filled)
    else
      assert(#members > 6, method)
    end
  end
end)

test("a find spreads round the ring, one island at each migration", function()
  for _, method in ipairs { "microbial", "generational" } do
    for migrants = 0, 1 do
      local search =
        any_search(method, { migrants = migrants, mutation_rate = 0, crossover = "none" })
      local found, reached = search:ask()[1][1], {}
      search:run(function(x) return x[1] == found and 1 or 0 end, {
        generations = 9,
        each = function() end,
      })
      for _, member in ipairs(search:population()) do
        reached[member.island] = member.score == 1 or reached[member.island]
      end
      equal(reached, migrants == 0 and { true } or { true, true, true })
    end
  end
end)

test("the target and the callbacks are heeded at migrations", function()
  dgca.workers(2)
  local search, rows = any_search "generational", {}
  local function each(row) rows[#rows + 1] = row.evaluations end
  equal(search:run(sum, { target = 1, evaluations = 1e6, each = each }), "target")
  equal(
    search:run(sum, { stop = function(row) return row.generation > 7 end, each = each }),
    "stop"
  )
  equal(search:run(sum, { generations = 4, each = each }), "generations")
  equal(rows, { 90, 180, 270, 360, 390 })
  equal(search:run(sum, { seconds = 0.01 }), "seconds")
  dgca.workers(1)
end)

test("a callback's changes reach the fitness and the operators of every worker", function()
  local function evolve(workers)
    dgca.workers(workers)
    local scale, reach = 1, 0.5
    local search = any_search("generational", {
      mutation = function(x) return { x[1] * (1 - reach * math.random()), x[2], x[3], x[4] } end,
    })
    search:run(function(x) return scale - x[1] end, {
      generations = 13,
      each = function()
        scale, reach = scale + 1, reach / 2
      end,
    })
    reach = 1
    return search:population()
  end
  equal(evolve(3), evolve(1))
end)

test("an error names its evaluation, and the search can go on from the last round", function()
  local expected = any_search "microbial"
  expected:run(sum, { evaluations = 400 })
  for workers = 2, 1, -1 do
    dgca.workers(workers)
    local search = any_search "microbial"
    local function faulty(x, evaluation) return assert(evaluation ~= 203, "no luck") and sum(x) end
    raises("in evaluation 203", search.run, search, faulty, { evaluations = 400 })
    search:run(sum, { evaluations = 400 - search.evaluations, rescore = false })
    equal(outcome(search), outcome(expected))
  end
end)

test("scores are never put to genomes that an operator no longer makes", function()
  local calls = 0
  local search = any_search("generational", {
    mutation = function(x)
      calls = calls + 1
      return { 1 / calls, x[2], x[3], x[4] }
    end,
  })
  search:run(sum, { evaluations = 100 })
  equal(sum(search:best()), select(2, search:best()))
  local function faulty(x, evaluation) return assert(evaluation ~= 300) and sum(x) end
  assert(not pcall(search.run, search, faulty, { evaluations = 300 }))
  equal(sum(search:best()), select(2, search:best()))
end)

test("data that cannot be copied keeps a search on one core, with the same result", function()
  local results = {}
  for workers = 2, 1, -1 do
    dgca.workers(workers)
    local search = any_search "generational"
    search:run(function(x)
      return sum(x), function() return x[1] end
    end, { evaluations = 200 })
    local genome, score, data = search:best()
    results[workers] = { score, data() == genome[1] }
  end
  equal(results[2], { results[1][1], true })
end)

test("a run that was stopped resumes to the same result", function()
  local folder = support.directory()
  support.write(
    folder .. "/script.lua",
    [[
    dgca.experiment {}
    local search = dgca.optimiser.microbial { genome = { size = 3 }, islands = 4, migration = 2 }
    search:run(function(x)
      for _ = 1, 5000 do end
      return x[1] + math.random()
    end, { evaluations = 2400, each = function(row)
      if row.generation == tonumber(os.getenv "DIE_AT") then error "stopped" end
    end })
    print(search, search:history()[20].mean, #search:population())]]
  )
  local function run(setting, arguments)
    local command = "cd %s && %s %s --seed 1 %s"
    return (support.shell(command:format(folder, setting, support.dgca, arguments)))
  end
  local expected = run("", "script.lua --out whole"):match "microbial[^\n]*"
  assert(run("DIE_AT=14", "-j 2 script.lua --out cut"):find "stopped")
  equal(run("", "-j 3 script.lua --out cut --resume"):match "microbial[^\n]*", assert(expected))
end)

test("wrong options and damaged files are refused", function()
  raises("'islands' must be a whole number from 1 to 10000", any_search, "cmaes", { islands = 0 })
  raises("'migrants' must be a whole number from 0 to 6", any_search, "cmaes", { migrants = 7 })
  raises("need 'islands'", dgca.optimiser.random, { genome = { size = 1 }, migration = 5 })
  local codec = require "dgca.internal.codec"
  for _, method in ipairs(METHODS) do
    local search, fitness = any_search(method, { islands = 2, population = 2, ancestry = true })
    search:run(fitness, { evaluations = 23 })
    local text = codec.encode(search)
    for _ = 1, 60 do
      local first, last = text:find("[%d.]+", math.random(#text - 200))
      local wrong = dgca.random.choice { "0", "1", "7", "4000000000", "null", "[]", "1e300" }
      local ok, loaded = pcall(codec.decode, text:sub(1, first - 1) .. wrong .. text:sub(last + 1))
      if ok and pcall(loaded.run, loaded, fitness, { evaluations = 30 }) then
        pcall(loaded.front, loaded)
      end
    end
  end
end)

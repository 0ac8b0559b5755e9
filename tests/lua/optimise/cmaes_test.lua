local support = require "support"
local test, equal, near = support.test, support.equal, support.near

local function minimise(fitness, evaluations, genome, options)
  options = options or {}
  options.genome, options.goal = genome, "min"
  local search = dgca.optimiser.cmaes(options)
  return search:run(fitness, { target = 1e-8, evaluations = evaluations }) == "target", search
end

local function box(size) return { size = size, low = -5, high = 5 } end

local function sphere(x)
  local sum = 0
  for _, gene in ipairs(type(x) == "table" and x or x:weights()) do
    sum = sum + (gene - 2) ^ 2
  end
  return sum
end

-- Its axes differ a thousandfold, and lie across the genes' own if it is turned.
local function ellipsoid(turn)
  return function(x)
    local sum, along = 0, turn * 2 * support.sum(x) / #x
    for i, gene in ipairs(x) do
      sum = sum + 1e6 ^ ((i - 1) / (#x - 1)) * (gene - along) ^ 2
    end
    return sum
  end
end

test(
  "it learns a turned valley as soon as a straight one, which is all that the diagonal form learns",
  function()
    for _ = 1, 3 do
      assert(minimise(ellipsoid(0), 4500, box(8)))
      assert(minimise(ellipsoid(1), 4500, box(8)))
      assert(minimise(ellipsoid(0), 3000, box(8), { diagonal = true }))
    end
    assert(not minimise(ellipsoid(1), 4500, box(8), { diagonal = true }))
  end
)

test("it finds an optimum on the bounds, and never leaves them", function()
  local genome = { size = 4, low = { 0, -3, 7, 0 }, high = { 1, 5, 7, 1e9 } }
  assert(minimise(function(x)
    assert(x[1] >= 0 and x[1] <= 1 and x[2] >= -3 and x[2] <= 5 and x[3] == 7 and x[4] >= 0)
    return x[1] + (5 - x[2]) + (x[4] / 1e9 - 0.5) ^ 2
  end, 3000, genome))
end)

test(
  "a rule's weights may leave -1 to 1",
  function() assert(minimise(sphere, 20000, dgca.rule { model = "v1", states = 2 })) end
)

test("thousands of genes take room in proportion", function()
  collectgarbage()
  local before = dgca.memory_used()
  local _, search = minimise(sphere, 1500, box(2000))
  local history = search:history()
  assert(history[#history].mean < history[1].mean and dgca.memory_used() - before < 8)
end)

test("restarts double the population, and so get out of local optima", function()
  local reached, search = minimise(function(x)
    local sum = 0
    for _, gene in ipairs(x) do
      sum = sum + gene ^ 2 + 10 - 10 * math.cos(2 * math.pi * gene)
    end
    return sum
  end, 200000, box(5))
  local doublings = math.log(#search:ask() / 8, 2)
  assert(reached and doublings >= 1 and doublings % 1 == 0)
end)

test("plateaus and genomes that are not viable do not stall it", function()
  assert(minimise(function(x) return sphere(x) // 1 end, 3000, box(6)))
  assert(minimise(function(x) return math.min(sphere(x), 9) end, 20000, box(3), { step = 1e-6 }))
  assert(minimise(function(x) return sphere(x) < 12 and sphere(x) end, 20000, box(6)))
  assert(minimise(function(x) return dgca.random.chance(0.3) and sphere(x) end, 20000, box(4)))
end)

test("it starts from the best of its first batch, with the step that it is given", function()
  local _, search = minimise(sphere, 6, box(2), { initial = { { 2.01, 2 } }, step = 1e-4 })
  near(search:summary().step, 1e-4, 1e-12)
  for _, x in ipairs(search:ask()) do
    near(x[1], 2.01, 0.005)
  end
end)

test("it keeps searching among whole numbers", function()
  local reached, search =
    minimise(sphere, 20000, { size = 100, low = -10, high = 10, kind = "integer" })
  assert(reached)
  equal(math.type(search:best()[1]), "integer")
  assert(minimise(support.sum, 5000, { size = 40, kind = "bit" }))
end)

test("vast bounds cost time, and no digits", function()
  local function miss(genome, aim, diagonal)
    local search = dgca.optimiser.cmaes { genome = genome, goal = "min", diagonal = diagonal }
    search:run(function(x)
      local sum = 0
      for i = 1, #x do
        sum = sum + (x[i] - aim) ^ 2
      end
      return sum
    end, { evaluations = 40000, target = 1e-18 })
    return (select(2, search:best()))
  end
  for _, bounds in ipairs {
    { -1e15, 1e15 },
    { -1e20, 1e20 },
    { 0, 1e20 },
    { -1e20, 5 },
    { -1e100, 1e100 },
  } do
    for _, diagonal in ipairs { false, true } do
      assert(miss({ size = 4, low = bounds[1], high = bounds[2] }, 3.3, diagonal) <= 1e-18)
    end
  end
  assert(miss({ size = 3, low = { -1e20, -5, 0 }, high = { 1e20, 5, 1e9 } }, 3.3) <= 1e-18)
  assert(miss({ size = 4, low = 0, high = 1e15 }, 0) <= 1e-18)
  assert(miss({ size = 4, low = -1e15, high = 1e15, kind = "integer" }, 7) == 0)
  support.raises("must be finite", miss, { size = 1, high = math.huge })
end)

test("a search that was saved in shares of a vast range goes on from where it was", function()
  local search = dgca.load "tests/data/saved/search_in_vast_shares.json"
  local before = search:history()[search.generations].mean
  search:run(function(x) return (x[1] - 3) ^ 2 + x[2] ^ 2 end, { generations = 2, rescore = false })
  assert(search:summary().mean < 100 * before)
end)

-- The optimisers' own cost: every fitness function here is next to free.
local dgca = require "dgca"

local function noise() return math.random() end

local function noises(count, values)
  return function()
    local list = {}
    for i = 1, count do
      list[i] = values and math.random(values) or math.random()
    end
    return list
  end
end

-- `options` gives the optimiser's options for a size, which is the number of evaluations.
local function case(name, size, method, fitness, options)
  return {
    name = name,
    size = size,
    prepare = function(evaluations)
      return function()
        local given = options and options(evaluations) or {}
        given.genome = given.genome or dgca.rule { states = 3 }
        local search = (dgca.optimiser[method] or method)(given)
        search:run(fitness, { evaluations = evaluations, progress = false })
        return search:front()
      end
    end,
  }
end

local function goals(count)
  return dgca.map(count, function() return "min" end)
end
local function lists() return { genome = { size = 2 } } end
local function trade_off(x) return { x[1], -x[1] } end

local function on_simplex()
  local a, b, c = math.random(), math.random(), math.random()
  return { a, b, c, -a - b - c }
end

local repeater = dgca.optimiser.define {
  name = "repeater",
  tell = function(state, genomes) state.genomes = genomes end,
  ask = function(state) return state.genomes end,
}

return {
  case("random search", 20000, "random", noise),
  case("microbial", 20000, "microbial", noise),
  case(
    "microbial, one contest at a time",
    5000,
    "microbial",
    noise,
    function() return { contests = 1 } end
  ),
  case(
    "microbial, two chromosomes",
    20000,
    "microbial",
    noise,
    function() return { chromosomes = 2 } end
  ),
  case("generational", 20000, "generational", noise),
  case(
    "generational, long lists",
    20000,
    "generational",
    noise,
    function(size) return { genome = { size = 200 }, population = size // 10 } end
  ),
  case(
    "nsga2, three objectives",
    20000,
    "nsga2",
    noises(3),
    function() return { goal = goals(3) } end
  ),
  case(
    "nsga2, a large population all in the front",
    20000,
    "nsga2",
    trade_off,
    function(size) return { genome = { size = 2 }, goal = goals(2), population = size // 4 } end
  ),
  case(
    "nsga2, equal scores",
    20000,
    "nsga2",
    noises(3, 2),
    function(size) return { genome = { size = 2 }, goal = goals(3), population = size // 4 } end
  ),
  case(
    "nsga2, four objectives, a large population all in the front",
    20000,
    "nsga2",
    on_simplex,
    function(size) return { genome = { size = 2 }, goal = goals(4), population = size // 4 } end
  ),
  case(
    "nsga2, five objectives, a large population in many fronts",
    20000,
    "nsga2",
    noises(5),
    function(size) return { genome = { size = 2 }, goal = goals(5), population = size // 4 } end
  ),
  case("cmaes, 10 genes", 20000, "cmaes", noise, function() return { genome = { size = 10 } } end),
  case("cmaes, a rule", 2000, "cmaes", noise),
  {
    name = "cmaes, the diagonal form",
    size = 2000,
    prepare = function(size)
      local search = dgca.optimiser.cmaes { genome = { size = size } }
      return function() search:run(noise, { evaluations = 300, progress = false }) end
    end,
  },
  case(
    "bits",
    20000,
    "microbial",
    noise,
    function() return { genome = { size = 200, kind = "bit" } } end
  ),
  case(
    "a genome in parts",
    20000,
    "generational",
    noise,
    function()
      return {
        genome = {
          parts = {
            rule = dgca.rule { states = 3 },
            rates = { size = 4 },
            on = { size = 8, kind = "bit" },
          },
        },
      }
    end
  ),
  case(
    "cmaes, vast bounds",
    20000,
    "cmaes",
    noise,
    function() return { genome = { size = 10, low = -1e20, high = 1e20 } } end
  ),
  case(
    "ancestry",
    20000,
    "microbial",
    function(_, i) return i, i end,
    function() return { ancestry = true } end
  ),
  case("islands", 40000, "microbial", noise, function() return { islands = 16 } end),
  case(
    "islands, many",
    40000,
    "microbial",
    noise,
    function(size) return { islands = size // 1000 } end
  ),
  case("a method in Lua", 20000, repeater, noise),
  case(
    "novelty",
    10000,
    "novelty",
    noises(3, 256),
    function() return { genome = dgca.rule { model = "v1", states = 8 } } end
  ),
  case("novelty, a few behaviours over and over", 20000, "novelty", noises(3, 3), lists),
  case("novelty, behaviours in order", 20000, "novelty", function(_, i) return { i, i } end, lists),
  case("novelty, 13 dimensions", 2000, "novelty", noises(13), lists),
  case(
    "map_elites",
    20000,
    "map_elites",
    function() return { score = math.random(), behaviour = { math.random(), math.random() } } end,
    function() return { axes = { { cells = 50 }, { cells = 50 } } } end
  ),
  {
    name = "the tree of descent",
    size = 200,
    prepare = function(size)
      local search =
        dgca.optimiser.microbial { genome = { size = 2 }, population = size, ancestry = true }
      search:run(noise, { generations = 100, progress = false })
      local path = os.tmpname()
      os.remove(path)
      return function()
        dgca.plot.lineage(path .. ".svg", search, { tree = true })
        os.remove(path .. ".svg")
      end
    end,
  },
  {
    name = "tune, many arms",
    size = 200,
    prepare = function(size)
      local arms = { arm = dgca.map(size, math.tointeger) }
      local options = { settings = { rate = { 1, 2, 3, 4 } }, value = "score", goal = "max" }
      return function()
        return dgca.tune(arms, function() return { score = noise() } end, options)
      end
    end,
  },
  {
    name = "hypervolume, three objectives",
    size = 1000,
    prepare = function(size)
      local search =
        dgca.optimiser.nsga2 { genome = { size = 2 }, goal = goals(3), population = size }
      search:run(function(x) return { x[1], x[2], 2 - x[1] - x[2] } end, { generations = 1 })
      return function() return search:hypervolume { 1, 1, 2 } end
    end,
  },
}

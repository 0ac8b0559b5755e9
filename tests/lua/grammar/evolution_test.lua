local grammars = require "grammar.support"
local codec = require "dgca.internal.codec"
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

-- How many cells of each name the pool holds.
local function census(evolution)
  local counts = {}
  for _, gene in ipairs((evolution:pool())) do
    local name = gene.cell.name
    if name then counts[name] = (counts[name] or 0) + 1 end
  end
  return counts
end

local function cell_named(grammar, name)
  local cells = grammar:cells()
  cells.start = name
  return dgca.grammar(cells)
end

-- Species A and B both reach Z through G.
local function figure_5(capacity)
  local cells = {
    { name = "A", inputs = 2, graph = { { "G", 1, 2 }, { "nand", "c1", 1 } } },
    { name = "B", inputs = 2, graph = { { "nand", 2, 2 }, { "G", "c1", 1 } } },
    { name = "G", inputs = 2, graph = { { "Z", 1, 2 }, { "nand", "c1", "c1" } } },
    { name = "Z", inputs = 2, graph = { { "nand", 1, 2 }, { "nand", "c1", 2 } } },
  }
  local a = dgca.grammar(cells)
  cells.start = "B"
  local b = dgca.grammar(cells)
  local evolution = dgca.grammar.evolution {
    initial = { a, b },
    population = 2,
    processors = { "nand" },
    reuse = "none",
    capacity = capacity,
  }
  evolution:ask()
  evolution:tell { 5, 7 }
  return evolution, a, b
end

-- Tells that the first offspring of A with a changed Z is better than A, and that no other is viable.
local function accept_a_new_z(evolution, a)
  while true do
    local scores, chosen = {}, nil
    for i, grammar in ipairs(evolution:ask()) do
      local ok, z = pcall(cell_named, grammar, "Z")
      if i <= 4 and not chosen and ok and #z == 2 and z ~= cell_named(a, "Z") then
        scores[i], chosen = 1, grammar
      end
    end
    evolution:tell(scores)
    if chosen then return chosen end
  end
end

test("Fig. 5: a new Z brings a new G and A, and B keeps the old G and Z", function()
  local evolution, a, b = figure_5()
  equal(census(evolution), { A = 1, B = 1, G = 1, Z = 1 })
  local mutant = accept_a_new_z(evolution, a)
  equal(census(evolution), { A = 1, B = 1, G = 2, Z = 2 })
  local species = evolution:species()
  assert(species[1].grammar == mutant and mutant ~= a and species[2].grammar == b)
  equal({ species[1].score, species[2].score }, { 1, 7 })
end)

test("a full pool refuses a mutation, counting the cells that it would free", function()
  for capacity, cells in pairs { [6] = 5, [7] = 7 } do
    local evolution, a = figure_5(capacity)
    accept_a_new_z(evolution, a)
    equal({ evolution:summary().cells, evolution:summary().refusals }, { cells, 7 - capacity })
    equal(evolution:species()[1].grammar == a, capacity == 6)
    equal(select(2, evolution:best()), 1)
  end
  raises("'capacity' is 4, too few cells", figure_5, 4)
end)

test("ratings and counts pass downward, and guard a cell from mutation", function()
  local evolution, a = figure_5()
  local genes = {}
  for _, gene in ipairs((evolution:pool())) do
    genes[gene.cell.name or "nand"] = { gene.references, gene.species, gene.rating, gene.odds }
  end
  equal(genes, {
    A = { 1, 1, 5, 1 },
    B = { 1, 1, 7, 1 },
    G = { 2, 2, 5, 1 / 3 },
    Z = { 1, 2, 5, 1 / 2 },
    nand = { 5, 2, 5, 1 / 6 },
  })
  local changed, total = 0, 0
  for _ = 1, 250 do
    for _, grammar in ipairs(evolution:ask(4)) do
      local own, before = grammar:cells()[1], a:cells()[1]
      local wiring = #own.graph == 2
        and table.concat(own.graph[1], " ", 2) .. table.concat(own.graph[2], " ", 2)
      local same = wiring == "1 2c1 1" and own.graph_outputs[1] == before.graph_outputs[1]
      changed, total = changed + (same and 0 or 1), total + 1
    end
    evolution:tell {}
    evolution:ask()
    evolution:tell {}
  end
  support.near(changed / total, 1 / (1 + 1 / 3 + 1 / 2 + 1 / 6), 0.1)
  accept_a_new_z(evolution, a)
  for _, gene in ipairs((evolution:pool())) do
    if gene.cell.name == "Z" then assert(gene.rating == 1 or gene.rating == 5) end
  end
end)

test("cells that recur through each other are shared from whichever end", function()
  local cells = {
    { name = "ping", graph = { { "not", 1 }, { "pong", "c1" } } },
    { name = "pong", graph = { { "ping", 1 } } },
    { name = "echo", graph = { { "ping", 1 } } },
  }
  local initial = {}
  for i = 1, 4 do
    cells.start = (i - 1) % 3 + 1
    initial[i] = dgca.grammar(cells)
  end
  local evolution = dgca.grammar.evolution { initial = initial, population = 4 }
  equal(census(evolution), { ping = 1, pong = 1, echo = 1 })
  equal(select(2, evolution:pool()), { 1, 2, 3, 1 })
  local twins = dgca.grammar { { graph = { { 2, 1 } } }, { graph = { { 1, 1 } } } }
  raises(
    "equal cells that recur through each other",
    dgca.grammar.evolution,
    { initial = { twins } }
  )
end)

test("each kind of mutation does what its name says", function()
  local parent = grammars.parity(4)
  local function offspring(kind)
    local mutations = { add = 0, delete = 0, substitute = 0, rewire = 0, limit = 0, [kind] = 1 }
    local evolution = dgca.grammar.evolution {
      initial = { parent },
      population = 1,
      offspring = 20,
      mutations = mutations,
      protection = 1e9,
    }
    evolution:ask()
    evolution:tell { 1 }
    return ipairs(evolution:ask())
  end
  for kind, holds in pairs {
    add = function(cell) return #cell.graph > 2 end,
    delete = function(cell) return #(cell.graph or {}) < 2 end,
    substitute = function(cell) return #cell.graph == 2 and cell.limit == 2 end,
    rewire = function(cell) return cell.graph[1][1] == 2 and cell.graph[2][1] == 1 end,
    limit = function(cell) return math.abs(cell.limit - 2) == 1 end,
  } do
    local count = 0
    for _, grammar in offspring(kind) do
      assert(grammar ~= parent, kind)
      count = count + (holds(grammar:cells()[1]) and 1 or 0)
    end
    assert(count >= 5, kind)
  end
end)

test("only reuse makes a cell of several processors a part twice over", function()
  for reuse, expected in pairs { none = false, species = true, pool = true } do
    local shared = false
    for _, grammar in ipairs(grammars.drifted({ inputs = 3, reuse = reuse }, 40)) do
      local cells, used = grammar:cells(), { true }
      for _, cell in ipairs(cells) do
        for _, item in ipairs(cell.graph or {}) do
          shared = shared or used[item[1]] and #(cells[item[1]].graph or {}) > 2 or false
          used[item[1]] = true
        end
      end
    end
    equal(shared, expected)
  end
end)

test("XOR, 4-parity and the 6-multiplexer are solved", function()
  for _, task in ipairs {
    dgca.grammar.parity(2),
    dgca.grammar.parity(4),
    dgca.grammar.multiplexer(6),
  } do
    local evolution = dgca.grammar.evolution { task = task, population = 2 }
    equal(evolution:run(task, { target = 0, evaluations = 500000, progress = false }), "target")
    local options, best = task:options(), evolution:best():pruned()
    for row, pattern in ipairs(options.patterns) do
      equal(grammars.interpret(best, pattern, 200), options.labels[row])
    end
  end
end)

test("evolution joins processors of different types, and they learn", function()
  local patterns, labels = {}, {}
  for row = 1, 12 do
    local a, b = dgca.random.uniform(-1, 1), dgca.random.uniform(-1, 1)
    patterns[row], labels[row] = { { a + 0.1, a - 0.1, b, b } }, a > b
  end
  local task = dgca.grammar.task { patterns = patterns, labels = labels }
  local processors = {
    { kind = "resample", inputs = { "real[4]" }, outputs = { "real[2]" } },
    { kind = "threshold", inputs = { "real[2]" }, rate = 0.1 },
    "not",
  }
  local evolution = dgca.grammar.evolution { task = task, processors = processors }
  equal(evolution:run(task, { target = 0, evaluations = 500, progress = false }), "target")
  raises(
    "output 1 is a bit, which no chain of the processors gives",
    dgca.grammar.evolution,
    { task = task, processors = { "not" } }
  )
end)

test("ties, goals and scores that are not viable", function()
  local function replaced(options, first, second)
    options.inputs, options.population, options.offspring = 2, 1, 1
    local evolution = dgca.grammar.evolution(options)
    evolution:ask()
    evolution:tell { first }
    local child = evolution:ask()[1]
    evolution:tell { second }
    return #evolution:species()[1].grammar:express() == #child:express()
      and evolution:species()[1].grammar == child
  end
  assert(replaced({}, 1, 1) and not replaced({ ties = false }, 1, 1))
  assert(replaced({ goal = "max" }, 1, 2) and not replaced({}, 1, 2))
  assert(replaced({}, 0 / 0, math.huge) and not replaced({}, math.huge, false))
  assert(replaced({ ties = false }, nil, nil))
end)

local function run(evolution, evaluations)
  local task = dgca.grammar.parity(4)
  local function fitness(grammar) return task(grammar) + math.random() / 1000, #grammar end
  evolution:run(fitness, { evaluations = evaluations, progress = false })
  return evolution
end

local function fresh()
  return dgca.grammar.evolution { inputs = 4, max_parts = 12, rng = dgca.rng(5) }
end

test("saved and loaded in mid-generation, it goes on exactly as it would have", function()
  local whole, resumed = run(fresh(), 1500), fresh()
  for _, evaluations in ipairs { 3, 700, 797 } do
    resumed = run(support.reloaded(resumed), evaluations)
  end
  equal(codec.encode(resumed), codec.encode(whole))
  equal(select(3, resumed:best()), #resumed:best())
  equal(run(dgca.load "tests/data/saved/grammar_evolution.json", 10).evaluations, 15)
end)

test("workers change nothing", function()
  local function slow(grammar)
    for _ = 1, 100 do
      grammar:cells()
    end
    return #grammar:express() + math.random()
  end
  local saved = {}
  for workers = 1, 2 do
    dgca.workers(workers)
    local evolution = fresh()
    evolution:run(slow, { evaluations = 150, progress = false })
    saved[workers] = codec.encode(evolution)
  end
  dgca.workers(1)
  equal(saved[2], saved[1])
end)

test("bad options and scores are refused, and nothing is lost", function()
  local make = dgca.grammar.evolution
  raises("needs a 'task', or 'inputs' and 'outputs'", make, {})
  raises("did you mean 'capacity'?", make, { inputs = 2, capacty = 5 })
  raises('\'reuse\' must be "pool", "species" or "none"', make, { inputs = 2, reuse = false })
  raises("unknown option 'ad'", make, { inputs = 2, mutations = { ad = 1 } })
  raises("'processors' must list at least one", make, { inputs = 2, processors = {} })
  raises(
    "the evolution has 2 inputs, but the grammar has 3",
    make,
    { inputs = 2, initial = { grammars.parity(3) } }
  )
  raises("larger than 'max_size'", make, { initial = { grammars.parity(9) }, max_size = 8 })
  raises(
    "needs 'feed_forward' to be false",
    make,
    { initial = { dgca.grammar { { graph = { { "not", "c1" } } } } } }
  )
  local evolution = fresh()
  raises("call ask first", evolution.tell, evolution, {})
  evolution:ask(2)
  raises("'score' must be a number", evolution.tell, evolution, { 1, "2" })
  raises("ask gave 2", evolution.tell, evolution, { 1, 2, 3 })
  evolution:tell { 1, 2 }
  equal(evolution.evaluations, 2)
end)

test("no failed allocation leaks or crashes", function()
  support.fail_each_allocation(function()
    local evolution =
      dgca.grammar.evolution { inputs = 2, population = 2, offspring = 1, max_parts = 4 }
    for _ = 1, 6 do
      evolution:ask()
      evolution:tell { 1, 1 }
    end
    assert(evolution:pool() and evolution:species())
  end)
end)

-- Grammars: evaluations of about 50 gates on the 6-multiplexer, and awkward shapes.

local function case(name, size, prepare) return { name = name, size = size, prepare = prepare } end

-- Distinct random grammars whose networks have 45 to 55 gates.
local function fifty_gates(count)
  local found = {}
  while #found < count do
    local grammar = dgca.grammar.random { inputs = 6, parts = 800 }
    found[#found + 1] = math.abs(#grammar:express() - 50) <= 5 and grammar:pruned() or nil
  end
  return found
end

-- Times `size` scorings, each of which expresses its grammar afresh.
local function scoring(name, size, make)
  return case(name, size, function(count)
    local task, grammars = make()
    return function()
      for i = 1, count do
        task(grammars[i % #grammars + 1])
      end
    end
  end)
end

local function evolving(name, size, make)
  return case(name, size, function(evaluations)
    local options, fitness = make()
    return function()
      dgca.grammar
        .evolution(options)
        :run(fitness or options.task, { evaluations = evaluations, progress = false })
    end
  end)
end

-- One cell that recurs: in a chain, or twice over in a tree.
local function recursive(graph, limit)
  return dgca.grammar { { processors = { { "not", 1 } }, graph = graph, limit = limit } }
end

local function wave(count)
  local patterns, labels = {}, {}
  for i = 1, count do
    patterns[i] = { math.sin(i), math.cos(3 * i) }
    labels[i] = patterns[i][1] * patterns[i][2]
  end
  return dgca.grammar.task { patterns = patterns, labels = labels, epochs = 5 }
end

return {
  scoring(
    "expressing and scoring 50 gates on the 6-multiplexer",
    20000,
    function() return dgca.grammar.multiplexer(6), fifty_gates(20) end
  ),
  -- Mutation, scoring, the pool and the loop. Only near 50 gates is viable, so the species stay there.
  evolving("evolving 50 gates on the 6-multiplexer", 10000, function()
    local task = dgca.grammar.multiplexer(6)
    return { task = task, initial = fifty_gates(8), max_parts = 60, max_size = 60 }, function(
      grammar
    )
      local error = task(grammar)
      return #grammar:express() >= 45 and error
    end
  end),
  scoring("scoring 50 gates on the 2,048 patterns of the 11-multiplexer", 10000, function()
    local cells = fifty_gates(1)[1]:cells()
    cells[1].inputs = 11
    return dgca.grammar.multiplexer(11), { dgca.grammar(cells) }
  end),
  evolving(
    "evolving with loops",
    3000,
    function() return { task = dgca.grammar.multiplexer(6), feed_forward = false } end
  ),
  evolving("evolving neurons that learn", 500, function() return { task = wave(20) } end),
  case("developing a chain, one cell in each epoch", 100, function(size)
    local neuron = { kind = "tanh", inputs = 1, rate = 0.01 }
    local cell = { inputs = { "real", "real" }, outputs = { "real" }, limit = size }
    cell.processors, cell.graph = { { neuron, 1 } }, { { 1, "p1", 2 } }
    cell.develop = { watch = 2, above = -2 }
    local grammar, task = dgca.grammar { cell }, wave(10000 // size)
    return function() grammar:express():train(task, size) end
  end),
  case("resampling images for a competitive layer", 200, function(count)
    local task, small, codes =
      dgca.grammar.images { count = count, size = 32 }, { "real[64]" }, { "real[16]" }
    local processors = {
      { { kind = "resample", inputs = { "real[1024]" }, outputs = small, rows = { 32, 8 } }, 1 },
      { { kind = "compete", inputs = small, outputs = codes }, "p1" },
      { { kind = "threshold", inputs = codes, rate = 0.1 }, "p2" },
    }
    local grammar = dgca.grammar { { inputs = { "real[1024]" }, processors = processors } }
    return function() task(grammar) end
  end),
  case("evolving many species", 500, function(population)
    local task = dgca.grammar.parity(4)
    return function()
      local options = { task = task, population = population, capacity = 20 * population }
      dgca.grammar.evolution(options):run(task, { generations = 4, progress = false })
    end
  end),
  case("expressing a deep chain", 200000, function(size)
    local chain = recursive({ { "not", 1 }, { 1, "c1" } }, size - 2)
    return function() chain:express { max_size = size } end
  end),
  case("refusing an explosion", 300000, function(size)
    local tree = recursive({ { 1, 1 }, { 1, "c1" } }, 100)
    return function() assert(not pcall(tree.express, tree, { max_size = size })) end
  end),
  case("reading, saving and converting a wide cell", 5000, function(size)
    local graph = { { "not", 1 } }
    for i = 2, size do
      graph[i] = { "nand", "c" .. i - 1, "c" .. i // 2 }
    end
    local codec = require "dgca.internal.codec"
    return function()
      codec.decode(codec.encode(dgca.grammar { { graph = graph } })):express():graph()
    end
  end),
  case("many cells, each inside the last", 900, function(size)
    local cells = {}
    for i = 1, size do
      cells[i] = { graph = { { "not", 1 }, { math.min(i + 1, size), "c1" } } }
    end
    return function() dgca.grammar(cells):express() end
  end),
  case("recursion through a ring of 50 cells", 100000, function(size)
    local cells = {}
    for i = 1, 50 do
      cells[i] = { graph = { { "not", 1 }, { i % 50 + 1, "c1" } }, limit = size // 50 - 2 }
    end
    local ring = dgca.grammar(cells)
    return function() ring:express { max_size = size } end
  end),
  case("a processor written in Lua", 50000, function(size)
    local step = { name = "larger", inputs = 2, step = math.max }
    local grammar = dgca.grammar {
      { inputs = { "real", "real" }, outputs = { "real" }, processors = { { step, 1, 2 } } },
    }
    local task = wave(size)
    return function() task(grammar) end
  end),
}

local codec = require "dgca.internal.codec"
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function curve(shape)
  local patterns, labels = {}, {}
  for i = 1, 30 do
    patterns[i] = (i * 7 % 30) / 15 - 1
    labels[i] = shape(patterns[i])
  end
  return dgca.grammar.task { patterns = patterns, labels = labels, epochs = 100 }
end
local line, parabola =
  curve(function(x) return 2 * x + 0.5 end), curve(function(x) return x * x end)

-- A straight line, to which its graph adds a square.
local function polynomial(develop)
  local neuron = { kind = "sum", inputs = 1, rate = 0.05 }
  return dgca.grammar {
    {
      name = "line",
      inputs = { "real" },
      outputs = { "real" },
      processors = { { neuron, 1 } },
      graph = { { "product", 1, 1 }, { neuron, "c1" }, { "sum", "p1", "c2" } },
      develop = develop or { above = 0.01 },
    },
  }
end

-- Each cell passes on its input less 1, and is replaced while that input is positive.
local function countdown(limit)
  return dgca.grammar {
    {
      inputs = { "real" },
      outputs = { "real" },
      processors = {
        { { kind = "sum", inputs = 1, bias = -1 }, 1 },
        { { kind = "threshold", inputs = 1 }, 1 },
      },
      processor_outputs = { "p1" },
      graph = { { 1, "p1" } },
      develop = { watch = "p2", above = 0.5 },
      limit = limit or 100,
    },
  }
end

local function steady(value)
  return dgca.grammar.task {
    inputs = { "real" },
    outputs = { "real" },
    patterns = { value },
    labels = { 0 },
  }
end

test("a cell is replaced while its own processors cannot do the task", function()
  local network = polynomial():express()
  equal(network:sites(), { { name = "line", replaced = false } })
  for _ = 1, 2 do
    assert(network:train(line):test(line) < 1e-6 and #network == 1)
    assert(network:train(parabola):test(parabola) < 3e-3 and #network == 4)
    local site = network:sites()[1] -- the best line misses x^2 by its variance, 4/45
    assert(site.replaced and math.abs(site.state - 4 / 45) < 0.02)
  end
end)

test("a watched processor sets the depth, within the tally, 'depth' and 'max_size'", function()
  local network = countdown():express()
  for _ = 1, 20 do
    local count = dgca.random.integer(0, 12)
    equal(#network:train(steady(count)):sites(), count + 1)
    equal(network:run { count }, { -1 })
  end
  equal(countdown(2):express():train(steady(9)):run { 9 }, { 5 })
  equal(countdown():express({ depth = 2 }):train(steady(9)):run { 9 }, { 6 })
  local cramped = countdown():express({ max_size = 7 }):train(steady(9))
  equal(#cramped, 6)
  equal(#cramped:train(steady(0)), 2)
end)

test("between 'below' and 'above' a cell stays as it is", function()
  local network = polynomial({ watch = 1, above = 2, below = 1 }):express()
  for _, step in ipairs { { 1.5, false }, { 2.5, true }, { 1.5, true }, { 1, false } } do
    equal(
      network:train(steady(step[1]), 2):sites(),
      { { name = "line", state = step[1], replaced = step[2] } }
    )
  end
end)

test("processors keep what they have learned when the network is regrown", function()
  local network = polynomial({ watch = 1, above = 0.5 }):express()
  local learnt = network:train(line):train(steady(1), 1):nodes()[2].weights
  local idle = dgca.grammar.task {
    inputs = { "real" },
    outputs = { "real" },
    patterns = { 0 },
    labels = { 0 },
  }
  local nodes = network:train(idle, 1):nodes() -- an input of 0 moves only the bias
  equal({ #nodes, nodes[2].weights[1] }, { 5, learnt[1] })
end)

test("training in pieces, through saved copies, gives what a task scores", function()
  local network = polynomial():express()
  for _ = 1, 100 do
    network = support.reloaded(network):train(parabola, 1)
  end
  equal(network:test(parabola), parabola(polynomial()))
  local gate =
    dgca.grammar { { inputs = 2, graph = { { "xor", 1, 2 } }, develop = { above = 0.1 } } }
  equal({ gate:express():test(dgca.grammar.parity(2)), dgca.grammar.parity(2)(gate) }, { 0.5, 0 })
end)

test("a developer is part of its cell", function()
  for _, grammar in ipairs { polynomial(), countdown() } do
    assert(support.reloaded(grammar) == grammar and grammar:pruned() == grammar)
  end
  assert(polynomial() ~= polynomial { above = 0.02 })
  equal(polynomial():cells()[1].develop, { watch = "error", above = 0.01, below = 0.01 })
  local kept = dgca.load "tests/data/saved/developing_network.json"
  equal({ #kept:sites(), kept:run({ 3 })[1] }, { 4, -1 })
  raises("'watch' must be", polynomial, { watch = "c1", above = 1 })
  raises("'watch' must be", polynomial, { watch = 2, above = 1 })
  raises("'above'", polynomial, {})
  raises("'below' must be at most", polynomial, { above = 1, below = 2 })
  raises(
    "need a 'graph'",
    dgca.grammar,
    { { processors = { { "not", 1 } }, develop = { above = 1 } } }
  )
end)

test("evolution moves a cell's levels until it develops", function()
  local evolution = dgca.grammar.evolution {
    initial = { polynomial { above = 0.3 } },
    population = 1,
    mutations = { add = 0, delete = 0, substitute = 0, rewire = 0 },
  }
  equal(evolution:run(parabola, { evaluations = 500, target = 0.01 }), "target")
  assert(evolution:best():cells()[1].develop.above < 0.1)
end)

test("mutants that develop stay within 'max_size', and save at any stage", function()
  local options = { initial = { polynomial(), countdown(3) }, population = 2, max_size = 30 }
  local sites = 0
  for _, grammar in ipairs(require("grammar.support").drifted(options, 60)) do
    local network = grammar:express { max_size = 30 }:train(parabola, 4)
    equal(
      codec.encode(support.reloaded(network):train(line, 2)),
      codec.encode(network:train(line, 2))
    )
    sites = sites + #network:sites()
  end
  assert(sites > 20)
end)

test("no failed allocation leaks or crashes", function()
  support.fail_each_allocation(
    function() equal(#support.reloaded(countdown():express():train(steady(2), 3)):sites(), 3) end
  )
end)

local grammars = require "grammar.support"
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

-- The grammar of one processor.
local function alone(spec)
  local processor = dgca.grammar.processor(spec)
  local ports, item = processor:options(), { processor }
  for port in ipairs(ports.inputs) do
    item[port + 1] = port
  end
  return dgca.grammar { { inputs = ports.inputs, outputs = ports.outputs, processors = { item } } }
end

local function output(spec, pattern) return alone(spec):express():run(pattern)[1] end

test("the gates' truth tables", function()
  local tables = {
    ["and"] = "0001",
    ["or"] = "0111",
    xor = "0110",
    nand = "1110",
    nor = "1000",
    xnor = "1001",
    ["not"] = "10",
    buffer = "01",
    mux = "00100111",
    constant = "0",
  }
  for name, expected in pairs(tables) do
    local got = ""
    for row = 0, #expected - 1 do
      local pattern = {}
      for i in ipairs(dgca.grammar.processor(name):options().inputs) do
        pattern[i] = row >> i - 1 & 1
      end
      got = got .. output(name, pattern)
    end
    equal(name .. got, name .. expected)
  end
  equal(dgca.grammar.parity(6)(alone { kind = "xor", inputs = 6 }), 0)
  equal(dgca.grammar.multiplexer(3)(alone "mux"), 0)
end)

test("neurons, sums, products and resampling", function()
  local weighted = { weights = { 2, -1 }, bias = 0.5 }
  for kind, expected in pairs { threshold = 1, sum = 1.5, tanh = 0.9051482536448664 } do
    weighted.kind = kind
    near(output(weighted, { 2, 3 }), expected, 1e-15)
  end
  equal(output("threshold", { 1, -1 }), 0)
  equal(output({ kind = "product", inputs = { "real[2]", "real" } }, { { 2, 3 }, 4 }), 24)
  local function resample(from, to, pattern)
    return output({ kind = "resample", inputs = { from }, outputs = { to } }, pattern)
  end
  equal(resample("real[4]", "real[2]", { 1, 3, 5, 9 }), { 2, 7 })
  equal(resample("real[3]", "real[2]", { 3, 6, 9 }), { 4, 8 })
  equal(resample("real[2]", "real[3]", { 2, 4 }), { 2, 3, 4 })
  equal(resample("real[3]", "real", { 1, 2, 6 }), 3)
end)

test("a processor that does not fit its kind is refused", function()
  local make = dgca.grammar.processor
  raises("processor 'and' must have bits", make, { kind = "and", inputs = { "real", "bit" } })
  raises("from 1 to 6 inputs", make, { kind = "gate", inputs = 7 })
  raises("'table' must have 4 numbers, got 2", make, { kind = "gate", table = { 0, 1 } })
  raises(
    "reads 2 numbers and needs a weight for each, got 1",
    make,
    { kind = "sum", weights = { 1 } }
  )
  raises("unknown option 'rate'", make, { kind = "and", rate = 1 })
  raises("'weights[1]' must be a number", make, { kind = "sum", weights = { 0 / 0, 1 } })
  raises("did you mean 'tanh'?", make, "tan")
  raises("needs a 'name' that is not a built-in kind", make, { name = "and", step = print })
  raises("'name' must be a string of 1 to 63 bytes", make, { kind = "or", name = ("x"):rep(64) })
end)

test("all processors update together, until they are stable or out of cycles", function()
  local chain =
    dgca.grammar { { graph = { { "buffer", 1 }, { "buffer", "c1" }, { "buffer", "c2" } } } }
  equal({ chain:express({ cycles = 2 }):run { 1 } }, { { 0 }, false })
  equal({ chain:express({ cycles = 3 }):run { 1 } }, { { 1 }, true })
  local blinker = dgca.grammar { { graph = { { "nand", 1, "c1" } } } }
  equal({ blinker:express():run { 0 } }, { { 1 }, true })
  equal({ blinker:express({ cycles = 7 }):run { 1 } }, { { 1 }, false })
  equal({ blinker:express():test(dgca.grammar.parity(1)) }, { 1, 1 })
  local halving = { { { kind = "sum", weights = { 1, 0.5 } }, 1, "p1" } }
  local series =
    dgca.grammar { { inputs = { "real" }, outputs = { "real" }, processors = halving } }
  local outputs, stable = series:express():run { 1 }
  near(outputs[1], 2, 1e-8)
  assert(stable)
end)

test("a loop keeps its state from pattern to pattern, until it rests", function()
  local latch = dgca.grammar({ { graph = { { "or", 1, "c1" } } } }):express()
  equal({ latch:run({ 0 })[1], latch:run({ 1 })[1], latch:run({ 0 })[1] }, { 0, 1, 1 })
  equal(latch:rest():run { 0 }, { 0 })
end)

test("a delay gives what it read at the pattern before", function()
  local serial = dgca.grammar { { graph = { { "delay", "c2" }, { "xor", 1, "c1" } } } }
  local patterns, labels = { 1, 0, 1, 1, 1, 0 }, { 1, 1, 0, 1, 0, 0 }
  equal(dgca.grammar.task { patterns = patterns, labels = labels, sequence = 3 }(serial), 0)
  equal(dgca.grammar.task { patterns = patterns, labels = patterns }(serial), 0)
  assert(not serial:express().has_loops)
  local twice = dgca.grammar({ { graph = { { "delay", 1 }, { "delay", "c1" } } } }):express()
  equal({ twice:run({ 1 })[1], twice:run({ 0 })[1], twice:run({ 0 })[1] }, { 0, 0, 1 })
end)

test("64 patterns at a time give what one at a time does", function()
  local majority = { kind = "threshold", inputs = { "bit", "bit", "bit" }, bias = -1.5 }
  local wide = { kind = "gate", inputs = 6, table = grammars.random_bits(64) }
  local processors =
    { "nand", "xor", "not", "delay", { kind = "constant", value = 1 }, majority, wide }
  local options = { inputs = 4, outputs = 2, processors = processors, feed_forward = false }
  for i, grammar in ipairs(grammars.drifted(options, 15)) do
    local sequence, count = i % 3 + 1, ({ 1, 63, 64, 65, 513 })[i % 5 + 1]
    local network = grammar:express { cycles = i % 2 == 0 and 3 or 20, tolerance = i % 7 / 6 }
    local patterns, labels, wrong, unstable = {}, {}, 0, 0
    for row = 1, count * sequence do
      patterns[row], labels[row] = grammars.random_bits(4), grammars.random_bits(2)
      if (row - 1) % sequence == 0 then network:rest() end
      local outputs, stable = network:run(patterns[row])
      wrong = wrong + (outputs[1] ~ labels[row][1]) + (outputs[2] ~ labels[row][2])
      unstable = unstable + (stable and 0 or 1)
    end
    local task = dgca.grammar.task { patterns = patterns, labels = labels, sequence = sequence }
    equal({ network:test(task) }, { wrong / (2 * #labels), unstable })
  end
end)

local line =
  { patterns = { { -1, 2 }, { 0.5, 0 }, { 2, -1 } }, labels = { -3, 2, 6 }, epochs = 500 }

test("the delta rule learns a line, and a threshold learns AND", function()
  local task, neuron = dgca.grammar.task(line), alone { kind = "sum", rate = 0.1 }
  near(task(neuron), 0, 1e-3)
  equal(neuron:express():train(task):test(task), task(neuron))
  assert(neuron:express():test(task) > 1)
  local both = dgca.grammar.parity(2):options()
  both.labels, both.epochs = { 0, 0, 0, 1 }, 50
  equal(
    dgca.grammar.task(both)(alone { kind = "threshold", inputs = { "bit", "bit" }, rate = 0.1 }),
    0
  )
end)

test("one step of learning follows the error's gradient through every smooth kind", function()
  local rate, task =
    1e-3, dgca.grammar.task { patterns = { { { 0.3, -0.2, 0.9 } } }, labels = { 0.7 } }
  local function network(weight)
    local graph = {
      { { kind = "sum", inputs = { "real[3]" }, weights = { weight, 0.4, -0.6 }, rate = rate }, 1 },
      { { kind = "resample", inputs = { "real" }, outputs = { "real[3]" } }, "c1" },
      { { kind = "resample", inputs = { "real[3]" }, outputs = { "real[2]" } }, "c2" },
      { { kind = "buffer", inputs = { "real[2]" } }, "c3" },
      { { kind = "tanh", inputs = { "real[2]" }, weights = { 0.5, 0.8 } }, "c4" },
      { { kind = "product", inputs = 3 }, "c1", "c5", "c5" },
    }
    return dgca
      .grammar({ { inputs = { "real[3]" }, outputs = { "real" }, graph = graph } })
      :express()
  end
  local slope = (network(0.2 + 1e-6):test(task) - network(0.2 - 1e-6):test(task)) / 2e-6
  near((network(0.2):train(task, 1):nodes()[2].weights[1] - 0.2) / rate, -slope / 2, 1e-8)
end)

test("hidden neurons learn XOR, and a trained network saves", function()
  local hidden = { kind = "tanh", inputs = { "bit", "bit" }, rate = 0.2 }
  local last = { kind = "sum", inputs = 3, rate = 0.1 }
  local graph = { { hidden, 1, 2 }, { hidden, 1, 2 }, { hidden, 1, 2 }, { last, "c1", "c2", "c3" } }
  local options = dgca.grammar.parity(2):options()
  options.outputs = { "real" }
  local task = dgca.grammar.task(options)
  local network = dgca.grammar({ { inputs = 2, outputs = { "real" }, graph = graph } }):express()
  near(network:train(task, 3000):test(task), 0, 1e-4)
  equal(support.reloaded(network):test(task), network:test(task))
  equal(support.reloaded(task):options(), task:options())
  equal(dgca.load("tests/data/saved/network.json"):run { 1, 1, 0, 1 }, { 1 })
  equal(dgca.load("tests/data/saved/grammar_task.json"):options(), dgca.grammar.parity(2):options())
  assert(dgca.load "tests/data/saved/processor.json" == dgca.grammar.processor(hidden))
end)

test("processors written in Lua have typed ports, and may learn", function()
  local split = {
    name = "split",
    inputs = { "real[2]", "bit" },
    outputs = { "real[2]", "bit", "real" },
    step = function(pair, flag) return { pair[2], pair[1] }, flag == 0, pair[1] end,
  }
  equal(alone(split):express():run { { 3, 4 }, true }, { { 4, 3 }, 0, 3 })
  equal(support.reloaded(alone "split"):express():run { 3, 4, 0 }, { { 4, 3 }, 1, 3 })
  local gain = alone {
    name = "gain",
    weights = { 0 },
    step = function(x, weights) return x * weights[1] end,
    learn = function(x, weights, errors) weights[1] = weights[1] + 0.1 * errors[1] * x end,
  }
  collectgarbage()
  near(dgca.grammar.task { patterns = { 2, -1 }, labels = { 6, -3 }, epochs = 99 }(gain), 0, 1e-12)
  raises(
    "'absent' is written in Lua: define it",
    dgca.grammar.processor,
    { kind = "lua", name = "absent" }
  )
end)

test("a Lua processor that fails, or pulls things from under the engine, gets an error", function()
  local function run(step)
    alone({ name = "unruly", outputs = { "bit" }, step = step }):express():run { 1 }
  end
  raises("boom", run, function() error "boom" end)
  raises(
    "number 1 of 'unruly' must be a bit: 0, 1, false or true, got 2",
    run,
    function() return 2 end
  )
  raises("got nothing", run, function() end)
  local network, task
  network = alone({ name = "unruly", step = function() return network:run { 1 } end }):express()
  raises("cannot be used from a function it is calling", network.run, network, { 1 })
  task = dgca.grammar.task { patterns = { 0.5, 2 }, labels = { 0.5, 2 } }
  local closing = alone {
    name = "unruly",
    step = function(x)
      local _ <close> = task
      return x
    end,
  }
  equal(task(closing), 0)
end)

test("tasks work out their types, and read CSV", function()
  local path = support.write(support.directory() .. "/rows.csv", "a,y,b,c\n0,1,0.5,2\n1,0,3,4\n")
  local function rows(options)
    options.csv = path
    local read = dgca.grammar.task(options):options()
    return { read.inputs, read.patterns[2], read.labels[2] }
  end
  equal(rows {}, { { "bit", "bit", "real" }, { 1, 0, 3 }, { 4 } })
  equal(rows { labels = { "y" } }, { { "bit", "real", "real" }, { 1, 3, 4 }, { 0 } })
  equal(
    rows { labels = { 2, 1 }, inputs = { "real[2]" } },
    { { "real[2]" }, { { 3, 4 } }, { 0, 1 } }
  )
  equal(rows { patterns = { "c", "a" }, labels = { "y" } }, { { "real", "bit" }, { 4, 1 }, { 0 } })
  equal(tostring(dgca.grammar.multiplexer(11)), "grammar task: 2048 patterns, 11 bits -> bit")
end)

test("neither a label nor an index column becomes an input", function()
  for _, text in ipairs {
    "a,Is_On,b\n2,1,3\n4,0,5\n",
    "# a,is_on,b\n2,1,3\n4,0,5\n",
    ",a,is_on,b\n0,2,1,3\n1,4,0,5\n",
  } do
    local path = support.write(support.directory() .. "/rows.csv", text)
    local read = dgca.grammar.task({ csv = path, labels = { "is_on" } }):options()
    equal({ read.patterns, read.labels }, { { { 2, 3 }, { 4, 5 } }, { { 1 }, { 0 } } })
  end
end)

test("bad tasks and patterns are refused", function()
  local task = dgca.grammar.task
  raises(
    "'patterns[2]' must have 2 numbers, got 3",
    task,
    { patterns = { { 0, 1 }, { 0, 1, 1 } }, labels = { 0, 1 } }
  )
  raises(
    "number 1 of 'labels[1]' must be a finite number, got NaN",
    task,
    { patterns = { 1 }, labels = { 0 / 0 } }
  )
  raises("got 2 patterns and 1 labels", task, { patterns = { 0, 1 }, labels = { 0 } })
  raises(
    "3 patterns do not divide into sequences of 2",
    task,
    { patterns = { 0, 1, 1 }, labels = { 0, 1, 1 }, sequence = 2 }
  )
  raises("the task has 3 inputs, but the grammar has 2", dgca.grammar.parity(3), alone "and")
  raises(
    "input 1 is a bit in the task, but a real in the grammar",
    dgca.grammar.parity(2),
    alone "sum"
  )
  raises("must be a list without gaps", task, { patterns = { { x = 1 } }, labels = { 1 } })
  raises("must be 3, 6, 11 or 20, got 5", dgca.grammar.multiplexer, 5)
  local network = alone("and"):express()
  raises("number 2 of 'pattern' must be a bit", network.run, network, { 1, 0.5 })
end)

test("no failed allocation leaks or crashes", function()
  support.fail_each_allocation(function()
    assert(dgca.grammar.parity(3)(grammars.parity(3)))
    local network = support.reloaded(alone({ kind = "sum", rate = 0.1 }):express())
    network:train(dgca.grammar.task(line), 2)
  end)
end)

-- The reservoir analyzer, against a plain echo state network and against known answers.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local reservoir = dgca.analyzer.reservoir
local short = dgca.task.mackey_glass { washout = 20, train = 200, test = 30 }

local function random_graph(size) return dgca.graph.random(size, 3 / size, { states = 3 }) end

local function all_near(got, wanted, tolerance)
  if type(wanted) ~= "table" then return near(got, wanted, tolerance) end
  equal(#got, #wanted)
  for i, item in ipairs(wanted) do
    all_near(got[i], item, tolerance)
  end
end

local function with_twins(graph)
  local actions = {}
  for node = 1, #graph do
    actions[node] = node % 2 == 0 and { action = "divide", from_old = "equivalent" } or "stay"
  end
  return graph:apply(actions)
end

-- Eq. 10.1 and Tables 10.1 and 10.2, node by node: the states after each input.
local function plain_states(graph, inputs, scale, flow)
  local states, x, all = graph:states(), {}, {}
  for t, u in ipairs(inputs) do
    local sums, next_x = {}, {}
    for _, edge in ipairs(graph:edges()) do
      local from, to = edge[1], edge[2]
      local weight = (3 * states[from] + states[to] - 8) / 4 * scale
      if flow == "against" then
        from, to = to, from
      end
      sums[to] = (sums[to] or 0) + weight * (x[from] or 0)
    end
    for node, state in ipairs(states) do
      local e = math.exp(2 * ((sums[node] or 0) + 1 + (state - 2) * u))
      next_x[node] = 0.7 * (x[node] or 0) + 0.3 * (e - 1) / (e + 1)
    end
    x, all[t] = next_x, next_x
  end
  return all
end

-- Eq. 10.3 by Gauss-Jordan elimination: the nodes' weights, then the constant's and the input's.
local function plain_readout(states, task, ridge)
  local size, inputs, targets, system = #states[1] + 2, task:inputs(), task:targets(), {}
  for i = 1, size do
    system[i] = setmetatable({ [i] = ridge }, { __index = function() return 0 end })
  end
  for t = task.washout + 1, task.washout + task.train do
    local row = { table.unpack(states[t]) }
    row[size - 1], row[size], row[size + 1] = 1, inputs[t], targets[t]
    for i = 1, size do
      for j = 1, size + 1 do
        system[i][j] = system[i][j] + row[i] * row[j]
      end
    end
  end
  for i, pivot in ipairs(system) do
    for k, row in ipairs(system) do
      local factor = k == i and 0 or row[i] / pivot[i]
      for j = 1, size + 1 do
        row[j] = row[j] - factor * pivot[j]
      end
    end
  end
  local weights = {}
  for i, row in ipairs(system) do
    weights[i] = row[size + 1] / row[i]
  end
  return weights
end

test("activity and readout are those of a plain network, twins and all", function()
  for _, flow in ipairs { "along", "against", "along" } do
    local graph = with_twins(random_graph(16))
    local esn = reservoir { task = short, ridge = 1e-3, mode = "one_step", flow = flow }
    local result = esn(graph, { trace = true })
    assert(result.ok and result.distinct < #graph)
    local states = plain_states(graph, short:inputs(), 0.9 / result.radius, flow)
    local weights = plain_readout(states, short, 1e-3)
    local last = weights[#graph + 1] + weights[#graph + 2] * short:inputs()[250]
    for node = 1, #graph do
      for t = 1, 250 do
        near(result.trace[node][t], states[t][node], 1e-13)
      end
      local training = table.move(result.trace[node], 21, 220, 1, {})
      near(result.mean[node], dgca.stats.mean(training), 1e-13)
      near(result.variance[node], dgca.stats.variance(training) * 199 / 200, 1e-13)
      near(result.readout[node], weights[node], 1e-7)
      last = last + weights[node] * states[250][node]
    end
    near(result.prediction[30], last, 1e-8)
    near(result.nrmse ^ 2 * dgca.stats.variance(result.target) * 29 / 30, result.mse, 1e-15)
  end
end)

test("the radius of rings, cliques and a graph with two blocks", function()
  local esn = reservoir { task = short }
  near(esn(dgca.graph.ring(301, { states = { 3 } })).radius, 1, 1e-12)
  near(esn(dgca.graph.ring(40, { states = { 2, 3 } })).radius, math.sqrt(0.25 * 0.75), 1e-12)
  near(esn(dgca.graph.random(70, 1)).radius, 70, 1e-9)
  near(esn(dgca.graph.kautz(3, 3)).radius, 3, 1e-10)
  local edges = { { 1, 1 }, { 1, 2 }, { 2, 3 }, { 3, 2 }, { 3, 3 } }
  near(esn(dgca.graph { states = { 1, 3, 3 }, edges = edges }).radius, (1 + 5 ^ 0.5) / 2, 1e-12)
  -- Every cycle's length is even, and 100 eigenvalues share the largest modulus.
  local doubled = dgca.graph.ring(100):add_nodes({ 1 }):add_edges { { 1, 101 }, { 101, 3 } }
  near(esn(doubled).radius, 2 ^ 0.01, 1e-10)
end)

test("a bad graph gives a reason, zeros and 1, and raises nothing", function()
  local function failed(esn, graph, reason)
    local result, zeros = esn(graph), {}
    for node = 1, #graph do
      zeros[node] = 0
    end
    equal({ result.ok, result.mse, result.feedback }, { false, math.huge, { zeros, 1 } })
    assert(result.reason:find(reason), result.reason)
    equal({ #result.readout, #result.mean, #result.variance }, { #graph, #graph, #graph })
  end
  local esn = reservoir { task = short }
  failed(esn, dgca.graph { states = {} }, "empty")
  failed(esn, dgca.graph.price(30, 2), "acyclic")
  failed(esn, dgca.graph.ring(5, { states = { 2 } }), "acyclic")
  local cancelling = reservoir { task = short, edge_weights = { { 0.3, 0.3 }, { -0.3, -0.3 } } }
  failed(cancelling, dgca.graph.random(60, 1, { states = { 1, 2 } }), "cancel")
  local explosive = reservoir { task = short, activation = "linear", radius = 900 }
  failed(explosive, dgca.graph.ring(3), "diverged")
end)

test("feedback is the readout over its largest, then the error", function()
  local result = reservoir()(random_graph(40))
  local largest =
    math.max(math.max(table.unpack(result.readout)), -math.min(table.unpack(result.readout)))
  for node, weight in ipairs(result.readout) do
    equal(result.feedback[1][node], weight / largest)
  end
  equal(result.feedback[2], result.mse)
end)

test("identical columns at ridge 0 share their weight", function()
  -- Two twins follow the input, and a third follows its double: the least norm is (1, 1, 1, 2) / 7.
  local inputs, targets = {}, {}
  for t = 1, 18 do -- too few to be refused as a copy
    inputs[t], targets[t] = math.sin(t * t), math.sin(t * t)
  end
  local esn = reservoir {
    task = dgca.task.series { inputs = inputs, targets = targets },
    ridge = 0,
    leak = 1,
    bias = 0,
    radius = false,
    activation = "linear",
    input_weights = { 1, 2 },
  }
  local result = esn(dgca.graph { states = { 1, 1, 2 } })
  for node, share in ipairs { 1 / 7, 1 / 7, 2 / 7 } do
    near(result.readout[node], share, 1e-12)
  end
  near(result.mse, 0, 1e-25)
end)

test("a ridge below rounding still gives a sound fit", function()
  local graph = random_graph(60)
  local function error_at(ridge)
    return reservoir { ridge = ridge, mode = "one_step" }(graph).train_mse
  end
  assert(error_at(0) <= error_at(1e-16) and error_at(1e-16) < error_at(1e-8))
end)

test("a linear ring continues two sines exactly", function()
  local esn = reservoir {
    task = dgca.task.oscillators(),
    activation = "linear",
    leak = 1,
    ridge = 0,
    radius = 0.6,
  }
  near(esn(dgca.graph.ring(12, { states = 3 }):with_states { 1, 1, 3 }).mse, 0, 1e-15)
end)

test("a result depends on nothing that was analyzed before", function()
  local esn, graph = reservoir(), random_graph(75)
  local first, kept = esn(graph), {}
  for size = 3, 120, 13 do
    kept[size] = esn:train(dgca.graph.ring(size, { states = { 1, 3, 3, 1, 1 } }))
    equal(esn(graph), first)
  end
  assert(kept[3])
  local workers = dgca.workers()
  dgca.workers(2)
  equal(
    dgca.map(4, function() return esn(graph).mse end),
    { first.mse, first.mse, first.mse, first.mse }
  )
  dgca.workers(workers)
end)

test("tables may be the user's own, of any number of states, or drawn", function()
  local graph = random_graph(30)
  local options = reservoir({ task = short }):options()
  equal(options.edge_weights, { { -1, -0.75, -0.5 }, { -0.25, 0, 0.25 }, { 0.5, 0.75, 1 } })
  equal({ options.input_weights, options.bias }, { { -1, 0, 1 }, { 1, 1, 1 } })
  equal(reservoir(options)(graph), reservoir { task = short }(graph))
  equal(reservoir({ bias = { 0, 0, 1, 1, 0 } }):options().input_weights, { -1, -0.5, 0, 0.5, 1 })
  local drawn = reservoir { task = short, edge_weights = "random", input_weights = "random" }
  assert(drawn(graph).radius ~= drawn(graph).radius)
  equal(drawn(graph, { rng = dgca.rng(4) }), drawn(graph, { rng = dgca.rng(4) }))
  equal(support.reloaded(drawn)(graph, { rng = dgca.rng(4) }), drawn(graph, { rng = dgca.rng(4) }))
end)

test("standardising makes a series' units irrelevant", function()
  local graph, large = random_graph(30), {}
  for t, u in ipairs(short:inputs()) do
    large[t] = 5e4 + 3e3 * u
  end
  local function score(series)
    local task = dgca.task.series { inputs = series }
    return reservoir { task = task, standardise = true, mode = "one_step", ridge = 0 }(graph)
  end
  local plain, scaled = score(short:inputs()), score(large)
  near(scaled.variance[1], plain.variance[1], 1e-9)
  near(scaled.nrmse, plain.nrmse, 1e-7)
end)

test("so is a large offset, also once trained and saved", function()
  local series = {}
  for t = 1, 600 do
    series[t] = 1e9 + math.sin(t / 5)
  end
  local esn = reservoir { task = dgca.task.series { inputs = series }, standardise = true }
  local trained, result = esn:train(random_graph(80))
  assert(result.nrmse < 1e-3)
  near(result.target[1], series[#series - esn.task.test + 1], 1e-6)
  local next_step = support.reloaded(trained):predict(table.move(series, 1, 599, 1, {}))[599]
  near(next_step, series[600], 1e-4)
end)

test("more inputs than states can all be recalled", function()
  local inputs, targets = {}, {}
  for t = 1, 1500 do
    inputs[t] = {}
    for i = 1, 8 do
      inputs[t][i] = dgca.random.uniform(-0.2, 0.2)
    end
    targets[t] = inputs[math.max(t - 1, 1)]
  end
  local task = dgca.task.series { inputs = inputs, targets = targets }
  local esn, graph = reservoir { task = task, leak = 1, bias = 0 }, random_graph(200)
  assert(esn(graph).nrmse < 0.2)
  equal(esn(graph).nrmse, esn(graph).nrmse)
end)

test("a trained reservoir is saved, loaded and run on new input", function()
  for _, task in ipairs { short, dgca.task.lorenz { train = 300, test = 20 } } do
    local graph, inputs = with_twins(random_graph(30)), task:inputs()
    local trained, free = reservoir({ task = task }):train(graph)
    local stepwise = reservoir { task = task, mode = "one_step" }(graph)
    local tested = table.move(inputs, #inputs - task.test + 1, #inputs, 1, {})
    for _, network in ipairs { trained, support.reloaded(trained) } do
      all_near(network:predict(tested), stepwise.prediction, 1e-6)
      equal(network:generate({ tested[1] }, task.test), free.prediction)
      all_near(
        network:predict(inputs, { start = "rest" })[#inputs],
        stepwise.prediction[task.test],
        1e-6
      )
    end
  end
end)

test("a trained reservoir's matrices give its predictions", function()
  local task = dgca.task.series { inputs = dgca.task.lorenz({ train = 200 }):inputs() }
  local trained =
    reservoir({ task = task, standardise = true, leak = 1, activation = "linear" }):train(
      with_twins(random_graph(20))
    )
  local matrices, input = trained:matrices(), { 0.3, -0.1, 0.2 }
  for output, predicted in ipairs(trained:predict({ input }, { start = "rest" })[1]) do
    local row = matrices.readout[output]
    local sum = row[1]
    for unit, weights in ipairs(matrices.input_weights) do
      local x = matrices.bias[unit]
      for k = 1, 3 do
        x = x + weights[k] * input[k]
      end
      sum = sum + row[4 + unit] * x
    end
    near(sum + row[2] * input[1] + row[3] * input[2] + row[4] * input[3], predicted, 1e-8)
  end
end)

test("a trained reservoir says which unit each node is, also once saved", function()
  local graph = with_twins(random_graph(20))
  local trained, path = reservoir():train(graph), support.directory() .. "/r.json"
  local matrices = trained:matrices()
  assert(#matrices.units == #graph and #matrices.weights < #graph)
  local is_joined = {}
  for _, edge in ipairs(graph:edges()) do
    is_joined[matrices.units[edge[2]] .. " " .. matrices.units[edge[1]]] = true
  end
  for to, row in ipairs(matrices.weights) do
    for from, weight in ipairs(row) do
      assert(weight == 0 or is_joined[to .. " " .. from])
    end
  end
  dgca.save(path, trained)
  equal(dgca.load(path):matrices(), matrices)
end)

test("several outputs each have a readout", function()
  local result = reservoir { task = dgca.task.lorenz(), mode = "one_step" }(random_graph(60))
  assert(result.nrmse < 0.01 and #result.readouts == 3 and #result.prediction[1] == 3)
  local sizes = {}
  for output, readout in ipairs(result.readouts) do
    sizes[output] = math.abs(readout[7])
  end
  equal(math.abs(result.readout[7]), math.max(table.unpack(sizes)))
end)

test("mistakes are named", function()
  local esn, ring = reservoir { task = short }, dgca.graph.ring(4)
  raises("did you mean 'leak'", reservoir, { leek = 1 })
  raises("'leak' must be above 0", reservoir, { leak = 0 })
  raises("'radius' must be a number above 0 and up to 1000, or false", reservoir, { radius = 0 })
  raises("'task' must be a dgca.Task", reservoir, { task = "narma" })
  raises(
    "narma10 does not predict its own input",
    reservoir,
    { task = dgca.task.narma(), mode = "free" }
  )
  raises(
    "'bias' must have an entry for each of the 4 states, got 2",
    reservoir,
    { states = 4, bias = { 1, 1 } }
  )
  raises(
    "'edge_weights[2]' must have 2 numbers, got 1",
    reservoir,
    { edge_weights = { { 1, 1 }, { 1 } } }
  )
  raises('a list by state, { by_node = list }, a number, "random"', reservoir, { bias = "none" })
  raises("the graph has state 4, but there are weights for 3", esn, dgca.graph.single(4))
  raises("up to 10000 nodes", esn, dgca.graph.ring(10001))
  raises("'graph' must be a dgca.Graph", esn)
  raises(
    "cannot train this graph: the spectral radius is zero",
    esn.train,
    esn,
    dgca.graph.single()
  )
  local trained = esn:train(ring)
  raises("'inputs[1]' must have 1 number, got 2", trained.predict, trained, { { 1, 2 } })
  raises("at least one step", trained.generate, trained, {}, 5)
  local narma = reservoir({ task = dgca.task.narma() }):train(ring)
  raises("not trained to predict its own input", narma.generate, narma, { 0 }, 5)
  for key, wrong in pairs { sources = { 9 }, starts = { 1, 1 }, state = {}, drive = { {}, {} } } do
    local saved = getmetatable(trained).__save(trained)
    saved[key] = wrong
    raises("'" .. key, getmetatable(trained).__load, saved)
  end
end)

test("each allocation may fail", function()
  local graph, tiny = with_twins(random_graph(30)), dgca.task.mackey_glass { train = 60, test = 5 }
  local long = dgca.task.narma { train = 200, test = 5 }
  support.fail_each_allocation(function()
    local trained = reservoir({ task = tiny, bias = "random" }):train(graph, { trace = true })
    getmetatable(trained).__load(getmetatable(trained).__save(trained)):generate({ 0 }, 3)
    trained:matrices()
    reservoir { task = tiny, ridge = 0, standardise = true }:test(dgca.graph.ring(4))
    reservoir { task = long, output_nodes = { 1, 2 } }(graph)
  end)
end)

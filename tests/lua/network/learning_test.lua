-- Weights by edge, plasticity and following a run, each against a plain account of it in Lua.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local function drawn(count, size)
  local list = {}
  for i = 1, count do
    list[i] = dgca.random.uniform(-size, size)
  end
  return list
end

local function by_state(size) return { drawn(3, size), drawn(3, size), drawn(3, size) } end

test(
  "weights by edge are in the order of the graph's edges, whichever way activity flows",
  function()
    local graph = dgca.graph.random(70, 0.1)
    local weights = drawn(graph:edge_count(), 1)
    weights[3] = 0
    for _, flow in ipairs { "along", "against" } do
      local network =
        dgca.network(graph, { edge_weights = { by_edge = weights }, radius = false, flow = flow })
      local matrix = network:matrices().weights
      equal(network:weights(), weights)
      for i, edge in ipairs(graph:edges()) do
        equal(flow == "along" and matrix[edge[2]][edge[1]] or matrix[edge[1]][edge[2]], weights[i])
      end
    end
  end
)

test("a reservoir scores a table by state and the same weights by edge alike", function()
  local graph, rows, weights = dgca.graph.random(40, 0.1, { states = 3 }), by_state(1), {}
  for i, edge in ipairs(graph:edges()) do
    weights[i] = rows[graph:state(edge[1])][graph:state(edge[2])]
  end
  local function score(edge_weights)
    return dgca.analyzer.reservoir { mode = "one_step", edge_weights = edge_weights }(graph).mse
  end
  equal(score { by_edge = weights }, score(rows))
  raises("a number for each of the " .. #weights .. " edges, got 1", score, { by_edge = { 1 } })
end)

test(
  "a matrix by node is refused with advice, but a search may pass through small graphs",
  function()
    for _, size in ipairs { 3, 6, 300 } do
      local ring = dgca.graph.ring(size)
      local matrix = dgca.map(size, function() return drawn(size, 1) end)
      raises("by_edge", dgca.network, ring, { edge_weights = matrix })
      raises("by_edge", dgca.network, ring, { plasticity = { a = matrix } })
      raises("by_node", dgca.network, ring, { bias = matrix[1] })
      local function score() return dgca.analyzer.controller { edge_weights = matrix }(ring) end
      if size == 3 then
        equal(score().ok, false)
        equal(#dgca.network(ring, { edge_weights = matrix, states = 3 }), 3)
      else
        raises("by_edge", score)
      end
    end
  end
)

test("learning is the modulated Hebbian rule, also for edges that start at 0", function()
  for _, flow in ipairs { "along", "against" } do
    local graph = dgca.graph.random(29, 0.15, { states = 3 })
    local a, b = by_state(0.2), drawn(graph:edge_count(), 0.2)
    local plasticity = { a = a, b = { by_edge = b }, c = 0.05, d = -0.01, limit = 0.3 }
    local network = dgca.network(graph, { edge_weights = 0, plasticity = plasticity, flow = flow })
    for _ = 1, 30 do
      local before, weights, m = network:activity(), network:weights(), dgca.random.normal()
      local after = network:step(dgca.random.normal())
      network:learn(m)
      local learned = network:weights()
      for i, edge in ipairs(graph:edges()) do
        local from, to = edge[1], edge[2]
        local pre, post =
          before[flow == "along" and from or to], after[flow == "along" and to or from]
        local change = a[graph:state(from)][graph:state(to)] * pre * post
          + b[i] * pre
          + 0.05 * post
          - 0.01
        near(learned[i], math.max(-0.3, math.min(weights[i] + m * change, 0.3)), 1e-12)
      end
    end
  end
end)

-- Activity by each node's identity, and weights by each pair of them.
local function snapshot(network, run)
  local ids, activity, weights = run:lineage(run.final_step).ids, {}, {}
  for node, value in ipairs(network:activity()) do
    activity[ids[node]] = value
  end
  local list = network:weights()
  for i, edge in ipairs(network.graph:edges()) do
    weights[ids[edge[1]] .. ">" .. ids[edge[2]]] = list[i]
  end
  return activity, weights
end

local function lesion(run)
  local graph = run:graph()
  if #graph > 2 then run:replace(graph:remove_nodes { dgca.random.integer(1, #graph) }) end
end

test(
  "through growth and lesions survivors keep what they had, and the new start by state",
  function()
    local rows, checked = by_state(1), 0
    for _ = 1, 60 do
      local run = dgca
        .runner({ max_steps = 6, max_nodes = 90 })
        :start(dgca.rule { inputs = 1 }, dgca.graph.random(9, 0.3, { states = 3 }))
      local network = dgca.network(
        run,
        { edge_weights = rows, radius = false, plasticity = { a = "random", limit = 2 } }
      )
      while true do
        network:step(dgca.random.normal())
        network:learn()
        local activity, weights = snapshot(network, run)
        if dgca.random.chance(0.4) then lesion(run) end
        if dgca.random.chance(0.7) and not run:step { 0.5 } then break end
        if dgca.random.chance(0.4) then lesion(run) end
        if dgca.random.chance(0.3) then network = support.reloaded(network) end
        local graph, ids = network:follow(run).graph, run:lineage().ids
        equal(graph, run:graph())
        for node, value in ipairs(network:activity()) do
          equal(value, activity[ids[node]] or 0)
        end
        local now = network:weights()
        for i, edge in ipairs(graph:edges()) do
          local kept = weights[ids[edge[1]] .. ">" .. ids[edge[2]]]
          equal(now[i], kept or rows[graph:state(edge[1])][graph:state(edge[2])])
          checked = checked + 1
        end
      end
    end
    assert(checked > 3000)
  end
)

test("a child's edge can start from the edge that it copies", function()
  local graph = dgca.graph { states = { 1, 1 }, edges = { { 1, 1 }, { 1, 2 }, { 2, 1 } } }
  local function grown(action, flow)
    local run = dgca.runner():start(dgca.rule(), graph)
    local network =
      dgca.network(graph, { edge_weights = { by_edge = { 5, 6, 7 } }, radius = false, flow = flow })
    action.action = "divide"
    run:apply { action, "stay" }
    local found, weights = {}, network:follow(run, { new_edges = "copied" }):weights()
    for i, edge in ipairs(network.graph:edges()) do
      found[table.concat(edge)] = (edge[1] == 3 or edge[2] == 3) and weights[i] or nil
    end
    return found
  end
  for _, flow in ipairs { "along", "against" } do
    equal(
      grown({ from_old = "equivalent", to_old = "reversed", to_new = "equivalent" }, flow),
      { ["13"] = 5, ["23"] = 7, ["31"] = 5, ["32"] = 7, ["33"] = 5 }
    )
    equal(
      grown({ from_old = "reversed", to_old = "self", to_new = "self" }, flow),
      { ["13"] = 5, ["23"] = 6, ["31"] = 0, ["33"] = 0 }
    )
  end
end)

test("following once after many steps is following after each", function()
  for _ = 1, 30 do
    local run = dgca
      .runner({ max_steps = 5, max_nodes = 80 })
      :start(dgca.rule(), dgca.graph.random(9, 0.3, { states = 3 }))
    local eager = dgca.network(run, { edge_weights = "scattered", bias = "scattered" })
    eager:step(1)
    local late = support.reloaded(eager)
    while run:step() do
      lesion(run)
      eager:follow(run, { new_edges = "copied" })
    end
    if run.class ~= "death" then
      equal(late:follow(run, { new_edges = "copied" }):step(1), eager:step(1))
    end
  end
end)

test(
  "ports, biases by node and the scale go with their nodes, also in a graph made afresh",
  function()
    local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(4))
    local network = dgca.network(run, {
      edge_weights = 2,
      radius = 0.5,
      bias = { by_node = { 1, 2, 3, 4 } },
      input_weights = "direct",
      input_nodes = { 3 },
      output_nodes = { 4 },
    })
    network:reset { 0.1, 0.2, 0.3, 0.4 }
    network:follow(run:replace(run:graph():remove_nodes { 1 }))
    network:follow(run:replace(dgca.graph.ring(4), { 0, 3, 2, 1 }))
    local matrices = network:matrices()
    equal(
      { matrices.bias, matrices.input_weights },
      { { 0, 4, 3, 2 }, { { 0 }, { 0 }, { 1 }, { 0 } } }
    )
    equal(
      { network:activity(), network:weights() },
      { { 0, 0.4, 0.3, 0.2 }, { 0.5, 0.5, 0.5, 0.5 } }
    )
    equal(network:step(0), { network:activity()[2] })
    raises(
      "lacks one of the input or output nodes",
      network.follow,
      network,
      run:graph():remove_nodes { 2 }
    )
    equal(#network, 4)
  end
)

test("a modulator is followed to its new number, and saved", function()
  local ring = dgca.graph.ring(4)
  local network = dgca.network(ring, { edge_weights = 0, plasticity = { d = 1 }, modulator = 3 })
  network:reset { 1, 2, 3, 4 }
  network = support.reloaded(network:follow(ring:remove_nodes { 1 }))
  network:learn()
  equal(network:weights(), { 3, 3 })
end)

test("strengths feed a rule, weak edges are pruned, and weights are drawn as widths", function()
  local network = dgca.network(
    dgca.graph.ring(3),
    { edge_weights = { by_edge = { 0.1, -2, 3 } }, radius = false }
  )
  equal(
    { network:strengths "in", network:strengths "out", network:strengths() },
    { { 3, 0.1, 2 }, { 0.1, 2, 3 }, { 3.1, 2.1, 5 } }
  )
  local path, widths = support.directory() .. "/network.svg", {}
  network:draw(path)
  for width in support.read(path):gmatch 'stroke%-width="([%d.]+)" stroke%-opacity' do
    widths[#widths + 1] = tonumber(width)
  end
  assert(#widths == 3 and widths[1] < widths[2] and widths[2] < widths[3])
  equal(network:follow(network.graph:remove_edges(network:weak_edges(1))):weights(), { -2, 3 })
end)

test("a saved network goes on learning, and learning counts as a change", function()
  local network =
    dgca.network(dgca.graph.random(12, 0.3), { plasticity = { a = "random", d = 0.01 } })
  network:step(1)
  network:step(-1)
  local copy, state = support.reloaded(network), getmetatable(network).__state
  network:learn(0.5)
  assert(not pcall(equal, state(network), state(copy)))
  copy:learn(0.5)
  equal(state(copy), state(network))
  local kept = dgca.load "tests/data/saved/plastic_network.json"
  kept.network:follow(kept.run):learn()
  for i, weight in ipairs(kept.network:weights()) do
    near(weight, kept.weights[i], 1e-12)
  end
  equal(#dgca.load("tests/data/saved/neural_network.json"):step(1), 1)
end)

test("mistakes are named, and each allocation may fail", function()
  local ring = dgca.graph.ring(3)
  local network, runner = dgca.network(ring), dgca.runner { max_steps = 2 }
  raises("make it with the option 'plasticity'", network.learn, network)
  raises(
    "'limit' must hold numbers of 0 or more",
    dgca.network,
    ring,
    { plasticity = { limit = -1 } }
  )
  raises("unknown option 'e'", dgca.network, ring, { plasticity = { e = 1 } })
  raises(
    "is not this run's",
    network.follow,
    network,
    runner:start(dgca.rule(), dgca.graph.ring(4))
  )
  raises("no edit of the network's", network.follow, network, dgca.graph.ring(4))
  local run = runner:start(dgca.rule(), ring)
  run:apply { "divide", "stay", "divide" }
  lesion(run)
  support.fail_each_allocation(function()
    local meta = getmetatable(network)
    return meta
      .__load(meta.__save(dgca.network(ring, { plasticity = { a = 1 } }):follow(run)))
      :weights()
  end)
end)

test("a network that is saved between edits keeps what it has learned, or says why not", function()
  local function pruned(edit, reloads_network, reloads_run, follows_first)
    local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(5))
    local network =
      dgca.network(run, { edge_weights = 0.5, radius = false, plasticity = { d = 1 } })
    network:follow(run:replace(edit(run:graph()))):learn()
    if reloads_network then network = support.reloaded(network) end
    if reloads_run then run = support.reloaded(run) end
    if follows_first then network:follow(run) end
    local graph = reloads_run and network.graph or run:graph()
    return network:follow(run:replace(graph:remove_edges { { 1, 2 } })):weights()
  end
  local function cut(graph) return graph:remove_nodes { 1 } end
  local function graft(graph) return graph:add_nodes({ 1 }):add_edges { { 5, 6 } } end
  for _, edit in ipairs { cut, graft } do
    for way = 1, 3 do
      equal(pruned(edit, way & 1 > 0, way & 2 > 0, true), pruned(edit))
    end
  end
  equal(pruned(cut, true), { 1.5, 1.5 })
  raises("cannot tell", pruned, graft, true)
  raises("no edit of the network's", pruned, cut, false, true)

  local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(5))
  run:replace(cut(run:graph()))
  run:replace(cut(support.reloaded(run:graph())))
  equal(run:lineage().ids, { 3, 4, 5 })
end)

test(
  "drawing, a copy and a controller with no plasticity leave a network's weights alone",
  function()
    local task = dgca.task.bandit { steps = 30 }
    local learner =
      dgca.analyzer.controller { task = task, plasticity = { d = 0.01 }, episodes = 2 }
    local fixed = dgca.analyzer.controller { task = task, episodes = 2 }
    local graph = dgca.graph.random(12, 0.4, { states = 3 })
    local network = learner:network(graph)
    local weights, copy = network:weights(), network:copy()
    learner:draw(network, support.directory() .. "/episode.svg")
    fixed(network)
    learner(copy)
    equal(network:weights(), weights)
    assert(copy:weights()[1] > weights[1])
    raises("cannot learn", learner, fixed:network(graph))
  end
)

test("a network whose activity has overflowed does not learn from it", function()
  local options = { activation = "linear", radius = 3, leak = 1, plasticity = { limit = 5 } }
  local network = dgca.network(dgca.graph.ring(3, { states = { 3 } }), options)
  for _ = 1, 900 do
    network:step(1)
  end
  raises("overflowed", network.learn, network)
end)

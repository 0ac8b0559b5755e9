-- A network that a script steps, against its own equation.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local activations = {
  tanh = function(x) return 1 - 2 / (math.exp(2 * x) + 1) end,
  linear = function(x) return x end,
  relu = function(x) return math.max(x, 0) end,
}

test("a step is the equation of its matrices, with activation and leak by state", function()
  local graph = dgca.graph.random(37, 0.1, { states = 3 })
  local kinds, leaks = { "relu", "tanh", "linear" }, { 1, 0.2, 0.7 }
  local network =
    dgca.network(graph, { inputs = 2, activation = kinds, leak = leaks, bias = "random" })
  local matrices = network:matrices()
  for _ = 1, 20 do
    local before, input = network:activity(), { dgca.random.normal(), dgca.random.normal() }
    for node, x in ipairs(network:step(input)) do
      local state, weights = graph:state(node), matrices.input_weights[node]
      local sum = matrices.bias[node] + weights[1] * input[1] + weights[2] * input[2]
      for other, weight in ipairs(matrices.weights[node]) do
        assert(weight == 0 or graph:has_edge(other, node))
        sum = sum + weight * before[other]
      end
      near(
        x,
        (1 - leaks[state]) * before[node] + leaks[state] * activations[kinds[state]](sum),
        1e-12
      )
    end
  end
end)

test("the radius is that before scaling, and an acyclic graph keeps its weights", function()
  local ring = dgca.graph.ring(4)
  local scaled = dgca.network(ring, { edge_weights = 2, radius = 0.5 })
  equal({ scaled.radius, scaled:matrices().weights[2], #scaled }, { 2, { 0.5, 0, 0, 0 }, 4 })
  local line = dgca.network(ring:remove_edges { { 4, 1 } }, { edge_weights = 2 })
  equal({ line.radius, line:matrices().weights[2][1] }, { 0, 2 })
end)

test(
  "input weights go by state or by node, or are drawn, and only input nodes have them",
  function()
    local graph = dgca.graph { states = { 1, 2, 2 }, names = { "a", "b", "c" } }
    local function weights(options) return dgca.network(graph, options):matrices().input_weights end
    equal(weights { input_weights = { 3, 4 }, input_scale = 2 }, { { 6 }, { 8 }, { 8 } })
    equal(weights { input_weights = { by_node = { 5, 6 } } }, { { 5 }, { 6 }, { 0 } })
    equal(weights { input_weights = 1, input_nodes = { "b" } }, { { 0 }, { 1 }, { 0 } })
    equal(
      weights { inputs = 2, input_weights = "direct", input_nodes = { 3, 1 } },
      { { 0, 1 }, { 0, 0 }, { 1, 0 } }
    )
    equal(weights { input_weights = "scattered" }, weights { input_weights = "scattered" })
    local counts = { [-1] = 0, [0] = 0, [1] = 0 }
    for _, weight in ipairs(weights({ inputs = 240, input_weights = "ternary" })[1]) do
      counts[weight] = counts[weight] + 1
    end
    assert(math.min(counts[-1], counts[0], counts[1]) > 50)
  end
)

test("noise has its deviation, and follows its stream", function()
  local network = dgca.network(dgca.graph.random(2000, 0), { leak = 1, bias = 0, noise = 0.1 })
  local first = network:step(0, { rng = dgca.rng(1) })
  near(dgca.stats.sd(first), 0.1, 0.01)
  equal(network:step(0, { rng = dgca.rng(1) }), first)
end)

test("it is reset, and saved with its activity and its drawn weights", function()
  local options =
    { edge_weights = "random", activation = { "tanh", "relu" }, output_nodes = { 5, 2 } }
  local network = dgca.network(dgca.graph.random(9, 0.4, { states = 2 }), options)
  local first = network:step(1)
  equal(first, { network:activity()[5], network:activity()[2] })
  local copy, activity = support.reloaded(network), network:activity()
  equal(copy:step(0.5), network:step(0.5))
  network:reset(activity)
  equal(network:activity(), activity)
  network:reset()
  equal(network:step { 1 }, first)
  support.fail_each_allocation(function()
    local meta = getmetatable(network)
    return meta.__load(meta.__save(dgca.network(dgca.graph.ring(5)))):matrices()
  end)
end)

test("mistakes are named", function()
  local ring = dgca.graph.ring(3)
  local network = dgca.network(ring, { inputs = 2 })
  raises("each of the 2 'inputs' of the network, got 1", network.step, network, { 1 })
  raises("each of the 3 nodes, got 1", network.reset, network, { 1 })
  raises("lacks one of the input or output nodes", dgca.network, ring, { output_nodes = { 4 } })
  local alike = ring:with_names { "a", "b", "a" }
  raises("has more than once", dgca.network, alike, { output_nodes = { "a" } })
  raises("names the node 'eye'", dgca.network, ring, { input_nodes = { "eye" } })
  raises("'activation' must be", dgca.network, ring, { activation = { "tanh", "step" } })
  raises(
    "'leak' must have an entry for each of the 3 states",
    dgca.network,
    ring,
    { states = 3, leak = { 1 } }
  )
  raises("the graph is empty", dgca.network, dgca.graph { states = {} })
end)

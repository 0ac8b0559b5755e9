-- The fair control: a random network, with its weights and settings tuned on an equal budget.
local dgca = require "dgca"

-- Each gene lies between two bounds.
local GENES = {
  { "network", 0, 1 << 30 }, -- which random graph, and so which weights
  { "degree", 0.2, 1.2, is_exponent = true },
  { "linear_share", -0.9, 0.9 },
  { "radius", 0.1, 1.5 },
  { "leak", 0.05, 1 },
  { "input_scale", -2, 0.6, is_exponent = true },
  { "bias", -2, 0.3, is_exponent = true },
  { "ridge", -12, -4, is_exponent = true },
}

---@param genome number[]
---@param nodes integer
---@param base dgca.ReservoirOptions
---@return dgca.Graph, dgca.ReservoirAnalyzer
local function express(genome, nodes, base)
  local genes = {}
  for i, gene in ipairs(GENES) do
    genes[gene[1]] = gene.is_exponent and 10 ^ genome[i] or genome[i]
  end
  local stream, states, biases = dgca.rng(math.floor(genes.network)), {}, {}
  local graph = dgca.graph.random(nodes, math.min(genes.degree / nodes, 1), { rng = stream })
  for node = 1, nodes do
    states[node] = stream:uniform() < genes.linear_share and 2 or 1
    biases[node] = genes.bias * stream:uniform(-1, 1)
  end
  local analyzer = dgca.analyzer.reservoir {
    task = base.task,
    mode = base.mode,
    standardise = base.standardise,
    noise = base.noise,
    input_nodes = base.input_nodes,
    output_nodes = base.output_nodes,
    activation = { "tanh", "linear" },
    edge_weights = "scattered",
    input_weights = "scattered",
    bias = { by_node = biases },
    radius = genes.radius,
    leak = genes.leak,
    input_scale = genes.input_scale,
    ridge = genes.ridge,
  }
  return graph:with_states(states), analyzer
end

---@param analyzer dgca.ReservoirAnalyzer
---@param nodes integer
---@param evaluations integer
---@param rng? dgca.Rng
---@return dgca.TunedControl?
return function(analyzer, nodes, evaluations, rng)
  local base, low, high = analyzer:options(), {}, {}
  for i, gene in ipairs(GENES) do
    low[i], high[i] = gene[2], gene[3]
  end
  local search = dgca.optimiser.generational {
    genome = { size = #GENES, low = low, high = high },
    goal = "min",
    population = math.max(2, math.floor(math.sqrt(evaluations))),
    rng = rng,
  }
  search:run(function(genome)
    local graph, tuned = express(genome, nodes, base)
    local score = tuned(graph).log_error
    return score < math.huge and score
  end, { evaluations = evaluations })
  local best = search:best()
  if not best then return nil end
  local graph, tuned = express(best, nodes, base)
  return { graph = graph, analyzer = tuned }
end

-- Fits a random model of networks to a real one, as `connectome` fits a rule, and keeps its best graph.
-- Topic: measures
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Fit a random model to the distributions of a real network",
  params = {
    target = { default = "celegans", about = "celegans, ecoli, or a graph file" },
    model = {
      default = "duplication",
      choices = { "small_world", "duplication", "forest_fire", "matching", "from_degrees" },
    },
    evaluations = { default = 40000, quick = 200, min = 1 },
  },
}
local target = dgca.measures.target(ex.params.target)
local function difference(...)
  return dgca.analyzer.difference { target = target, measures = { ... } }
end
local size = difference("nodes", "edges", "connected")
local aims = difference("in_degree", "out_degree", "clustering", "betweenness")
local unseen = difference("cores", "closeness", "spectrum")

-- Each makes a graph of n nodes from four numbers between 0 and 1.
local models, make, degree = {}, dgca.graph, target.edges / target.nodes
function models.small_world(n, a, b, c)
  return make.small_world(n, 1 + math.floor(1.5 * degree * a), b, { mutual = c })
end
function models.duplication(n, a, b, c)
  return make.duplication(n, 0.8 * a, { join = b, mutual = c })
end
function models.forest_fire(n, a, b, c)
  local graph = make.forest_fire(n, 0.6 * a, { backward = 0.6 * b })
  return c < 0.5 and graph or graph:reversed()
end
function models.matching(n, a, b, c, d)
  return make.matching(
    n,
    math.floor((0.5 + a) * target.edges),
    { eta = -7 * b, gamma = 2 * c - 0.5, mutual = d }
  )
end
function models.from_degrees()
  return make.from_degrees(target.out_degree, { in_degrees = target.in_degree })
end

local search = dgca.optimiser.generational {
  genome = { parts = { nodes = { size = 1 }, settings = { size = 4 } } },
  goal = "min",
  population = 30,
}
search:run(function(genes)
  local n = target.nodes + math.modf((2 * genes.nodes[1] - 1) * target.nodes / 10)
  local graph = models[ex.params.model](n, table.unpack(genes.settings))
  local is_whole = #graph:largest_component() >= target.connected * #graph
  if graph:edge_count() > 2 * target.edges or not is_whole then return 3 + size(graph), graph end
  local gaps, largest = aims:shares(graph)
  return largest + (gaps.in_degree + gaps.out_degree + gaps.clustering + gaps.betweenness) / 2,
    graph
end, { evaluations = ex.params.evaluations })

local _, _, graph = search:best()
local row, largest = aims:shares(graph)
for name, gap in pairs((unseen:shares(graph))) do
  row[name] = gap
end
row.largest, row.nodes, row.edges = largest, #graph, graph:edge_count()
row.modularity = graph:communities().modularity
ex:table("gaps", { row })
dgca.save(ex:path "best.json", graph)

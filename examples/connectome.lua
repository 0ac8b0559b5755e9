-- Grows a whole network from one node, to match a real one's degrees, clustering and betweenness.
-- Topic: measures
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve a rule whose graph has the distributions of a real network",
  params = {
    target = { default = "celegans", about = "celegans, ecoli, or a graph file" },
    states = { default = 6, min = 1, max = 32 },
    evaluations = { default = 40000, quick = 2000, min = 1 },
    halts = { default = false, about = "the rule must stop growing by itself" },
    triads = { default = false, about = "the triad profile is a second aim" },
  },
}
local params, target = ex.params, dgca.measures.target(ex.params.target)
local function difference(...)
  return dgca.analyzer.difference { target = target, measures = { ... } }
end
local size = difference("nodes", "edges", "connected")
local aims = difference("in_degree", "out_degree", "clustering", "betweenness")
local unseen = difference("cores", "closeness", "spectrum")
local profile = params.triads and dgca.motifs.target(params.target)
local triad_error = profile and dgca.motifs.scorer(profile, { shuffles = 160 })

-- A run ends with its last graph within these limits.
local runner = dgca.runner { max_steps = 30, max_nodes = math.floor(1.1 * target.nodes) }
local seed = dgca.graph.single()

-- Loops are limited since degrees count them, and evolution would use them as padding.
local function is_fair(graph)
  return #graph >= 0.9 * target.nodes
    and graph:edge_count() <= 2 * target.edges
    and #graph:largest_component() >= target.connected * #graph
    and graph:summary({ "loops" }).loops <= target.loops + #graph / 100
end

local function fitness(rule)
  local run = runner:run(rule, seed)
  if params.halts and not run.period then return nil end
  local graph = run.final
  if not is_fair(graph) then
    local score = 3 + size(graph) -- worse than any fair graph's
    return triad_error and { score, score } or score
  end
  local gaps, largest = aims:shares(graph) -- the sum rewards progress on the lesser gaps too
  local score = largest
    + (gaps.in_degree + gaps.out_degree + gaps.clustering + gaps.betweenness) / 2
  return triad_error and { score, triad_error(graph) } or score
end

local genome = dgca.rule { states = params.states, normalise = false }
local search = params.triads and dgca.optimiser.nsga2 { genome = genome, goal = { "min", "min" } }
  or dgca.optimiser.generational { genome = genome, goal = "min" }
search:run(fitness, { evaluations = params.evaluations })

local rows, runs = {}, {}
local careful = dgca.analyzer.motifs { shuffles = 20000, null = "degrees" }
for i, member in ipairs(params.triads and search:front() or { { genome = search:best() } }) do
  runs[i] = runner:run(member.genome, seed)
  local graph = runs[i].final
  local row, largest = aims:shares(graph)
  for name, gap in pairs((unseen:shares(graph))) do
    row[name] = gap
  end
  row.largest, row.nodes, row.edges = largest, #graph, graph:edge_count()
  row.modularity = graph:communities().modularity
  row.triads = profile and dgca.mean_abs_difference(careful(graph).profile, profile) or nil
  rows[i] = row
end
ex:table("gaps", rows)
dgca.save(ex:path "best.json", runs)
runs[1].final:draw(ex:path "graph.svg")
dgca.plot.distributions(ex:path "degrees.svg", {
  { name = "target", y = target.in_degree },
  { name = "grown", y = runs[1].final:degrees "in" },
}, { x_label = "in-degree" })

-- Surveys the triad profiles of graphs grown by random rules (thesis §7.3.1 and appendix C).
-- Topic: motifs
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Survey the triad significance profiles of random rules (thesis §7.3.1 and appendix C)",
  params = {
    graphs = { default = 100, quick = 40, min = 1, about = "how many to profile, of each kind" },
    shuffles = { default = 500, min = 1, quick = 50 },
  },
}
local triads = dgca.motifs.shapes()
local motifs = dgca.analyzer.motifs { shuffles = ex.params.shuffles, null = "degrees" }
local runner = dgca.runner { max_steps = 256, max_nodes = 300 }
local chapter_7 = { timing = "sequential", features = { "self", "out", "in" }, normalise = false }

-- Random rules, until enough have grown a graph of the right size and density.
local found = dgca.map(ex.params.graphs, function()
  local discarded = {}
  while true do
    local rule = dgca.rule(chapter_7)
    local graph = runner:run(rule, dgca.graph.single()).final
    local misfit = dgca.motifs.misfit(graph)
    if not misfit then
      return { rule = rule, graph = graph, profile = motifs(graph).profile, discarded = discarded }
    end
    discarded[misfit] = (discarded[misfit] or 0) + 1
  end
end)

local tally, rows, columns = {}, {}, { "nodes", "edges", "strongest" }
for i, find in ipairs(found) do
  local strongest = math.max(table.unpack(find.profile))
  rows[i] = { nodes = #find.graph, edges = find.graph:edge_count(), strongest = "none" }
  find.rank = 14 -- no triad is more common than by chance
  for triad, value in ipairs(find.profile) do
    columns[3 + triad], rows[i][triads[triad].name] = triads[triad].name, value
    if value == strongest and value > 0 then
      find.rank, rows[i].strongest = triad - value / 2, triads[triad].name
    end
  end
  find.discarded[rows[i].strongest] = 1
  for kind, count in pairs(find.discarded) do
    tally[kind] = (tally[kind] or 0) + count * 100 / #found
  end
end
ex:table("profiles", rows, { columns = columns, print = false })
dgca.save(ex:path "finds.json", found)
ex:compare {
  { what = "too small, for each 100 kept", thesis = 1321, ours = tally["too small"] or 0 },
  { what = "too sparse, for each 100 kept", thesis = 240, ours = tally["too sparse"] or 0 },
  { what = "too dense, for each 100 kept", thesis = 71, ours = tally["too dense"] or 0 },
  { what = "% strongest in mutual V", thesis = 25, ours = tally["mutual V"] or 0 },
  { what = "% strongest in regulated mutual", thesis = 3, ours = tally["regulated mutual"] or 0 },
}

-- Appendix C.1: the error that sampling the triads would add, for 10 of those graphs.
local rates = { { 1, 1, 1 }, { 1, 1, 0.5 }, { 1, 0.5, 1 }, { 1, 0.5, 0.2 }, { 0.5, 0.5, 0.5 } }
local sampling = dgca.map(rates, function(each)
  local sampled =
    dgca.analyzer.motifs { shuffles = ex.params.shuffles, sampling = each, null = "degrees" }
  local errors = dgca.map(
    math.min(10, #found),
    function(i) return dgca.mean_abs_difference(sampled(found[i].graph).profile, found[i].profile) end
  )
  return { name = table.concat(each, ", "), y = errors }
end)
dgca.save(ex:path "sampling.json", sampling)
local half = dgca.stats.median(sampling[2].y)
ex:compare { { what = "median error from sampling at 1, 1, 0.5", thesis = 0.03, ours = half } }

-- Appendix C.2: preferential attachment gives nearly one profile.
local attachment = dgca.map({ 2, 3, 4, 5 }, function(out_degree)
  local profiles = dgca.map(
    ex.params.graphs,
    function() return motifs(dgca.graph.price(200, out_degree)).profile end
  )
  local series = { name = "m = " .. out_degree, y = {}, low = {}, high = {} }
  for triad = 1, #triads do
    local values =
      dgca.stats.summary(dgca.map(profiles, function(profile) return profile[triad] end))
    series.y[triad] = values.mean
    series.low[triad], series.high[triad] = values.mean - values.sd, values.mean + values.sd
  end
  return series
end)
dgca.save(ex:path "attachment.json", attachment)

table.sort(found, function(a, b) return a.rank < b.rank end)
local cells, labels = {}, {}
for triad, shape in ipairs(triads) do
  cells[triad], labels[triad] = {}, ("%s %d"):format(shape.name, triad)
  for i, find in ipairs(found) do
    cells[triad][i] = find.profile[triad]
  end
end
dgca.plot.profile(ex:path "real_networks.svg", {
  { name = "E. coli", y = dgca.profiles.thesis.ecoli },
  { name = "yeast", y = dgca.profiles.thesis.yeast },
  { name = "C. elegans", y = dgca.profiles.thesis.celegans },
}, {
  title = "Profiles of real networks (Fig. 7.3)",
  caption = "As the thesis published them. Above 0, a triad is commoner than in shuffled graphs.",
})
dgca.plot.heatmap(ex:path "profiles.svg", cells, {
  title = "Profiles grown by random rules (Fig. 7.4)",
  caption = "Each column is the profile of one graph within the limits on size and density.",
  x_label = "graph, in order of its strongest triad",
  y_labels = labels,
  value_label = "normalised z",
  value_range = { -1, 1 },
  width = 860,
})
dgca.plot.boxes(ex:path "sampling.svg", sampling, {
  title = "Error of sampled profiles (Fig. C.2)",
  caption = "Against exact counts, for 10 graphs. At 1, 1, 1 only the shuffles differ.",
  x_label = "sampling rate at each level",
  y_label = "mean absolute error",
})
dgca.plot.profile(ex:path "attachment.svg", attachment, {
  title = "Profiles of preferential attachment, mean ± sd (Fig. C.3)",
  caption = "Graphs of 200 nodes, in which each new node makes m edges.",
})

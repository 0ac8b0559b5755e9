-- Evolves rules whose graphs have the triad profile of a real network (thesis §7.3.2).
-- Topic: motifs
--
-- By default it repeats the thesis. To go well past its errors, with graphs in one piece:
--   dgca motif_evolution --method restarts,random --connected 1 --evaluations 180000
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve rules toward the triad significance profile of a real network (thesis §7.3.2)",
  params = {
    target = {
      default = { "thesis.ecoli", "thesis.celegans" },
      about = "graph files, or ecoli, yeast, celegans, thesis.ecoli, thesis.yeast, thesis.celegans",
    },
    method = { default = { "microbial" }, choices = { "microbial", "restarts", "random" } },
    connected = { default = 0.4, min = 0, max = 1, about = "the largest component's least share" },
    evaluations = { default = 4000, min = 100, quick = 600, about = "the most for each run" },
    shuffles = { default = 640, min = 1, about = "the most for a graph during a search" },
    goal = { default = 0.0, min = 0, about = "a search ends at this error" },
    runs = { default = 10, min = 1, quick = 2 },
  },
}
local params = ex.params
local runner, seed = dgca.runner { max_steps = 256, max_nodes = 300 }, dgca.graph.single()
local genome =
  dgca.rule { timing = "sequential", features = { "self", "out", "in" }, normalise = false }
local limits, careful =
  { connected = params.connected }, dgca.analyzer.motifs { shuffles = 20000, null = "degrees" }
local thesis = { ["thesis.ecoli"] = 0.013, ["thesis.celegans"] = 0.063 }
local POPULATION = 20

---@param search dgca.Search
---@param error_of dgca.ProfileScorer
---@param evaluations integer
---@return dgca.Search
local function advance(search, error_of, evaluations)
  search:run(function(rule)
    local graph = runner:run(rule, seed).final
    return not dgca.motifs.misfit(graph, limits) and error_of(graph)
  end, { evaluations = evaluations, target = params.goal })
  return search
end

---@param rule dgca.Rule
---@return dgca.Rule
local function mutate(rule)
  if dgca.random.chance(0.5) then return rule:mutate() end
  return rule:mutate { mutation = "gaussian", rate = 0.15, size = 0.2 }
end

---A small population that goes on from another's members, or starts afresh.
---@param earlier? dgca.Search
---@return dgca.Search
local function lineage(earlier)
  local members = earlier and { table.unpack(earlier:population(), 1, POPULATION) }
  return dgca.optimiser.generational {
    genome = genome,
    goal = "min",
    population = POPULATION,
    crossover = "none",
    mutation = mutate,
    initial = members and dgca.map(members, function(member) return member.genome end),
  }
end

-- A lineage that stalls seldom recovers. So many start, and each round gives the best few more
-- evaluations and more shuffles.
local ROUNDS = {
  { lineages = 40, share = 0.4, shuffles = 16 },
  { lineages = 12, share = 0.3, shuffles = 40 },
  { lineages = 4, share = 0.25, shuffles = 160 },
  { lineages = 1, share = 0.05, shuffles = params.shuffles },
}

---@param target number[]
---@return dgca.Search
local function restarts(target)
  local ranked = {}
  for _, round in ipairs(ROUNDS) do
    local error_of, results = dgca.motifs.scorer(target, { shuffles = round.shuffles }), {}
    local evaluations = math.floor(params.evaluations * round.share / round.lineages)
    for i = 1, round.lineages do
      local search = advance(lineage(ranked[i] and ranked[i].search), error_of, evaluations)
      results[i] = { search = search, error = select(2, search:best()) or 1, place = i }
    end
    table.sort(
      results,
      function(a, b) return a.error < b.error or a.error == b.error and a.place < b.place end
    )
    ranked = results
  end
  return ranked[1].search
end

---@param method string
---@param target number[]
---@return dgca.Search
local function evolve(method, target)
  if method == "restarts" then return restarts(target) end
  local chromosomes = method == "microbial" and 2 or nil
  local search = dgca.optimiser[method] { genome = genome, goal = "min", chromosomes = chromosomes }
  return advance(
    search,
    dgca.motifs.scorer(target, { shuffles = params.shuffles }),
    params.evaluations
  )
end

local targets = {}
for _, name in ipairs(params.target) do
  targets[name] = dgca.motifs.target(name)
end

-- Each winner is measured again with fresh shuffles, since a search favours lucky measurements.
local runs = dgca.sweep({ target = params.target, method = params.method }, function(point)
  local search = evolve(point.method, targets[point.target])
  local rule, score = search:best()
  if not rule then return {} end
  local graph = runner:run(rule, seed).final
  local profile = careful(graph).profile
  return {
    rule = rule,
    profile = profile,
    history = point.method ~= "restarts" and search:history() or nil,
    nodes = #graph,
    edges = graph:edge_count(),
    components = #graph:component_nodes(),
    search_error = score,
    error = dgca.mean_abs_difference(profile, targets[point.target]),
  }
end, { replicates = params.runs })

ex:table("runs", runs, {
  columns = {
    "target",
    "method",
    "replicate",
    "nodes",
    "edges",
    "components",
    "search_error",
    "error",
  },
})
local errors, tests =
  dgca.stats.compare(runs, { value = "error", censored = "high", by = "method", within = "target" })
ex:table("errors", errors, { columns = { "target", "method", "median", "low", "high" } })
if #tests > 0 then ex:table("tests", tests, { columns = { "target", "a", "b", "p" } }) end

---Saves and draws the best run toward one target.
---@param name string
---@param file string
local function report(name, file)
  local best, histories = { error = math.huge }, {}
  for _, run in ipairs(runs) do
    if run.target == name and run.rule then
      if run.error < best.error then best = run end
      histories[#histories + 1] = run.method == params.method[1] and run.history or nil
    end
  end
  if not best.rule then error("no rule grew a graph within the limits: raise --evaluations", 0) end
  local graph = runner:run(best.rule, seed).final
  dgca.save(ex:path(file .. "_rule.json"), best.rule)
  graph:write(ex:path(file .. ".graphml"))
  ex:compare {
    {
      what = ("least mean absolute error from %s"):format(name),
      thesis = thesis[name],
      ours = best.error,
      note = ("best of %d runs"):format(params.runs),
    },
  }
  if #histories > 0 then
    dgca.plot.history(ex:path(file .. "_history.svg"), histories, {
      title = "Evolving toward " .. name,
      caption = "The least error that each run had measured so far (as in Figs. 7.5 and 7.6).",
      y_label = "mean absolute error",
      fields = { "best" },
      log_y = true,
      guides = { thesis[name] and { y = thesis[name], name = "thesis" } },
    })
  end
  dgca.plot.profile(ex:path(file .. "_profile.svg"), {
    { name = "target", y = targets[name] },
    { name = "evolved", y = best.profile },
  }, {
    title = "The best match for " .. name,
    caption = "The winner's triad profile, from 20,000 fresh shuffles, beside its target.",
  })
  graph:draw(ex:path(file .. "_graph.svg"), {
    title = "The graph that best matches " .. name,
    caption = "The winner's graph. Colours are the nodes' states.",
  })
end

for i, name in ipairs(params.target) do
  report(name, ("%d_%s"):format(i, name:match("[^/]*$"):gsub("%W", "_")))
end

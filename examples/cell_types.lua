-- Asks how many cell types one rule can hold, and how unlike they can be (§9.4.1).
-- Topic: transitions
--
-- A cell type is a cycle group that survives a doubling of `max_nodes`. Random search gets the same
-- evaluations.
local dgca = require "dgca"

local names = { "number", "ensemble", "difference", "networks" }
local ex = dgca.experiment {
  about = "Evolve rules with many stable cell types, or with unlike ones (thesis §9.4.1)",
  params = {
    aim = { default = { "number", "ensemble" }, choices = names },
    gap = { default = 0.25, min = 0, max = 1, about = "the least triad distance in an ensemble" },
    evaluations = { default = 6000, quick = 1000, min = 1, about = "in each search" },
    runs = { default = 10, quick = 2, min = 1 },
  },
  seed = 1,
}
local params, seed = ex.params, dgca.graph.single()
local ecoli, celegans = dgca.profiles.thesis.ecoli, dgca.profiles.thesis.celegans
local distance = dgca.mean_abs_difference

---@param rule dgca.Rule
---@param max_nodes integer
---@param max_states integer
---@return dgca.Graph[] graphs One for each type.
local function cell_types(rule, max_nodes, max_states)
  local runner, graphs = dgca.runner { max_nodes = max_nodes, max_states = max_states }, {}
  local transitions <close> = runner:explore(rule, seed)
  for i, cells in ipairs(transitions.complete and transitions:stable_types() or {}) do
    graphs[i] = cells.graph
  end
  return graphs
end

---`measure` gives what the search raises and the types behind it. The winner is measured `carefully`.
---@type table<string, { max_nodes: integer, measure: fun(types: dgca.Graph[], carefully: boolean?): number?, dgca.Graph[]? }>
local aims = {}

aims.number = { max_nodes = 100, measure = function(types) return #types, types end }

-- Types of 10 nodes or more, each at least `gap` from every other. Size does not count as a
-- difference, since a stem can shed one shape at every size.
aims.ensemble = {
  max_nodes = 100,
  measure = function(types)
    local kept = {}
    for _, graph in ipairs(types) do
      local is_new = #graph >= 10
      for i = #kept, 1, -1 do
        is_new = is_new and dgca.motifs.distance(graph, kept[i]) >= params.gap
      end
      kept[#kept + 1] = is_new and graph or nil
    end
    return #kept, kept
  end,
}

---An aim for the two largest types, within the limits of §9.3. Until both have 100 nodes, the score
---is below -1 and rises with the smaller.
---@param judge fun(a: number[], b: number[]): number Of their triad profiles.
---@return table
local function for_a_pair(judge)
  local quick = dgca.analyzer.motifs { shuffles = 32, burn_in = 6, swaps = 2, null = "degrees" }
  local careful = dgca.analyzer.motifs { shuffles = 5000, null = "degrees" }
  local function measure(types, carefully)
    local first, second
    for _, graph in ipairs(types) do
      if graph:edge_count() <= 0.04 * #graph * math.max(#graph, 100) then
        if not first or #graph > #first then
          first, graph = graph, first
        end
        if graph and (not second or #graph > #second) then second = graph end
      end
    end
    if not second or #second < 100 then
      return not carefully and (second and #second or 0) / 100 - 2 or nil
    end
    local profiles = {}
    for i, graph in ipairs { first, second } do -- the same luck for every rule
      profiles[i] = (carefully and careful(graph) or quick(graph, { rng = dgca.rng(0) })).profile
    end
    return judge(profiles[1], profiles[2]), { first, second }
  end
  return { max_nodes = 300, measure = measure }
end

aims.difference = for_a_pair(distance)

-- Minus the mean of the errors from two real networks, with each type matched to one.
aims.networks = for_a_pair(
  function(a, b)
    return -math.min(
      distance(a, ecoli) + distance(b, celegans),
      distance(b, ecoli) + distance(a, celegans)
    ) / 2
  end
)

local MAX_STATES = 150
local runs = dgca.sweep({ aim = params.aim, method = { "evolved", "random" } }, function(point)
  local aim, genome = aims[point.aim], dgca.rule { states = 3 }
  local search = point.method == "random" and dgca.optimiser.random { genome = genome }
    or dgca.optimiser.generational {
      genome = genome,
      population = 50,
      crossover = "none",
      mutation_rate = 0.03,
      restart = 4000,
    }
  search:run(
    function(rule) return (aim.measure(cell_types(rule, aim.max_nodes, MAX_STATES))) end,
    { evaluations = params.evaluations }
  )
  local rule = assert(search:best())
  local score, types = aim.measure(cell_types(rule, aim.max_nodes, MAX_STATES), true)
  -- Does the limit on size decide how many types there are?
  local wider =
    dgca.runner({ max_nodes = 2 * aim.max_nodes, max_states = 5000 }):explore(rule, seed)
  return { rule = rule, score = score, types = types, groups_at_twice_the_limit = #wider:groups() }
end, { replicates = params.runs })

ex:table(
  "runs",
  runs,
  { columns = { "aim", "method", "replicate", "score", "groups_at_twice_the_limit" } }
)
local scores, tests =
  dgca.stats.compare(runs, { value = "score", by = "method", within = "aim", censored = "low" })
ex:table("scores", scores, { columns = { "aim", "method", "censored", "median", "low", "high" } })
ex:table("tests", tests, { columns = { "aim", "a", "b", "p" } })

for _, aim in ipairs(params.aim) do
  local best = { score = -math.huge }
  for _, run in ipairs(runs) do
    if run.aim == aim and run.score and run.score > best.score then best = run end
  end
  if not best.rule then error("no rule has two types of 100 nodes: raise --evaluations", 0) end
  dgca.save(ex:path(aim .. ".json"), best.rule)
  dgca.plot.graphs(
    ex:path(aim .. ".svg"),
    table.move(best.types, 1, math.min(#best.types, 24), 1, {}),
    {
      title = ("The cell types of the best rule for '%s'"):format(aim),
      caption = "The largest graph-state of each type, for up to 24 types. Colours are states.",
    }
  )
end

-- Relates the triad profiles of grown graphs to their error and memory as reservoirs (thesis §11.4.5).
-- Topic: reservoirs
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Relate grown graphs' triad profiles to their quality as reservoirs (thesis §11.4.5)",
  params = { graphs = { default = 2000, quick = 120, min = 20 }, quick = false },
}
local motifs, triads =
  dgca.analyzer.motifs { shuffles = 200, null = "degrees" }, dgca.motifs.shapes()
local runner = dgca.runner { max_steps = 20, max_nodes = 200 }
local esn =
  dgca.analyzer.reservoir { task = dgca.task.mackey_glass { stretches = { validation = 3 } } }

---@param graph dgca.Graph
---@return table? row Nil if the graph is no use as a reservoir, or has no profile.
local function measure(graph)
  if #graph < 60 or graph:edge_count() > 10 * #graph then return nil end
  local result = esn(graph)
  local found = result.ok and motifs(graph)
  if not found or found.norm == 0 then return nil end
  local row = {
    nodes = #graph,
    edges = graph:edge_count(),
    distinct = result.distinct,
    mse = result.mse,
    memory = esn:memory_capacity(graph, { delays = 40 }),
    kernel_rank = esn:kernel_rank(graph),
    generalisation_rank = esn:generalisation_rank(graph),
  }
  for i, triad in ipairs(triads) do
    row[triad.name] = found.profile[i]
  end
  return row
end

local rows = dgca.map(ex.params.graphs, function()
  local row
  repeat
    row = measure(
      runner:run(dgca.rule { states = 3 }, dgca.graph.random(50, 0.025, { states = 3 })).final
    )
  until row
  return row
end)
ex:table("graphs", rows, { print = false })

---@param field string
---@param from? table[]
---@return number[]
local function column(field, from)
  local values = {}
  for i, row in ipairs(from or rows) do
    values[i] = row[field]
  end
  return values
end

---Spearman's correlation with the number of distinct nodes held fixed, since that alone explains much.
---@param a string
---@param b string
---@return number
local function partial(a, b)
  local x, y, z = column(a), column(b), column "distinct"
  local xy, xz, yz = dgca.stats.spearman(x, y), dgca.stats.spearman(x, z), dgca.stats.spearman(y, z)
  return (xy - xz * yz) / math.sqrt((1 - xz ^ 2) * (1 - yz ^ 2))
end

local measures, correlations = { "mse", "memory", "kernel_rank", "generalisation_rank" }, {}
---@type table<string, string|number>
local by_size = { against = "distinct nodes" }
for _, name in ipairs(measures) do
  by_size[name] = dgca.stats.spearman(column "distinct", column(name))
  for i, triad in ipairs(triads) do
    correlations[i] = correlations[i] or { against = triad.name }
    correlations[i][name] = partial(triad.name, name)
  end
end
local chance = 3.3 / math.sqrt(#rows) -- 5% over all 52 tests
print(
  ("Rank correlations; for triads, at equal numbers of distinct nodes. Under %.2f may be chance."):format(
    chance
  )
)
ex:table(
  "correlations",
  { by_size, table.unpack(correlations) },
  { columns = { "against", table.unpack(measures) } }
)

dgca.plot.profile(ex:path "correlations.svg", {
  { name = "with error", y = column("mse", correlations) },
  { name = "with memory", y = column("memory", correlations) },
}, {
  title = "How each triad goes with quality",
  caption = "Rank correlations over the grown graphs, at equal numbers of distinct nodes.",
  y_label = "partial rank correlation",
  y_range = { -0.5, 0.5 },
})
dgca.plot.scatter(
  ex:path "memory.svg",
  { x = column "memory", y = column "mse", values = column "distinct" },
  {
    title = "Error against memory",
    caption = "Each point is a grown graph.",
    x_label = "memory capacity",
    y_label = "MSE",
    value_label = "distinct nodes",
    log_y = true,
  }
)

-- A controller loses a fifth of its nodes and regrows, beside one that may not regrow.
-- Topic: reservoirs
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve cart-pole controllers that work again after a lesion, with and without regrowth",
  params = {
    replicates = { default = 10, quick = 2, min = 2 },
    evaluations = { default = 8000, quick = 300, min = 100 },
    quick = false,
  },
  seed = 1,
}
local STATES = 7 -- one for each node of the seed
local controller = dgca.analyzer.controller { states = STATES, input_scale = 5, episodes = 1 }
local seed, spared = controller:seed()
table.insert(spared, #seed) -- pieces never join again, so the node that holds the seed together stays
local growth = dgca.runner { protect = spared, max_steps = 2, max_nodes = 20 }
local regrowth = dgca.runner { protect = spared, max_steps = 2, max_nodes = 40 }

---@param graph dgca.Graph
---@return dgca.Graph wounded Without a fifth of its nodes, rounded up. The seed's come first, and stay.
local function wound(graph)
  local lost = dgca.random.sample(#graph - #seed, math.min((#graph + 4) // 5, #graph - #seed))
  for i, node in ipairs(lost) do
    lost[i] = #seed + node
  end
  return graph:remove_nodes(lost)
end

---@param rule dgca.Rule
---@param regrows boolean
---@param wounds integer
---@return number reward The mean, over that many lesions with an episode each.
local function after_wounds(rule, regrows, wounds)
  local body, total = growth:run(rule, seed).final, 0
  for _ = 1, wounds do
    local wounded = wound(body)
    total = total + controller(regrows and regrowth:run(rule, wounded).final or wounded).reward
  end
  return total / wounds
end

---@param rule dgca.Rule
---@param episodes integer
---@return number
local function intact(rule, episodes)
  return controller(growth:run(rule, seed).final, { episodes = episodes }).reward
end

local rows = dgca.sweep({ arm = { "may regrow", "may not regrow" } }, function(point)
  local regrows = point.arm == "may regrow"
  -- Only a controller that works is worth wounding.
  local function fitness(rule, wounds)
    local reward = intact(rule, wounds // 4)
    return reward < 400 and reward or reward + after_wounds(rule, regrows, wounds)
  end
  local search = dgca.optimiser.generational { genome = dgca.rule { states = STATES } }
  search:run(function(rule) return fitness(rule, 8) end, { evaluations = ex.params.evaluations })
  local rule =
    assert(search:winner(function(rule) return fitness(rule, 100) end, { repeats = 1 })).genome
  local body, wounded = growth:run(rule, seed).final, after_wounds(rule, false, 200)
  return {
    rule = rule,
    nodes = #body,
    regrown_nodes = regrows and #regrowth:run(rule, wound(body)).final or nil,
    intact = intact(rule, 100),
    wounded = wounded,
    in_the_end = regrows and after_wounds(rule, true, 200) or wounded,
  }
end, { replicates = ex.params.replicates })

-- Fixed networks, evolved intact. A linear policy has only spared nodes, and so nothing to lose.
local fixed = dgca.sweep({ arm = { "linear", "direct" } }, function(point)
  local found = dgca.analyzer
    .controller({ input_scale = 5, episodes = 8 })
    :tuned_control(point.arm == "direct" and 8 or 0, ex.params.evaluations)
  local graph, analyzer, total = found.graph, found.analyzer, 0
  for _ = 1, 200 do
    local network = analyzer:network(graph):follow(#graph > #seed and wound(graph) or graph)
    total = total + analyzer(network, { episodes = 1 }).reward
  end
  local reward = analyzer(graph, { episodes = 100 }).reward
  return { nodes = #graph, intact = reward, wounded = total / 200, in_the_end = total / 200 }
end, { replicates = math.min(ex.params.replicates, 10) })
table.move(fixed, 1, #fixed, #rows + 1, rows)
ex:table("replicates", rows, {
  columns = { "arm", "replicate", "nodes", "regrown_nodes", "intact", "wounded", "in_the_end" },
})

local stages, best = {}, rows[1]
for _, row in ipairs(rows) do
  for _, stage in ipairs { "intact", "wounded", "in_the_end" } do
    table.insert(stages, { stage = stage, arm = row.arm, reward = row[stage] })
  end
  if row.in_the_end - row.wounded > best.in_the_end - best.wounded then best = row end
end
local groups, tests = dgca.stats.compare(stages, {
  value = "reward",
  by = "arm",
  within = "stage",
  control = "may regrow",
  picture = ex:path "rewards.svg",
  chart = {
    title = "Reward before a lesion, just after it, and in the end",
    caption = "Each search's winner, on lesions and starts that no search saw. 475 solves the task.",
    y_label = "mean reward",
  },
})
ex:table("medians", groups, { columns = { "stage", "arm", "median", "low", "high" } })
ex:table("tests", tests, { columns = { "stage", "a", "b", "p", "effect" } })

local body = growth:run(best.rule, seed).final
local wounded = wound(body)
dgca.save(ex:path "best.json", { rule = best.rule, seed = seed })
dgca.plot.graphs(
  ex:path "repair.svg",
  { seed, body, wounded, regrowth:run(best.rule, wounded).final },
  {
    title = "The controller that gained most by regrowing",
    caption = "Colours are states, which set every weight.",
    labels = { "seed", "grown", "wounded", "regrown" },
  }
)

-- What a world accepts: its options, its founders and its saved form.
local dgca = require "dgca"
local register = require "dgca.world.register"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local read_options = require "dgca.support.options"
local types = require "dgca.support.types"

local checks = {}

local OPTIONS = {
  "rule",
  "seed",
  { "capacity", check.integer, 1, 10000000, default = 200 },
  { "max_nodes", check.integer, 1, limits.MAX_NODES, default = 100 },
  "min_nodes",
  "mutation",
  { "mutation_rate", check.number, 0, 1 },
  { "mutation_size", check.number, 0, limits.MAX_WEIGHT },
  "rng",
}

---@param options any
---@return dgca.WorldOptions
function checks.settings(options)
  local settings = types.fill(read_options(options, OPTIONS), { min_nodes = 1 })
  settings.min_nodes = check.integer(settings.min_nodes, "min_nodes", 1, settings.max_nodes)
  settings.rule, settings.seed, settings.rng = nil, nil, nil
  if settings.mutation_size and settings.mutation ~= "gaussian" then
    check.fail "'mutation_size' needs mutation = \"gaussian\""
  end
  if type(settings.mutation) == "function" then
    if settings.mutation_rate then
      check.fail "'mutation_rate' has no effect when 'mutation' is a function"
    end
  elseif settings.mutation ~= nil then
    check.choice(settings.mutation, "mutation", { "resample", "gaussian", "polynomial" })
  end
  return settings
end

---@param settings dgca.WorldOptions
---@param population integer Before they join.
---@param rule any
---@param graphs dgca.Graph[]
function checks.founders(settings, population, rule, graphs)
  local needs_weights = type(settings.mutation) ~= "function" and settings.mutation_rate ~= 0
  if check.type(rule, "rule", "dgca.Rule").model == "function" and needs_weights then
    check.fail "a rule with 'decide' has no weights: give a 'mutation' function, or mutation_rate = 0"
  end
  if population + #graphs > settings.capacity then
    check.fail("%d organisms are more than 'capacity', %d", population + #graphs, settings.capacity)
  end
  for _, graph in ipairs(graphs) do
    if #graph > settings.max_nodes then
      check.fail("a founder of %d nodes is over 'max_nodes', %d", #graph, settings.max_nodes)
    end
    dgca.runner():start(rule, graph) -- refuses a state that the rule lacks
  end
end

---@param saved any
---@return table world The fields of a world.
function checks.saved(saved)
  saved = check.options(saved, { "settings", "rng", "lives", "living", "rows" })
  local settings, lives = checks.settings(saved.settings), register.checked(saved.lives)
  local living = check.options(saved.living, { "ids", "rules", "graphs" })
  local count = #check.list(living.ids, "ids")
  check.list(living.rules, "rules", count)
  check.list(living.graphs, "graphs", count)
  for place, id in ipairs(living.ids) do
    check.integer(id, "ids[...]", (living.ids[place - 1] or 0) + 1, #lives.born)
    local graph = check.type(living.graphs[place], "graphs[...]", "dgca.Graph")
    checks.founders(settings, place - 1, living.rules[place], { graph })
  end
  for _, row in ipairs(check.list(saved.rows, "rows")) do
    check.type(row, "rows[...]", "table")
  end
  return {
    steps = #saved.rows,
    settings = settings,
    rng = check.type(saved.rng, "rng", "dgca.Rng"),
    living = living,
    lives = lives,
    rows = saved.rows,
  }
end

return checks

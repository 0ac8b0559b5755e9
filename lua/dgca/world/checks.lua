-- What a world accepts: its options, its founders and its saved form.
local dgca = require "dgca"
local register = require "dgca.world.register"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"

local checks = {}

---@param value any
---@param default integer
---@return any
local function or_default(value, default) return value == nil and default or value end

---@param options any
---@return dgca.WorldOptions
function checks.settings(options)
  options = check.options(options, {
    "rule",
    "seed",
    "capacity",
    "max_nodes",
    "min_nodes",
    "mutation",
    "mutation_rate",
    "mutation_size",
    "rng",
  })
  local max_nodes =
    check.integer(or_default(options.max_nodes, 100), "max_nodes", 1, limits.MAX_NODES)
  local settings = {
    capacity = check.integer(or_default(options.capacity, 200), "capacity", 1, 10000000),
    max_nodes = max_nodes,
    min_nodes = check.integer(or_default(options.min_nodes, 1), "min_nodes", 1, max_nodes),
    mutation = options.mutation,
    mutation_rate = options.mutation_rate,
    mutation_size = options.mutation_size,
  }
  if options.mutation_size ~= nil then
    check.number(options.mutation_size, "mutation_size", 0, limits.MAX_WEIGHT)
    if options.mutation ~= "gaussian" then
      check.fail "'mutation_size' needs mutation = \"gaussian\""
    end
  end
  if options.mutation_rate ~= nil then
    check.number(options.mutation_rate, "mutation_rate", 0, 1)
  end
  if type(options.mutation) == "function" then
    if options.mutation_rate then
      check.fail "'mutation_rate' has no effect when 'mutation' is a function"
    end
  elseif options.mutation ~= nil then
    check.choice(options.mutation, "mutation", { "resample", "gaussian", "polynomial" })
  end
  return settings
end

---@param settings dgca.WorldOptions
---@param population integer Before they join.
---@param rule any
---@param graphs dgca.Graph[]
function checks.founders(settings, population, rule, graphs)
  check.type(rule, "rule", "dgca.Rule")
  if
    rule.model == "function"
    and type(settings.mutation) ~= "function"
    and settings.mutation_rate ~= 0
  then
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
  if
    #check.list(living.rules, "rules") ~= count or #check.list(living.graphs, "graphs") ~= count
  then
    check.fail("each of the %d living needs a rule and a graph", count)
  end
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

-- Makes, saves and loads an evolution of grammars.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.grammar"
local history = require "dgca.optimise.history"
local processors = require "dgca.grammar.processors"
local lists = require "dgca.support.lists"
local types = require "dgca.support.types"

local evolution = {}

local DEFAULTS = {
  goal = "min",
  population = 8,
  offspring = 4,
  ties = true,
  capacity = 10000,
  reuse = "pool",
  reuse_rate = 0.1,
  protection = 1,
  feed_forward = true,
  max_parts = 50,
  max_cells = 20,
  max_size = 200,
  max_limit = 16,
}
local MUTATIONS = { add = 1, delete = 1, substitute = 3, rewire = 6, limit = 0.5 }

local KEYS = { "task", "inputs", "outputs", "processors", "initial", "mutations", "rng" }
lists.append(KEYS, lists.keys(DEFAULTS))

---@param defaults table
---@param given table
---@return table
local function merged(defaults, given) return types.fill(types.fill({}, given), defaults) end

---The types of the ports: as given, or else the task's, or else those of the first grammar.
---@param given table
---@return { inputs: any, outputs: any }
local function ports_of(given)
  if given.task ~= nil then
    if given.inputs ~= nil or given.outputs ~= nil then
      check.fail "give 'task' or 'inputs' and 'outputs', not both"
    end
    return check.type(given.task, "task", "dgca.GrammarTask"):ports()
  end
  if given.inputs ~= nil then
    return types.copy { inputs = given.inputs, outputs = given.outputs }
  end
  local first = given.initial and check.list(given.initial, "initial")[1]
  if not first then
    check.fail "an evolution needs a 'task', or 'inputs' and 'outputs', or 'initial' grammars"
  end
  return check.type(first, "initial", "dgca.Grammar"):ports()
end

---@param given? dgca.GrammarEvolutionOptions
---@return dgca.internal.SearchContents
function evolution.start(given)
  given = check.options(given, KEYS)
  local options = merged(merged(DEFAULTS, given), ports_of(given))
  local mutations = given.mutations == nil and {} or given.mutations
  options.mutations = merged(MUTATIONS, check.type(mutations, "mutations", "table"))
  options.processors = processors.chosen(options)
  options.task, options.initial, options.rng = nil, nil, nil -- the rest is saved with it
  return {
    method = "grammar",
    options = options,
    core = engine.new_evolution(options, { initial = given.initial, rng = given.rng }),
    log = history.new(given.rng),
    -- Workers are forked for each batch, which costs less than saving and loading its grammars.
    has_plain_genomes = false,
  }
end

---A task becomes a function, which unlike the task takes no second argument.
---@param contents dgca.internal.SearchContents
---@param fitness any
---@return any
function evolution.fitness(contents, fitness)
  if not types.is(fitness, "dgca.GrammarTask") then return fitness end
  if contents.core:goal() ~= "min" then
    check.fail "a task gives an error, so 'goal' must be \"min\""
  end
  return function(grammar) return fitness(grammar) end
end

---@param core dgca.internal.Core
---@return dgca.Grammar[]
local function grammars_of(core)
  return lists.map(core:species(), function(species) return species.grammar end)
end

---The digest leaves out the grammars.
---@param contents dgca.internal.SearchContents
---@return table
function evolution.state(contents)
  return { contents.core:digest(), grammars_of(contents.core), (contents.core:best()) }
end

---@param contents dgca.internal.SearchContents
---@return table
function evolution.save(contents)
  local core = contents.core
  return {
    options = contents.options,
    log = contents.log,
    species = grammars_of(core),
    state = core:state(),
  }
end

---The first form of a saved evolution held its state beside its options, with ratings for costs.
---@param saved table
---@return table state
local function migrated(saved)
  local function individuals(key)
    local list, ratings = {}, check.type(saved[key .. "_ratings"], key .. "_ratings", "table")
    for i, grammar in ipairs(check.list(saved[key], key)) do
      local rating = ratings[i]
      list[i] = { object = grammar, serial = 0, place = 0 }
      if type(rating) == "number" and rating == rating then list[i].costs = { -rating } end
    end
    return list
  end
  local ratings, best = { saved.refusals }, individuals "best"
  for _, key in ipairs { "species_ratings", "cell_ratings" } do
    lists.append(ratings, check.list(saved[key], key))
  end
  if best[1] then
    best[1].serial, best[1].data = 1, saved.data
  end
  local least = best[1] and best[1].costs or { 0 / 0 }
  return merged(saved, {
    best = best,
    batch = individuals "batch",
    ratings = ratings,
    ideal = least,
    attempt_cost = least,
    progress_at = 0,
    batch_viable = 0,
    batch_cost = { 0 },
  })
end

---@param saved any
---@return dgca.internal.SearchContents
function evolution.load(saved)
  local options = check.type(check.type(saved, "evolution", "table").options, "options", "table")
  if #check.list(saved.species, "species") ~= options.population then
    check.fail "a saved evolution needs a grammar for each of its species"
  end
  local contents = evolution.start(merged(options, { initial = saved.species, rng = dgca.rng(0) }))
  contents.core:restore(saved.state or migrated(saved))
  contents.log = history.checked(saved.log)
  return contents
end

return evolution

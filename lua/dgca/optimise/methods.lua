-- From a method and its options to a search's contents, for methods in C and for a script's own.
local defined = require("dgca.support.definitions").methods
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.optimise"
local history = require "dgca.optimise.history"
local read_options = require "dgca.support.options"
local types = require "dgca.support.types"
local lists = require "dgca.support.lists"

local methods = {}

local SHARED = "genome population initial create rng islands migration migrants "
local BRED = " ancestry crossover crossover_rate mutation mutation_rate mutation_size"

---The options that each built-in method takes beyond those that all share.
local OPTIONS = {
  random = "goal ancestry",
  cmaes = "goal ancestry restart step diagonal",
  generational = "goal restart" .. BRED,
  microbial = "goal restart contests chromosomes" .. BRED,
  nsga2 = "goal" .. BRED,
  novelty = "contests neighbours" .. BRED,
  map_elites = "goal axes" .. BRED,
}

---@param given any
---@return dgca.MethodDefinition
function methods.define(given)
  local definition = types.copy(read_options(given, {
    { "name", check.type, "string", needed = true },
    { "defaults", check.type, "table", default = {} },
    { "ask", check.type, "function", needed = true },
    { "tell", check.type, "function", needed = true },
    { "welcome", check.type, "function" },
    { "forget", check.type, "function" },
  }))
  if OPTIONS[definition.name] then
    check.fail("'name' must not be that of a built-in method, got %q", definition.name)
  end
  for key in next, definition.defaults do
    check.type(key, "a name in 'defaults'", "string")
  end
  defined[definition.name] = definition
  return definition
end

---@param name string
---@param given? table
---@param definition? dgca.MethodDefinition
---@return table options
local function checked(name, given, definition)
  local defaults = definition and types.fill({}, definition.defaults) or {}
  if definition then types.fill(defaults, { goal = "max", population = 30 }) end
  local keys = lists.keys(types.fill(lists.set_of(SHARED .. (OPTIONS[name] or "")), defaults))
  return types.copy(types.fill(read_options(given, keys), defaults))
end

---@param name string
---@param given? table
---@param definition? dgca.MethodDefinition
---@return dgca.internal.SearchContents
function methods.start(name, given, definition)
  local options = checked(name, given, definition)
  local method = definition and types.fill({ options = options }, definition) or name
  local core = engine.new_search(method, options, 1)
  local has_islands = (options.islands or 1) > 1
  if has_islands then
    core = require("dgca.optimise.islands").new(core, method, options) --[[@as dgca.internal.Core]]
  elseif not options.islands and (options.migration ~= nil or options.migrants ~= nil) then
    check.fail "'migration' and 'migrants' need 'islands'"
  end
  local log = history.new(options.rng)
  options.initial, options.rng = nil, nil -- they have gone into its state
  return {
    method = name,
    options = options,
    core = core,
    log = log,
    has_islands = has_islands,
    has_plain_genomes = true,
  }
end

---@param contents dgca.internal.SearchContents
---@return table
function methods.save(contents)
  local state = contents.core:state()
  return { method = contents.method, options = contents.options, log = contents.log, state = state }
end

---@param saved any
---@return dgca.internal.SearchContents
function methods.load(saved)
  local name = check.type(check.type(saved, "search", "table").method, "method", "string")
  if not defined[name] and not OPTIONS[name] then
    check.fail("this search's method is %q, which the script must define first", name)
  end
  check.type(saved.options, "options", "table").rng = dgca.rng(0) -- loading draws nothing
  local contents = methods.start(name, saved.options, defined[name])
  contents.core:restore(saved.state)
  contents.log = history.checked(saved.log)
  return contents
end

---@param search dgca.Search
---@param core dgca.internal.Core
---@return string
function methods.describe(search, core)
  local summary = search:summary()
  local islands = search:options().islands or 1
  local place = islands > 1 and (" on %d islands"):format(islands) or ""
  local text = ("%s search%s: %d evaluations"):format(search.method, place, search.evaluations)
  if summary.best then text = ("%s, best %.6g"):format(text, summary.best) end
  if core:unscored() > 0 then text = ("%s, %d to score again"):format(text, core:unscored()) end
  summary.mean, summary.viable = nil, nil
  for name, figure in dgca.pairs(summary) do
    local format = math.type(figure) == "integer" and "%s, %s %d" or "%s, %s %.3g"
    if not name:find "^best" then text = format:format(text, name, figure) end
  end
  return text
end

return methods

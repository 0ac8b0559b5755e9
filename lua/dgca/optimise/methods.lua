-- From a method and its options to a search's contents, for methods in C and for a script's own.
local defined = require("dgca.support.definitions").methods
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.optimise"
local history = require "dgca.optimise.history"
local types = require "dgca.support.types"
local lists = require "dgca.support.lists"

local methods = {}

---@param given any
---@return dgca.MethodDefinition
function methods.define(given)
  local definition =
    types.copy(check.options(given, { "name", "defaults", "ask", "tell", "welcome", "forget" }))
  local name = check.type(definition.name, "name", "string")
  if dgca.optimiser[name] then
    check.fail("'name' must not be that of a built-in method, got %q", name)
  end
  check.type(definition.ask, "ask", "function")
  check.type(definition.tell, "tell", "function")
  for _, key in ipairs { "welcome", "forget" } do
    if definition[key] ~= nil then check.type(definition[key], key, "function") end
  end
  if definition.defaults == nil then definition.defaults = {} end
  for key in next, check.type(definition.defaults, "defaults", "table") do
    check.type(key, "a name in 'defaults'", "string")
  end
  defined[name] = definition
  return definition
end

---The script's functions as a core calls them.
---@param definition dgca.MethodDefinition
---@param options table
---@return table<string, function>
local function bound(definition, options)
  local ask, tell, welcome = definition.ask, definition.tell, definition.welcome
  return {
    ask = function(state) return ask(state, options) end,
    tell = function(state, genomes, scores) tell(state, genomes, scores, options) end,
    welcome = function(state, genome, score)
      if welcome then welcome(state, genome, score, options) end
    end,
    forget = definition.forget and function(state) definition.forget(state, options) end,
  }
end

---@param name string
---@param given? table
---@param definition? dgca.MethodDefinition
---@return table options
local function checked(name, given, definition)
  local keys, options = engine.search_keys(definition or name), {}
  lists.append(keys, { "islands", "migration", "migrants" })
  if definition then
    options.goal, options.population = "max", 30
  end
  for key, value in dgca.pairs(definition and definition.defaults or {}) do
    keys[#keys + 1], options[key] = options[key] == nil and key or nil, value
  end
  for key, value in next, check.options(given, keys) do
    options[key] = value
  end
  return types.copy(options)
end

---@param name string
---@param given? table
---@param definition? dgca.MethodDefinition
---@return dgca.internal.SearchContents
function methods.start(name, given, definition)
  local options = checked(name, given, definition)
  local method = definition and bound(definition, options) or name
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
  if not defined[name] and not dgca.optimiser[name] then
    check.fail("this search's method is %q, which the script must define first", name)
  end
  check.type(saved.options, "options", "table").rng = dgca.rng(0) -- loading draws nothing
  local contents = methods.start(name, saved.options, defined[name])
  contents.core:restore(saved.state)
  contents.log = history.checked(saved.log)
  return contents
end

---@param search dgca.Search
---@return string
function methods.describe(search)
  local summary = search:summary()
  local islands = search:options().islands or 1
  local place = islands > 1 and (" on %d islands"):format(islands) or ""
  local text = ("%s search%s: %d evaluations"):format(search.method, place, search.evaluations)
  if summary.best then text = ("%s, best %.6g"):format(text, summary.best) end
  summary.mean, summary.viable = nil, nil
  for name, figure in dgca.pairs(summary) do
    local format = math.type(figure) == "integer" and "%s, %s %d" or "%s, %s %.3g"
    if not name:find "^best" then text = format:format(text, name, figure) end
  end
  return text
end

return methods

-- The one definition of an analyzer: callable, immutable and saved, with `options()` and `rng`.
local types = require "dgca.support.types"
local check = require "dgca.internal.check"

require("dgca").analyzer = {}

---@class dgca.internal.AnalyzerDefinition
---@field type string Such as "dgca.MotifAnalyzer".
---@field keys string[] Its options besides `rng`.
---@field settle fun(options: table): table, any Checks a copy of them, and returns it with the
---  defaults filled in. A second result is kept, and given to `measure` in place of the first.
---@field measure fun(subject: any, settled: any, call: table): any `call.rng` is the call's stream, or
---  else the analyzer's, or nil for the current one.
---@field describe fun(options: table): string
---@field call_keys? string[] A call's options besides `rng`.
---@field methods? table<string, function>
---@field fields? table<string, fun(analyzer: any): any>

---@param options any
---@param keys string[]
---@return table copy
local function checked(options, keys)
  local copy = {}
  for key, value in next, check.options(options, keys) do
    copy[key] = value
  end
  if copy.rng ~= nil then check.type(copy.rng, "rng", "dgca.Rng") end
  return copy
end

---@param definition dgca.internal.AnalyzerDefinition
---@return fun(options?: table): any make
---@return fun(analyzer: any, call?: table, keys?: string[]): any, table open For further methods: what
---  `measure` would be given after its subject.
return function(definition)
  local keys = { "rng", table.unpack(definition.keys) }
  local call_keys = { "rng", table.unpack(definition.call_keys or {}) }
  local meta = { immutable = true, methods = definition.methods or {}, fields = definition.fields }
  local new, record = types.define(definition.type, meta)

  local function make(given)
    given = checked(given, keys)
    local rng = given.rng
    given.rng = nil
    local options, settled = definition.settle(types.copy(given))
    return new { options = options, settled = settled or options, rng = rng }
  end

  local function open(analyzer, call, own_keys)
    local held = record(analyzer)
    call = checked(call, own_keys and { "rng", table.unpack(own_keys) } or call_keys)
    call.rng = call.rng or held.rng
    return held.settled, call
  end

  function meta.methods.options(analyzer)
    local options = types.copy(record(analyzer).options)
    options.rng = record(analyzer).rng
    return options
  end

  function meta.__call(analyzer, subject, call)
    return definition.measure(subject, open(analyzer, call))
  end

  function meta.__tostring(analyzer) return definition.describe(record(analyzer).options) end
  meta.__save, meta.__load = meta.methods.options, make
  return make, open
end

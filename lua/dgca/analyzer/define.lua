-- The one definition of an analyzer: callable, immutable and saved, with `options()` and `rng`.
local check = require "dgca.internal.check"
local read_options = require "dgca.support.options"
local types = require "dgca.support.types"

local RNG = { "rng", check.type, "dgca.Rng" }

require("dgca").analyzer = {}

---@class dgca.internal.AnalyzerDefinition
---@field type string Such as "dgca.MotifAnalyzer".
---@field keys dgca.internal.Option[] Its options besides `rng`.
---@field settle? fun(options: table): table, any Checks a copy of them further, and returns it with
---  every default filled in. A second result is kept, and given to `measure` in place of the first.
---@field measure fun(subject: any, settled: any, call: table): any `call.rng` is the call's stream, or
---  else the analyzer's, or nil for the current one.
---@field describe fun(options: table): string
---@field call_keys? string[] A call's options besides `rng`.
---@field methods? table<string, function>
---@field fields? table<string, fun(analyzer: any): any>

---@param definition dgca.internal.AnalyzerDefinition
---@return fun(options?: table): any make
---@return fun(analyzer: any, call?: table, keys?: dgca.internal.Option[]): any, table open For further methods: what
---  `measure` would be given after its subject.
return function(definition)
  local keys = { RNG, table.unpack(definition.keys) }
  local call_keys = { RNG, table.unpack(definition.call_keys or {}) }
  local meta = { immutable = true, methods = definition.methods or {}, fields = definition.fields }
  local new, contents_of = types.define(definition.type, meta)

  local function make(given)
    given = read_options(given, keys)
    local rng = given.rng
    given.rng = nil
    local options, settled = types.copy(given), nil
    if definition.settle then
      options, settled = definition.settle(options)
    end
    return new { options = options, settled = settled or options, rng = rng }
  end

  local function open(analyzer, call, own_keys)
    local held = contents_of(analyzer)
    call = read_options(call, own_keys and { RNG, table.unpack(own_keys) } or call_keys)
    call.rng = call.rng or held.rng
    return held.settled, call
  end

  function meta.methods.options(analyzer)
    local options = types.copy(contents_of(analyzer).options)
    options.rng = contents_of(analyzer).rng
    return options
  end

  function meta.__call(analyzer, subject, call)
    return select(1, definition.measure(subject, open(analyzer, call))) -- so that a profile sees this call
  end

  function meta.__tostring(analyzer) return definition.describe(contents_of(analyzer).options) end
  meta.__save, meta.__load = meta.methods.options, make
  return make, open
end

-- Processors from what users write: a name, a table of options, or a processor.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.grammar"
local lists = require "dgca.support.lists"
local written_in_lua = require("dgca.support.definitions").processors

local processors = {}

---@type table<string, integer> Each built-in kind's place in their list.
processors.kinds = {}
for place, kind in ipairs(engine.processor_kinds) do
  if kind ~= "lua" then processors.kinds[kind] = place end
end

---@param name string
---@param others? string[] What else the name might have meant.
local function refuse_name(name, others)
  local names = lists.append(lists.keys(processors.kinds), lists.keys(written_in_lua), others or {})
  local what = others and "cell or processor" or "processor"
  check.fail("there is no %s '%s'%s", what, name, check.suggest(name, names))
end

---@param given any
---@param others? string[] For the hint when a name is unknown.
---@return dgca.Processor
function processors.from(given, others)
  if processors.kinds[given] then return engine.new_processor { kind = given } end
  if written_in_lua[given] then return written_in_lua[given] end
  if type(given) == "string" then refuse_name(given, others) end
  if type(given) ~= "table" then return check.type(given, "processor", "dgca.Processor") end
  if given.kind == nil and given.step == nil then
    check.fail "a processor needs a 'kind', or a 'name' and a 'step' function"
  end
  if given.kind == "lua" and given.step == nil then
    local name = check.type(given.name, "name", "string")
    return written_in_lua[name]
      or check.fail(
        "processor '%s' is written in Lua: define it with dgca.grammar.processor first",
        name
      )
  end
  local made = engine.new_processor(given)
  if given.step then written_in_lua[given.name] = made end
  return made
end

---The set of types among some ports. Whatever is malformed is left for the bindings to refuse.
---@param ports any
---@return table<string, true>
local function types_of(ports)
  if type(ports) ~= "table" then return { bit = ports ~= 0 or nil } end
  local types = {}
  for _, name in ipairs(ports) do
    if type(name) == "string" then types[name] = true end
  end
  return types
end

local RATE = 0.1

---Gates for bits; otherwise neurons that learn, for each type there is.
---@param ports { inputs: any, outputs: any }
---@return dgca.ProcessorSpec[]
local function usual(ports)
  local inputs, outputs = types_of(ports.inputs), types_of(ports.outputs)
  local list = {}
  for type in dgca.pairs(inputs) do
    local reads = (type == "bit" or type == "real") and { type, type } or { type }
    list[#list + 1] = { kind = "tanh", inputs = reads, rate = RATE }
  end
  if #list == 1 and inputs.bit and next(outputs) == "bit" and not next(outputs, "bit") then
    return { "and", "or", "nand", "nor" }
  end
  list[#list + 1] = not inputs.real and { kind = "tanh", rate = RATE } or nil
  list[#list + 1] = { kind = "sum", rate = RATE }
  list[#list + 1] = "product"
  list[#list + 1] = outputs.bit and { kind = "threshold", rate = RATE } or nil
  return list
end

---The option `processors`, or the usual ones for the options `inputs` and `outputs`.
---@param options table
---@return dgca.Processor[]
function processors.chosen(options)
  local given = options.processors == nil and usual(options) or options.processors
  return lists.map(check.list(given, "processors"), function(spec) return processors.from(spec) end)
end

return processors

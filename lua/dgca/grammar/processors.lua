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

---@param given any
---@param others? string[] What else an unknown name might have meant.
---@return dgca.Processor
function processors.from(given, others)
  if processors.kinds[given] then return engine.new_processor { kind = given } end
  if written_in_lua[given] then return written_in_lua[given] end
  if type(given) == "string" then
    local names =
      lists.append(lists.keys(processors.kinds), lists.keys(written_in_lua), others or {})
    local what = others and "cell or processor" or "processor"
    check.fail("there is no %s '%s'%s", what, given, check.suggest(given, names))
  end
  if type(given) ~= "table" then return check.type(given, "processor", "dgca.Processor") end
  if given.kind == nil and given.step == nil then
    check.fail "a processor needs a 'kind', or a 'name' and a 'step' function"
  end
  if given.kind == "lua" and given.step == nil then
    local name = check.type(given.name, "name", "string")
    local text = "processor '%s' is written in Lua: define it with dgca.grammar.processor first"
    return written_in_lua[name] or check.fail(text, name)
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
  if not inputs.real then table.insert(list, { kind = "tanh", rate = RATE }) end
  lists.append(list, { { kind = "sum", rate = RATE }, "product" })
  if outputs.bit then table.insert(list, { kind = "threshold", rate = RATE }) end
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

-- An experiment's parameters: their declarations, their values from text, and their help.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

local params = {}

---A parameter in full. A bare value stands for `{ default = value }`.
---@class dgca.Parameter
---@field default boolean|number|string|(number|string)[] Sets the type: 5 takes whole numbers, 5.0 any.
---@field about? string
---@field quick? any The default under `--quick`.
---@field choices? (number|string)[]
---@field min? number
---@field max? number

local RESERVED = { seed = true, out = true, resume = true, help = true, j = true }
local MAX_RANGE = 1000000
local WANTED = {
  integer = "a whole number",
  float = "a finite number",
  string = "text",
  boolean = "true or false",
}

---@param value any
---@return string
local function kind_of(value) return math.type(value) or type(value) end

---The kind of the parameter, or of its items.
---@param parameter dgca.Parameter
---@return string
local function kind_wanted(parameter)
  local default = parameter.default
  if type(default) ~= "table" then return kind_of(default) end
  for _, item in ipairs(default) do
    if kind_of(item) ~= "integer" then return kind_of(item) end
  end
  return #default > 0 and "integer" or "string"
end

---@param name string
---@return string
function params.flag(name) return "--" .. name:gsub("_", "-") end

---A value as it would be typed.
---@param value any
---@return string
function params.show(value)
  if math.type(value) == "float" then value = math.tointeger(value) or value end
  if math.type(value) == "float" and tonumber(tostring(value)) ~= value then
    return ("%.17g"):format(value)
  end
  if type(value) ~= "table" then return tostring(value) end
  return table.concat(lists.map(value, params.show), ",")
end

---@param parameter dgca.Parameter
---@return string
local function accepted(parameter)
  if parameter.choices then return "one of " .. params.show(parameter.choices):gsub(",", ", ") end
  local wanted, min, max = WANTED[kind_wanted(parameter)], parameter.min, parameter.max
  if min and max then return ("%s from %s to %s"):format(wanted, min, max) end
  if min or max then
    return ("%s of at %s %s"):format(wanted, min and "least" or "most", min or max)
  end
  return wanted
end

---@param parameter dgca.Parameter
---@param item any
---@return boolean
local function accepts(parameter, item)
  local kind = kind_wanted(parameter)
  if kind_of(item) ~= kind and not (kind == "float" and math.type(item)) then return false end
  if math.type(item) then
    local is_finite = item - item == 0
    if not is_finite or item < (parameter.min or item) or item > (parameter.max or item) then
      return false
    end
  end
  for _, choice in ipairs(parameter.choices or { item }) do
    if item == choice then return true end
  end
  return false
end

---@param name string
---@param parameter dgca.Parameter
---@param key "default"|"quick"
local function check_value(name, parameter, key)
  local value, label = parameter[key], ("%s.%s"):format(name, key)
  local items = type(parameter.default) == "table" and check.list(value, label) or { value }
  for _, item in ipairs(items) do
    if not accepts(parameter, item) then
      check.fail("'%s' must be %s, got %s", label, accepted(parameter), check.describe(item))
    end
  end
end

---@param name any
---@param declared any
---@return dgca.Parameter
local function declare(name, declared)
  if type(name) ~= "string" or not name:find "^%a[%w_]*$" then
    check.fail("a parameter needs a name such as max_nodes, got %s", check.describe(name))
  end
  if RESERVED[name] then
    check.fail("every experiment has --%s: name that parameter otherwise", name)
  end
  local is_full = type(declared) == "table" and next(declared) ~= nil and declared[1] == nil
  local parameter = is_full and declared or { default = declared }
  check.options(parameter, { "default", "about", "quick", "choices", "min", "max" })
  if not WANTED[kind_wanted(parameter)] then
    check.fail("parameter '%s' needs a default: a number, a string, a boolean or a list", name)
  end
  check.type(parameter.about or "", name .. ".about", "string")
  check.list(parameter.choices or {}, name .. ".choices")
  check.number(parameter.min or 0, name .. ".min")
  check.number(parameter.max or 0, name .. ".max")
  check_value(name, parameter, "default")
  if parameter.quick ~= nil then check_value(name, parameter, "quick") end
  return parameter
end

---@param declarations table<string, any>
---@return table<string, dgca.Parameter>
function params.declare(declarations)
  local declared = {}
  for name, declaration in dgca.pairs(check.type(declarations, "params", "table")) do
    declared[name] = declare(name, declaration)
    if declared[name].quick ~= nil and declarations.quick == nil then
      declared.quick = { default = false }
    end
  end
  return declared
end

local BOOLEANS = { ["true"] = true, yes = true, ["false"] = false, no = false }

---@param name string
---@param parameter dgca.Parameter
---@param text string
---@return any
local function parse_item(name, parameter, text)
  local kind = kind_wanted(parameter)
  local item = text ---@type any
  if kind == "boolean" then item = BOOLEANS[text:lower()] end
  if kind == "float" then item = tonumber(text) and tonumber(text) + 0.0 end
  if kind == "integer" then item = tonumber(text) and math.tointeger(tonumber(text)) end
  if accepts(parameter, item) then return item end
  check.fail("%s must be %s, got '%s'", params.flag(name), accepted(parameter), text)
end

---Raises a message for the user if the text will not do. A list is typed 2,3,5 or 2..8.
---@param name string
---@param parameter dgca.Parameter
---@param text string
---@return any
function params.parse(name, parameter, text)
  if type(parameter.default) ~= "table" then return parse_item(name, parameter, text) end
  local list = {}
  for piece in text:gmatch "[^,]+" do
    local first, last = piece:match "^%s*(%-?%d+)%.%.(%-?%d+)%s*$"
    if first and kind_wanted(parameter) ~= "string" then
      first, last = tonumber(first), tonumber(last)
      if last < first or last + 0.0 - first >= MAX_RANGE then
        local problem = "%s needs a rising range of at most %d, got '%s'"
        check.fail(problem, params.flag(name), MAX_RANGE, piece)
      end
      for item = first, last do
        list[#list + 1] = parse_item(name, parameter, tostring(item))
      end
    else
      list[#list + 1] = parse_item(name, parameter, piece:match "^%s*(.-)%s*$")
    end
  end
  if #list > 0 or #parameter.default == 0 then return list end
  check.fail("%s needs at least one value", params.flag(name))
end

---@param declared table<string, dgca.Parameter>
---@param given table<string, any>
---@return table<string, any>
function params.values(declared, given)
  local values, quick = {}, given.quick
  if quick == nil and declared.quick then quick = declared.quick.default end
  for name, parameter in next, declared do
    values[name] = given[name]
    if values[name] == nil and quick == true then values[name] = parameter.quick end
    if values[name] == nil then values[name] = parameter.default end
  end
  return values
end

local PLACEHOLDERS = { integer = " N", float = " X", string = " TEXT", boolean = "" }

---The two columns of the parameter's line in --help.
---@param name string
---@param parameter dgca.Parameter
---@return string[]
function params.help(name, parameter)
  local flag = params.flag(name) .. PLACEHOLDERS[kind_wanted(parameter)]
  local notes = { parameter.about or name == "quick" and "a short trial run" or nil }
  if type(parameter.default) == "table" then flag = flag .. ",..." end
  if parameter.default == true then flag = params.flag("no_" .. name) end
  if parameter.choices or parameter.min or parameter.max then
    notes[#notes + 1] = accepted(parameter)
  end
  local text = table.concat(notes, "; ")
  if type(parameter.default) == "boolean" then return { flag, text } end
  local default = params.show(parameter.default)
  default = ("(default %s)"):format(default == "" and "none" or default)
  return { flag, notes[1] and text .. " " .. default or default }
end

return params

-- Types defined in Lua. Their objects are userdata, as strict as those from C, and each hides a table:
-- its contents. src/bind/support/type.h says what a type has.
local check = require "dgca.internal.check"
local metatables = require "dgca.internal.types"
local objects = require "dgca.internal.objects"

local types = {}

---A copy of plain tables, however deep. Objects are shared.
---@generic T
---@param value T
---@param copies? table<table, table> Those made so far, since a table may hold itself.
---@return T
function types.copy(value, copies)
  if type(value) ~= "table" or getmetatable(value) then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local result = {}
  copies[value] = result
  for key, item in next, value do
    result[key] = types.copy(item, copies)
  end
  return result
end

---@param value any
---@param name string Such as "dgca.Run".
---@return boolean
function types.is(value, name) return getmetatable(value) == metatables[name] end

---@param options table Gains the defaults that it lacks.
---@param defaults table
---@return table options
function types.fill(options, defaults)
  for key, default in next, defaults do
    if options[key] == nil then options[key] = default end
  end
  return options
end

---The metatable. Metamethods, methods and getters may also be added to it later.
---@class dgca.internal.Type
---@field methods? table<string, function>
---@field shown? string[] Keys of the contents that scripts can read, as copies.
---@field fields? table<string, fun(object: any): any> Getters for any other fields.
---@field immutable? true The contents are never written to. Otherwise the type needs `__state`.
---@field [string] any

---@param name string Such as "dgca.World".
---@param metatable dgca.internal.Type
---@return fun(contents: table): any new Makes an object.
---@return fun(object: any): any contents_of Anything else raises an error.
function types.define(name, metatable)
  local function contents_of(object)
    return objects.contents_of(metatable, object)
      or check.fail("this needs a %s, got %s", name, check.describe(object))
  end
  metatable.__name, metatable.fields = name, metatable.fields or {}
  for _, key in ipairs(metatable.shown or {}) do
    metatable.fields[key] = function(object) return types.copy(contents_of(object)[key]) end
  end
  objects.define_type(metatable)
  return function(contents) return objects.new_object(metatable, contents) end, contents_of
end

return types

-- What Shift-Tab says of the name at the cursor, or else of the call that the cursor is in.
local cursor = require "dgca.cli.cursor"
local evaluate = require "dgca.cli.evaluate"
local format = require "dgca.manual.format"
local help = require "dgca.manual.help"
local index = require "dgca.manual.index"
local inspect = require "dgca.cli.inspect"

---@param name string Such as "run:step".
---@return string
local function about_name(name)
  local value = evaluate.value_of((name:gsub(":", ".")))
  if type(value) == "function" or index.of_value(value) or value == require "dgca" then
    return help(value)
  end
  local owner, key = name:match "^(.+)[.:]([%w_]+)$"
  local class = owner and index.of_type(evaluate.value_of(owner))
  local manual = class and help(class.name .. "." .. key) or index.of_type(value) and help(value)
  if value == nil then return manual or help(name:match ":[%w_]+$" and key or name) end
  local entry = index.of_type(value)
  local kind = entry and entry.name or math.type(value) or type(value)
  local shown = inspect(value, type(value) == "string")
  return ("%s: %s\n%s%s"):format(name, kind, shown, manual and "\n\n" .. manual or "")
end

---@param before string
---@param after string
---@return string?
return function(before, after)
  local start = cursor.name(before)
  local name = start .. after:match "^[%w_]*"
  local option = cursor.options(before:sub(1, #before - #start))[name]
  if option then return format.item(name, option):sub(#"- " + 1) end
  if not name:find "^[%a_:]" then name = cursor.call(before) or "" end
  return name ~= "" and about_name(name) or nil
end

-- Plain data as the Lua that makes it, on one line.
local lists = require "dgca.support.lists"

---The shortest decimal that reads back as the same number.
---@param number number
---@return string
local function exact(number)
  for digits = 15, 16 do
    local text = ("%." .. digits .. "g"):format(number)
    if tonumber(text) == number then return text == "-0" and "-0.0" or text end
  end
  return ("%.17g"):format(number)
end

---@param value any An object prints itself.
---@param order? string[] The keys to show, at any depth. Default: all, sorted.
---@return string
local function literal(value, order)
  if type(value) == "string" then return ("%q"):format(value) end
  if math.type(value) == "float" then return exact(value) end
  if type(value) ~= "table" then return tostring(value) end
  local items = lists.map(value, function(item) return literal(item, order) end)
  for _, key in ipairs(order or lists.keys(value)) do
    local is_field = type(key) == "string" and value[key] ~= nil
    if is_field then items[#items + 1] = key .. " = " .. literal(value[key], order) end
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

return literal

-- Plain JSON for the kernel's front. It takes none of the engine's memory, so a notebook that has
-- reached the memory limit still gets its answers.
local json = { EMPTY_OBJECT = {} }

local escapes = { ['"'] = '\\"', ["\\"] = "\\\\" }
for code = 0, 31 do
  escapes[string.char(code)] = ("\\u%04x"):format(code)
end

---@param value string|integer|boolean|table A list, or a table by name. `{}` is a list.
---@return string
function json.encode(value)
  if type(value) == "string" then return '"' .. value:gsub('[\0-\31"\\]', escapes) .. '"' end
  if type(value) ~= "table" then return tostring(value) end
  local items, is_object = {}, value == json.EMPTY_OBJECT or type(next(value)) == "string"
  for key, item in next, value do
    items[#items + 1] = (is_object and json.encode(key) .. ":" or "") .. json.encode(item)
  end
  return (is_object and "{%s}" or "[%s]"):format(table.concat(items, ","))
end

return json

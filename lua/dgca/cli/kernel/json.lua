-- Plain JSON for Jupyter. Writing it takes none of the engine's memory, so a notebook that has
-- reached the memory limit still gets its answers.
local attempt = require "dgca.support.attempt"
local codec = require "dgca.internal.codec"

local json = { EMPTY_LIST = {} }

local escapes = { ['"'] = '\\"', ["\\"] = "\\\\" }
for code = 0, 31 do
  escapes[string.char(code)] = ("\\u%04x"):format(code)
end

---A script may print any bytes, and JSON holds only UTF-8.
---@param bytes string
---@return string
local function mended(bytes)
  local parts, at = {}, 1
  repeat
    local _, flaw = utf8.len(bytes, at)
    parts[#parts + 1], at = bytes:sub(at, (flaw or 0) - 1), (flaw or 0) + 1
  until not flaw
  return table.concat(parts, "\u{FFFD}")
end

---@param value string|integer|boolean|table A list, or a table by name, as `{}` is.
---@return string
function json.encode(value)
  if type(value) == "string" then
    return '"' .. mended(value):gsub('[\0-\31"\\]', escapes) .. '"'
  end
  if type(value) ~= "table" then return tostring(value) end
  local items, is_list = {}, value == json.EMPTY_LIST or value[1] ~= nil
  for key, item in next, value do
    items[#items + 1] = (is_list and "" or json.encode(key) .. ":") .. json.encode(item)
  end
  return (is_list and "[%s]" or "{%s}"):format(table.concat(items, ","))
end

---@param text string
---@return table object Empty if the text is none.
function json.decode(text)
  local value = attempt(codec.from_json, text)
  return type(value) == "table" and value or {}
end

return json

-- What a LuaCATS type allows, so that misuse.lua can tell a missing check from a fair argument.
local entries = require "dgca.manual.annotations"
local metatables = require "dgca.internal.types"

local declared = {} -- a class may be opened more than once
for _, entry in ipairs(entries) do
  local name = entry.class or entry.name
  declared[name] = declared[name] or {}
  table.insert(declared[name], entry)
end

-- Splits at a character that stands outside all brackets.
local function split(text, separator)
  local masked, parts = text, {}
  for _, pattern in ipairs { "%b()", "%b{}", "%b<>", '%b""' } do
    masked = masked:gsub(pattern, function(group) return ("x"):rep(#group) end)
  end
  for first, last in masked:gmatch("()[^" .. separator .. "]+()") do
    parts[#parts + 1] = text:sub(first, last - 1):match "^%s*(.-)%s*$"
  end
  return parts
end

-- The alternatives of a type, with aliases followed.
local function alternatives(type_name, found)
  for _, part in ipairs(split(type_name, "|")) do
    if part:find "%?$" then
      part, found[#found + 1] = part:sub(1, -2), "nil"
    end
    local alias = declared[part] and not declared[part][1].class and declared[part][1]
    if alias or part:find "^%b()$" then
      alternatives(alias and alias.type or part:sub(2, -2), found)
    else
      found[#found + 1] = part
    end
  end
  return found
end

local annotated = {}

-- The types of what a table of this type holds, by key. The key 1 stands for a list's items.
function annotated.members(type_name, members)
  members = members or {}
  local function add(key, member)
    if type(key) == "string" and key:find "%?$" then
      key, member = key:sub(1, -2), "nil|" .. member
    end
    members[key] = members[key] and member .. "|" .. members[key] or member
  end
  for _, part in ipairs(alternatives(type_name, {})) do
    if part:find "%[%]$" then add(1, "nil|" .. part:sub(1, -3)) end
    for _, field in ipairs(split(part:match "^{(.*)}$" or "", ",")) do
      local key, member = field:match "^([%w_]+%??): (.*)"
      if key then add(key, member) end
    end
    for _, class in ipairs(not metatables[part] and declared[part] or {}) do
      for _, field in ipairs(class.fields) do
        add(field.name, field.type)
      end
      if class.parent then annotated.members(class.parent, members) end
    end
  end
  return members
end

local function is_one(part, value)
  local meta = getmetatable(value)
  if part == "any" or part:find "^%u$" then return true end
  if part == "integer" then return type(value) == "number" and math.tointeger(value) ~= nil end
  if part:find '^"' then return value == part:sub(2, -2) end
  if part == "true" or part == "false" then return value == (part == "true") end
  if part:find "^fun" then return type(value) == "function" end
  if metatables[part] then return meta == metatables[part] end
  if part == "dgca.Analyzer" then return type(meta) == "table" and meta.__call ~= nil end
  if declared[part] or part:find "^table" or part:find "[%]}]$" then
    return type(value) == "table"
  end
  return type(value) == part or part == "file*" and io.type(value) ~= nil
end

function annotated.allows(type_name, value)
  for _, part in ipairs(alternatives(type_name, {})) do
    if is_one(part, value) then return true end
  end
  return false
end

return annotated

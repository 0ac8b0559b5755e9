-- The options that a call takes, from its annotations.
local index = require "dgca.manual.index"

---The items of "{ a?: b, c: d }" or "(a: b)".
---@param group string
---@return dgca.manual.Part[]
local function parts_in(group)
  local inner, parts = group:sub(2, -2), {}
  local function blank(nested) return ("x"):rep(#nested) end
  local masked = inner:gsub("%b{}", blank):gsub("%b()", blank):gsub("%b<>", blank)
  for name, first, stop in masked:gmatch "([%w_]+)%??: ()[^,]*()" do
    parts[#parts + 1] = { name = name, type = inner:sub(first, stop - 1):match ".*%S", about = "" }
  end
  return parts
end

---Adds the fields of each table that a type allows. An heir's come before its parents'.
---@param type string
---@param fields table<string, dgca.manual.Part>
---@return table<string, dgca.manual.Part> fields
local function add_fields(type, fields)
  local function add(parts)
    for _, part in ipairs(parts) do
      local name = part.name:match "^[%w_]+"
      if name then fields[name] = fields[name] or part end
    end
    return ""
  end
  local named = type
    :gsub("fun%b()[^|]*", "")
    :gsub("%b{}", function(group) return add(parts_in(group)) end)
  for name in named:gmatch "dgca%.[%w_.]+" do
    local entry = index.find(name)
    if entry and not index.is_object(entry) then
      add(entry.fields)
      add_fields(entry.type or entry.parents or "", fields)
    end
  end
  return fields
end

---@param callee any What is called, or a method's name, such as ":run".
---@param argument integer
---@param keys string[] Those that lead on from the argument, to a table within it.
---@return table<string, dgca.manual.Part>
return function(callee, argument, keys)
  local entries, fields = { index.of_value(callee) or index.of_type(callee) }, {}
  for _, entry in ipairs(type(callee) == "string" and index.entries or {}) do
    if entry.name:sub(-#callee) == callee then table.insert(entries, entry) end
  end
  for _, entry in ipairs(entries) do
    local params = entry.call and parts_in(entry.call:match "%b()") or entry.params
    local param = params[math.min(argument, #params)] -- a function's body may have added commas
    add_fields(param and param.type or "", fields)
  end
  for _, key in ipairs(keys) do
    fields = add_fields(fields[key] and fields[key].type or "", {})
  end
  return fields
end

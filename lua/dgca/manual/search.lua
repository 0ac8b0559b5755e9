-- Finds options, fields and parameters for help(), and the functions to which they belong.
local format = require "dgca.manual.format"
local index = require "dgca.manual.index"
local lists = require "dgca.support.lists"

local search = {}

local MOST_SHOWN, MOST_USERS = 25, 6

---For each type, the entries that name it.
---@type table<string, dgca.manual.Entry[]>
local mentioners = {}
for _, entry in ipairs(index.entries) do
  for _, mentioned in ipairs(index.types_in(entry)) do
    mentioners[mentioned.name] = mentioners[mentioned.name] or {}
    table.insert(mentioners[mentioned.name], entry)
  end
end

---The names that a user knows an entry by: its own, or else those of the nearest functions that take
---or return it. Its heirs are as near as it is.
---@param entry dgca.manual.Entry
---@return string[]
local function users(entry)
  local found, near, seen = {}, { entry }, { [entry] = true }
  while near[1] and not found[1] do
    local further = {}
    for _, one in ipairs(near) do
      local is_known = one.is_value or one.call or index.is_object(one)
      found[#found + 1] = is_known and format.heading(one):match "^[^(]*" or nil
      for _, mentioner in ipairs(not is_known and mentioners[one.name] or {}) do
        if not seen[mentioner] then
          seen[mentioner] = true
          table.insert(mentioner.parent == one.name and near or further, mentioner)
        end
      end
    end
    near = further
  end
  return found
end

---@param entry dgca.manual.Entry
---@return string
local function owner(entry)
  local names = users(entry)
  local shown = table.concat(names, ", ", 1, math.min(#names, MOST_USERS))
  local more = #names > MOST_USERS and (" and %d more"):format(#names - MOST_USERS) or ""
  return ("In %s%s:"):format(names[1] and shown or entry.name, more)
end

---Calls `visit` with each name within an entry, also those in a type such as `{ rate?: number }`.
---@param entry dgca.manual.Entry
---@param visit fun(name: string, part: dgca.manual.Part)
local function each_name(entry, visit)
  local parts = lists.append({}, entry.fields, entry.params, entry.returns, entry.choices)
  for _, part in ipairs(parts) do
    visit(part.name and part.name:match "[%w_]+" or "", part)
    for key in part.type:gmatch "[{,] ([%w_]+)%??:" do
      visit(key, part)
    end
    for choice in part.type:gmatch '"([%w_]+)"' do
      visit(choice, part)
    end
  end
end

---The parts that pass a test, under the names of their functions. Nil if there are none.
---@param test fun(name: string, about: string): any
---@return string?
function search.options(test)
  local lines, count, shown = {}, 0, {}
  for _, entry in ipairs(index.entries) do
    each_name(entry, function(name, part)
      if shown[part] or not test(name, part.about) then return end
      count, shown[part] = count + 1, true
      if count > MOST_SHOWN then return end
      lines[#lines + 1] = not shown[entry] and owner(entry) or nil
      lines[#lines + 1] = "  " .. format.item(part.name or "as", part)
      shown[entry] = true
    end)
  end
  lines[#lines + 1] = count > MOST_SHOWN and ("… and %d more"):format(count - MOST_SHOWN) or nil
  return lines[1] and table.concat(lines, "\n")
end

---Every name that can be looked up.
---@return string[]
function search.words()
  local words = {}
  for _, entry in ipairs(index.entries) do
    words[#words + 1] = entry.name:match "[%w_]*$"
    each_name(entry, function(name) words[#words + 1] = name end)
  end
  return words
end

return search

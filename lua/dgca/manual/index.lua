-- The public part of the annotations, by name and by chapter.
local entries = require "dgca.manual.annotations"
local lists = require "dgca.support.lists"
local metatables = require "dgca.internal.types"
local names = require "dgca.manual.names"

local index = {}

---@type table<string, dgca.manual.Entry>
local by_name = {}
for _, entry in ipairs(entries) do
  local first = by_name[entry.name] -- a class may be opened again to add to it
  if first then entry.fields = lists.append(first.fields, entry.fields) end
  if not first or #entry.text > #first.text then by_name[entry.name] = entry end
end

---The entry for a name. A class's field gets one made for it, and a method may be a parent's.
---@param name string
---@return dgca.manual.Entry?
function index.find(name)
  if by_name[name] then return by_name[name] end
  local owner, separator, key = name:match "^(.+)([.:])([%w_]+)$"
  local holder = by_name[owner]
  local class = holder and (holder.type and by_name[holder.type] or holder)
  if not class then return nil end
  for _, field in ipairs(class.fields) do
    if field.name:gsub("%?$", "") == key then
      local entry = { name = name, type = field.type, text = { field.about }, fields = {} }
      return setmetatable(entry, { __index = class })
    end
  end
  local parent = class.parent
  if not parent and class.class ~= owner then parent = class.class end
  return parent and index.find(parent .. separator .. key)
end

---The entry of one of dgca's functions or tables.
---@param value any
---@return dgca.manual.Entry?
function index.of_value(value)
  for _, name in ipairs(value ~= nil and names or {}) do
    local entry = rawequal(name.value, value) and index.find(name.name)
    if entry then return entry end
  end
end

---The entry of an object's type.
---@param value any
---@return dgca.manual.Entry?
function index.of_type(value)
  local meta = getmetatable(value)
  return type(meta) == "table" and by_name[meta.__name] or nil
end

---The types that an entry speaks of and that have entries of their own.
---@param entry dgca.manual.Entry
---@return dgca.manual.Entry[]
function index.types_in(entry)
  local mentions, found = { entry.type or "", entry.call or "", entry.parents or "" }, {}
  for _, part in ipairs(lists.append({}, entry.params, entry.returns, entry.fields)) do
    mentions[#mentions + 1] = part.type
  end
  for name in table.concat(mentions, " "):gmatch "dgca%.[%w_.]+" do
    found[#found + 1] = not found[name] and by_name[name] or nil
    found[name] = true
  end
  return found
end

---@type table<dgca.manual.Entry, boolean>
local public = {}

---@param entry? dgca.manual.Entry
local function publish(entry)
  if not entry or public[entry] then return end
  public[entry] = true
  for _, mentioned in ipairs(index.types_in(entry)) do
    publish(mentioned)
  end
end

publish(by_name.dgca)
for _, name in ipairs(names) do
  publish(index.find(name.name))
  publish(by_name[name.owner])
end

---Every entry that users can meet, in the order of the source.
---@type dgca.manual.Entry[]
index.entries = lists.filter(entries, function(entry) return public[entry] end)

---@class dgca.manual.Chapter
---@field name string
---@field title string
---@field entries dgca.manual.Entry[]

---The entries, divided as lua/dgca/manual/chapters.lua says.
---@return dgca.manual.Chapter[]
function index.chapters()
  local chapters, by_topic = {}, {}
  for _, entry in ipairs(index.entries) do
    local topic = entry.file:match "^lua/dgca/(meta/[%w_]+)"
      or entry.file:match "^lua/dgca/([%w_]+)"
    by_topic[topic] = by_topic[topic] or {}
    table.insert(by_topic[topic], entry)
  end
  for i, plan in ipairs(require "dgca.manual.chapters") do
    chapters[i] = { name = plan.name, title = plan.title, entries = {} }
    for _, topic in ipairs(plan.topics) do
      lists.append(chapters[i].entries, by_topic["meta/" .. topic] or {}, by_topic[topic] or {})
    end
  end
  return chapters
end

---Whether a type is an object with methods, rather than a table of options or results.
---@param entry dgca.manual.Entry
---@return boolean
function index.is_object(entry) return metatables[entry.name] ~= nil end

return index

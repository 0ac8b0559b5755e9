-- The text that help() prints.
local about_function = require "dgca.manual.functions"
local format = require "dgca.manual.format"
local index = require "dgca.manual.index"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local search = require "dgca.manual.search"

---@param entries dgca.manual.Entry[]
---@return string
local function listing(entries)
  local lines = {}
  for _, entry in ipairs(entries) do
    if entry.is_value or index.is_object(entry) then
      local name, summary = format.heading(entry):gsub("%(.*", ""), format.summary(entry)
      if utf8.len(summary) > 68 then
        summary = summary:sub(1, utf8.offset(summary, 68) - 1) .. "…"
      end
      lines[#lines + 1] = ("  %-28s %s"):format(name, summary)
    end
  end
  return table.concat(lines, "\n")
end

---@param test fun(entry: dgca.manual.Entry): any
---@return dgca.manual.Entry[]
local function entries_where(test) return lists.filter(index.entries, test) end

---Adds the tables of options and results that an entry names, which the reader needs next.
---@param entry dgca.manual.Entry
---@param parts string[]
---@param shown table<dgca.manual.Entry, boolean>
local function add_types(entry, parts, shown)
  for _, mentioned in ipairs(index.types_in(entry)) do
    if not (shown[mentioned] or mentioned.is_value or index.is_object(mentioned)) then
      shown[mentioned] = true
      parts[#parts + 1] = mentioned.name .. "\n" .. table.concat(format.paragraphs(mentioned), "\n")
      if mentioned.parent then add_types(mentioned, parts, shown) end
    end
  end
end

---An object has no example of its own, so it borrows that of the first function that returns one.
---@param entry dgca.manual.Entry
---@return string[]
local function example_of(entry)
  if entry.example[1] then return entry.example end
  local class = entry.class or entry.name
  local maker = lists.find(index.entries, function(other)
    local made = other.call and other.call:match "%): (.*)"
    if other.returns[1] then made = other.returns[1].type end
    return made == class and other.example[1]
  end)
  return maker and maker.example or {}
end

---@param entry dgca.manual.Entry
---@return string
local function page(entry)
  local parts = format.paragraphs(entry)
  table.insert(parts, 1, format.heading(entry))
  add_types(entry, parts, { [entry] = true })
  local members = listing(entries_where(function(other)
    local owner = other.name:match "^(.+)[.:]"
    return owner and (owner == entry.name or owner == entry.parent)
  end))
  parts[#parts + 1] = members ~= "" and members or nil
  local example = example_of(entry)
  parts[#parts + 1] = example[1] and "Example:\n  " .. table.concat(example, "\n  ")
  return table.concat(parts, "\n\n")
end

---@return string
local function overview()
  local lines = {
    'help(x) explains a function, an object or a name: help(dgca.rule), help(run), help "edges".',
    "Other words are searched for, among options and fields too. The topics:\n",
  }
  for _, chapter in ipairs(index.chapters()) do
    lines[#lines + 1] = ("  %-22s %s"):format(('help "%s"'):format(chapter.name), chapter.title)
  end
  lines[#lines + 1] = "\nExample:\n  " .. table.concat(index.find("dgca").example, "\n  ")
  return table.concat(lines, "\n")
end

---The functions, and then the options and fields, that speak of a word.
---@param word string In lower case.
---@return string[]
local function mentions(word)
  local function has_word(name, about) return (name .. " " .. about):lower():find(word, 1, true) end
  local functions = listing(
    entries_where(function(entry) return has_word(entry.name, table.concat(entry.text, " ")) end)
  )
  local found = { functions ~= "" and functions or nil }
  found[#found + 1] = search.options(has_word)
  return found
end

---@param word string
---@return string
local function about_word(word)
  for _, chapter in ipairs(index.chapters()) do
    if chapter.name == word then return chapter.title .. "\n\n" .. listing(chapter.entries) end
  end
  local capitalised = word:gsub("^%l", string.upper)
  local exact = index.find(word)
    or index.find("dgca." .. word)
    or index.find("dgca." .. capitalised)
    or index.find("dgca." .. capitalised:gsub("%.", ":"))
  if exact then return page(exact) end
  word = word:match "^[%a_]+:([%w_]+)$" or word -- as in "ex:table", where `ex` is only a variable
  local named = entries_where(function(entry) return entry.name:match "[%w_]+$" == word end)
  local found = { #named == 1 and page(named[1]) or named[1] and listing(named) }
  found[#found + 1] = search.options(function(name) return name == word end)
  found[#found + 1] = about_function(word)
  if not found[1] then found = mentions(word:lower()) end
  if found[1] then return table.concat(found, "\n\n") end
  local guess = check.suggest(word, search.words()):match "; did you mean .*"
  return ("Nothing mentions '%s'%s help() lists the topics."):format(word, guess or ".")
end

---@param value any
---@return string
return function(value)
  if value == nil or value == require "dgca" then return overview() end
  if type(value) == "string" then return about_word(value) end
  local entry = index.of_value(value) or index.of_type(value)
  if entry then return page(entry) end
  if type(value) == "function" then
    return about_function(value) --[[@as string]]
  end
  return ("There is no help on %s. help() lists the topics."):format(check.describe(value))
end

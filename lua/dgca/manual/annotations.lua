-- Reads the LuaCATS annotations of the bundled source: the one source of help(), the reference and
-- what editors show.
local build = require "dgca.internal.build"

---A parameter, a result or a field.
---@class dgca.manual.Part
---@field name? string
---@field type string
---@field about string

---@class dgca.manual.Entry
---@field name string Such as "dgca.graph.ring", "dgca.Graph:edges" or "dgca.RunnerOptions".
---@field file string
---@field text string[] Lines of Markdown.
---@field example string[] Lines of Lua.
---@field params dgca.manual.Part[]
---@field returns dgca.manual.Part[]
---@field fields dgca.manual.Part[]
---@field class? string The class that it declares.
---@field parent? string That class's first parent.
---@field parents? string All of them, as they are written.
---@field type? string What an alias or a value stands for.
---@field choices dgca.manual.Part[] An alias's alternatives, if each has a line of its own.
---@field call? string The type of a table that can be called.
---@field is_function? boolean
---@field is_value? boolean It is a name within `dgca`, not only a type.

---Splits "table<a, b>|fun(c: d): e And words." where the type ends.
---@param text string
---@return string type, string about
local function split_type(text)
  local masked = text:gsub("%b()", function(group) return ("x"):rep(#group) end)
  for _, pattern in ipairs { "%b{}", "%b<>", "%b[]", '%b""', "[:,|] ", " |" } do
    masked = masked:gsub(pattern, function(group) return ("x"):rep(#group) end)
  end
  local stop = masked:find " " or #text + 1
  return text:sub(1, stop - 1), (text:sub(stop + 1):gsub("^# *", ""))
end

---@param text string
---@return dgca.manual.Part
local function named_part(text)
  local name, rest = text:match "^(%S+) *(.*)"
  local type, about = split_type(rest)
  return { name = name, type = type, about = about }
end

---@type table<string, fun(entry: dgca.manual.Entry, text: string): dgca.manual.Part?>
local tags = {}

function tags.param(entry, text)
  table.insert(entry.params, named_part(text))
  return entry.params[#entry.params]
end

function tags.field(entry, text)
  if text:find "^private " or text:find "^package " then return { type = "", about = "" } end
  table.insert(entry.fields, named_part(text))
  return entry.fields[#entry.fields]
end

tags["return"] = function(entry, text)
  local type, about = split_type(text)
  about = about:gsub("^(%l[%w_]*) (%u)", "%2") -- the result's name, which only editors need
  table.insert(entry.returns, { type = type, about = about })
  return entry.returns[#entry.returns]
end

function tags.class(entry, text)
  text = text:gsub("^%b() *", "") -- such as (exact)
  entry.class, entry.parent = text:match "^([%w_.]+)", text:match ": *([%w_.]+)"
  entry.name, entry.parents = entry.class, text:match ": *(.*)"
end

function tags.alias(entry, text)
  local alias = named_part(text)
  entry.name, entry.type = alias.name, alias.type
  if alias.about ~= "" then table.insert(entry.text, alias.about) end
end

function tags.type(entry, text) entry.type = split_type(text) end

function tags.overload(entry, text) entry.call = entry.call or text end

---A line such as `| "degrees" Keeps them.` adds to an alias.
---@param entry dgca.manual.Entry
---@param text string
---@return dgca.manual.Part
local function add_choice(entry, text)
  local type, about = split_type(text)
  entry.type = entry.type == "" and type or entry.type .. "|" .. type
  table.insert(entry.choices, { type = type, about = about })
  return entry.choices[#entry.choices]
end

---@param comment string[] Its lines, without their dashes.
---@param file string
---@return dgca.manual.Entry
local function read_comment(comment, file)
  local entry = { name = "", file = file, text = {}, example = {} }
  entry.params, entry.returns, entry.fields, entry.choices = {}, {}, {}, {}
  local in_example, part = false, nil
  for _, line in ipairs(comment) do
    local tag, rest = line:match "^@(%a+) *(.*)"
    if line:find "^```" then
      in_example = not in_example
    elseif in_example then
      table.insert(entry.example, line)
    elseif tag then
      part = tags[tag] and tags[tag](entry, rest)
    elseif line:find "^|" and entry.type then
      part = add_choice(entry, line:match "^| *(.*)")
    elseif part then
      part.about = (part.about .. " " .. line:gsub("^%s+", "")):gsub("^ ", "")
    else
      table.insert(entry.text, line)
    end
  end
  return entry
end

---Names the entry after the line of code under its comment.
---@param entry dgca.manual.Entry
---@param code string
---@param classes table<string, string> This file's variables that stand for classes.
local function attach(entry, code, classes)
  local variable = code:match "^local ([%w_]+)"
  if variable and entry.class then classes[variable] = entry.class end
  local owner, member = code:match "^function ([%w_]+)([.:][%w_.]+)%("
  entry.is_function = owner ~= nil
  if not owner then
    owner, member = code:match "^([%w_]+)([%w_.]*) ="
  end
  owner = owner == "dgca" and owner or classes[owner]
  if owner then
    entry.name, entry.is_value = owner .. member, true
  end
end

---@param file string
---@param entries dgca.manual.Entry[]
local function read_file(file, entries)
  local comment, classes = {}, {}
  for line in (build.bundled(file) .. "\n"):gmatch "(.-)\n" do
    local text = line:match "^%-%-%-(.*)"
    if text then comment[#comment + 1] = text end
    if #comment > 0 and (not text or text:find "^@alias %S+ %S") then
      local entry = read_comment(comment, file)
      attach(entry, line, classes)
      if entry.name:find "^dgca" then entries[#entries + 1] = entry end
      comment = {}
    end
  end
end

---Every annotated name under `dgca`, private ones too, in the order of the source.
---@type dgca.manual.Entry[]
local entries = {}
for _, file in ipairs(build.bundled()) do
  if file:find "^lua/dgca/.*%.lua$" then read_file(file, entries) end
end
return entries

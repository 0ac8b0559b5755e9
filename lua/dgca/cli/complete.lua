-- What Tab offers in the REPL and in a notebook: variables, fields, methods, options and files.
local cursor = require "dgca.cli.cursor"
local evaluate = require "dgca.cli.evaluate"
local disk = require "dgca.internal.disk"
local locals = require "dgca.cli.locals"
local source = require "dgca.cli.source"

---The tables whose keys can follow a value and "." or ":".
---@param value any
---@param separator string
---@return table[]
local function member_tables(value, separator)
  local found, meta = {}, getmetatable(value)
  if type(value) == "table" then found[1] = value end
  if type(meta) ~= "table" then return found end
  if separator == ":" then
    local inherited = type(meta.__index) == "table" and meta.__index or nil
    found[#found + 1] = meta.methods or inherited
  else
    found[#found + 1] = meta.fields
  end
  return found
end

---@param word string Such as "dgca.gr" or "runs[1].final:ed".
---@param before string
---@return string[]
local function names(word, before)
  local path, separator, start = word:match "^(.*)([.:])([%w_]*)$"
  local matches, stem = {}, path and path .. separator or ""
  start = start or word
  local function add(holders)
    for _, holder in ipairs(holders) do
      for key, value in pairs(holder) do
        local fits = type(key) == "string"
          and key:find "^[%a_][%w_]*$"
          and key:sub(1, #start) == start
        if fits and (separator ~= ":" or type(value) == "function") then
          matches[#matches + 1] = stem .. key
        end
      end
    end
  end
  add(path and member_tables(evaluate.value_of(path), separator) or { cursor.options(before) })
  if not (path or matches[1]) then add { _G, locals.hiding } end
  return matches
end

---@param path string Its beginning.
---@return string[]
local function files(path)
  local folder, start = path:match "^(.-)([^/]*)$"
  local is_listed, entries = pcall(disk.list_folder, folder == "" and "." or folder)
  local matches = {}
  for name, is_folder in pairs(is_listed and entries or {}) do
    if name:sub(1, #start) == start and (start ~= "" or not name:find "^%.") then
      matches[#matches + 1] = folder .. name:gsub("[\\\"']", "\\%0") .. (is_folder and "/" or "")
    end
  end
  return matches
end

---@param text string All that stands before the cursor.
---@return string[] matches
---@return string word The end of the text, which a match replaces.
return function(text)
  local _, open = source.masked(text)
  if open then
    local path = text:match("^[\"'](.*)", open)
    return path and files(path) or {}, path or ""
  end
  local word = cursor.name(text)
  return names(word, text:sub(1, #text - #word)), word
end

-- What dgca.csv.write makes of its rows: their columns, with a column for each part of a nested value.
local check = require "dgca.internal.check"
local dgca = require "dgca"
local limits = require "dgca.internal.limits"
local lists = require "dgca.support.lists"

---What stands under one key in any row.
---@class dgca.ColumnTree
---@field name? string|integer Its column's name. The rows themselves have none.
---@field parts table<string|integer, dgca.ColumnTree>
---@field has_cell? boolean Whether some row has a single value there.

---@param tree dgca.ColumnTree
---@param key any
---@return dgca.ColumnTree
local function add_part(tree, key)
  if type(key) ~= "string" and not (tree.name and type(key) == "number") then
    check.integer(key, "a column's number", 1, limits.MAX_COLUMNS)
  end
  local part = { name = tree.name and tree.name .. "_" .. key or key, parts = {} }
  tree.parts[key] = part
  return part
end

---@param value any
---@return boolean
local function is_object(value)
  local metatable = type(value) == "table" and getmetatable(value)
  return type(value) == "userdata" or type(metatable) == "table" and metatable.__tostring ~= nil
end

---Puts the parts of `value` into `cells`, by their columns' names.
---@param value table
---@param tree dgca.ColumnTree
---@param cells table
---@param depth integer
---@param wanted? table<string|integer, true> The keys to take. Default: all.
local function spread(value, tree, cells, depth, wanted)
  if depth > limits.MAX_NESTING then
    check.fail("a row holds itself, or tables nested over %d deep", limits.MAX_NESTING)
  end
  for key, item in next, value do
    if not wanted or wanted[key] or type(key) ~= "string" then
      local part = tree.parts[key] or add_part(tree, key)
      if type(item) == "table" and not is_object(item) then
        spread(item, part, cells, depth + 1)
      elseif cells[part.name] ~= nil then
        check.fail("two values of a row would both be in the column '%s'", part.name)
      else
        part.has_cell, cells[part.name] = true, is_object(item) and tostring(item) or item
      end
    end
  end
end

---@param tree dgca.ColumnTree
---@param columns (string|integer)[]
local function list_columns(tree, columns)
  if tree.has_cell then columns[#columns + 1] = tree.name end
  for _, part in dgca.pairs(tree.parts) do -- numbers come first
    list_columns(part, columns)
  end
  return columns
end

---The numbered columns, with none left out, and then the named ones.
---@param tree dgca.ColumnTree
---@return (string|integer)[] columns
---@return boolean named
local function all_columns(tree)
  local width, names, seen = 0, {}, {}
  for _, column in ipairs(list_columns(tree, {})) do
    if type(column) == "number" then
      width = column
    elseif not seen[column] then
      seen[column], names[#names + 1] = true, column
    end
  end
  if #names == 0 then return lists.counting(width), false end
  return lists.append(lists.filled(width, ""), names), true
end

---The keys that the chosen columns may come from: `scores_1` from `scores` too.
---@param chosen any[]
---@return table<string, true>
local function keys_of(chosen)
  local keys = {}
  for index, name in ipairs(check.list(chosen, "columns")) do
    keys[check.type(name, ("columns[%d]"):format(index), "string")] = true
    for place in name:gmatch "()_" do
      keys[name:sub(1, place - 1)] = true
    end
  end
  return keys
end

---@param tree dgca.ColumnTree
---@param chosen string[]
---@return string[]
local function chosen_columns(tree, chosen)
  local columns = {}
  for _, name in ipairs(chosen) do
    local part = tree.parts[name]
    if part and next(part.parts) then
      list_columns(part, columns)
    else
      columns[#columns + 1] = name
    end
  end
  return columns
end

---@param rows table[]
---@param chosen? string[]
---@return table[] rows With no nested values.
---@return (string|integer)[] columns
---@return boolean named
return function(rows, chosen)
  local tree, flat, wanted = { parts = {} }, {}, nil
  if chosen ~= nil then wanted = keys_of(chosen) end
  for index, row in ipairs(check.list(rows, "rows")) do
    if type(row) ~= "table" then check.type(row, ("rows[%d]"):format(index), "table") end
    flat[index] = row
    for key, item in next, row do
      local kind = type(item)
      if kind == "table" or kind == "userdata" then
        flat[index] = {}
        spread(row, tree, flat[index], 1, wanted)
        break
      elseif not chosen then
        (tree.parts[key] or add_part(tree, key)).has_cell = true
      end
    end
  end
  if chosen then return flat, chosen_columns(tree, chosen), true end
  return flat, all_columns(tree)
end

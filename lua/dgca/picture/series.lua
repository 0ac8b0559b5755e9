-- The data of a chart, checked and put in one form.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"

local series = {}

local MOST_SERIES = 1000
local STYLES = { "line", "dashed", "steps", "points", "both" }
local KEYS = { "name", "x", "y", "low", "high", "values", "style", "colour" }

---A list of numbers, where false and NaN are gaps.
---@param list any
---@param name string
---@param count? integer
---@return (number|false)[]
function series.numbers(list, name, count)
  for i = 1, #check.list(list, name, count) do
    if list[i] ~= false and type(list[i]) ~= "number" then
      check.type(list[i], ("%s[%d]"):format(name, i), "number")
    end
  end
  return list
end

---@param value number|false
---@return boolean
function series.is_number(value) return value ~= false and value == value end

---One field of each row; false where it is missing.
---@param rows any
---@param key any
---@param name string
---@return any[]
function series.column(rows, key, name)
  local values = {}
  for i, row in ipairs(check.list(rows, name)) do
    if type(row) ~= "table" then check.type(row, ("%s[%d]"):format(name, i), "table") end
    values[i] = row[key] or false
  end
  return values
end

---Raises unless there are no rows, or one of them has the column.
---@param rows any
---@param key string
---@param name string
function series.check_column(rows, key, name)
  series.column(rows, key, name) -- refuses what are not rows
  if not rows[1] or lists.find(rows, function(row) return row[key] ~= nil end) then return end
  local known = lists.map(lists.keys(rows[#rows]), tostring)
  check.fail("%s have no '%s'%s", name, key, check.suggest(key, known))
end

---@class dgca.CheckedSeries: dgca.Series
---@field x (number|false)[]
---@field name? string
---@field ink string

---@param one table
---@param name string
local function check_points(one, name)
  check.options(one, KEYS)
  series.numbers(one.y, name .. ".y")
  for _, key in ipairs { "x", "low", "high", "values" } do
    if one[key] ~= nil then series.numbers(one[key], name .. "." .. key, #one.y) end
  end
  if (one.low == nil) ~= (one.high == nil) then
    check.fail("'%s' needs both 'low' and 'high', or neither", name)
  end
  if one.style ~= nil then check.choice(one.style, "style", STYLES) end
  one.x = one.x or lists.counting(#one.y)
end

---Takes a list of numbers, one series, or a list of either.
---@param data any
---@param settle? fun(one: table, name: string) Checks and completes a series that is not of points.
---@return dgca.CheckedSeries[]
function series.list(data, settle)
  settle = settle or check_points
  local is_list = type(check.type(data, "series", "table")[1]) == "table"
  if is_list and #check.list(data, "series") > MOST_SERIES then
    check.fail("a chart holds at most %d series, got %d", MOST_SERIES, #data)
  end
  return lists.map(is_list and data or { data }, function(given, index)
    local name = is_list and ("series[%d]"):format(index) or "series"
    local is_bare = check.type(given, name, "table").y == nil
    if is_bare and given[1] == nil and next(given) then
      check.fail("'%s' has no 'y'. For rows, name a column in the option 'y'", name)
    end
    local one = is_bare and { y = series.numbers(given, name) } or types.fill({}, given)
    settle(one, name)
    local colour = one.colour == nil and index or one.colour
    if one.name ~= nil then one.name = text.line(one.name, "name") end
    one.ink = colour == "grey" and palette.grey or palette.kind(check.integer(colour, "colour", 1))
    return one
  end)
end

return series

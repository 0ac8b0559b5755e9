-- The data of a chart, checked and put in one form.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local text = require "dgca.picture.text"

local series = {}

local MOST_SERIES = 1000
local keys = { "name", "x", "y", "low", "high", "values", "style", "colour" }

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
---@field samples? (number|false)[][] Of grouped boxes, in place of `y`.
---@field intervals? any[]

---@param given any
---@param index integer
---@param name string
---@return dgca.CheckedSeries
local function checked(given, index, name)
  if check.type(given, name, "table").y == nil and (given[1] ~= nil or next(given) == nil) then
    given = { y = series.numbers(given, name) }
  end
  check.options(given, keys)
  local one = { y = series.numbers(given.y, name .. ".y"), name = text.option(given, "name") }
  for _, key in ipairs { "x", "low", "high", "values" } do
    if given[key] ~= nil then one[key] = series.numbers(given[key], name .. "." .. key, #one.y) end
  end
  if (one.low == nil) ~= (one.high == nil) then
    check.fail("'%s' needs both 'low' and 'high', or neither", name)
  end
  one.x = one.x or lists.counting(#one.y)
  if given.style ~= nil then
    one.style = check.choice(given.style, "style", { "line", "dashed", "steps", "points", "both" })
  end
  local colour = given.colour == nil and index or given.colour
  one.ink = colour == "grey" and palette.grey or palette.kind(check.integer(colour, "colour", 1))
  return one
end

---A series of boxes may also have intervals, and a list of samples for `y`.
---@param given any
---@param index integer
---@param name string
---@return dgca.CheckedSeries
function series.of_boxes(given, index, name)
  local plain, samples = {}, check.type(given, name, "table").y
  for key, value in pairs(given) do
    if key ~= "intervals" then plain[key] = value end
  end
  if type(samples) == "table" and type(samples[1]) == "table" then
    for i, sample in ipairs(check.list(samples, name .. ".y")) do
      series.numbers(sample, ("%s.y[%d]"):format(name, i))
    end
    plain.y = {}
  else
    samples = nil
  end
  local one = checked(plain, index, name)
  one.samples = samples
  if given.intervals ~= nil then
    one.intervals = check.list(given.intervals, name .. ".intervals", samples and #samples or 1)
  end
  return one
end

---Takes a list of numbers, one series, or a list of either.
---@param data any
---@param read? fun(given: any, index: integer, name: string): dgca.CheckedSeries
---@return dgca.CheckedSeries[]
function series.list(data, read)
  read = read or checked
  if type(check.type(data, "series", "table")[1]) ~= "table" then
    return { read(data, 1, "series") }
  end
  if #check.list(data, "series") > MOST_SERIES then
    check.fail("a chart holds at most %d series, got %d", MOST_SERIES, #data)
  end
  return lists.map(data, function(given, i) return read(given, i, ("series[%d]"):format(i)) end)
end

return series

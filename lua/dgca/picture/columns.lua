-- A chart's series from rows, whose columns the options name. Other data passes through unchanged.
local check = require "dgca.internal.check"
local dgca = require "dgca"
local lists = require "dgca.support.lists"
local matched = require "dgca.support.matched"
local series = require "dgca.picture.series"
local types = require "dgca.support.types"

---@param rows any
---@param options table
---@param key string
---@return string[]
local function columns_in(rows, options, key)
  local may_be_list = (key == "y" or key == "by") and type(options[key]) == "table"
  local columns = may_be_list and options[key] or { options[key] }
  for _, column in ipairs(columns) do
    if not options.y then check.fail("'%s' names a column, so 'y' must too", key) end
    series.check_column(rows, check.type(column, key, "string"), "the rows")
  end
  return columns
end

---@param rows table[]
---@param x? string
---@return any[] places The values of `x`, or else the rows' numbers.
---@return table<any, table[]> at The rows at each.
local function places_of(rows, x)
  local places, at = {}, {}
  for number, row in ipairs(rows) do
    local place = x == nil and number or row[x]
    if place ~= nil and place == place then
      if not at[place] then
        places[#places + 1], at[place] = place, {}
      end
      table.insert(at[place], row)
    end
  end
  return places, at
end

---@param rows table[]
---@param column string
---@return (number|false)[]
local function numbers(rows, column)
  return series.numbers(series.column(rows, column, "rows"), column)
end

---Several rows at one place give their median, between their quartiles.
---@param groups table[][] The rows at each place.
---@param y string
---@param options table
---@return dgca.Series
local function summarised(groups, y, options)
  local one, is_repeated = { y = {}, low = {}, high = {} }, false
  for i, rows in ipairs(groups) do
    local sample, first = lists.filter(numbers(rows, y), series.is_number), rows[1] or {}
    if rows[2] and options.low then
      check.fail "'low' and 'high' need one row for each 'x' and 'by'"
    end
    local summary = sample[2] and dgca.stats.summary(sample) or {}
    is_repeated = is_repeated or sample[2] ~= nil
    one.y[i] = summary.median or sample[1] or false
    one.low[i] = summary.q1 or first[options.low] or one.y[i]
    one.high[i] = summary.q3 or first[options.high] or one.y[i]
  end
  if is_repeated and options.y_label == y then options.y_label = y .. ": median and quartiles" end
  return (is_repeated or options.low or options.high) and one or { y = one.y }
end

---@param kind "lines"|"scatter"|"bars"|"boxes"
---@param rows table[] Those of one series.
---@param y string
---@param places any[] Those of all series. A line has its own.
---@param options table
---@return table
local function series_of(kind, rows, y, places, options)
  if kind == "scatter" or kind == "boxes" and not options.x then
    local one = { y = numbers(rows, y) }
    for _, key in ipairs { "x", "low", "high", "values" } do
      one[key] = options[key] and numbers(rows, options[key])
    end
    return one
  end
  local own, at = places_of(rows, options.x)
  if kind == "lines" then
    places = lists.map(own, function(x) return check.type(x, options.x or "x", "number") end)
    table.sort(places)
  end
  local groups = lists.map(places, function(place) return at[place] or {} end)
  if kind == "boxes" then
    return { y = lists.map(groups, function(same) return numbers(same, y) end) }
  end
  local one = summarised(groups, y, options)
  if kind == "lines" then one.x = places end
  return one
end

---@param chart dgca.Chart
---@param data any
---@param kind "lines"|"scatter"|"bars"|"boxes"
---@return any data
return function(chart, data, kind)
  local options, named = chart.options, {}
  for _, key in ipairs { "x", "y", "by", "low", "high", "values" } do
    named[key] = columns_in(data, options, key)
  end
  if not named.y[1] then return data end
  local xs = kind == "scatter" and named.x or {}
  for _, column in ipairs(lists.append({}, xs, named.y, named.low, named.high, named.values)) do
    numbers(data, column) -- while a fault can still be named by its row
  end
  local y_label = not named.y[2] and named.y[1] or nil
  types.fill(options, { x_label = options.x, y_label = y_label, value_label = options.values })
  local all, groups = {}, matched(data, named.by)
  local places = options.x and places_of(data, options.x)
    or lists.counting(lists.max(0, groups, rawlen))
  if options.x and places[1] ~= nil then
    options.labels = options.labels or lists.map(places, tostring)
  end
  for _, rows in ipairs(groups) do
    local words = lists.map(named.by, function(column)
      local value = rows[1][column]
      return type(value) == "string" and value or ("%s = %s"):format(column, value)
    end)
    for _, y in ipairs(named.y) do
      local one = series_of(kind, rows, y, places, options)
      local name = lists.append({ named.y[2] and y }, words)
      all[#all + 1], one.name = one, name[1] and table.concat(name, ", ")
    end
  end
  return all
end

-- A chart's series from rows, whose columns the options name. Other data passes through unchanged.
local check = require "dgca.internal.check"
local dgca = require "dgca"
local lists = require "dgca.support.lists"
local series = require "dgca.picture.series"

---The rows of one series, and the column of its values.
---@alias dgca.internal.Strand { name?: string, y: string, rows: table[], at: table<any, table[]> }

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
---@param ys string[]
---@param by string[]
---@return dgca.internal.Strand[] strands One for each of `ys` and each value of `by`.
---@return any[] places The values of `x`, or else the rows' numbers within a strand.
local function split(rows, x, ys, by)
  local strands, by_name, places, is_place = {}, {}, {}, {}
  for _, row in ipairs(rows) do
    for _, y in ipairs(ys) do
      local words = { ys[2] and y }
      for _, column in ipairs(by) do
        local value = row[column]
        table.insert(words, type(value) == "string" and value or ("%s = %s"):format(column, value))
      end
      local name = table.concat(words, ", ")
      local strand = by_name[name] or { name = words[1] and name, y = y, rows = {}, at = {} }
      if not by_name[name] then table.insert(strands, strand) end
      by_name[name], strand.rows[#strand.rows + 1] = strand, row
      local place = x == nil and #strand.rows or row[x]
      if place ~= nil and place == place then
        if not is_place[place] then table.insert(places, place) end
        is_place[place], strand.at[place] = true, strand.at[place] or {}
        table.insert(strand.at[place], row)
      end
    end
  end
  return strands, places
end

---@param rows table[]
---@param column string
---@return (number|false)[]
local function numbers(rows, column)
  return series.numbers(series.column(rows, column, "rows"), column)
end

---Several rows at one place give their median, between their quartiles.
---@param strand dgca.internal.Strand
---@param places any[]
---@param options table
---@return dgca.Series
local function summarised(strand, places, options)
  local one, is_repeated = { name = strand.name, y = {}, low = {}, high = {} }, false
  for i, place in ipairs(places) do
    local rows = strand.at[place] or { {} }
    local sample = lists.filter(numbers(rows, strand.y), series.is_number)
    if rows[2] and options.low then
      check.fail "'low' and 'high' need one row for each 'x' and 'by'"
    end
    local summary = sample[2] and dgca.stats.summary(sample) or {}
    is_repeated = is_repeated or sample[2] ~= nil
    one.y[i] = summary.median or sample[1] or false
    one.low[i] = summary.q1 or rows[1][options.low] or one.y[i]
    one.high[i] = summary.q3 or rows[1][options.high] or one.y[i]
  end
  if is_repeated and options.y_label == strand.y then
    options.y_label = strand.y .. ": median and quartiles"
  end
  if is_repeated or options.low or options.high then return one end
  return { name = one.name, y = one.y }
end

---@type table<string, fun(strand: dgca.internal.Strand, places: any[], options: table): table>
local makers = { bars = summarised }

function makers.lines(strand, _, options)
  local places = {}
  for place in next, strand.at do
    places[#places + 1] = check.type(place, options.x or "x", "number")
  end
  table.sort(places)
  local one = summarised(strand, places, options)
  one.x = places
  return one
end

function makers.scatter(strand, _, options)
  local one = { name = strand.name, y = numbers(strand.rows, strand.y) }
  for _, key in ipairs { "x", "low", "high", "values" } do
    one[key] = options[key] and numbers(strand.rows, options[key])
  end
  return one
end

function makers.boxes(strand, places, options)
  if not options.x then return { name = strand.name, y = numbers(strand.rows, strand.y) } end
  local samples = {}
  for i, place in ipairs(places) do
    samples[i] = numbers(strand.at[place] or {}, strand.y)
  end
  return { name = strand.name, y = samples }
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
  local strands, places = split(data, options.x, named.y, named.by)
  options.x_label, options.value_label =
    options.x_label or options.x, options.value_label or options.values
  if not named.y[2] then options.y_label = options.y_label or named.y[1] end
  if options.x and not options.labels then options.labels = lists.map(places, tostring) end
  return lists.map(strands, function(strand) return makers[kind](strand, places, options) end)
end

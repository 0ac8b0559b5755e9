-- The general charts: lines, scatter, bars and distributions.
local check = require "dgca.internal.check"
local from_rows = require "dgca.picture.columns"
local gnuplot = require "dgca.picture.gnuplot"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local series = require "dgca.picture.series"
local rgb = gnuplot.rgb

local charts = {}

local COLUMNS = { "x", "y", "by", "low", "high" }
local FINEST = 0.998 -- a smaller fall than this in a distribution would not show

---The points with a gap on both sides, which a line would not show.
---@param chart dgca.Chart
---@param one dgca.CheckedSeries
---@return number[][]
local function lone_points(chart, one)
  local lone, unbroken = {}, 0
  for i = 1, #one.y + 1 do
    local shown = chart.x:include(one.x[i]) and chart.y:include(one.y[i])
    if not shown and unbroken == 1 then lone[#lone + 1] = { one.x[i - 1], one.y[i - 1] } end
    unbroken = shown and unbroken + 1 or 0
  end
  return lone
end

---@param chart dgca.Chart
---@param one dgca.CheckedSeries
---@param index integer
---@param style string
local function add_series(chart, one, index, style)
  local colour = "lc " .. rgb(one.ink)
  if one.low and style == "points" then
    chart:layer({ one.x, one.y, one.low, one.high }, "yerrorbars pt -1 " .. colour)
  elseif one.low and chart.format ~= "txt" then
    local band = ("filledcurves fc %s fs transparent solid 0.18 noborder"):format(rgb(one.ink))
    chart:layer({ one.x, one.low, one.high }, band)
  end
  local points = ("pt 7 ps %.2f"):format(math.max(0.2, math.min(0.7, 1.4 * (#one.y) ^ -0.22)))
  if chart.format == "txt" then points = "pt " .. index end
  local styles = {
    line = "lines lw 1.8 " .. colour,
    dashed = "lines lw 1.8 dt 2 " .. colour,
    steps = "steps lw 1.8 " .. colour,
    both = ("linespoints lw 1.8 %s %s"):format(points, colour),
    points = ("points %s lc %s"):format(points, rgb(one.ink, #one.y > 100 and 0.6 or nil)),
    coloured = ("points %s lc palette"):format(points),
  }
  if one.values then style = "coloured" end
  chart:layer({ one.x, one.y, one.values }, styles[style], one.name)
  local has_points = styles[style]:find "points" ~= nil
  local lone = has_points and {} or lone_points(chart, one)
  chart:marks(lone, styles.points)
  if has_points or lone[1] then chart.x.padding = 0.03 end
end

---Adds series to a chart, each in its own style or else in this one.
---@param chart dgca.Chart
---@param data any
---@param style string
---@return dgca.Chart
function charts.add(chart, data, style)
  chart.x.padding = 0
  for index, one in ipairs(series.list(data)) do
    add_series(chart, one, index, one.style or style)
  end
  return chart
end

---@param path? string
---@param data any
---@param options? dgca.LinesOptions
function charts.lines(path, data, options)
  local chart = gnuplot.chart(path, options, lists.append({}, COLUMNS, gnuplot.COLOURS))
  charts.add(chart, from_rows(chart, data, "lines"), "line"):finish()
end

---@param path? string
---@param data any
---@param options? dgca.ScatterOptions
function charts.scatter(path, data, options)
  local chart = gnuplot.chart(path, options, lists.append({ "values" }, COLUMNS, gnuplot.COLOURS))
  data = from_rows(chart, data, "scatter")
  local first = check.type(data, "series", "table")[1]
  if type(first) == "table" and first[1] ~= nil then
    for i, point in ipairs(check.list(data, "points")) do
      if type(point) == "table" and #point ~= 2 then
        local problem =
          "'points[%d]' must be { x, y }, got %d items; for two lists, give { x = , y = }"
        check.fail(problem, i, #point)
      end
    end
    data = { x = series.column(data, 1, "points"), y = series.column(data, 2, "points") }
  end
  charts.add(chart, data, "points"):finish()
end

---Where bars start: zero, or on a log axis the power of ten below the least.
---@param chart dgca.Chart
---@param all dgca.CheckedSeries[]
---@return number
local function bar_floor(chart, all)
  chart.y.from_zero = true
  if not chart.y.log then return 0 end
  for _, one in ipairs(all) do
    chart.y:include_all(one.y)
  end
  return chart.y:has_values() and 10 ^ (math.ceil(math.log(chart.y.low, 10)) - 1) or 1
end

---@param path? string
---@param data any
---@param options? dgca.BarsOptions
function charts.bars(path, data, options)
  local chart = gnuplot.chart(path, options, lists.append({ "labels", "stacked" }, COLUMNS))
  local all = series.list(from_rows(chart, data, "bars"))
  local stacked = chart.options.stacked
  local count, floor = #all[1].y, bar_floor(chart, all)
  chart:set_kinds("x", "labels", all[1].x)
  local width, piles = stacked and 0.76 or 0.76 / #all, { [true] = {}, [false] = {} }
  local errors = {}
  for index, one in ipairs(all) do
    local bars, first = {}, 0.62 + width * (stacked and 0.5 or index - 0.5)
    for i, value in ipairs(series.numbers(one.y, ("series[%d].y"):format(index), count)) do
      if series.is_number(value) then
        local pile, x = stacked and piles[value < 0] or {}, first + i - 1
        local base, lift = pile[i] or floor, pile[i] or 0.0
        pile[i] = lift + value
        bars[#bars + 1] = gnuplot.rectangle(x - width / 2, x + width / 2, base, pile[i])
        if one.low and one.low[i] and one.high[i] then
          errors[#errors + 1] = { x, pile[i], lift + one.low[i], lift + one.high[i] }
        end
      end
    end
    chart:marks(bars, "boxxyerror fs solid 1 noborder lc " .. rgb(one.ink), one.name)
  end
  chart:marks(errors, "yerrorbars pt -1 lc " .. rgb(palette.ink))
  chart:finish()
end

---The share of a sample's values that are at least x, which needs no bins.
---@param sample (number|false)[]
---@return number[] xs
---@return number[] shares
local function staircase(sample)
  local sorted, xs, shares = lists.filter(sample, series.is_number), {}, {}
  table.sort(sorted)
  for i, value in ipairs(sorted) do
    local share, last = (#sorted - i + 1) / #sorted, #xs
    if value < math.huge and value ~= sorted[i - 1] and share <= FINEST * (shares[last] or 2) then
      if last > 0 then
        xs[last + 1], shares[last + 1] = xs[last], share
      end
      xs[#xs + 1], shares[#shares + 1] = value, share
    end
  end
  return xs, shares
end

---@param path? string
---@param data any
---@param options? dgca.ChartOptions
function charts.distributions(path, data, options)
  local chart = gnuplot.chart(path, options, {}, { y_label = "share at or above", log_y = true })
  local lines = {}
  for i, one in ipairs(series.list(data)) do
    local xs, shares = staircase(one.y)
    lines[i] = { name = one.name, x = xs, y = shares, style = one.style, colour = one.colour }
  end
  charts.add(chart, lines, "line"):finish()
end

return charts

-- Box plots: one box for each series, or a group of boxes for each label.
local check = require "dgca.internal.check"
local dgca = require "dgca"
local from_rows = require "dgca.picture.columns"
local gnuplot = require "dgca.picture.gnuplot"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local series = require "dgca.picture.series"
local rgb = gnuplot.rgb

local INTERVAL = "lw 1.6 lc " .. rgb(palette.ink)
local UNSEEN = "using 1:2:3 with yerrorbars pt -1 " .. INTERVAL -- only for the legend
local BOX = "using 1:2:3:4:5:6 with boxxyerror fs transparent solid 0.22 "
local MEDIAN = "lines lw 2.4 lc " .. rgb(palette.ink)
local GOLDEN_RATIO = 0.618034 -- scatters the dots evenly
local MOST_DOTS, MOST_BOXES = 60, 1000
local MOST_COMPARED = 1000 -- dots in a box with an interval: a comparison shows every run

---@class dgca.Box
---@field middle number
---@field width number
---@field ink string
---@field name? string For the legend.
---@field interval? any

---Tukey's box: quartiles, and whiskers to the last values within 1.5 boxes of them. Its interval is a
---dark bar with caps, beside it.
---@param chart dgca.Chart
---@param sample (number|false)[] All its numbers count in the quartiles.
---@param values number[] Those that the axis can show.
---@param box dgca.Box
local function add_box(chart, sample, values, box)
  local summary = dgca.stats.summary(lists.filter(sample, series.is_number))
  local x, q1, q3 = box.middle, summary.q1, summary.q3
  local reach = 1.5 * (q3 - q1)
  local low, high, dots = q1, q3, {}
  for i, value in ipairs(values) do
    local within = value >= q1 - reach and value <= q3 + reach
    if within then
      low, high = math.min(low, value), math.max(high, value)
    end
    if not within or #values <= (box.interval and MOST_COMPARED or MOST_DOTS) then
      dots[#dots + 1] = { x + 0.55 * box.width * (i * GOLDEN_RATIO % 1 - 0.5), value }
    end
  end
  local left, right, line = x - box.width / 2, x + box.width / 2, "lw 1.2 lc " .. rgb(box.ink)
  -- A quartile that the axis cannot show takes the box off the chart's edge.
  local corners = gnuplot.rectangle(left, right, chart.y:reaching(q1), chart.y:reaching(q3))
  chart:block({ (" %.15g"):rep(6):format(table.unpack(corners)) }, BOX .. line, box.name)
  chart:layer({ { x, x, false, x, x }, { low, q1, false, q3, high } }, "lines " .. line)
  chart:marks(dots, "points pt 7 ps 0.35 lc " .. rgb(box.ink, 0.7))
  chart:layer({ { left, right }, { summary.median, summary.median } }, MEDIAN)
  if not box.interval then return end
  local from, to = table.unpack(series.numbers(box.interval, "an interval", 2))
  local bar, cap = x + 0.62 * box.width, 0.08 * box.width
  chart:layer({
    { bar - cap, bar + cap, false, bar, bar, false, bar - cap, bar + cap },
    { from, from, false, from, to, false, to, to },
  }, "lines " .. INTERVAL)
end

---Gives a series its `samples`: its `y`, if that is a list of them.
---@param one table
---@param name string
local function find_samples(one, name)
  check.options(one, { "name", "y", "intervals", "colour" })
  local is_grouped = type(check.list(one.y, name .. ".y")[1]) == "table"
  one.samples = is_grouped and one.y or { one.y }
  for i, sample in ipairs(one.samples) do
    series.numbers(sample, (is_grouped and "%s.y[%d]" or "%s.y"):format(name, i))
  end
  if one.intervals ~= nil then check.list(one.intervals, name .. ".intervals", #one.samples) end
end

---@param path? string
---@param data any
---@param options? dgca.BoxesOptions
return function(path, data, options)
  local keys = { "labels", "interval_label", "x", "y", "by" }
  local chart = gnuplot.chart(path, options, keys, { interval_label = "interval" })
  local all = series.list(from_rows(chart, data, "boxes"), find_samples) --[[@as table[] ]]
  local is_grouped = lists.find(all, function(one) return one.samples == one.y end)
  local count, pitch = #all[1].samples, 0.84 / #all
  if count * #all > MOST_BOXES then
    check.fail("a chart holds at most %d boxes, got %d", MOST_BOXES, count * #all)
  end
  for index, one in ipairs(all) do
    local box = { middle = index, width = 0.54, ink = one.ink, name = is_grouped and one.name }
    for place, sample in ipairs(check.list(one.samples, ("series[%d].y"):format(index), count)) do
      local values = lists.filter(sample, function(value) return chart.y:include(value) end)
      if is_grouped then
        box.middle, box.width = place - 0.42 + (index - 0.5) * pitch, 0.68 * pitch
      end
      box.interval = one.intervals and one.intervals[place]
      if values[1] then
        add_box(chart, sample, values, box)
        box.name = nil -- the legend needs it once
      end
    end
  end
  local names = lists.map(all, function(one, index) return one.name or index end)
  chart:set_kinds("x", "labels", is_grouped and lists.counting(count) or names)
  if chart.layers[1] and lists.find(all, function(one) return one.intervals end) then
    chart:block({ "NaN NaN NaN" }, UNSEEN, chart.options.interval_label)
  end
  chart:finish()
end

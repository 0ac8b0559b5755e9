-- Box plots: one box for each series, or a group of boxes for each label.
local check = require "dgca.internal.check"
local dgca = require "dgca"
local from_rows = require "dgca.picture.columns"
local gnuplot = require "dgca.picture.gnuplot"
local kinds = require "dgca.picture.kinds"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local series = require "dgca.picture.series"
local rgb = gnuplot.rgb

local INTERVAL = "lw 1.6 lc " .. rgb(palette.ink)
local MOST_DOTS, MOST_BOXES = 60, 1000
local MOST_COMPARED = 1000 -- dots in a box with an interval: a comparison shows every run

---@class dgca.Box
---@field middle number
---@field width number
---@field ink string
---@field name? string For the legend.
---@field interval? any

---A dark bar with caps, beside the box.
---@param chart dgca.Chart
---@param box dgca.Box
local function add_interval(chart, box)
  local low, high = table.unpack(series.numbers(box.interval, "an interval", 2))
  local x, cap = box.middle + 0.62 * box.width, 0.08 * box.width
  chart:layer({
    { x - cap, x + cap, false, x, x, false, x - cap, x + cap },
    { low, low, false, low, high, false, high, high },
  }, { "x", "y" }, "lines " .. INTERVAL)
end

---Tukey's box: quartiles, and whiskers to the last values within 1.5 boxes of them.
---@param chart dgca.Chart
---@param sample (number|false)[]
---@param box dgca.Box
---@return boolean drawn
local function add_box(chart, sample, box)
  ---@type any[]
  local values = lists.filter(sample, function(value) return chart.y:include(value) end)
  local place = box.middle
  if #values == 0 then return false end
  local summary = dgca.stats.summary(values)
  local q1, q3, reach = summary.q1, summary.q3, 1.5 * (summary.q3 - summary.q1)
  local low, high, dots = q1, q3, { {}, {} }
  local most = box.interval and MOST_COMPARED or MOST_DOTS
  for i, value in ipairs(values) do
    local within = value >= q1 - reach and value <= q3 + reach
    if within then
      low, high = math.min(low, value), math.max(high, value)
    end
    if not within or #values <= most then -- the golden ratio scatters them evenly
      table.insert(dots[1], place + 0.55 * box.width * (i * 0.618034 % 1 - 0.5))
      table.insert(dots[2], value)
    end
  end
  local left, right, colour = place - box.width / 2, place + box.width / 2, rgb(box.ink)
  local columns, add = kinds.rectangles()
  add(left, right, q1, q3)
  chart:layer(
    columns,
    kinds.RECTANGLE_AXES,
    "boxxyerror fs transparent solid 0.22 lw 1.2 lc " .. colour,
    box.name
  )
  local whiskers = { { place, place, false, place, place }, { low, q1, false, q3, high } }
  chart:layer(whiskers, { "x", "y" }, "lines lw 1.2 lc " .. colour)
  chart:layer(dots, { "x", "y" }, "points pt 7 ps 0.35 lc " .. rgb(box.ink, 0.7))
  local median = { { left, right }, { summary.median, summary.median } }
  chart:layer(median, { "x", "y" }, "lines lw 2.4 lc " .. rgb(palette.ink))
  if box.interval then add_interval(chart, box) end
  return true
end

---@param chart dgca.Chart
---@param all dgca.CheckedSeries[]
local function add_singles(chart, all)
  local names = {}
  for place, one in ipairs(all) do
    add_box(
      chart,
      one.y,
      { middle = place, width = 0.54, ink = one.ink, interval = one.intervals and one.intervals[1] }
    )
    names[place] = one.name or place
  end
  kinds.set_axis(chart, "x", "labels", names)
end

---@param chart dgca.Chart
---@param all dgca.CheckedSeries[]
local function add_groups(chart, all)
  local count, pitch = #(all[1].samples or { all[1].y }), 0.84 / #all
  if count * #all > MOST_BOXES then
    check.fail("a chart holds at most %d boxes, got %d", MOST_BOXES, count * #all)
  end
  for index, one in ipairs(all) do
    local name = one.name
    local samples = check.list(one.samples or { one.y }, ("series[%d].y"):format(index), count)
    for place, sample in ipairs(samples) do
      local drawn = add_box(chart, sample, {
        middle = place - 0.42 + (index - 0.5) * pitch,
        width = 0.68 * pitch,
        ink = one.ink,
        name = name,
        interval = one.intervals and one.intervals[place],
      })
      if drawn then name = nil end
    end
  end
  kinds.set_axis(chart, "x", "labels", lists.counting(count))
end

---@param path? string
---@param data any
---@param options? dgca.BoxesOptions
return function(path, data, options)
  local keys = { "labels", "interval_label", "x", "y", "by" }
  local chart = gnuplot.chart(path, options, keys, { interval_label = "interval" })
  local all = series.list(from_rows(chart, data, "boxes"), series.of_boxes)
  local add = lists.find(all, function(one) return one.samples end) and add_groups or add_singles
  add(chart, all)
  local has_intervals = lists.find(all, function(one) return one.intervals end)
  if has_intervals and #chart.layers > 0 then -- only for the legend, so nothing of it is seen
    chart:block(
      { "NaN NaN NaN" },
      "using 1:2:3 with yerrorbars pt -1 " .. INTERVAL,
      chart.options.interval_label
    )
  end
  chart:finish()
end

-- Triad significance profiles, with each triad drawn under its place on the axis.
local charts = require "dgca.picture.charts"
local check = require "dgca.internal.check"
local gnuplot = require "dgca.picture.gnuplot"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local series = require "dgca.picture.series"

local triads, MUTED = require("dgca").motifs.shapes(), gnuplot.rgb(palette.muted)

local LEFT, RIGHT, BOTTOM = 82, 16, 78 -- the margins, in pixels

---@param chart dgca.Chart
---@param triad dgca.Graph
---@param middle number In pixels from the left.
---@param side number
local function draw_triad(chart, triad, middle, side)
  local function screen(x, y) return ("screen %.5f,%.5f"):format(x / chart.width, y / chart.height) end
  local base, ink, gap = 40 - 0.87 * side, gnuplot.rgb(palette.ink), 0.13
  local xs, ys = { middle - side / 2, middle, middle + side / 2 }, { base, 40, base }
  for _, edge in ipairs(triad:edges()) do
    local from, to = edge[1], edge[2]
    local dx, dy = (xs[to] - xs[from]) * gap, (ys[to] - ys[from]) * gap
    chart:set(
      "arrow from %s to %s head filled size screen %.5f,22 front lw 0.9 lc %s",
      screen(xs[from] + dx, ys[from] + dy),
      screen(xs[to] - dx, ys[to] - dy),
      0.19 * side / chart.width,
      ink
    )
  end
  for corner = 1, 3 do
    local place = screen(xs[corner], ys[corner])
    chart:set("label at %s point pt 7 ps %.2f lc %s front", place, side / 55, MUTED)
  end
end

---The margins are fixed, so that the triads' places are known.
---@param chart dgca.Chart
local function draw_triads(chart)
  local top = chart.options.title and 26 + 18 * #chart:title_lines() or 18
  local slot = (chart.width - LEFT - RIGHT) / #triads
  chart:set(
    "margins at screen %.5f , at screen %.5f , at screen %.5f , at screen %.5f",
    LEFT / chart.width,
    1 - RIGHT / chart.width,
    BOTTOM / chart.height,
    1 - top / chart.height
  )
  for place, triad in ipairs(triads) do
    draw_triad(chart, triad.graph, LEFT + (place - 0.5) * slot, math.min(30, 0.68 * slot))
  end
end

---@param path? string
---@param data any
---@param options? dgca.ChartOptions
return function(path, data, options)
  local chart = gnuplot.chart(path, options, {}, { y_label = "normalised z-score" })
  if type(data) == "table" and data.profile then data = data.profile end
  local profiles = series.list(data)
  for i, one in ipairs(profiles) do
    if #one.y ~= #triads then
      check.fail("a profile has %d numbers, but profile %d has %d", #triads, i, #one.y)
    end
  end
  local places = lists.counting(#triads)
  chart.x.range = { 0.5, #triads + 0.5 }
  chart.x.places, chart.x.labels = places, lists.map(places, tostring)
  if chart.format ~= "txt" then
    draw_triads(chart)
    chart:layer({ chart.x.range, { 0, 0 } }, "lines lc " .. MUTED)
  end
  charts.add(chart, data, "both")
  if chart.legend_width and chart.format ~= "txt" then
    chart.key, chart.y.headroom =
      "inside top left horizontal", 0.06 + 0.1 * math.ceil(#profiles / 2)
  end
  chart:finish()
end

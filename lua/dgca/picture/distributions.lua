-- Samples as the share of their values that are at least x, which needs no bins.
local charts = require "dgca.picture.charts"
local gnuplot = require "dgca.picture.gnuplot"
local lists = require "dgca.support.lists"
local series = require "dgca.picture.series"

local FINEST = 0.998 -- a smaller fall than this would not show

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
return function(path, data, options)
  local chart = gnuplot.chart(path, options, {}, { y_label = "share at or above", log_y = true })
  local lines = {}
  for i, one in ipairs(series.list(data)) do
    local xs, shares = staircase(one.y)
    lines[i] = { name = one.name, x = xs, y = shares, style = one.style, colour = one.colour }
  end
  charts.add(chart, lines, "line"):finish()
end

-- Heat maps: of a table of numbers, and of a MAP-Elites grid.
local charts = require "dgca.picture.charts"
local check = require "dgca.internal.check"
local gnuplot = require "dgca.picture.gnuplot"
local kinds = require "dgca.picture.kinds"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local series = require "dgca.picture.series"
local text = require "dgca.picture.text"
local quote, rgb = gnuplot.quote, gnuplot.rgb

local heatmap = {}

local MOST_NUMBERED = 200
local BESIDE, ABOVE_AND_BELOW = 190, 110 -- pixels, for the axes, the colour bar and the legend
local MOST_RECTANGLES = 2500 -- more cells become the pixels of one image

---Cell (column, row) has its middle at x + column * dx, y + row * dy.
---@alias dgca.Cells { rows: (number|false)[][], x: number, dx: number, y: number, dy: number }

---Calls `visit` with each cell's middle and value.
---@param cells dgca.Cells
---@param visit fun(x: number, y: number, value: number|false)
local function each(cells, visit)
  for row, values in ipairs(cells.rows) do
    for column, value in ipairs(values) do
      visit(cells.x + column * cells.dx, cells.y + row * cells.dy, value)
    end
  end
end

---@param chart dgca.Chart
---@param cells dgca.Cells
local function add_rectangles(chart, cells)
  local columns, add = kinds.rectangles()
  local values, across, down = {}, cells.dx / 2, cells.dy / 2
  each(cells, function(x, y, value)
    add(x - across, x + across, y - down, y + down)
    values[#values + 1] = value
  end)
  columns[7] = values
  chart:layer(
    columns,
    { "x", "y", "x", "x", "y", "y", "cb" },
    "boxxyerror fs solid 1 lw 0.5 lc palette"
  )
end

---@param chart dgca.Chart
---@param cells dgca.Cells
local function add_image(chart, cells)
  local lines, axis = {}, chart.cb
  local words, across = { tostring(#cells.rows[1]) }, #cells.rows[1]
  chart:reserve(across * #cells.rows)
  for column = 1, across do
    words[column + 1] = ("%.15g"):format(cells.x + column * cells.dx)
  end
  lines[1] = table.concat(words, " ")
  for row, values in ipairs(cells.rows) do
    words[1] = ("%.15g"):format(cells.y + row * cells.dy)
    for column, value in ipairs(values) do
      words[column + 1] = axis:include(value) and ("%.9g"):format(value) or "NaN"
    end
    lines[row + 1] = table.concat(words, " ")
  end
  if axis.low <= axis.high then chart:block(lines, "nonuniform matrix with image") end
end

---Writes each cell's value on it.
---@param chart dgca.Chart
---@param cells dgca.Cells
local function add_numbers(chart, cells)
  local axis = chart.cb
  local scale = axis.log and math.log or function(value) return value end
  local range = axis.range or { axis.low, axis.high }
  each(cells, function(x, y, value)
    if not (value and axis:include(value)) then return end
    local fraction = (scale(value) - scale(range[1])) / (scale(range[2]) - scale(range[1]))
    local ink = palette.ink_on(palette.amount(fraction == fraction and fraction or 0.5))
    local label, font = quote(text.number(value)), quote(chart.format == "svg" and ",10" or ",7.7")
    chart:set("label %s at %.15g,%.15g center front font %s tc %s", label, x, y, font, rgb(ink))
  end)
end

---@param chart dgca.Chart
---@param cells dgca.Cells
---@return boolean
local function numbers_fit(chart, cells)
  local across, widest = #(cells.rows[1] or {}), 0
  if chart.format == "txt" then return across <= 12 end
  each(cells, function(_, _, value)
    if value then widest = math.max(widest, text.width(text.number(value), 10) + 2) end
  end)
  return across * widest <= chart.width - BESIDE
    and #cells.rows * 11 <= chart.height - ABOVE_AND_BELOW
end

---A grey ground, which shows through the blanks, and which the legend explains.
---@param chart dgca.Chart
---@param cells dgca.Cells
local function add_ground(chart, cells)
  local has_blank = false
  each(cells, function(_, _, value) has_blank = not chart.cb:include(value) or has_blank end)
  if not has_blank or chart.cb.low > chart.cb.high or chart.format == "txt" then return end
  local columns, add = kinds.rectangles()
  add(chart.x.range[1], chart.x.range[2], chart.y.range[1], chart.y.range[2])
  local style = "boxxyerror fs solid 1 noborder lc " .. rgb(palette.faint)
  chart:layer(columns, kinds.RECTANGLE_AXES, style, chart.options.blank_label)
  chart.key = "below right"
end

---@param chart dgca.Chart
---@param cells dgca.Cells
local function finish(chart, cells)
  local across, down = #(cells.rows[1] or {}), #cells.rows
  add_ground(chart, cells)
  local is_large = across * down > MOST_RECTANGLES and math.min(across, down) > 1
  if is_large and chart.format ~= "txt" then
    add_image(chart, cells)
  else
    add_rectangles(chart, cells)
  end
  local numbers = chart.options.numbers
  if numbers == nil then numbers = across * down <= MOST_NUMBERED and numbers_fit(chart, cells) end
  if numbers then add_numbers(chart, cells) end
  chart:finish()
end

---@param path? string
---@param rows any
---@param options? dgca.HeatmapOptions
function heatmap.of_rows(path, rows, options)
  local keys = charts.colour_options("x_labels", "y_labels", "numbers", "blank_label")
  local chart = gnuplot.chart(path, options, keys, { blank_label = "no value" })
  local across = #check.list(check.list(rows, "rows")[1] or {}, "rows[1]")
  for y, row in ipairs(rows) do
    series.numbers(row, ("rows[%d]"):format(y), across)
  end
  kinds.set_axis(chart, "x", "x_labels", lists.counting(across))
  kinds.set_axis(chart, "y", "y_labels", lists.counting(#rows))
  finish(chart, { rows = rows, x = 0, dx = 1, y = 0, dy = 1 })
end

---@param search dgca.Search
---@return { low: number, high: number, cells: integer }[]
local function axes_of(search)
  local axes = check.type(search, "search", "dgca.Search"):options().axes
  if not axes then check.fail("'search' must be MAP-Elites, got %s", search.method) end
  for i, axis in ipairs(axes) do
    axes[i] = { low = axis.low or 0, high = axis.high or 1, cells = axis.cells or 10 }
  end
  return axes
end

---The best score in each cell of two axes, over the cells of any others.
---@param search dgca.Search
---@param across integer
---@param up? integer
---@return (number|false)[][]
local function best_scores(search, across, up)
  local axes, rows = axes_of(search), {}
  local better = search.goal == "min" and math.min or math.max
  for row = 1, up and axes[up].cells or 1 do
    rows[row] = lists.filled(axes[across].cells, false)
  end
  for _, elite in ipairs(search:population()) do
    local row, column = rows[elite.cell[up] or 1], elite.cell[across]
    row[column] = better(row[column] or elite.score, elite.score)
  end
  return rows
end

---@param path? string
---@param search any
---@param options? dgca.ElitesOptions
function heatmap.of_elites(path, search, options)
  local axes = axes_of(search)
  local keys = charts.colour_options("axes", "numbers", "blank_label")
  local chart =
    gnuplot.chart(path, options, keys, { value_label = "best score", blank_label = "none found" })
  local chosen, cells = chart.options.axes or { 1, axes[2] and 2 }, { y = 0, dy = 1 }
  if #chosen > 2 or chosen[1] == chosen[2] then
    check.fail "'axes' must be one axis, or two different ones"
  end
  chart.y.range, chart.y.tics = { 0.5, 1.5 }, gnuplot.tics({}, {})
  for place, number in ipairs(chosen) do
    local name, axis =
      place == 1 and "x" or "y", axes[check.integer(number, ("axes[%d]"):format(place), 1, #axes)]
    if chart[name].log then check.fail("'log_%s' does not suit a grid", name) end
    local pitch = (axis.high - axis.low) / axis.cells
    cells[name], cells["d" .. name] = axis.low - pitch / 2, pitch
    chart[name].range, chart[name].tics =
      chart.options[name .. "_range"] or { axis.low, axis.high }, nil
    chart[name].whole = false
    chart.options[name .. "_label"] = chart.options[name .. "_label"] or ("behaviour " .. number)
  end
  cells.rows = best_scores(search, chosen[1], chosen[2])
  finish(chart, cells)
end

return heatmap

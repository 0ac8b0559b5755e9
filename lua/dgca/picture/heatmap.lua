-- Heat maps: of a table of numbers, and of a MAP-Elites grid.
local check = require "dgca.internal.check"
local gnuplot = require "dgca.picture.gnuplot"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local series = require "dgca.picture.series"
local text = require "dgca.picture.text"
local types = require "dgca.support.types"
local quote, rgb = gnuplot.quote, gnuplot.rgb

local heatmap = {}

local MOST_NUMBERED = 200
local BESIDE, ABOVE_AND_BELOW = 190, 110 -- pixels, for the axes, the colour bar and the legend
local MOST_RECTANGLES = 2500 -- more cells become the pixels of one image

---Cell (column, row) has its middle at x + column * dx, y + row * dy.
---@alias dgca.Cells { rows: (number|false)[][], x: number, dx: number, y: number, dy: number }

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
  if axis:has_values() then chart:block(lines, "nonuniform matrix with image") end
end

---Whether the cells are few and large enough to have their values written on them.
---@param chart dgca.Chart
---@param rows (number|false)[][]
---@return boolean
local function numbers_fit(chart, rows)
  local across = #(rows[1] or {})
  if across * #rows > MOST_NUMBERED then return false end
  if chart.format == "txt" then return across <= 12 end
  local function width_of(value) return value and text.width(text.number(value), 10) + 2 or 0 end
  local widest = lists.max(0, rows, function(values) return lists.max(0, values, width_of) end)
  return across * widest <= chart.width - BESIDE and #rows * 11 <= chart.height - ABOVE_AND_BELOW
end

---@param chart dgca.Chart
---@param x number
---@param y number
---@param value number|false
local function add_number(chart, x, y, value)
  if not (value and chart.cb:include(value)) then return end
  local ink = palette.ink_on(palette.amount(chart.cb:share(value)))
  local label, font = quote(text.number(value)), quote(chart.format == "svg" and ",10" or ",7.7")
  chart:set("label %s at %.15g,%.15g center front font %s tc %s", label, x, y, font, rgb(ink))
end

---A grey ground, which shows through the blanks, and which the legend explains.
---@param chart dgca.Chart
---@param rows (number|false)[][]
local function add_ground(chart, rows)
  local has_blank, xs, ys = false, assert(chart.x.range), assert(chart.y.range)
  for _, values in ipairs(rows) do
    has_blank = not chart.cb:include_all(values) or has_blank
  end
  if not (has_blank and chart.cb:has_values()) or chart.format == "txt" then return end
  local style = "boxxyerror fs solid 1 noborder lc " .. rgb(palette.faint)
  chart:marks({ gnuplot.rectangle(xs[1], xs[2], ys[1], ys[2]) }, style, chart.options.blank_label)
  chart.key = "below right"
end

---@param chart dgca.Chart
---@param cells dgca.Cells
local function finish(chart, cells)
  local across, down, has_numbers = #(cells.rows[1] or {}), #cells.rows, chart.options.numbers
  local is_image = across * down > MOST_RECTANGLES
    and math.min(across, down) > 1
    and chart.format ~= "txt"
  if has_numbers == nil then has_numbers = numbers_fit(chart, cells.rows) end
  add_ground(chart, cells.rows)
  local boxes, half_x, half_y = {}, cells.dx / 2, cells.dy / 2
  for row, values in ipairs((has_numbers or not is_image) and cells.rows or {}) do
    for column, value in ipairs(values) do
      local x, y = cells.x + column * cells.dx, cells.y + row * cells.dy
      boxes[#boxes + 1] =
        lists.append(gnuplot.rectangle(x - half_x, x + half_x, y - half_y, y + half_y), { value })
      if has_numbers then add_number(chart, x, y, value) end
    end
  end
  if is_image then
    add_image(chart, cells)
  else
    chart:marks(boxes, "boxxyerror fs solid 1 lw 0.5 lc palette")
  end
  chart:finish()
end

---@param path? string
---@param rows any
---@param options? dgca.HeatmapOptions
function heatmap.of_rows(path, rows, options)
  local keys = lists.append({ "x_labels", "y_labels", "numbers", "blank_label" }, gnuplot.COLOURS)
  local chart = gnuplot.chart(path, options, keys, { blank_label = "no value" })
  local across = #check.list(check.list(rows, "rows")[1] or {}, "rows[1]")
  for y, row in ipairs(rows) do
    series.numbers(row, ("rows[%d]"):format(y), across)
  end
  chart:set_kinds("x", "x_labels", lists.counting(across))
  chart:set_kinds("y", "y_labels", lists.counting(#rows))
  finish(chart, { rows = rows, x = 0, dx = 1, y = 0, dy = 1 })
end

---The best score in each cell of two axes, over the cells of any others.
---@param search dgca.Search
---@param axes { cells: integer }[]
---@param across integer
---@param up? integer
---@return (number|false)[][]
local function best_scores(search, axes, across, up)
  local rows = {}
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
  local axes = check.type(search, "search", "dgca.Search"):options().axes
  if not axes then check.fail("'search' must be MAP-Elites, got %s", search.method) end
  for _, axis in ipairs(axes) do
    types.fill(axis, { low = 0, high = 1, cells = 10 })
  end
  local keys = lists.append({ "axes", "numbers", "blank_label" }, gnuplot.COLOURS)
  local chart =
    gnuplot.chart(path, options, keys, { value_label = "best score", blank_label = "none found" })
  local chosen, cells = chart.options.axes or { 1, axes[2] and 2 }, { y = 0, dy = 1 }
  if #chosen > 2 or chosen[1] == chosen[2] then
    check.fail "'axes' must be one axis, or two different ones"
  end
  if not chosen[2] then
    chart.y.range, chart.y.places = { 0.5, 1.5 }, {}
  end
  for place, number in ipairs(lists.checked(chosen, "axes", check.integer, 1, #axes)) do
    local name, axis = place == 1 and "x" or "y", axes[number]
    if chart[name].log then check.fail("'log_%s' does not suit a grid", name) end
    local pitch = (axis.high - axis.low) / axis.cells
    cells[name], cells["d" .. name] = axis.low - pitch / 2, pitch
    chart[name].range = chart[name].range or { axis.low, axis.high }
    chart[name].whole = false
    chart.options[name .. "_label"] = chart.options[name .. "_label"] or ("behaviour " .. number)
  end
  cells.rows = best_scores(search, axes, chosen[1], chosen[2])
  finish(chart, cells)
end

return heatmap

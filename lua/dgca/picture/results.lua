-- One chart for each kind of result: a run's sizes, a search's history, a front and a prediction.
local charts = require "dgca.picture.charts"
local check = require "dgca.internal.check"
local gnuplot = require "dgca.picture.gnuplot"
local lists = require "dgca.support.lists"
local series = require "dgca.picture.series"
local spacetime = require "dgca.picture.spacetime"
local text = require "dgca.picture.text"
local thinned = require "dgca.picture.thinning"

local results = {}

local MOST_COMPONENTS = 7

---The sizes of the largest components, by rank.
---@param run dgca.Run
---@param steps integer[]
---@return dgca.Series[]
local function component_series(run, steps)
  local all = {}
  for _, step in ipairs(steps) do
    local sizes = lists.map(run:graph(step):component_nodes(), rawlen)
    table.sort(sizes, function(a, b) return a > b end)
    for rank = 1, math.max(#all, math.min(#sizes, MOST_COMPONENTS)) do
      all[rank] = all[rank] or { name = "component " .. rank, x = {}, y = {} }
      table.insert(all[rank].x, step)
      table.insert(all[rank].y, sizes[rank] or false)
    end
  end
  return all
end

---@param run dgca.Run
---@param path? string
---@param options? dgca.SizesOptions
function results.sizes(run, path, options)
  local labels = { x_label = "step", y_label = "nodes" }
  local chart = gnuplot.chart(path, options, { "from", "to", "components" }, labels)
  local from, to = spacetime.steps(run, chart.options)
  local steps = lists.counting(to - from + 1, from)
  local sizes = lists.copy(run:sizes(), from + 1, to + 1)
  local data = { { x = steps, y = sizes } }
  if chart.options.components then
    data = component_series(run, steps)
    table.insert(data, { name = "all", x = steps, y = sizes, style = "dashed", colour = "grey" })
  end
  chart.y.from_zero = true
  chart.y:include(0)
  charts.add(chart, data, "line"):finish()
end

---Takes a search or what its `method` returns, or a list of either.
---@param given any
---@param method string
---@return table[][] lists Of rows.
local function lists_of_rows(given, method)
  local function rows_of(one, name)
    local is_search = type(one) == "userdata" and one[method]
    return check.list(is_search and one[method](one) or one, name)
  end
  local rows = rows_of(given, method)
  local is_row = type(rows[1]) == "table" and rows[1][1] == nil and next(rows[1])
  return is_row and { rows } or lists.checked(rows, method, rows_of)
end

---Each objective's best; with one objective and one search, the mean too.
---@param histories table[][]
---@return string[]
local function usual_fields(histories)
  local fields, rows = { "best" }, histories[1] or {}
  local last = type(rows[#rows]) == "table" and rows[#rows] or {}
  while last["best" .. #fields + 1] do
    fields[#fields + 1] = "best" .. #fields + 1
  end
  if #fields == 1 and #histories == 1 then fields[2] = "mean" end
  return fields
end

---The axis spans the best scores, and those means that are no further from them than that span.
---@param axis dgca.Axis
---@param best dgca.Series
---@param mean dgca.Series
local function favour_best(axis, best, mean)
  axis:include_all(best.y)
  local low, high, is_cut = axis.low, axis.high, false
  if high <= low then return end
  local least = axis.log and low * (low / high) or low - (high - low)
  local most = axis.log and high * (high / low) or high + (high - low)
  for _, value in ipairs(mean.y) do
    if value and (value < least or value > most) then
      is_cut = true
    else
      axis:include(value)
    end
  end
  if not is_cut then return end
  axis.range, mean.name = { axis:extent() }, "mean (cut off)"
end

---@param path? string
---@param given any
---@param options? dgca.HistoryOptions
function results.history(path, given, options)
  local defaults = { x = "evaluations", y_label = "score" }
  local chart = gnuplot.chart(path, options, { "x", "fields", "names" }, defaults)
  local histories, data = lists_of_rows(given, "history"), {}
  local alone, x = #histories == 1, text.line(chart.options.x, "x")
  local fields = chart.options.fields or usual_fields(histories)
  local names = chart.options.names and check.list(chart.options.names, "names", #histories) or {}
  chart.options.x_label = chart.options.x_label or x
  for index, rows in ipairs(histories) do
    local xs = series.numbers(series.column(rows, x, "history"), x)
    local has_scores = rows[1] and rows[#rows].viable ~= 0
    for _, field in ipairs(has_scores and lists.append({ x }, chart.options.fields) or {}) do
      series.check_column(rows, field, "a history's rows")
    end
    for place, field in ipairs(fields) do
      local ys = series.numbers(series.column(rows, field, "history"), field)
      local kept_xs, kept_ys = thinned(xs, ys, chart.x)
      local line = { x = kept_xs, y = kept_ys, name = place == 1 and names[index] or nil }
      if alone and #fields > 1 then line.name = field end
      if not alone then line.colour = index end
      if not alone and place > 1 then line.style = "dashed" end
      data[#data + 1] = line
    end
  end
  if fields[2] == "mean" and not (chart.options.fields or chart.y.range) then
    favour_best(chart.y, data[1], data[2])
  end
  charts.add(chart, data, "line"):finish()
end

---@param path? string
---@param given any
---@param options? dgca.FrontOptions
function results.front(path, given, options)
  local chart = gnuplot.chart(path, options, { "objectives", "names", "value_label" })
  local fronts, data = lists_of_rows(given, "front"), {}
  local names = chart.options.names and check.list(chart.options.names, "names", #fronts) or {}
  local first = #fronts == 1 and series.column(fronts[1], "scores", "front")[1]
  local has_third = type(first) == "table" and first[3]
  local objectives = chart.options.objectives or { 1, 2, has_third and 3 or nil }
  for axis, key in ipairs { "x_label", "y_label", objectives[3] and "value_label" } do
    local objective = check.integer(objectives[axis], ("objectives[%d]"):format(axis), 1)
    chart.options[key] = chart.options[key] or ("objective " .. objective)
  end
  for index, front in ipairs(fronts) do
    local scores = series.column(front, "scores", "front")
    local columns = lists.map(objectives, function(objective)
      if type(scores[1]) == "table" and scores[1][objective] == nil then
        check.fail("the front has no objective %s, only %d", objective, #scores[1])
      end
      return series.column(scores, objective, "scores")
    end)
    data[index] = { name = names[index], x = columns[1], y = columns[2], values = columns[3] }
  end
  charts.add(chart, data, "points"):finish()
end

---@param result table
---@param key string
---@param output integer
---@return (number|false)[]
local function samples(result, key, output)
  local list = check.list(result[key], key)
  local several = type(list[1]) == "table"
  check.integer(output, "output", 1, several and #list[1] or 1)
  return series.numbers(several and series.column(list, output, key) or list, key)
end

---@param path? string
---@param result any
---@param options? dgca.PredictionOptions
function results.prediction(path, result, options)
  local labels = { x_label = "time", y_label = "value" }
  local chart = gnuplot.chart(path, options, { "from", "to", "output" }, labels)
  local output = chart.options.output or 1
  if check.type(result, "result", "table").reason and not result.prediction then
    check.fail("the result has no prediction: %s", result.reason)
  end
  local target = samples(result, "target", output)
  local predicted = series.numbers(samples(result, "prediction", output), "prediction", #target)
  local from = check.integer(chart.options.from or 1, "from", 1, math.max(#target, 1))
  local to = math.min(check.integer(chart.options.to or #target + 1, "to", from), #target)
  local times = lists.counting(to - from + 1, from)
  local data = {
    { name = "target", x = times, y = lists.copy(target, from, to) },
    { name = "prediction", x = times, y = lists.copy(predicted, from, to), style = "dashed" },
  }
  charts.add(chart, data, "line"):finish()
end

return results

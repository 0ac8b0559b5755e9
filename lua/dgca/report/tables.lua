-- One table of a report: of one run, of several seeds, or of several conditions with their tests.
local collate = require "dgca.replicate.collate"
local compare_groups = require "dgca.stats.compare"
local dgca = require "dgca"
local draw_groups = require "dgca.stats.chart"
local folder = require "dgca.experiment.folder"
local html = require "dgca.report.html"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local matched = require "dgca.support.matched"
local output = require "dgca.picture.output"
local replicates = require "dgca.report.replicates"
local label = replicates.label

local COMPARISON = "comparison.json"
local MOST_ROWS, MOST_TESTED, SURE = 240, 60, 0.05
local TRUTHS = { [false] = 0, [true] = 1 }

---@class dgca.internal.ReportTable: dgca.internal.Collated
---@field file string
---@field conditions string[] The columns of the parameters that differ.
---@field keys string[] With the conditions, they make a point. A sweep's replicates share one.
---@field replicate string[] That key, if the table has it.
---@field measures string[]
---@field seed string The column of the run's.

---@param path string
---@return table[], string[]
local function read_comparison(path)
  local rows, columns = check.list(dgca.load(path), path), { "what", "thesis", "ours" }
  for _, row in ipairs(rows) do
    if check.type(row, "a row of " .. path, "table").note then columns[4] = "note" end
  end
  return rows, columns
end

---@param runs dgca.internal.FoundRun[]
---@param file string
---@param differing string[] Parameters.
---@return dgca.internal.ReportTable
local function gathered(runs, file, differing)
  local found = collate.gather(runs, file, file == COMPARISON and read_comparison or nil) --[[@as table]]
  local is_key = lists.union(runs, function(run)
    local path = run.path .. "/" .. file .. folder.KEYS
    return run.files[file .. folder.KEYS] ~= nil and check.list(dgca.load(path), path) or {}
  end)
  if file == COMPARISON then is_key.what = true end
  found.file, found.seed = file, collate.column_of("seed", found.has)
  found.keys, found.measures, found.replicate = {}, {}, {}
  local function column_of(name) return collate.column_of(name, found.has) end
  found.conditions = lists.map(differing, column_of)
  for _, column in ipairs(found.columns) do
    local keys = column == "replicate" and found.replicate or found.keys
    table.insert(is_key[column] and keys or found.measures, column)
  end
  return found
end

---@param rows table[]
---@param columns string[]
---@param class? string
---@return string
local function shown(rows, columns, class)
  local body = html.table(rows, { columns = columns, most = MOST_ROWS }, class or "")
  return ('<div class="rows">%s</div>\n'):format(body)
end

---@param found dgca.internal.ReportTable
---@param row table
---@param column string
---@return boolean
local function is_p(found, row, column)
  return replicates.is_p(found.file == COMPARISON and row.what or column)
end

---Tests one measure between the conditions, adds to `tests`, and returns its chart.
---@param found dgca.internal.ReportTable
---@param points table[][]
---@param column string
---@param tests any[][]
---@return string
local function compare(found, points, column, tests)
  local measured, samples, counted = {}, {}, 0
  local has_numbers = lists.find(found.rows, function(row) return math.type(row[column]) end)
  local function is_tested(rows) return not is_p(found, rows[1], column) end
  for _, rows in ipairs(lists.filter(points, is_tested)) do
    local seeds = matched(rows, { found.seed })
    local values, count = replicates.numbers(seeds, column, not has_numbers and TRUTHS or nil)
    local condition, where = label(rows[1], found.conditions), label(rows[1], found.keys)
    for _, value in ipairs(values) do
      samples[#samples + 1] = { value = value, condition = condition, where = where }
    end
    measured, counted = lists.append(measured, rows), counted + count
  end
  if not matched(measured, { column })[2] then return "" end
  if counted == 0 then
    tests[#tests + 1] = { column, [7] = "Not tested, as it holds no numbers" }
    return ""
  elseif counted < #measured then
    local excuse =
      "Not tested, as %d of %d rows have no number: see dgca.stats.compare's 'censored'"
    tests[#tests + 1] = { column, [7] = excuse:format(#measured - counted, #measured) }
  end
  local options = { value = "value", by = { "condition" }, within = { found.keys[1] and "where" } }
  local _, outcomes, groups = compare_groups(samples, options)
  for _, test in ipairs(counted == #measured and outcomes or {}) do
    local larger = test.effect > 0.5 and test.a or test.b
    if test.p >= SURE then larger = "unclear" end
    tests[#tests + 1] = { column, test.where, test.a, test.b, test.p, test.effect, larger }
  end
  options.chart = { y_label = column, x_label = "" }
  local drawings = output.gather(function() draw_groups(nil, groups, options) end, {})
  return html.figure(drawings[1], column, ": a dot for each seed")
end

---@param found dgca.internal.ReportTable
---@param points table[][]
---@return string
local function comparisons(found, points)
  if #points > MOST_TESTED then
    return html.aside "Too many to test here: use dgca.stats.compare."
  end
  local tests, charts = {}, {}
  for i, column in ipairs(found.file == COMPARISON and { "ours" } or found.measures) do
    charts[i] = html.guarded(compare, found, points, column, tests)
  end
  if not tests[1] then return table.concat(charts) end
  local method = "Mann and Whitney's test, corrected by Holm's method within each measure. The effect "
    .. "is the chance that a seed of a is larger than one of b; true counts as 1. Unclear: p is %g or more."
  local columns = { "measure", found.keys[1] and "where" or "", "a", "b", "p", "effect", "larger" }
  return html.aside(method:format(SURE)) .. shown(tests, columns) .. html.figures(charts)
end

---@param values number[]
---@return number, number
local function range(values)
  local summary = dgca.stats.summary(values)
  return summary.min, summary.max
end

---@param found dgca.internal.ReportTable
---@return string
local function merged(found)
  local leading, lines = lists.append({}, found.conditions, found.keys), {}
  local points, spread = matched(found.rows, leading), range
  local note = "Medians over the seeds, with their range."
  if found.conditions[1] then
    spread = dgca.stats.bootstrap
    note = "Medians over the seeds, with 95% bootstrap intervals: too narrow under 10 seeds."
  end
  for r, rows in ipairs(points) do
    local seeds = matched(rows, { found.seed })
    lines[r] = { [#leading + #found.measures + 1] = #seeds }
    for c, column in ipairs(leading) do
      local value = rows[1][column] -- rounded as a measure is, two settings could look like one
      lines[r][c] = math.type(value) == "float" and ("%.14g"):format(value) or value
    end
    for c, column in ipairs(found.measures) do
      local is_listed = is_p(found, rows[1], column)
      lines[r][#leading + c] =
        replicates.summary(rows, seeds, column, not is_listed and spread or nil)
    end
  end
  if found.replicate[1] then note = note .. " A seed's value is the median of its replicates." end
  local body = html.aside(note)
    .. shown(lines, lists.append({}, leading, found.measures, { "seeds" }))
  return found.conditions[1] and body .. comparisons(found, points) or body
end

---@param runs dgca.internal.FoundRun[] Those that have the file.
---@param file string
---@param differing string[] The parameters that are not the same in all.
---@param is_alone boolean No other run is reported with it.
---@return string
return function(runs, file, differing, is_alone)
  local found = gathered(runs, file, differing)
  local keys = lists.append({}, found.keys, found.replicate)
  local class = file == COMPARISON and "comparison" or nil
  if is_alone then return shown(found.rows, lists.append({}, keys, found.measures), class) end
  local whole = lists.append({}, found.conditions, { found.seed }, keys)
  if #matched(found.rows, whole) == #found.rows then return merged(found) end
  return html.aside "The seeds are shown apart, since no keys match their rows. ex:table takes 'keys'."
    .. shown(found.rows, lists.append({}, whole, found.measures))
end

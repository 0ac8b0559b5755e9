-- dgca.stats.compare: each group's median, and a test of each pair.
local dgca = require "dgca"
local make_groups = require "dgca.stats.groups"
local check = require "dgca.internal.check"
local read_options = require "dgca.support.options"
local stats = dgca.stats

local MOST_PAIRS = 100000

---@param given any
---@param name string
---@return string[]
local function columns(given, name)
  if type(given) ~= "table" then return { check.type(given, name, "string") } end
  return check.strings(given, name)
end

local function path_or_true(given, name) return given == true or check.type(given, name, "string") end

local OPTIONS = {
  { "value", check.type, "string", needed = true },
  { "by", columns, needed = true },
  { "within", columns, default = {} },
  "control",
  { "paired", check.type, "string" },
  { "reached", check.type, "string" },
  { "censored", check.choice, { "high", "low" } },
  "confidence",
  { "picture", path_or_true },
  { "chart", check.type, "table" },
}

---@param row table
---@param group dgca.internal.Group
---@param names string[]
---@return table
local function with_columns(row, group, names)
  for _, name in ipairs(names) do
    if row[name] == nil then row[name] = group.first[name] end
  end
  return row
end

---@param a dgca.internal.Group
---@param b dgca.internal.Group
---@param column string
---@return number[] values Those of `b`, in the order of `a`.
local function paired_with(a, b, column)
  local values = {}
  for pair, place in dgca.pairs(a.places) do
    values[place] = #a.values == #b.values and b.values[b.places[pair]]
      or check.fail("'%s' and '%s' do not have the same values of '%s'", a.name, b.name, column)
  end
  return values
end

---@param groups dgca.internal.Group[]
---@param control any
---@return dgca.internal.Group[][]
local function pairs_to_test(groups, control)
  local value = math.type(control) and math.tointeger(control) or control
  local name = control ~= nil and tostring(value)
  local found, strata = {}, {}
  for _, b in ipairs(groups) do
    strata[b.stratum] = strata[b.stratum] or {}
    for _, a in ipairs(strata[b.stratum]) do
      if not name or name == b.name then found[#found + 1] = { a, b } end
      if name == a.name then found[#found + 1] = { b, a } end
    end
    table.insert(strata[b.stratum], b)
    if #found > MOST_PAIRS then
      check.fail("that makes over %d pairs: give a 'control', or fewer groups", MOST_PAIRS)
    end
  end
  if name and #found == 0 then
    check.fail("'control' must be one of several groups, got %s", check.describe(control))
  end
  return found
end

---@param groups dgca.internal.Group[]
---@param options table
---@return dgca.PairRow[]
local function test_pairs(groups, options)
  local tests, raw = {}, {}
  for i, pair in ipairs(pairs_to_test(groups, options.control)) do
    local a, b = pair[1], pair[2]
    local test = stats.mann_whitney(a.values, b.values)
    raw[i] = test.p
    if options.paired then
      raw[i] = stats.wilcoxon(a.values, paired_with(a, b, options.paired)).p
    end
    local row = { a = a.name, b = b.name, raw_p = raw[i], effect = test.effect }
    tests[i] = with_columns(row, a, options.within)
  end
  for i, p in ipairs(stats.holm(raw)) do
    tests[i].p = p
  end
  return tests
end

---@param rows table[]
---@param options dgca.CompareOptions
---@return dgca.GroupRow[], dgca.PairRow[], dgca.internal.Group[]
return function(rows, options)
  options = read_options(options, OPTIONS)
  if options.chart and not options.picture then
    check.fail "'chart' needs a 'picture' to apply to"
  end
  local groups, summaries = make_groups(rows, options), {}
  for i, group in ipairs(groups) do
    local row = { group = group.name, count = #group.values, censored = group.censored }
    row.median = stats.median(group.values)
    row.low, row.high = stats.bootstrap(group.values, { confidence = options.confidence })
    group.interval = { row.low, row.high }
    summaries[i] = with_columns(with_columns(row, group, options.by), group, options.within)
  end
  local tests, picture = test_pairs(groups, options), options.picture
  if picture then
    require "dgca.stats.chart"(picture ~= true and picture or nil, groups, options)
  end
  return summaries, tests, groups
end

-- dgca.task.series: a task from the user's numbers, which must not give its answer away.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local lists = require "dgca.support.lists"
local plans = require "dgca.reservoir.plans"
local new_task = require("dgca.reservoir.task").new

local GLANCE = 200 -- steps that are compared before all of them are
local FILE_KEYS = { "csv", "time", "time_format", "where", "sort", "gaps" }

---@class dgca.internal.Column
---@field name string
---@field values number[]
---@field glance number[] A few of them, evenly spread.

---@param name string
---@param values number[]
---@return dgca.internal.Column
local function column_of(name, values)
  local glance = {}
  for step = 1, #values, #values // GLANCE + 1 do
    glance[#glance + 1] = values[step]
  end
  return { name = name, values = values, glance = glance }
end

---@param signal dgca.Signal
---@param options dgca.SeriesOptions
---@param key "inputs"|"targets"
---@return dgca.internal.Column[]
local function columns_of(signal, options, key)
  local columns, names = {}, options.file and options[key]
  if type(names) ~= "table" then names = { names } end
  local has_rows = type(signal[1]) == "table"
  for k = 1, has_rows and #signal[1] or 1 do
    local values = has_rows and lists.map(signal, function(row) return row[k] end) or signal
    local name = names[k] and ("column '%s'"):format(names[k])
      or ("column %d of '%s'"):format(k, key)
    columns[k] = column_of(name, values)
  end
  return columns
end

---Whether one column is the other, perhaps in other units.
---@param a dgca.internal.Column
---@param b dgca.internal.Column
---@param slack number How far under 1 their correlation may be.
---@return boolean
local function is_copy(a, b, slack)
  if #a.values < 20 or math.abs(dgca.stats.correlation(a.glance, b.glance)) < 0.99 then
    return false
  end
  return math.abs(dgca.stats.correlation(a.values, b.values)) > 1 - slack
end

---@param task dgca.Task
---@param options dgca.SeriesOptions
local function refuse_giveaways(task, options)
  local inputs = columns_of(task:inputs(), options, "inputs")
  local targets =
    columns_of(task:targets(), options, options.targets ~= nil and "targets" or "inputs")
  local clock = column_of("the step", lists.counting(#inputs[1].values))
  for _, target in ipairs(targets) do
    if plans.is_still(target.values, 1, 0) then
      check.fail(target.name .. " never changes, so there is nothing to predict")
    end
    if #targets > 1 and is_copy(target, clock, 1e-4) then
      check.fail(target.name .. " only counts the steps: leave it out of what is predicted")
    end
    for _, input in ipairs(options.targets ~= nil and inputs or {}) do
      if is_copy(target, input, 1e-6) then
        local text = "the target, %s, is given away by the input %s: leave that out of 'inputs', "
          .. "or predict a later value with 'ahead'"
        check.fail(text:format(target.name, input.name))
      end
    end
  end
end

---Fills in the lengths that are not given.
---@param plan table
---@param steps integer
local function divide(plan, steps)
  local trained, tested = plan.stretches.train, plan.stretches.test or 0
  local scored = plan.stretches.validation + tested
  plan.washout = plan.washout or math.min(100, steps // 20)
  local left, for_scoring = steps - plan.washout, steps // 5 * (tested > 0 and 2 or 1)
  if plan.train then for_scoring = left - trained * plan.train end
  plan.test = plan.test or math.max(for_scoring // scored, 1)
  plan.train = plan.train or math.max((left - scored * plan.test) // trained, 1)
end

---@param given dgca.SeriesOptions
---@return dgca.Task
return function(given)
  local options = plans.read(
    given,
    { "file", check.type, "string" },
    { "name", check.type, "string" },
    { "ahead", check.integer, 0, limits.MAX_SAMPLES },
    "inputs",
    "targets",
    table.unpack(FILE_KEYS)
  )
  local inputs, targets, ahead = options.inputs, options.targets, options.ahead or 0
  if options.file then
    inputs, targets = require "dgca.format.steps"(options.file, options)
  else
    for _, key in ipairs(FILE_KEYS) do
      if options[key] ~= nil then check.fail("'%s' needs a 'file'", key) end
    end
  end
  check.list(inputs, "inputs")
  if options.targets ~= nil then
    if #check.list(targets, "targets") ~= #inputs then
      check.fail("'inputs' has %d steps, but 'targets' has %d", #inputs, #targets)
    end
    targets = lists.copy(targets, 1 + ahead)
  else
    if options.ahead then check.fail "'ahead' needs 'targets'" end
    targets = nil
  end
  divide(options, math.max(#inputs - options.skip - (targets and ahead or 1), 0))
  local name = options.name or options.file or "series"
  local task = new_task(name, options, inputs, targets, options.skip)
  refuse_giveaways(task, options)
  return task
end

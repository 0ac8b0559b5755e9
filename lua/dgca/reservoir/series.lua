-- dgca.task.series: a task from the user's numbers, which must not give its answer away.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.reservoir"
local layout = require "dgca.reservoir.layout"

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
  for k = 1, type(signal[1]) == "table" and #signal[1] or 1 do
    local values = {}
    for step, row in ipairs(signal) do
      values[step] = type(row) == "table" and row[k] or row
    end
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
  local inputs, steps = columns_of(task:inputs(), options, "inputs"), {}
  local targets =
    columns_of(task:targets(), options, options.targets ~= nil and "targets" or "inputs")
  for step = 1, #inputs[1].values do
    steps[step] = step
  end
  local clock = column_of("the step", steps)
  for _, target in ipairs(targets) do
    if layout.is_still(target.values, 1, 0) then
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

---@param task table
---@param options dgca.SeriesOptions
---@param steps integer
local function divide(task, options, steps)
  local count, stretches = layout.count, layout.stretches(options, 0)
  local scored = stretches.validation + stretches.test
  task.stretches, task.washout = stretches, count(options, "washout", math.min(100, steps // 20), 0)
  local left, for_scoring = steps - task.washout, steps // 5 * (stretches.test > 0 and 2 or 1)
  if options.train ~= nil then
    for_scoring = left - stretches.train * count(options, "train", 0, 1)
  end
  task.test = count(options, "test", math.max(for_scoring // scored, 1), 1)
  task.train =
    count(options, "train", math.max((left - scored * task.test) // stretches.train, 1), 1)
end

---@param options dgca.SeriesOptions
---@return dgca.Task
return function(options)
  options =
    layout.options(options, "file", "inputs", "targets", "ahead", "name", table.unpack(FILE_KEYS))
  local task = { file = options.file, skip = layout.count(options, "skip", 0, 0) }
  task.name = options.name == nil and (task.file or "series") or options.name
  local inputs, targets = options.inputs, options.targets
  if task.file ~= nil then
    inputs, targets = require "dgca.format.steps"(check.type(task.file, "file", "string"), options)
  else
    for _, key in ipairs(FILE_KEYS) do
      if options[key] ~= nil then check.fail(("'%s' needs a 'file'"):format(key)) end
    end
  end
  task.inputs = check.list(inputs, "inputs")
  local ahead = layout.count(options, "ahead", 0, 0)
  if options.targets ~= nil then
    if #check.list(targets, "targets") ~= #task.inputs then
      check.fail(("'inputs' has %d steps, but 'targets' has %d"):format(#task.inputs, #targets))
    end
    task.targets = table.move(targets, 1 + ahead, #targets, 1, {})
  elseif options.ahead ~= nil then
    check.fail "'ahead' needs 'targets'"
  end
  divide(task, options, math.max(#task.inputs - task.skip - (task.targets and ahead or 1), 0))
  local made = engine.new_task(task)
  refuse_giveaways(made, options)
  return made
end

-- How a task's series is cut into stretches.
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local engine = require "dgca.internal.reservoir"

local USUAL_TESTS, USUAL_TEST_STEPS = 10, 50000

local layout = {}

---@param given? table
---@param ... string The keys that this task adds.
---@return table
function layout.options(given, ...)
  return check.options(given, { "washout", "train", "test", "stretches", "skip", ... })
end

---@param options table
---@param key string
---@param default integer
---@param least integer
---@return integer
function layout.count(options, key, default, least)
  if options[key] == nil then return default end
  return check.integer(options[key], key, least, limits.MAX_SAMPLES)
end

---@param options dgca.TaskOptions
---@param tests integer The default number of test stretches.
---@return { train: integer, validation: integer, test: integer }
function layout.stretches(options, tests)
  local uses, stretches =
    { "train", "validation", "test" }, { train = 1, validation = 1, test = tests }
  if options.stretches == nil then return stretches end
  local given = check.options(check.type(options.stretches, "stretches", "table"), uses)
  for _, use in ipairs(uses) do
    if given[use] ~= nil then
      local least = use == "test" and 0 or 1
      stretches[use] = check.integer(given[use], "stretches." .. use, least, limits.MAX_STRETCHES)
    end
  end
  return stretches
end

---@param name string
---@param options dgca.TaskOptions
---@return table task All of a task but its series.
---@return integer steps
---@return integer skip
function layout.outline(name, options)
  local task = {
    name = name,
    washout = layout.count(options, "washout", 100, 0),
    train = layout.count(options, "train", 2000, 1),
    test = layout.count(options, "test", 500, 1),
  }
  local counts = layout.stretches(options, math.min(USUAL_TESTS, 1 + USUAL_TEST_STEPS // task.test))
  local steps = task.washout
    + counts.train * task.train
    + (counts.validation + counts.test) * task.test
  if steps > limits.MAX_TASK_STEPS then
    check.fail(
      "a task has up to %d steps, but these 'stretches' need %d",
      limits.MAX_TASK_STEPS,
      steps
    )
  end
  task.stretches = counts
  return task, steps, layout.count(options, "skip", 0, 0)
end

---Whether ten or more numbers, from `first` on, stay within `slack` of the last.
---@param values number[]
---@param first integer
---@param slack number
---@return boolean
function layout.is_still(values, first, slack)
  for step = first, #values do
    if math.abs(values[step] - values[#values]) > slack then return false end
  end
  return #values - first >= 9
end

---A task from a generated series, unless that comes to rest.
---@param task table
---@param cause string The option to blame.
---@return dgca.Task
function layout.generated(task, cause)
  local values = task.targets or task.inputs
  if layout.is_still(values, #values // 2, 1e-6) then
    check.fail("%s comes to rest, so there is nothing to predict: change its %s", task.name, cause)
  end
  return engine.new_task(task)
end

return layout

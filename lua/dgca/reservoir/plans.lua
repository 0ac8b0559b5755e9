-- A task's plan: its options, which say how its series is cut into stretches.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local read_options = require "dgca.support.options"
local types = require "dgca.support.types"

local USES = { "train", "validation", "test" }
local USUAL_TESTS, USUAL_TEST_STEPS = 10, 50000

local plans = {}

---@param given any
---@param name string
---@return dgca.Stretches
local function check_stretches(given, name)
  local counts = { train = 1, validation = 1 }
  for use, count in dgca.pairs(check.options(check.type(given, name, "table"), USES)) do
    counts[use] =
      check.integer(count, name .. "." .. use, use == "test" and 0 or 1, limits.MAX_STRETCHES)
  end
  return counts
end

---@param given? table
---@param ... dgca.internal.Option Those that this task adds.
---@return table plan
function plans.read(given, ...)
  return read_options(given, {
    { "washout", check.integer, 0, limits.MAX_SAMPLES },
    { "train", check.integer, 1, limits.MAX_SAMPLES },
    { "test", check.integer, 1, limits.MAX_SAMPLES },
    { "stretches", check_stretches, default = {} },
    { "skip", check.integer, 0, limits.MAX_SAMPLES, default = 0 },
    ...,
  })
end

---The same for a series that is yet to be generated, with the usual lengths.
---@param given? table
---@param ... dgca.internal.Option
---@return table plan, integer steps
function plans.usual(given, ...)
  local plan = types.fill(plans.read(given, ...), { washout = 100, train = 2000, test = 500 })
  local counts =
    types.fill(plan.stretches, { test = math.min(USUAL_TESTS, 1 + USUAL_TEST_STEPS // plan.test) })
  local steps = plan.washout
    + counts.train * plan.train
    + (counts.validation + counts.test) * plan.test
  if steps > limits.MAX_TASK_STEPS then
    local text = "a task has up to %d steps, but these 'stretches' need %d"
    check.fail(text, limits.MAX_TASK_STEPS, steps)
  end
  return plan, steps
end

---Whether ten or more numbers, from `first` on, stay within `slack` of the last.
---@param values number[]
---@param first integer
---@param slack number
---@return boolean
function plans.is_still(values, first, slack)
  for step = first, #values do
    if math.abs(values[step] - values[#values]) > slack then return false end
  end
  return #values - first >= 9
end

return plans

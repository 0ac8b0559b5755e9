-- The type dgca.Task. The engine holds its series.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.reservoir"
local plans = require "dgca.reservoir.plans"
local types = require "dgca.support.types"

---One series of inputs and targets: a washout, then stretches for training, validation and test.
---@class dgca.Task
---@field name string
---@field washout integer
---@field train integer The steps in a training stretch.
---@field test integer The steps in a validation or test stretch.
---@field stretches dgca.Stretches
local Task = {}

local SHOWN = { "name", "washout", "train", "test", "stretches" }
local task_type = { immutable = true, methods = Task, shown = SHOWN }
local new, contents_of = types.define("dgca.Task", task_type)

local task = { contents_of = contents_of }

---@param name string
---@param plan table
---@param inputs dgca.Signal
---@param targets? dgca.Signal Default: the next inputs.
---@param skip? integer
---@return dgca.Task
function task.new(name, plan, inputs, targets, skip)
  local held = { name = name, washout = plan.washout, train = plan.train, test = plan.test }
  held.stretches, held.forecasts = types.fill(plan.stretches, { test = 0 }), targets == nil
  held.series, held.input_count, held.output_count = engine.series(plan, inputs, targets, skip)
  return new(held)
end

---The input at each step, from the first of the washout to the last of validation.
---```lua
---assert(#dgca.task.mackey_glass():inputs() == 2600)
---```
---@return dgca.Signal
function Task:inputs() return engine.inputs(contents_of(self).series) end

---The target at each step.
---```lua
---local task = dgca.task.mackey_glass()
---assert(task:targets()[1] == task:inputs()[2])
---```
---@return dgca.Signal
function Task:targets() return engine.targets(contents_of(self).series) end

function task_type.__tostring(self)
  local held, counts = contents_of(self), self.stretches
  return ("task %s: %d in, %d out; "):format(held.name, held.input_count, held.output_count)
    .. ("washout %d, train %d × %d, "):format(held.washout, counts.train, held.train)
    .. ("validation %d × %d, "):format(counts.validation, held.test)
    .. ("test %d × %d"):format(counts.test, held.test)
end

function task_type.__save(self)
  local held = contents_of(self)
  local saved = { inputs = engine.inputs(held.series, "whole") }
  if not held.forecasts then saved.targets = engine.targets(held.series, "whole") end
  for _, key in ipairs(SHOWN) do
    saved[key] = self[key]
  end
  return saved
end

function task_type.__load(saved)
  local plan = plans.read(saved, "name", "inputs", "targets")
  return task.new(check.type(plan.name, "name", "string"), plan, plan.inputs, plan.targets)
end

return task

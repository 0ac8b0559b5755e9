-- Tasks: the series that a reservoir learns.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.reservoir"
local plans = require "dgca.reservoir.plans"
local lists = require "dgca.support.lists"
local task = require "dgca.reservoir.task"
local types = require "dgca.support.types"

---Makes the tasks that the reservoir and controller analyzers take.
---```lua
---print(dgca.task.mackey_glass())
---```
---@class dgca.task
dgca.task = {}

---How many stretches a task has, of each use.
---@class dgca.Stretches
---@field train? integer Each gives a readout, which the scored stretches take in turn. Default 1.
---@field validation? integer What an analyzer scores when it is called. Default 1.
---@field test? integer What only its `test` scores. Default 10, or fewer if long; 0 for `series`.

---@class dgca.TaskOptions
---@field washout? integer Steps that only settle the reservoir. Default 100.
---@field train? integer Steps in a training stretch. Default 2000.
---@field test? integer Steps in a validation or test stretch. Default 500.
---@field stretches? dgca.Stretches
---@field skip? integer Starts this much later in the series. Default 0.

---A task from a generated series, unless that comes to rest.
---@param name string
---@param plan table
---@param cause string The option to blame.
---@param inputs number[]
---@param targets? number[]
---@return dgca.Task
local function generated(name, plan, cause, inputs, targets)
  if plans.is_still(targets or inputs, #inputs // 2, 1e-6) then
    check.fail("%s comes to rest, so there is nothing to predict: change its '%s'", name, cause)
  end
  return task.new(name, plan, inputs, targets)
end

---@class dgca.MackeyGlassOptions: dgca.TaskOptions
---@field delay? number τ. Default 17, which is mildly chaotic.

---Predicting the Mackey–Glass series, as tanh(x - 1).
---```lua
---print(dgca.task.mackey_glass { skip = 5000, stretches = { validation = 8, test = 20 } })
---```
---@param options? dgca.MackeyGlassOptions
---@return dgca.Task
function dgca.task.mackey_glass(options)
  local plan, steps = plans.usual(options, { "delay", check.number, 1, 1000, default = 17 })
  local inputs = engine.mackey_glass(steps + 1, plan.skip, plan.delay)
  return generated("mackey_glass", plan, "delay", inputs)
end

---@class dgca.NarmaOptions: dgca.TaskOptions
---@field order? integer N, from 2 to 1000. Default 10.
---@field constants? number[] a, b, c and d in y' = a y + b y Σy + c u u(t - N + 1) + d.
---@field squash? boolean Puts that in a tanh. Default: from order 11 to 29, unless `constants` are given.
---@field rng? dgca.Rng

---The usual constants of orders 10, 20 and 30 serve the orders near them. Past 20 and 30, b falls as
---the sum grows longer, or the series would saturate.
---@param order integer
---@return dgca.NarmaOptions
local function usual_narma(order)
  if order <= 10 then return { constants = { 0.3, 0.05, 1.5, 0.1 } } end
  if order >= 30 then return { constants = { 0.2, 1.2 / order, 1.5, 0.001 } } end
  return { constants = { 0.3, math.min(0.05, 1 / order), 1.5, 0.01 }, squash = true }
end

---Imitating NARMA-N, a system with N steps of memory that is driven by noise. Noise that would make
---it run away is drawn again.
---```lua
---local esn = dgca.analyzer.reservoir { task = dgca.task.narma { order = 10 }, leak = 1 }
---print(esn(dgca.graph.random(100, 0.03, { states = 3 })).nrmse)
---```
---@param options? dgca.NarmaOptions
---@return dgca.Task
function dgca.task.narma(options)
  local order = { "order", check.integer, 2, 1000, default = 10 }
  local plan, steps = plans.usual(options, order, "constants", "squash", "rng")
  if plan.constants == nil then types.fill(plan, usual_narma(plan.order)) end
  local inputs, targets =
    engine.narma(plan, plan.skip, steps - plan.stretches.test * plan.test, steps)
  return generated("narma" .. plan.order, plan, "constants", inputs, targets)
end

---@class dgca.OscillatorOptions: dgca.TaskOptions
---@field count? integer How many of the usual frequencies, from 1 to 12. Default 2.
---@field frequencies? number[] In place of `count`: radians for each step.

---Predicting a sum of sines: the multiple superimposed oscillators task.
---```lua
---print(dgca.task.oscillators { count = 5 }, dgca.task.oscillators { frequencies = { 0.1, 0.37 } })
---```
---@param options? dgca.OscillatorOptions
---@return dgca.Task
function dgca.task.oscillators(options)
  local systems = require "dgca.reservoir.systems"
  local count = { "count", check.integer, 1, #systems.frequencies }
  local plan, steps = plans.usual(options, count, { "frequencies", check.list })
  if plan.count and plan.frequencies then check.fail "give 'count' or 'frequencies', not both" end
  local frequencies = plan.frequencies or lists.copy(systems.frequencies, 1, plan.count or 2)
  if #frequencies == 0 then check.fail "'frequencies' is empty" end
  for i = 1, #frequencies do
    check.number(frequencies[i], ("frequencies[%d]"):format(i), 0, math.pi)
  end
  local inputs = systems.oscillators(frequencies, plan.skip, steps + 1)
  return generated("oscillators" .. #frequencies, plan, "frequencies", inputs)
end

---@class dgca.LorenzOptions: dgca.TaskOptions
---@field interval? number The time between steps, up to 1. Default 0.02.

---Predicting the Lorenz attractor, with three inputs and outputs: x / 20, y / 20 and (z - 25) / 20.
---```lua
---local esn = dgca.analyzer.reservoir { task = dgca.task.lorenz(), mode = "one_step" }
---print(esn(dgca.graph.random(100, 0.03, { states = 3 })).nrmse)
---```
---@param options? dgca.LorenzOptions
---@return dgca.Task
function dgca.task.lorenz(options)
  local plan, steps = plans.usual(options, { "interval", check.number, 1e-4, 1, default = 0.02 })
  local inputs = require("dgca.reservoir.systems").lorenz(plan.interval, plan.skip, steps + 1)
  return task.new("lorenz", plan, inputs)
end

---@alias dgca.Signal number[]|number[][] For each step, a number or a list of numbers.
---@alias dgca.Columns string|integer|(string|integer)[] Names, or numbers from 1.

---@class dgca.SeriesOptions: dgca.TaskOptions, dgca.TimeOptions
---@field file? string A CSV file with a row for each step.
---@field inputs? dgca.Signal|dgca.Columns The series; with `file`, its columns, unless it has only one beside the time.
---@field targets? dgca.Signal|dgca.Columns What to give at each step. Default: the next inputs.
---@field ahead? integer Gives the `targets` of this many steps later. Default 0.
---@field csv? dgca.CsvOptions How to read `file`, if it cannot be guessed.
---@field name? string

---A task from the user's own numbers. Unless told otherwise, the washout is a twentieth of the steps
---(at most 100), the validation a fifth, the test a fifth if it is given stretches, and the training
---the rest. A task that gives its own answer away is refused.
---```lua
---local rows = {}
---for t = 1, 500 do rows[t] = { day = t, level = 280 + math.sin(t / 5) } end
---dgca.csv.write("levels.csv", rows)
---local task = dgca.task.series { file = "levels.csv", inputs = "level" }
---local esn = dgca.analyzer.reservoir { task = task, standardise = true }
---print(esn(dgca.graph.random(50, 0.06, { states = 3 })).nrmse)
---```
---@param options dgca.SeriesOptions
---@return dgca.Task
function dgca.task.series(options) return require "dgca.reservoir.series"(options) end

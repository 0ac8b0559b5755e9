-- The environments among dgca.task.
local dgca = require "dgca"
local types = require "dgca.support.types"
local read_options = require "dgca.support.options"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
---@class dgca.internal.control
---@field [string] function
local engine = require "dgca.internal.control"

require "dgca.reservoir.tasks"
---@class dgca.task
local task = dgca.task

---Something to control. It holds no state: each episode has its own, a list of numbers.
---@class dgca.Environment
---@field name string
---@field observations integer How many numbers a controller sees.
---@field actions integer
---@field continuous boolean Whether an action is a list of numbers, one for each motor.
---@field steps integer The longest episode.
---@field threshold? number The mean reward that counts as solving it.
local Environment = {}

local environment_type = {
  immutable = true,
  methods = Environment,
  shown = { "name", "observations", "actions", "continuous", "steps", "threshold" },
}
local new, contents_of = types.define("dgca.Environment", environment_type)

function environment_type.__tostring(self)
  local text = "environment %s: %d observations, %d actions, up to %d steps"
  return text:format(self.name, self.observations, self.actions, self.steps)
end

function environment_type.__save(self)
  local held = contents_of(self)
  if not held.kind then
    check.fail("the dgca.Environment '%s' holds functions, so it cannot be saved", held.name)
  end
  return { kind = held.kind, options = held.options }
end

function environment_type.__load(saved)
  saved = check.options(saved, { "kind", "options" })
  local kind = check.choice(saved.kind, "kind", { "cart_pole", "acrobot", "swing_up", "bandit" })
  return task[kind](saved.options)
end

---What the engine knows an environment by: its name, a bandit's options, or its functions and the stream to give them.
---@param environment dgca.Environment
---@param rng? dgca.Rng
---@return string|table
local function for_engine(environment, rng)
  local held = contents_of(environment)
  if held.kind == "bandit" then return held.options end
  if held.kind then return held.name end
  return types.fill({ rng = rng or dgca.rng() }, held)
end

---One step, from any state.
---```lua
---local state, reward, done = dgca.task.cart_pole():step({ 0, 0, 0.1, 0 }, 2)
---print(state[4], reward, done)
---```
---@param state number[]
---@param action integer|number[] From 1; in a continuous environment, a number for each motor.
---@return number[] state
---@return number reward
---@return boolean done
function Environment:step(state, action) return engine.step(for_engine(self), action, state) end

local STEPS = { "steps", check.integer, 1, limits.MAX_STEPS, default = 500 }

---@param kind string The function of `dgca.task` that makes it again from its options.
---@param options table
---@param facts table
---@return dgca.Environment
local function built_in(kind, options, facts)
  facts.kind, facts.options, facts.steps = kind, options, options.steps
  if facts.steps ~= STEPS.default then facts.threshold = nil end
  return new(types.fill(facts, { name = kind, continuous = false }))
end

---@class dgca.EpisodeOptions
---@field steps? integer The longest episode. Default 500, the only length that has a `threshold`.

---@class dgca.CartPoleOptions: dgca.EpisodeOptions
---@field velocities? boolean False hides them, so that a controller needs memory. Default true.

---Gymnasium's CartPole-v1. The state is the cart's position and velocity, then the pole's angle and
---its rate. Action 1 pushes left and 2 right. Each step earns 1, until the pole passes 12° or the
---cart 2.4.
---```lua
---print(dgca.task.cart_pole { velocities = false })
---```
---@param options? dgca.CartPoleOptions
---@return dgca.Environment
function task.cart_pole(options)
  options =
    read_options(options, { { "velocities", check.type, "boolean", default = true }, STEPS })
  local facts = { observations = 4, actions = 2, threshold = 475 }
  if not options.velocities then
    facts.name, facts.observations = "cart_pole_without_velocities", 2
  end
  return built_in("cart_pole", options, facts)
end

---Gymnasium's Acrobot-v1. The state is the two links' angles, then their rates; a controller sees
---each angle's cosine and sine. Actions 1 to 3 are torques of -1, 0 and 1. Each step costs 1, until
---the tip is a link's length above the pivot.
---```lua
---print(dgca.task.acrobot { steps = 200 })
---```
---@param options? dgca.EpisodeOptions
---@return dgca.Environment
function task.acrobot(options)
  options = read_options(options, { STEPS })
  return built_in("acrobot", options, { observations = 6, actions = 3, threshold = -100 })
end

---Gaier and Ha's swing-up: a cart-pole that starts hanging. A controller sees the cart's position and
---velocity, the angle's cosine and sine, and its rate. The action is one force, clipped to ±1. A step
---earns up to 1, with the pole upright in the middle, until the cart passes 2.4.
---```lua
---print(dgca.task.swing_up():step({ 0, 0, math.pi, 0 }, { 1 }))
---```
---@param options? { steps?: integer } Default 1000.
---@return dgca.Environment
function task.swing_up(options)
  options =
    read_options(options, { { "steps", check.integer, 1, limits.MAX_STEPS, default = 1000 } })
  return built_in("swing_up", options, { observations = 5, actions = 1, continuous = true })
end

---@class dgca.BanditOptions
---@field arms? integer From 2, the default, to 255.
---@field best? number The chance that the best arm pays 1. Default 0.9.
---@field others? number The same for each other arm. Default 0.1.
---@field change? number The chance, after each pull, that another arm becomes the best. Default 0.005.
---@field steps? integer Pulls in an episode. Default 500.

---A bandit whose best arm changes. A controller sees 1 for the arm that it pulled last and 0 for the
---others, and then what that paid. The state is the best arm, the last arm and its pay.
---```lua
---print(dgca.task.bandit({ arms = 4 }):step({ 3, 0, 0 }, 3))
---```
---@param options? dgca.BanditOptions
---@return dgca.Environment
function task.bandit(options)
  local own = read_options(options, {
    { "arms", check.integer, 2, limits.MAX_CHANNELS - 1, default = 2 },
    { "best", check.number, 0, 1, default = 0.9 },
    { "others", check.number, 0, 1, default = 0.1 },
    { "change", check.number, 0, 1, default = 0.005 },
    STEPS,
  })
  return built_in("bandit", own, { observations = own.arms + 1, actions = own.arms })
end

---@class dgca.EnvironmentOptions
---@field reset fun(rng: dgca.Rng): number[] Gives a first state.
---@field step fun(state: number[], action: any, rng: dgca.Rng): number[], number, boolean?, boolean? The next state, the reward, and whether it is over or cut short.
---@field observations integer A controller sees this many of the state's numbers, from the first.
---@field hidden? integer How many more the state has. Default 0.
---@field actions integer
---@field continuous? boolean The action is the list of the motors' activities, not the most active one.
---@field steps? integer The longest episode. Default 500.
---@field name? string

---An environment of the user's own. Episodes run side by side, so the functions must keep nothing
---outside the state.
---```lua
---local homing = dgca.task.environment {
---  observations = 1,
---  actions = 2,
---  reset = function(rng) return { rng:uniform(-1, 1) } end,
---  step = function(state, action)
---    local x = state[1] + (action == 1 and -0.1 or 0.1)
---    return { x }, -math.abs(x), false
---  end,
---}
---print(homing:step({ 1 }, 1))
---```
---@param options dgca.EnvironmentOptions
---@return dgca.Environment
function task.environment(options)
  return new(read_options(options, {
    { "reset", check.type, "function", needed = true },
    { "step", check.type, "function", needed = true },
    { "observations", check.integer, 1, limits.MAX_CHANNELS, needed = true },
    { "hidden", check.integer, 0, limits.MAX_STATE_COUNT, default = 0 },
    { "actions", check.integer, 1, limits.MAX_CHANNELS, needed = true },
    { "continuous", check.type, "boolean", default = false },
    STEPS,
    { "name", check.type, "string", default = "custom" },
  }))
end

return for_engine

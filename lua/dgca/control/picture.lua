-- An episode: the machine's poses, over a strip for each number of its state and for the action.
local for_engine = require "dgca.control.environments"
local lists = require "dgca.support.lists"
local palette = require "dgca.picture.palette"
local svg = require "dgca.picture.svg"

local LABELS, ACROSS, STRIP, GAP, POSE, POSES = 150, 560, 40, 12, 70, 8 -- pixels, but for the last
local MOST_STRIPS, MOST_POINTS = 12, 2000

---@param points number[] x and y in turn.
---@param colour string
---@param width number
---@return string
local function line(points, colour, width)
  local text =
    '<polyline points="%s" fill="none" stroke="%s" stroke-width="%g" stroke-linejoin="round"/>'
  local numbers = lists.map(points, function(number) return ("%.1f"):format(number) end)
  return text:format(table.concat(numbers, " "), colour, width)
end

---@param state number[]
---@param middle number
---@return string
local function cart_pose(state, middle)
  local x, y, reach = middle + state[1] / 2.4 * 0.4 * POSE, 0.5 * POSE, 0.42 * POSE
  local pole = { x, y, x + reach * math.sin(state[3]), y - reach * math.cos(state[3]) }
  return line({ middle - 0.4 * POSE, y + 4, middle + 0.4 * POSE, y + 4 }, palette.muted, 1)
    .. line({ x - 7, y, x + 7, y }, palette.ink, 7)
    .. line(pole, palette.kind(2), 3)
end

---@param state number[]
---@param middle number
---@return string
local function acrobot_pose(state, middle)
  local link, pivot, lower = 0.23 * POSE, POSE / 2, state[1] + state[2]
  local x, y = middle + link * math.sin(state[1]), pivot + link * math.cos(state[1])
  local goal = { middle - 2 * link, pivot - link, middle + 2 * link, pivot - link }
  return line(goal, palette.faint, 1)
    .. line({ middle, pivot, x, y }, palette.ink, 3)
    .. line({ x, y, x + link * math.sin(lower), y + link * math.cos(lower) }, palette.kind(2), 3)
end

local CART = { pose = cart_pose, names = { "position", "velocity", "angle", "its rate" } }
local MACHINES = {
  cart_pole = CART,
  cart_pole_without_velocities = CART,
  swing_up = CART,
  bandit = { names = { "best arm", "last arm", "its pay" } },
  acrobot = {
    pose = acrobot_pose,
    names = { "upper angle", "lower angle", "upper rate", "lower rate" },
  },
}

---@param name string
---@param count integer
---@param value fun(step: integer): number
---@param top number
---@return string
local function strip(name, count, value, top)
  local low, high, points = math.huge, -math.huge, {}
  for step = 1, count do
    low, high = math.min(low, value(step)), math.max(high, value(step))
  end
  for step = 1, count, count // MOST_POINTS + 1 do
    local share = high > low and (value(step) - low) / (high - low) or 0.5
    points[#points + 1] = LABELS + ACROSS * (step - 1) / math.max(count - 1, 1)
    points[#points + 1] = top + STRIP * (1 - share)
  end
  local small = { anchor = "end", size = 10, colour = palette.muted }
  return svg.text(0, top + STRIP / 2, name, { anchor = "start" })
    .. svg.text(LABELS - 6, top + 4, ("%.3g"):format(high), small)
    .. svg.text(LABELS - 6, top + STRIP - 4, ("%.3g"):format(low), small)
    .. line({ LABELS, top, LABELS, top + STRIP }, palette.faint, 1)
    .. line(points, palette.kind(1), 1.2)
end

---@param task dgca.Environment
---@param episode dgca.ControllerResult
---@return dgca.Figure
return function(task, episode)
  local engine = for_engine(task)
  local is_built_in = type(engine) == "string" or engine.arms
  local machine = is_built_in and MACHINES[task.name] or { names = {} }
  local states, actions, parts, top = assert(episode.states), assert(episode.actions), {}, 0
  for pose = 1, machine.pose and POSES or 0 do
    local step, middle =
      (pose - 1) * #actions // (POSES - 1), LABELS + (pose - 0.5) * ACROSS / POSES
    parts[pose] = machine.pose(states[step + 1], middle)
      .. svg.text(middle, POSE + 6, "step " .. step, { size = 10, colour = palette.muted })
    top = POSE + 2 * GAP
  end
  for i = 1, math.min(#states[1], MOST_STRIPS) do
    local name = machine.names[i] or ("state[%d]"):format(i)
    parts[#parts + 1] = strip(name, #states, function(step) return states[step][i] end, top)
    top = top + STRIP + GAP
  end
  local function action(step) return task.continuous and episode.motors[step][1] or actions[step] end
  parts[#parts + 1] = strip(task.continuous and "motor 1" or "action", #actions, action, top)
  local summary = ("steps 0 to %d; reward %g"):format(#actions, episode.reward)
  parts[#parts + 1] = svg.text(LABELS + ACROSS / 2, top + STRIP + GAP, summary)
  return {
    body = table.concat(parts, "\n"),
    width = LABELS + ACROSS,
    height = top + STRIP + 2 * GAP,
  }
end

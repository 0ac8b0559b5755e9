-- The colours of nodes: by state, by kind or by amount.
local check = require "dgca.internal.check"
local legends = require "dgca.picture.legend"
local lists = require "dgca.support.lists"
local new_axis = require "dgca.picture.axis"
local palette = require "dgca.picture.palette"
local text = require "dgca.picture.text"

local colouring = {}

---@alias dgca.Colourer fun(values: any[]): string[]

---@param states integer[]
---@param present table<integer, any> Gains the states.
---@return string[]
function colouring.by_state(states, present)
  local colours = {}
  for node, state in ipairs(states) do
    if type(present[state]) ~= "string" then present[state] = palette.kind(state) end
    colours[node] = present[state]
  end
  return colours
end

---@param colour_of fun(value: any): string
---@return dgca.Colourer
local function each(colour_of)
  return function(values) return lists.map(values, colour_of) end
end

---Strings and booleans are kinds, coloured in sorted order.
---@param frames any[][]
---@return dgca.Colourer, dgca.Legend
local function by_kind(frames)
  local function name_of(value)
    return type(value) == "boolean" and tostring(value) or text.line(value, "values")
  end
  local colour_of, entries = {}, {}
  for _, values in ipairs(frames) do
    for _, value in ipairs(values) do
      colour_of[name_of(value)] = ""
    end
  end
  for name in require("dgca").pairs(colour_of) do
    colour_of[name] = palette.kind(#entries + 1)
    entries[#entries + 1] = { name = name, colour = colour_of[name] }
  end
  return each(function(value) return colour_of[name_of(value)] end), { entries = entries }
end

---False, and a number that is not finite, are grey.
---@param frames any[][]
---@param range? number[]
---@return dgca.Colourer, dgca.Legend
local function by_amount(frames, range)
  local function is_finite(value) return value and math.abs(value + 0.0) < math.huge end
  local low, high = math.huge, -math.huge
  for _, values in ipairs(frames) do
    for node, value in ipairs(values) do
      if value and type(value) ~= "number" then
        check.type(value, ("values[%d]"):format(node), "number")
      end
      if is_finite(value) then
        low, high = math.min(low, value), math.max(high, value)
      end
    end
  end
  if range then
    low, high = range[1], range[2]
  end
  return each(function(value)
    if not is_finite(value) then return palette.faint end
    return palette.amount(high > low and (value / 2 - low / 2) / (high / 2 - low / 2) or 0.5)
  end),
    low <= high and { low = low, high = high } or {}
end

---@param frames any[][]
---@return boolean
local function are_amounts(frames)
  for _, values in ipairs(frames) do
    for _, value in ipairs(values) do
      if value then return type(value) == "number" end
    end
  end
  return false
end

---One scale of colours for several lists, such as the frames of an animation.
---@param frames any[][] Of states, unless the options have `values`.
---@param options table
---@return dgca.Colourer, dgca.Legend
function colouring.choose(frames, options)
  local range = new_axis(options, "log_values", "value_range").range
  if not options.values then
    local present = {}
    for _, states in ipairs(frames) do
      colouring.by_state(states, present)
    end
    return each(function(state) return present[state] end),
      legends.of_states(present, options.state_names)
  end
  local colourer, legend = (are_amounts(frames) and by_amount or by_kind)(frames, range)
  legend.name = options.value_label
  return colourer, legend
end

return colouring

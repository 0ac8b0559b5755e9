-- The colours of nodes: by state, by kind or by amount.
local legends = require "dgca.picture.legend"
local lists = require "dgca.support.lists"
local new_axis = require "dgca.picture.axis"
local palette = require "dgca.picture.palette"
local series = require "dgca.picture.series"
local text = require "dgca.picture.text"

---@alias dgca.Colourer fun(value: any): string

---Strings and booleans are kinds, coloured in sorted order.
---@param frames any[][]
---@return dgca.Colourer, dgca.Legend
local function by_kind(frames)
  local function name_of(value)
    return type(value) == "boolean" and tostring(value) or text.line(value, "values")
  end
  local colour_of = lists.union(frames, function(values) return lists.map(values, name_of) end)
  local entries = lists.map(lists.keys(colour_of), function(name, index)
    colour_of[name] = palette.kind(index)
    return { name = name, colour = colour_of[name] }
  end)
  return function(value) return colour_of[name_of(value)] end, { entries = entries }
end

---False, and a number that the scale has no place for, are grey.
---@param frames any[][]
---@param scale dgca.Axis
---@return dgca.Colourer, dgca.Legend
local function by_amount(frames, scale)
  for _, values in ipairs(frames) do
    scale:include_all(series.numbers(values, "values"))
  end
  local function colour_of(value)
    return scale:include(value) and palette.amount(scale:share(value)) or palette.faint
  end
  local low, high = table.unpack(scale.range or { scale.low, scale.high })
  return colour_of, low <= high and { low = low, high = high } or {}
end

---One scale of colours for several lists, such as the frames of an animation.
---@param frames any[][] Of states, unless the options have `values`.
---@param options table
---@return dgca.Colourer, dgca.Legend
return function(frames, options)
  local scale = new_axis(options, "log_values", "value_range")
  if not options.values then
    return palette.kind, legends.of_states(lists.union(frames), options.state_names)
  end
  local first
  for _, values in ipairs(frames) do
    first = first or lists.find(values, function(value) return value end)
  end
  local colour_of, legend = (type(first) == "number" and by_amount or by_kind)(frames, scale)
  legend.name = options.value_label
  return colour_of, legend
end

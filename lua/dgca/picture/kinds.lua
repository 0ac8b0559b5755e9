-- What bars, boxes and heat maps share: an axis of kinds, and rectangles.
local check = require "dgca.internal.check"
local text = require "dgca.picture.text"

local kinds = {}

local MOST_LABELS, MOST_NUMBERS = 40, 20 -- on one axis; of more, up to a dozen are shown

---Makes an axis one of kinds, at 1, 2, 3, ...
---@param chart dgca.Chart
---@param name "x"|"y"
---@param key string The option that holds their labels.
---@param usual any[] The labels without that.
function kinds.set_axis(chart, name, key, usual)
  local given = chart.options[key]
  local labels = text.lines(given == nil and usual or given, key, #usual)
  local axis, places, shown = chart[name], {}, {}
  if axis.log then check.fail("'log_%s' does not suit an axis of kinds", name) end
  if axis.range then check.fail("'%s_range' does not suit an axis of kinds", name) end
  local most = given == nil and math.type(usual[1]) and MOST_NUMBERS or MOST_LABELS
  local stride = #labels > most and math.ceil(text.round_interval(#labels / 12)) or 1
  for i = given and 1 or stride, #labels, stride do
    places[#places + 1], shown[#shown + 1] = i, labels[i]
  end
  local last = math.max(#labels, 1) + 0.5
  axis.range = name == "x" and { 0.5, last } or { last, 0.5 }
  axis.places, axis.labels = places, shown
  if
    name == "x"
    and chart.format ~= "txt"
    and text.widest(shown, 13) * #shown > chart.width - 160
  then
    chart:set "xtics rotate by 40 right"
  end
end

---A row for the style `boxxyerror`.
---@param left number
---@param right number
---@param bottom number
---@param top number
---@return number[]
function kinds.rectangle(left, right, bottom, top)
  return { (left + right) / 2, top, left, right, bottom, top }
end

return kinds

-- One axis of a chart: the values it has seen, its range, and its tics.
local check = require "dgca.internal.check"
local text = require "dgca.picture.text"

local LARGEST = 1e300 -- beyond this the span of an axis would overflow

---@class dgca.Axis
---@field log boolean
---@field low number The least value seen.
---@field high number
---@field whole boolean Whether every value seen was a whole number.
---@field padding number On each side, as a share of the span.
---@field range? number[] Given by the user or the chart.
---@field places? number[] With `labels`: the tics of an axis that is no scale.
---@field labels? string[]
---@field headroom? number More padding above, for a legend.
---@field from_zero? boolean Whether zero, if least, needs no padding.
local Axis = {}
Axis.__index = Axis

---Whether the axis has a place for a value. If so, it widens to take it.
---@param value number|false
---@return boolean
function Axis:include(value)
  if not (value and value < LARGEST and value > (self.log and 1 / LARGEST or -LARGEST)) then
    return false
  end
  if value < self.low then self.low = value end
  if value > self.high then self.high = value end
  if value % 1 ~= 0 then self.whole = false end
  return true
end

---The value, if the axis has a place for it, and otherwise one far beyond that end.
---@param value number
---@return number
function Axis:reaching(value)
  if self:include(value) then return value end
  if value > 1 then return LARGEST end
  return self.log and 1 / LARGEST or -LARGEST
end

---@param values (number|false)[]
---@return boolean all Whether it has a place for each.
function Axis:include_all(values)
  local all = true
  for _, value in ipairs(values) do
    all = self:include(value) and all
  end
  return all
end

---@return boolean
function Axis:has_values() return self.low <= self.high end

---@param value number
---@return number share Of the way along the range, or else along the values seen.
function Axis:share(value)
  local low, high = self.low + 0.0, self.high
  if self.range then
    low, high = self.range[1] + 0.0, self.range[2]
  end
  if high <= low then return 0.5 end
  if self.log then return (math.log(value) - math.log(low)) / (math.log(high) - math.log(low)) end
  return (value - low) / (high - low)
end

local SUPERSCRIPTS = { "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", [0] = "⁰" }

---@param sign string Of a whole number.
---@return string
local function raised(sign) return SUPERSCRIPTS[tonumber(sign)] or "⁻" end

---Such as 2.5e-7.
---@param value number
---@return string
local function scientific(value)
  if value == 0 then return "0" end
  local digits, power = ("%.12e"):format(value):match "^(.-)%.?0*e(.*)"
  return ("%se%d"):format(digits, tonumber(power))
end

---gnuplot's own labels lose the digits that tell close values apart, and spell out small ones.
---@return number[] places, string[] labels
function Axis:even_tics()
  local low, high = self:extent()
  local span, size = math.max(high + 0.0 - low, 1 / LARGEST), math.max(0.0 - low, high)
  local step = text.round_interval(span / (size > 1e6 * span and 4.999 or 9.999)) -- long labels need room
  if self.whole and span >= 1 then step = math.max(step, 1) end
  local places, labels, first = {}, {}, math.ceil(low / step - 1e-9)
  for i = 1, math.floor(high / step + 1e-9) - first + 1 do
    places[i] = (first + i - 1) * step
    labels[i] = size >= 1e-3 and size < 1.2e6 and ("%.13g"):format(places[i])
      or scientific(places[i])
  end
  return places, labels
end

---@param plain boolean For a terminal, which counts bytes as columns.
---@return number[] places, string[] labels
function Axis:log_tics(plain)
  local low, high = self:extent()
  local first, last = math.floor(math.log(low, 10)), math.ceil(math.log(high, 10))
  local span, places, labels = math.log(high, 10) - math.log(low, 10), {}, {}
  local multiples = span < 2.5 and { 1, 2, 5 } or { 1 }
  if span < 0.7 then multiples = { 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9 } end
  plain = plain or #multiples > 1 or low >= 1e-4 and high <= 1e5
  for power = first, last, math.max(1, math.ceil(span / 9)) do
    for _, multiple in ipairs(multiples) do
      places[#places + 1] = multiple * 10.0 ^ power
      labels[#places] = plain and ("%g"):format(places[#places])
        or "10" .. tostring(power):gsub(".", raised)
    end
  end
  return places, labels
end

---@param plain boolean As for `log_tics`.
---@return number[] places, string[] labels
function Axis:tics(plain)
  if self.places then return self.places, self.labels end
  if not (self.range or self:has_values()) then return {}, {} end
  local low, high = self:extent()
  if self.log and high > 2 * low then return self:log_tics(plain) end
  return self:even_tics()
end

---@return number low, number high
function Axis:extent()
  if self.range then return self.range[1], self.range[2] end
  if not self:has_values() then return 1, 10 end
  local low, high = self.low + 0.0, self.high + 0.0
  if self.log then
    local factor = high > 1.001 * low and math.min(10, (high / low) ^ self.padding) or 2
    return low / factor, high * factor
  end
  local size = math.max(-low, high)
  local margin = size > 0 and size / 2 or 1
  if high - low > 1e-12 * size then margin = self.padding * (high - low) end
  local stands_on_zero = self.from_zero and low == 0 and high > 0
  return stands_on_zero and low or low - margin, high + margin + (self.headroom or 0) * (high - low)
end

---@param options table
---@param log_key string
---@param range_key string
---@return dgca.Axis
return function(options, log_key, range_key)
  local log, range = options[log_key] or false, options[range_key]
  if range ~= nil then
    local low = check.number(range[1], range_key .. "[1]", log and 1 / LARGEST or -LARGEST, LARGEST)
    if #range ~= 2 or check.number(range[2], range_key .. "[2]", -LARGEST, LARGEST) <= low then
      check.fail("'%s' must be { low, high }, with low below high", range_key)
    end
  end
  return setmetatable({
    log = log,
    range = range,
    low = math.huge,
    high = -math.huge,
    whole = true,
    padding = 0.04,
  }, Axis)
end

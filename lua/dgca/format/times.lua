-- The times of a table's rows, which must go forward in even steps.
local dgca = require "dgca"
---@class dgca.internal.format
---@field parse_time fun(text: string, format: string): integer? Seconds, by strptime.
local engine = require "dgca.internal.format"

local times = {}

local UNEVEN = 0.2 -- of the usual step: calendar months differ by less, and a missing step by more

-- With "-" for each run of marks. A date that has its day may have a clock too.
local DATES = "%Y-%m-%d %d-%m-%Y %m-%d-%Y %d-%m-%y %m-%d-%y %Y-%m %m-%Y %Y%m%d %Y%m "
  .. "%d-%b-%Y %d-%b-%y %b-%d-%Y %Y-%b-%d %Y-%b %b-%Y %b-%y %H:%M:%S %H:%M"
local CLOCKS = {
  "",
  "-%H:%M:%S",
  "-%H:%M",
  "-%H:%M:%S%z",
  "-%H:%M%z",
  "-%I:%M:%S-%p",
  "-%I:%M-%p",
  "-%H",
  "-%H-%M",
}

---@alias dgca.internal.Reading fun(text: string): number?, number? The time, and any fraction of a second.

---@param date string
---@return dgca.internal.Reading
local function reading_of(date)
  return function(text)
    local fraction = tonumber(text:match ":%d%d(%.%d+)") or 0
    text = text:gsub("(:%d%d)%.%d+", "%1"):gsub("(%d)T(%d)", "%1-%2"):gsub(" ?UTC$", "")
    text = text:gsub("^(%d+%-%d+%-%d+)/%d+%-%d+%-%d+$", "%1") -- pandas' weeks
    text = text:gsub("%-? ?Q([1-4])$", function(quarter) return "-" .. 3 * quarter end)
    text = text:gsub("[%s/.,-]+", "-"):gsub("%-%+", "+")
    for _, clock in ipairs(date:find "%%d" and CLOCKS or { "" }) do
      local seconds = engine.parse_time(text, date .. clock)
      if seconds then return seconds, fraction end
    end
  end
end

---As Python writes a length of time: "4 days 03:30:00".
---@type dgca.internal.Reading
local function read_duration(text)
  local days, clock = text:match "^(%-?%d+) days?,? ?%+?(.*)"
  if not days then return nil end
  local seconds, fraction = reading_of "%H:%M:%S"(clock == "" and "0:0:0" or clock)
  return seconds and seconds + days * 86400, fraction
end

---The ways in which a time may be meant.
---@param text string
---@param format? string
---@return dgca.internal.Reading[]
function times.readings(text, format)
  if format then return { function(each) return engine.parse_time(each, format) end } end
  if read_duration(text) then return { read_duration } end
  local is_number = tonumber(text) ~= nil
  local readings = is_number and { tonumber } or {}
  for date in DATES:gmatch "%S+" do
    local is_packed, read = not date:find "[-:]", reading_of(date)
    if is_packed == is_number and read(text) then readings[#readings + 1] = read end
  end
  return readings
end

---@class dgca.internal.TimeFault
---@field progress number How far the reading came: of several, the furthest is the likeliest.
---@field row integer
---@field cause string

---@param texts string[]
---@param read dgca.internal.Reading
---@param options dgca.TimeOptions
---@return integer[]? order
---@return dgca.internal.TimeFault?
local function follow(texts, read, options)
  local order, at, steps, seen, origin = {}, {}, {}, {}, read(texts[1])
  for row, text in ipairs(texts) do
    local time, fraction = read(text)
    if not time then
      local cause = "is no time that dgca can read; mend it, or give 'time_format'"
      return nil, { progress = row, row = row, cause = cause }
    end
    order[row], at[row] = row, time - origin + (fraction or 0) -- or microseconds would be rounded
  end
  for row, time in ipairs(at) do
    if seen[time] then
      local cause = "is also the time of an earlier row; delete one, or give where = { column = value } "
        .. "to pick one of several series"
      return nil, { progress = #texts + row, row = row, cause = cause }
    end
    seen[time] = true
  end
  if options.sort then table.sort(order, function(a, b) return at[a] < at[b] end) end
  for i = 2, #order do
    steps[i - 1] = at[order[i]] - at[order[i - 1]]
    if steps[i - 1] < 0 then
      local cause = "is earlier than '%s'; if another series starts here, pick one with where = "
        .. "{ column = value }; if it is all one series, give sort = true"
      return nil,
        { progress = #texts + i, row = order[i], cause = cause:format(texts[order[i - 1]]) }
    end
  end
  local usual = steps[1] and dgca.stats.quantile(steps, 0.25)
  for i, step in ipairs(options.gaps and {} or steps) do
    if math.abs(step - usual) > UNEVEN * usual then
      local cause = "is an uneven step from '%s'; fill in what is missing, or give gaps = true"
      return nil,
        { progress = 2 * #texts + i, row = order[i + 1], cause = cause:format(texts[order[i]]) }
    end
  end
  return order
end

---The rows in order of time. 01/02/03 is whichever date makes the whole column sound.
---@param texts string[]
---@param options dgca.TimeOptions
---@return integer[]? order
---@return dgca.internal.TimeFault?
function times.order(texts, options)
  local readings, found, furthest = times.readings(texts[1], options.time_format), nil, nil
  for _, read in ipairs(readings[1] and readings or { tonumber }) do
    local order, fault = follow(texts, read, options)
    if found and order and table.concat(found, " ") ~= table.concat(order, " ") then
      return nil, { progress = 0, row = 1, cause = "can be read in two ways; give 'time_format'" }
    end
    found = order or found
    if fault and (not furthest or fault.progress > furthest.progress) then furthest = fault end
  end
  if found then return found end
  return nil, furthest
end

return times

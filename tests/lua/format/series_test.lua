local support, files = require "support", require "format.support"
local test, equal, raises = support.test, support.equal, support.raises

-- The inputs of a task from these lines: every value but the last.
local function series(lines, options)
  options = options or {}
  options.file = support.write(files.path "s.csv", table.concat(lines, "\n"))
  options.washout, options.test = 0, 1
  return dgca.task.series(options):inputs()
end

local function squares(count)
  local list = {}
  for i = 1, count do
    list[i] = i * i
  end
  return list
end

local function dated(header, format, start, step, count)
  local lines = { header }
  for i = 1, count do
    lines[#lines + 1] = os.date("!" .. format, start + math.floor((i - 1) * step)) .. "," .. i * i
  end
  return lines
end

local DAY, DECEMBER = 86400, 945216000 -- the 15th, in 1999
local CLOCKS = {
  { "date", "%Y-%m-%d", DAY },
  { "", "%d/%m/%Y", DAY },
  { "when", "%m/%d/%y", 7 * DAY },
  { "Date", "%d.%m.%Y %H:%M", 3600 },
  { "stamp", "%Y-%m-%dT%H:%M:%S.000Z", 1 },
  { "stamp", "%Y-%m-%d %H:%M:%S-05:00", 600 },
  { "stamp", "%m/%d/%Y %I:%M %p", 3600 },
  { "date", '"%b %d, %Y"', DAY },
  { "month", "%Y-%m", 30.44 * DAY },
  { "month", "%b-%y", 30.44 * DAY },
  { "date", "%Y%m%d", DAY },
  { "Year", "%Y", 365.25 * DAY },
  { "Time (s)", "%S", 1 },
  { "time", "%H:%M", 60 },
  { "year,month", "%Y,%m", 30.44 * DAY },
  { "date,time", "%d/%m/%Y,%H:%M:%S", 3600 },
}

test("times go forward in even steps, however they are written", function()
  for _, clock in ipairs(CLOCKS) do
    local function lines() return dated(clock[1] .. ",x", clock[2], DECEMBER, clock[3], 40) end
    equal(series(lines()), squares(39))
    local shuffled, gapped, line = lines(), lines(), math.random(4, 38)
    table.insert(shuffled, table.remove(shuffled, line))
    raises("line 41", series, shuffled)
    equal(series(shuffled, { sort = true }), squares(39))
    table.remove(gapped, line)
    raises(("line %d: "):format(line), series, gapped)
    raises("give gaps = true", series, gapped)
    equal(#series(gapped, { gaps = true }), 38)
    equal(#series(gapped, { time = false, inputs = "x" }), 38)
  end
end)

test("one series is picked from several", function()
  local lines = { "gauge,day,x" }
  for day = 1, 5 do
    lines[#lines + 1] = ("ford,%d,NA\nweir,%d,%d"):format(day, day, day * day)
  end
  raises("line 3: '1' is also the time of an earlier row", series, lines, { inputs = "x" })
  raises("where = {", series, lines, { inputs = "x", sort = true })
  equal(series(lines, { where = { gauge = "Weir" } }), squares(4))
  raises("line 2: column 'x' holds 'NA'", series, lines, { where = { gauge = "ford" } })
  raises("has 'dam' as its gauge", series, lines, { where = { gauge = "dam" } })
end)

test("a date is not guessed", function()
  local lines = { "date,x", "02/01/2020,4", "01/02/2020,9", "01/01/2020,1", "03/03/2020,16" }
  raises("two ways; give 'time_format'", series, lines, { sort = true, gaps = true })
  equal(series(lines, { sort = true, gaps = true, time_format = "%d/%m/%Y" }), squares(3))
  lines[4] = "soon,1"
  raises("line 4: 'soon' is no time", series, lines)
end)

test("the time can be named, or be absent", function()
  local lines = { "cycle,T", "3,9", "2,4", "1,1", "4,16" }
  equal(series(lines, { time = "cycle", sort = true }), squares(3))
  equal(series(lines, { inputs = "T" }), { 9, 4, 1 })
  raises("give 'time'", series, lines, { inputs = "T", sort = true })
  equal(series(dated(nil, "%Y-%m-%d", DECEMBER, DAY, 5)), squares(4))
  equal(series { "quarter,x", "2001Q3,1", "2001Q4,4", "2002Q1,9", "2002Q2,16" }, squares(3))
  raises("'sort' needs a 'file'", dgca.task.series, { inputs = squares(9), sort = true })
end)

test("an index stands for the time, where there is no other", function()
  equal(series { ",x", "0,1", "1,4", "2,9", "3,16" }, squares(3))
  raises("line 4: '3' is an uneven step", series, { ",x", "0,1", "1,4", "3,9", "4,16" })
  raises("line 4: '0' is also the time", series, { ",x", "0,1", "1,4", "0,9", "1,16" })
  local backwards = { ",x", "1999,16", "1998,9", "1997,4", "1996,1" }
  raises("line 3: '1998' is earlier", series, backwards)
  equal(series(backwards, { sort = true }), squares(3))
  equal(series(backwards, { time = false }), { 16, 9, 4 })
end)

test("quarters and microseconds are even steps", function()
  equal(series { "year,Quarter,x", "1970,3,1", "1970,4,4", "1971,1,9", "1971,2,16" }, squares(3))
  local lines = { "date,x" }
  for i = 1, 20 do
    lines[i + 1] = ("2021-01-01 00:00:00.%06d,%d"):format(i, i * i)
  end
  equal(series(lines), squares(19))
end)

test("sorting does not join stacked series", function()
  local function stacked(days)
    local lines = { "site,day,x" }
    for i, day in ipairs(days) do
      lines[i + 1] = ("%s,%d,%d"):format(i <= 4 and "ford" or "weir", day, day * day)
    end
    return lines
  end
  for _, days in ipairs {
    { 1, 3, 5, 7, 2, 4, 6, 8 },
    { 5, 6, 7, 8, 1, 2, 3, 4 },
    { 4, 3, 2, 1, 8, 7, 6, 5 },
  } do
    local message = "line 6: time turns back where column 'site' becomes 'weir'"
    raises(message, series, stacked(days), { inputs = "x", sort = true })
    equal(series(stacked(days), { sort = true, where = { site = { "ford", "weir" } } }), squares(7))
  end
  equal(series(stacked { 8, 7, 6, 5, 4, 3, 2, 1 }, { inputs = "x", sort = true }), squares(7))
  equal(series(stacked { 2, 1, 3, 4, 5, 6, 7, 8 }, { inputs = "x", sort = true }), squares(7))
end)

test("an index that starts with a number is a time, or is refused", function()
  for _, times in ipairs {
    { "-1 days +23:30:00", "0 days 00:00:00", "0 days 00:30:00", "0 days 01:00:00" },
    { "8 days", "9 days", "10 days", "11 days" },
    {
      "2004-10-25/2004-10-31",
      "2004-11-01/2004-11-07",
      "2004-11-08/2004-11-14",
      "2004-11-15/2004-11-21",
    },
  } do
    local lines = { ",x" }
    for i, time in ipairs(times) do
      lines[6 - i] = time .. "," .. i * i
    end
    raises("is earlier than", series, lines)
    equal(series(lines, { sort = true }), squares(3))
  end
  local seasons = { ",x", "2001 spring,1", "2001 autumn,4", "2002 spring,9", "2002 autumn,16" }
  raises("is no time that dgca can read", series, seasons)
  equal(series(seasons, { time = false }), squares(3))
end)

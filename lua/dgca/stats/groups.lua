-- Sorting rows into the groups that dgca.stats.compare compares.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local matched = require "dgca.support.matched"

---@class dgca.internal.Group
---@field name string Its values of `by`.
---@field stratum string Its values of `within`.
---@field first table Its first row.
---@field values number[] A censored one is infinite.
---@field places table<any, integer> By the value of `paired`.
---@field censored integer
---@field interval? number[] The median's.

local PLAIN = { string = true, number = true, boolean = true }

---A CSV file gives back booleans as words or numbers.
local FLAGS =
  { [true] = true, ["true"] = true, [1] = true, [false] = false, ["false"] = false, [0] = false }
local NO_VALUE = { [false] = true, ["false"] = true, [""] = true }

---@param row table
---@param number integer
---@param column string
---@return string|number|boolean
local function cell(row, number, column)
  local value = row[column]
  if not PLAIN[type(value)] or value ~= value then
    check.fail("row %d needs a plain value for '%s', got %s", number, column, check.describe(value))
  end
  return math.type(value) and math.tointeger(value) or value
end

---@param row table
---@param number integer
---@param options table
---@return number? value Nil if it is censored.
local function observed(row, number, options)
  if options.reached then
    local reached = FLAGS[cell(row, number, options.reached)]
    if reached == nil then check.type(row[options.reached], options.reached, "boolean") end
    if not reached then return nil end
  end
  local value = row[options.value]
  if value == nil or NO_VALUE[value] then return nil end
  return check.number(value, ("rows[%d].%s"):format(number, options.value), -math.huge, math.huge)
end

---@param rows table[] Those of one group.
---@param numbers table<table, integer> By row, its number among all.
---@param options table
---@return dgca.internal.Group
local function group_of(rows, numbers, options)
  local first = rows[1]
  local function word(column) return tostring(cell(first, numbers[first], column)) end
  local name = table.concat(lists.map(options.by, word), ", ")
  local stratum = table.concat(lists.map(options.within, word), ", ")
  local group =
    { name = name, stratum = stratum, first = first, values = {}, places = {}, censored = 0 }
  for place, row in ipairs(rows) do
    local value = observed(row, numbers[row], options)
    if not (value or options.censored or options.reached) then
      local advice = 'give censored = "high" if less is better, or "low" if more is'
      check.fail("row %d has no '%s', so its run failed: %s", numbers[row], options.value, advice)
    end
    group.values[place] = value or (options.censored == "low" and -math.huge or math.huge)
    if not value then group.censored = group.censored + 1 end
    if options.paired then
      local pair = cell(row, numbers[row], options.paired)
      if group.places[pair] then
        check.fail("the group '%s' has two rows with %s = %s", name, options.paired, pair)
      end
      group.places[pair] = place
    end
  end
  return group
end

---@param rows table[]
---@param options table Those of the comparison, with lists for `by` and `within`.
---@return dgca.internal.Group[]
return function(rows, options)
  local numbers = {}
  for number, row in ipairs(check.list(rows, "rows")) do
    numbers[check.type(row, ("rows[%d]"):format(number), "table")] = number
  end
  if not lists.find(rows, function(row) return row[options.value] ~= nil end) then
    check.fail("no row has the column '%s'", options.value)
  end
  local groups = matched(rows, lists.append({}, options.within, options.by))
  return lists.map(groups, function(own) return group_of(own, numbers, options) end)
end

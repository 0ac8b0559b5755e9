-- Sorting rows into the groups that dgca.stats.compare compares.
local check = require "dgca.internal.check"

---@class dgca.internal.Group
---@field name string Its values of `by`.
---@field stratum string Its values of `within`.
---@field first table Its first row.
---@field values number[] A censored one is infinite.
---@field places table<any, integer> By the value of `paired`.
---@field censored integer

---@class dgca.internal.Grouping
---@field value string
---@field by string[]
---@field within string[]
---@field paired? string
---@field reached? string
---@field beyond? number What stands for a censored value, if the script has said.

local PLAIN = { string = true, number = true, boolean = true }

---A CSV file gives back booleans as words or numbers.
local FLAGS =
  { [true] = true, ["true"] = true, [1] = true, [false] = false, ["false"] = false, [0] = false }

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
---@param columns string[]
---@return string name, string key
local function label(row, number, columns)
  local words, keys = {}, {}
  for i, column in ipairs(columns) do
    local value = cell(row, number, column)
    words[i], keys[i] = tostring(value), ("%q"):format(value)
  end
  return table.concat(words, ", "), table.concat(keys, ",")
end

---@param row table
---@param number integer
---@param grouping dgca.internal.Grouping
---@return number? value Nil if it is censored.
local function observed(row, number, grouping)
  if grouping.reached then
    local reached = FLAGS[cell(row, number, grouping.reached)]
    if reached == nil then check.type(row[grouping.reached], grouping.reached, "boolean") end
    if not reached then return nil end
  end
  local value = row[grouping.value]
  if not value or value == "" or FLAGS[value] == false and value ~= 0 then return nil end
  return check.number(value, ("rows[%d].%s"):format(number, grouping.value), -math.huge, math.huge)
end

---@param rows table[]
---@param grouping dgca.internal.Grouping
---@return dgca.internal.Group[]
return function(rows, grouping)
  local groups, by_key, has_column = {}, {}, false
  local unplaced ---@type integer?
  for number, row in ipairs(check.list(rows, "rows")) do
    check.type(row, ("rows[%d]"):format(number), "table")
    local name, name_key = label(row, number, grouping.by)
    local stratum, stratum_key = label(row, number, grouping.within)
    local key = stratum_key .. ";" .. name_key
    if not by_key[key] then
      by_key[key] =
        { name = name, stratum = stratum, first = row, values = {}, places = {}, censored = 0 }
      groups[#groups + 1] = by_key[key]
    end
    local group, value = by_key[key], observed(row, number, grouping)
    table.insert(group.values, value or grouping.beyond or 0)
    if not (unplaced or value or grouping.beyond) then unplaced = number end
    group.censored = group.censored + (value and 0 or 1)
    has_column = has_column or row[grouping.value] ~= nil
    if grouping.paired then
      local pair = cell(row, number, grouping.paired)
      if group.places[pair] then
        check.fail("the group '%s' has two rows with %s = %s", name, grouping.paired, pair)
      end
      group.places[pair] = #group.values
    end
  end
  if not has_column then check.fail("no row has the column '%s'", grouping.value) end
  if unplaced then
    local advice = 'give censored = "high" if less is better, or "low" if more is'
    check.fail("row %d has no '%s', so its run failed: %s", unplaced, grouping.value, advice)
  end
  return groups
end

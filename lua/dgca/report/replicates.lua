-- The same table from several runs: the values of its matching rows, summed up.
local dgca = require "dgca"
local matched = require "dgca.support.matched"
local params = require "dgca.experiment.params"
local cell = require("dgca.support.rows").cell
local lists = require "dgca.support.lists"

local replicates = {}

local MOST_LISTED = 20 -- different values in one cell

---@param row table
---@param columns string[]
---@return string
function replicates.label(row, columns)
  local function setting(column) return column .. " = " .. params.show(row[column]) end
  return table.concat(lists.map(columns, setting), ", ")
end

---A median of p-values is no p-value, so whatever is called p, raw_p or the like is only listed.
---@param name any
---@return boolean
function replicates.is_p(name)
  local words = " " .. tostring(name):lower():gsub("%W", " ") .. " "
  return words:find " p " ~= nil or words:find " pval" ~= nil
end

---One number for each seed that has any: the median of its replicates, which may not be independent.
---@param seeds table[][] The rows of each.
---@param column string
---@param as_numbers? table<any, number> Other values that count.
---@return number[] values
---@return integer count Of the rows that have a number.
function replicates.numbers(seeds, column, as_numbers)
  local values, count = {}, 0
  for _, rows in ipairs(seeds) do
    local own = {}
    for _, row in ipairs(rows) do
      local value = as_numbers and as_numbers[row[column]] or row[column]
      if math.type(value) and value == value then table.insert(own, value) end
    end
    values[#values + 1], count = own[2] and dgca.stats.median(own) or own[1], count + #own
  end
  return values, count
end

---What stands for a column: the median of its numbers, and a count of each other value.
---@param rows table[]
---@param seeds table[][] The same rows, by seed.
---@param column string
---@param spread? fun(values: number[]): number, number Without it, numbers are listed too.
---@return any
function replicates.summary(rows, seeds, column, spread)
  local kinds, parts = matched(rows, { column }), {}
  if #kinds == 1 and type(rows[1][column]) ~= "boolean" then return rows[1][column] end
  local function share(count) return (" in %d of %d"):format(count, #rows) end
  local values, count = replicates.numbers(seeds, column)
  if spread and count > 0 then
    local low, high = spread(values)
    local range = values[2] and (" (%s to %s)"):format(cell(low), cell(high)) or ""
    parts[1] = cell(dgca.stats.median(values)) .. range .. (count < #rows and share(count) or "")
  end
  for _, same in ipairs(kinds) do
    local value = same[1][column]
    local is_number = math.type(value) and value == value
    if value ~= nil and not (spread and is_number) then
      parts[#parts + 1] = cell(value) .. (is_number and #same == 1 and "" or share(#same))
    end
  end
  if #parts > MOST_LISTED then return table.concat(parts, "; ", 1, MOST_LISTED) .. "; …" end
  return table.concat(parts, "; ")
end

return replicates

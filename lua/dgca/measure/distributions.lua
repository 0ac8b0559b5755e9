-- How far a graph's measures are from a target's.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.stats"
local named = require "dgca.measure.named"

local ROUNDING = 1e-9 -- by which a measure may depend on how the nodes are numbered

---@param a number
---@param b number
---@return number
local function relative_gap(a, b)
  if a == b or (a ~= a and b ~= b) then return 0.0 end
  local gap = math.abs(a - b) / (math.abs(a) + math.abs(b))
  if gap ~= gap then return 1.0 end
  return math.abs(a - b) <= ROUNDING and 0.0 or gap
end

---@param found any
---@param wanted number|number[]
---@param name string
---@return number
local function gap_between(found, wanted, name)
  check.type(found, name, type(wanted))
  if type(wanted) == "number" then return relative_gap(found, wanted) end
  if next(found) == nil or #wanted == 0 then return #found == #wanted and 0.0 or 1.0 end
  return engine.sample_distance(found, wanted, name, ROUNDING)
end

---A list is copied and sorted, so that each comparison need not.
---@param value any
---@param name string
---@return number|number[]
local function prepared(value, name)
  if type(value) == "number" then return value end
  if type(value) ~= "table" then
    local problem = "the target's '%s' must be a number or a list of numbers, got %s"
    check.fail(problem, name, check.describe(value))
  end
  local sorted = {}
  for i, item in ipairs(check.list(value, name)) do
    sorted[i] = check.number(item, name .. "[...]", -math.huge, math.huge)
  end
  table.sort(sorted)
  return sorted
end

---@param target dgca.Graph|dgca.GraphSummary
---@param measures any
---@return fun(graph: dgca.Graph): number, table<string|integer, number>
return function(target, measures)
  local chosen, wanted = named(measures), {}
  if type(target) ~= "table" then
    target = check.type(target, "target", "dgca.Graph"):summary(measures)
  end
  for _, measure in ipairs(chosen) do
    wanted[measure.key] = prepared(target[measure.key], tostring(measure.key))
  end
  return function(graph)
    local largest, shares = 0.0, {}
    for _, measure in ipairs(chosen) do
      local key = measure.key
      shares[key] = gap_between(measure.of(graph), wanted[key], tostring(key))
      largest = math.max(largest, shares[key])
    end
    return largest, shares
  end
end

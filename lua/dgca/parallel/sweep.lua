-- From a grid to its points, and from their results to rows.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local scope = require "dgca.internal.scope"
local keys_by_row = require("dgca.support.rows").keys

local MAX_POINTS = 10000000

local sweep = {}

---@param point table
---@return table
local function copy(point)
  local made = {}
  for name, value in next, point do
    made[name] = value
  end
  return made
end

---@param grid table<string, any[]>
---@param replicates integer
---@return table[] points
---@return string[] keys The names that tell them apart.
function sweep.points(grid, replicates)
  local names, count = {}, replicates
  for name, values in dgca.pairs(grid) do
    if type(name) ~= "string" or name == "replicate" then
      check.fail("a grid needs names other than 'replicate', got %s", check.describe(name))
    end
    names[#names + 1] = name
    count = math.min(count * #check.list(values, name), MAX_POINTS + 1)
  end
  if count > MAX_POINTS then check.fail("a sweep is limited to %d points", MAX_POINTS) end
  local points = {}
  for index = 0, count - 1 do
    local point, rest = { replicate = index % replicates + 1 }, index // replicates
    for i = #names, 1, -1 do
      local values = grid[names[i]]
      point[names[i]], rest = values[rest % #values + 1], rest // #values
    end
    points[index + 1] = point
  end
  names[#names + 1] = "replicate"
  return points, names
end

---The function may add its findings to the point that it is given, and return that.
---@param work fun(point: table): any
---@return fun(point: table): any
function sweep.on_copy(work)
  return function(point) return work(copy(point)) end
end

---@param value any
---@return boolean
local function is_plain_table(value) return type(value) == "table" and not getmetatable(value) end

---@param point table
---@param result any
---@return table
local function row_of(point, result)
  local row = copy(point)
  if not is_plain_table(result) or result[1] ~= nil then result = { result = result } end
  for name, value in dgca.pairs(result) do
    if row[name] ~= nil and row[name] ~= value then
      check.fail("the sweep's function returned '%s', which is a name in its grid", name)
    end
    row[name] = value
  end
  return row
end

---@param points table[]
---@param results any[]
---@param keys string[]
---@return table[]
function sweep.rows(points, results, keys)
  local rows = {}
  local is_noted = not scope.in_item() -- a worker would send back the rows without their keys
  for i, result in ipairs(results) do
    local several = is_plain_table(result) and is_plain_table(result[1])
    for _, one in ipairs(several and result or { result }) do
      rows[#rows + 1] = row_of(points[i], one)
      if is_noted then keys_by_row[rows[#rows]] = keys end
    end
  end
  return rows
end

return sweep

-- dgca.tune: pilots of every setting, a choice for each arm, and then runs on fresh seeds.
local dgca = require "dgca"
local sweep = require "dgca.parallel.sweep"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"
local types = require "dgca.support.types"

local OPTIONS = {
  { "settings", check.type, "table", needed = true },
  { "value", check.type, "string", needed = true },
  { "goal", check.choice, { "min", "max" }, needed = true },
  { "pilots", check.integer, 1, 1000000, default = 5 },
  { "replicates", check.integer, 1, default = 10 },
  { "untuned", check.type, "table", default = {} },
}

---@param into table
---@param names table Only its keys count.
---@param from table
---@return table into
local function copy_fields(into, names, from)
  for name in next, names do
    into[name] = from[name]
  end
  return into
end

---Finds what is kept for a point's values of the names, an empty table at first.
---@param index table
---@param names table
---@param point table
---@return table
local function entry(index, names, point)
  for name in dgca.pairs(names) do
    index[point[name]] = index[point[name]] or {}
    index = index[point[name]]
  end
  return index
end

---@param arms table<string, any[]>
---@param options dgca.TuneOptions
---@return table[]
local function pilot_points(arms, options)
  local grid = types.fill({}, arms)
  for name, values in dgca.pairs(options.settings) do
    if grid[name] then check.fail("'%s' is both an arm's name and a setting", name) end
    if #check.list(values, tostring(name)) == 0 then
      check.fail("the setting '%s' has no values", name)
    end
    grid[name] = values
  end
  for name, value in dgca.pairs(options.untuned) do
    local values = check.list(arms[name] or {}, tostring(name))
    if #lists.filter(values, function(each) return each == value end) == 0 then
      check.fail("'untuned' has %s = %s, which 'arms' lacks", name, check.describe(value))
    end
  end
  return lists.filter(sweep.points(grid, options.pilots), function(point)
    for name, value in next, options.untuned do
      if point[name] == value then return false end
    end
    return true
  end)
end

---@param arms table<string, any[]>
---@param work fun(point: table): any
---@param options dgca.TuneOptions
---@return table[] runs, table[] chosen
return function(arms, work, options)
  check.type(work, "work", "function")
  options = read_options(options, OPTIONS)
  local value, settings, pilots = options.value, options.settings, options.pilots
  local sign = options.goal == "min" and 1 or -1
  local points = pilot_points(check.type(arms, "arms", "table"), options)
  local costs = dgca.map(points, function(point)
    local result = work(types.fill({}, point))
    local score = type(result) == "table" and result[value]
    if result and type(result) ~= "table" then check.type(result, "work's result", "table") end
    return score and score == score and sign * check.number(score, value, -math.huge, math.huge)
  end, { progress = "tuning" })

  local index, chosen, scored, has_scores = {}, {}, {}, false
  for first = 1, #points, pilots do
    local sample, count = {}, 0
    for i = 1, pilots do
      local cost = costs[first + i - 1]
      sample[i], count = cost or math.huge, count + (cost and 1 or 0)
    end
    local median, best = dgca.stats.median(sample), entry(index, arms, points[first])
    if not best.median then chosen[#chosen + 1] = copy_fields(best, arms, points[first]) end
    local fails_less = best.median == sign * median and count > scored[best]
    if not best.median or median < sign * best.median or fails_less then
      copy_fields(best, settings, points[first]).median, scored[best] = sign * median, count
    end
    has_scores = has_scores or count > 0
  end
  if points[1] and not has_scores then check.fail("no pilot returned a '%s' to tune by", value) end
  for _, point in ipairs(sweep.points(arms, 1)) do
    entry(index, arms, point) -- so that the runs only read the index
  end

  local function tuned(point) return copy_fields(point, settings, entry(index, arms, point)) end
  local function work_tuned(point) return work(tuned(point)) end
  local runs = dgca.sweep(arms, work_tuned, { replicates = options.replicates })
  for _, run in ipairs(runs) do
    tuned(run)
  end
  return runs, chosen
end

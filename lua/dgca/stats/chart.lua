-- The picture of a comparison: a box for each group, with the interval of its median beside it.
local dgca = require "dgca"
local lists = require "dgca.support.lists"
local matched = require "dgca.support.matched"
local types = require "dgca.support.types"

---A censored run has no place on the axis, so it stands at the furthest value that any run reached.
---@param groups dgca.internal.Group[]
---@return fun(value: number): number clamp
---@return number? place Of the censored runs, if there are any.
local function clamp_to_observed(groups)
  local low, high, censored
  for _, group in ipairs(groups) do
    for _, value in ipairs(group.values) do
      if math.abs(value) == math.huge then
        censored = value
      else
        low, high = math.min(low or value, value), math.max(high or value, value)
      end
    end
  end
  local function clamp(value) return math.min(math.max(value, low or 1), high or 1) end
  return clamp, censored and clamp(censored)
end

---@param path? string
---@param groups dgca.internal.Group[]
---@param options table Those of the comparison, with lists for `by` and `within`.
return function(path, groups, options)
  local clamp, limit = clamp_to_observed(groups)
  local by, has_strata = table.concat(options.by, ", "), options.within[1] ~= nil
  local is_bare = has_strata and type(groups[1].first[options.by[1]]) ~= "string"
  local strata = lists.map(matched(groups, { "stratum" }), function(own) return own[1].stratum end)
  local series = lists.map(matched(groups, { "name" }), function(namesakes)
    local one =
      { name = (is_bare and by .. " = " or "") .. namesakes[1].name, y = {}, intervals = {} }
    for place, stratum in ipairs(strata) do
      local group = lists.find(namesakes, function(other) return other.stratum == stratum end)
      one.y[place] = lists.map(group and group.values or {}, clamp)
      one.intervals[place] = group ~= nil and lists.map(group.interval, clamp)
    end
    if not has_strata then one.y = one.y[1] end
    return one
  end)
  local chart = types.fill(types.copy(options.chart or {}), {
    labels = has_strata and strata or nil,
    x_label = has_strata and table.concat(options.within, ", ") or by,
    y_label = options.value,
    guides = limit and { { y = limit, name = "censored runs stand here" } },
    interval_label = ("%g%% interval"):format(100 * (options.confidence or 0.95)),
  })
  dgca.plot.boxes(path, series, chart)
end

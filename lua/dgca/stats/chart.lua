-- The picture of a comparison: a box for each group, with the interval of its median beside it.
local dgca = require "dgca"
local types = require "dgca.support.types"

---@param value number
---@return boolean
local function is_finite(value) return math.abs(value) < math.huge end

---A censored run has no place on the axis, so it stands at the furthest value that any run reached.
---@param groups dgca.internal.Group[]
---@return fun(value: number): number
local function clamp_to_observed(groups)
  local low, high = math.huge, -math.huge
  for _, group in ipairs(groups) do
    for _, value in ipairs(group.values) do
      if is_finite(value) then
        low, high = math.min(low, value), math.max(high, value)
      end
    end
  end
  if low > high then
    low, high = 1, 1
  end
  return function(value) return math.min(math.max(value, low), high) end
end

---@param list string[]
---@param name string
---@return integer
local function place_in(list, name)
  for place, known in ipairs(list) do
    if known == name then return place end
  end
  list[#list + 1] = name
  return #list
end

---@param groups dgca.internal.Group[]
---@param summaries dgca.GroupRow[]
---@param grouping dgca.internal.Grouping
---@param options dgca.CompareOptions
return function(groups, summaries, grouping, options)
  local chart = types.copy(options.chart or {}) --[[@as table]]
  local clamp = clamp_to_observed(groups)
  local by = table.concat(grouping.by, ", ")
  local is_named = options.within and type(groups[1].first[grouping.by[1]]) ~= "string"
  local names, strata, series, limit = {}, {}, {}, nil
  for _, group in ipairs(groups) do
    place_in(strata, group.stratum)
  end
  for i, group in ipairs(groups) do
    local place, stratum = place_in(names, group.name), place_in(strata, group.stratum)
    local name = is_named and ("%s = %s"):format(by, group.name) or group.name
    series[place] = series[place] or { name = name, y = {}, intervals = {} }
    local own = series[place]
    for missing = #own.y + 1, #strata do
      own.y[missing], own.intervals[missing] = {}, false
    end
    for j, value in ipairs(group.values) do
      own.y[stratum][j] = clamp(value)
      if not is_finite(value) then limit = clamp(value) end
    end
    own.intervals[stratum] = { clamp(summaries[i].low), clamp(summaries[i].high) }
    if not options.within then own.y = own.y[1] end
  end
  chart.labels = options.within and strata
  types.fill(chart, {
    x_label = options.within and table.concat(grouping.within, ", ") or by,
    y_label = options.value,
    guides = limit and { { y = limit, name = "censored runs stand here" } },
    interval_label = ("%g%% interval"):format(100 * (options.confidence or 0.95)),
  })
  local path = options.picture ~= true and options.picture or nil
  dgca.plot.boxes(path --[[@as string?]], series, chart)
end

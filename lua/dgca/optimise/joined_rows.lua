-- The islands' rows of history as one. A method's own figures are averaged, under names such as
-- `island_front`, since their true totals would need the populations.

---@param total number[]
---@param column number[]
---@param sign 1|-1
local function keep_best(total, column, sign)
  for i, value in next, column do
    local best = total[i]
    if not best or sign * value > sign * best then total[i] = value end
  end
end

---@param total number[]
---@param column number[]
local function add(total, column)
  for i, value in next, column do
    total[i] = (total[i] or 0) + value
  end
end

---@param total number[]
---@param weight number[]
---@param column number[]
---@param shares? number[]
local function add_weighted(total, weight, column, shares)
  for i, value in next, column do
    local share = shares and shares[i] or 1
    total[i], weight[i] = (total[i] or 0) + share * value, (weight[i] or 0) + share
  end
end

---@param results dgca.internal.IslandResult[]
---@param ring dgca.internal.Islands
---@param count integer
---@return table<string, number>[]
return function(results, ring, count)
  local rows, totals, weights = {}, {}, {}
  for _, result in ipairs(results) do
    for name, column in next, result.columns do
      local total, objective = totals[name] or {}, name:match "^best(%d*)$"
      totals[name] = total
      if objective then
        keep_best(total, column, ring:goal(math.tointeger(objective)) == "max" and 1 or -1)
      elseif name == "viable" or name == "evaluations" then
        add(total, column)
      else
        weights[name] = weights[name] or {}
        add_weighted(total, weights[name], column, name == "mean" and result.columns.viable or nil)
      end
    end
  end
  for i = 1, count do
    rows[i] = {}
    for name, total in next, totals do
      local weight = weights[name] and weights[name][i]
      local shown = weight and name ~= "mean" and "island_" .. name or name
      rows[i][shown] = weight and total[i] / weight or total[i]
    end
  end
  return rows
end

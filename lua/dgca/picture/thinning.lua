-- A line of more points than a chart has pixels, reduced to those that can be seen.
local SLOTS = 1000

---Keeps the first, least, greatest and last point of each narrow slot of the axis.
---@param xs (number|false)[]
---@param ys (number|false)[]
---@param axis dgca.Axis
---@return (number|false)[] xs, (number|false)[] ys
return function(xs, ys, axis)
  if #xs <= 4 * SLOTS then return xs, ys end
  axis:include_all(xs)
  local low, high = axis:extent()
  local scale = axis.log and math.log or function(x) return x end
  local start, width = scale(low), (scale(high) - scale(low)) / SLOTS
  local kept_xs, kept_ys, current, marks = {}, {}, nil, {}
  for i = 1, #xs + 1 do
    local x, y = xs[i], ys[i]
    local slot = x and math.min(math.max((scale(x) - start) // width, -1), SLOTS + 1)
    if slot ~= current then
      table.sort(marks)
      for _, mark in ipairs(marks) do
        kept_xs[#kept_xs + 1], kept_ys[#kept_ys + 1] = xs[mark], ys[mark]
      end
      current, marks = slot, { i, i, i, i }
    end
    if y and not (ys[marks[2]] and ys[marks[2]] <= y) then marks[2] = i end
    if y and not (ys[marks[3]] and ys[marks[3]] >= y) then marks[3] = i end
    marks[4] = i
  end
  return kept_xs, kept_ys
end

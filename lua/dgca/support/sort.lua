-- The interpreter's table.sort. On a long list Lua's own may take its pivots from the clock, and then
-- leaves equal items in another order on each run.
local own = table.sort

local SHORT = 100 -- items: up to this many, Lua's never looks at the clock

---A merge sort, so equal items keep their order.
---@param list any[]
---@param less? fun(a: any, b: any): any
return function(list, less)
  if type(list) ~= "table" or #list <= SHORT or type(less) ~= "function" then
    return own(list, less)
  end
  local count, width = #list, 1
  local from, to = table.move(list, 1, count, 1, {}), {}
  while width < count do
    for first = 1, count, 2 * width do
      local left, right = first, math.min(first + width, count + 1)
      local middle, finish = right, math.min(first + 2 * width, count + 1)
      for at = first, finish - 1 do
        if left == middle or right < finish and less(from[right], from[left]) then
          to[at], right = from[right], right + 1
        else
          to[at], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end

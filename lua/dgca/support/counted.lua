---Such as "1 step" or "20 steps".
---@param count integer
---@param noun string
---@return string
return function(count, noun) return ("%d %s%s"):format(count, noun, count == 1 and "" or "s") end

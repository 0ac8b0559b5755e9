local check = require "dgca.internal.check"

---Calls `work` and returns its result, or nil and its error. Ctrl-C is passed on.
---@param work function
---@return any result, string? problem
return function(work, ...)
  local ok, result = pcall(work, ...)
  if ok then return result end
  if check.is_interrupt(result) then error(result, 0) end
  return nil, tostring(result)
end

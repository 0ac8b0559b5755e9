local check = require "dgca.internal.check"

---A user's list, which must have `count` items if that is given.
---@param list any
---@param name string
---@param count? integer
---@return any[]
return function(list, name, count)
  if #check.list(list, name) ~= (count or #list) then
    check.fail(("'%s' must have %d items, got %d"):format(name, count, #list))
  end
  return list
end

---@meta dgca.internal.objects

---For lua/dgca/support/types.lua.
---@class dgca.internal.objects
local objects = {}

---@param metatable table
function objects.define_type(metatable) end

---@param metatable table
---@param record table
---@return any
function objects.new_object(metatable, record) end

---@param metatable table
---@param value any
---@return table?
function objects.record_of(metatable, value) end

return objects

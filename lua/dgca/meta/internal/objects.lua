---@meta dgca.internal.objects

---For lua/dgca/support/types.lua.
---@class dgca.internal.objects
local objects = {}

---@param metatable table
function objects.define_type(metatable) end

---@param metatable table
---@param contents table
---@return any
function objects.new_object(metatable, contents) end

---@param metatable table
---@param value any
---@return table?
function objects.contents_of(metatable, value) end

return objects

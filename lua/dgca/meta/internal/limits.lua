---@meta dgca.internal.limits

---The engine's limits, by their names in C. src/bind/limits lists them.
---@type table<string, integer>
local limits = {}

return limits

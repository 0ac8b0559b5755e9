---@meta dgca.internal.stats

---For the measures of a graph.
---@class dgca.internal.stats
local stats = {}

---See ks_distance in src/stats/ks.h.
---@param a number[]
---@param b number[]
---@param name string Of both, in errors.
---@param tolerance number
---@return number
function stats.sample_distance(a, b, name, tolerance) end

return stats

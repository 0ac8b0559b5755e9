---@meta dgca.internal.graph

---Isomorphism in bulk.
---@class dgca.internal.graph
local engine = {}

---See graph_count_alike in src/graph/isomorphism.h.
---@param graph dgca.Graph
---@param count integer
---@param distance integer
---@return integer
function engine.count_alike(graph, count, distance) end

return engine

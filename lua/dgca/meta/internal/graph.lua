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

---Numbers graphs from 1, up to isomorphism.
---@class dgca.internal.Archive
---@field add fun(self: dgca.internal.Archive, graph: dgca.Graph): integer
---@field find fun(self: dgca.internal.Archive, graph: dgca.Graph): integer 0 for a new one.

---@return dgca.internal.Archive
function engine.new_archive() end

return engine

---@meta _
-- Random models of real networks, to compare grown graphs with.

---@class dgca
local dgca = require "dgca"

---@class dgca.graph
dgca.graph = dgca.graph

---@class dgca.LinkOptions: dgca.GeneratorOptions
---@field mutual? number The chance that a link goes both ways, and not in one random direction. Default 1.

---Watts and Strogatz's small world: a ring with each node linked to the next `reach`, after which the
---far end of each link moves to a random node with probability p.
---```lua
---print(dgca.graph.small_world(100, 3, 0.1):clustering().mean)
---```
---@param n integer
---@param reach integer
---@param p number
---@param options? dgca.LinkOptions
---@return dgca.Graph
function dgca.graph.small_world(n, reach, p, options) end

---@class dgca.DuplicationOptions: dgca.LinkOptions
---@field join? number The chance of a link between a copy and its original. Default 0.

---Duplication and divergence: each new node copies a random one, and keeps each of its links with
---probability p. A copy that keeps none is linked to its original.
---```lua
---print(dgca.graph.duplication(100, 0.4, { join = 0.2 }))
---```
---@param n integer
---@param p number
---@param options? dgca.DuplicationOptions
---@return dgca.Graph
function dgca.graph.duplication(n, p, options) end

---@class dgca.ForestFireOptions: dgca.GeneratorOptions
---@field backward? number In place of p, for in-neighbours. Default p.

---Leskovec's forest fire: each new node points to a random older one, and to all that a fire from there
---burns. From each node it spreads to p / (1 − p) out-neighbours on average, and likewise inward.
---```lua
---print(dgca.graph.forest_fire(100, 0.35, { backward = 0.2 }))
---```
---@param n integer
---@param p number
---@param options? dgca.ForestFireOptions
---@return dgca.Graph
function dgca.graph.forest_fire(n, p, options) end

---@class dgca.MatchingOptions: dgca.LinkOptions
---@field eta? number Default -1.
---@field gamma? number Default 0.4.
---@field positions? number[][] Up to 3 coordinates for each node. Default: random, in the unit cube.

---The matching-index model of Betzel et al. (2016). It adds links one by one, each in proportion to
---distance^eta × matching^gamma. Matching is the share of a pair's neighbours that both have, or 0.00001.
---```lua
---print(dgca.graph.matching(100, 500, { eta = -2, gamma = 0.3 }):clustering().mean)
---```
---@param n integer
---@param links integer
---@param options? dgca.MatchingOptions
---@return dgca.Graph
function dgca.graph.matching(n, links, options) end

---@class dgca.DegreeOptions: dgca.GeneratorOptions
---@field in_degrees? integer[] Without these, every edge goes both ways.

---A random graph without loops that has exactly these out-degrees, shuffled as by `graph:rewired`.
---```lua
---print(dgca.graph.from_degrees { 3, 2, 2, 2, 1 })
---```
---@param degrees integer[]
---@param options? dgca.DegreeOptions
---@return dgca.Graph
function dgca.graph.from_degrees(degrees, options) end

---@meta _
-- Measures of a graph. Loops and states play no part.

---@class dgca.Graph
local Graph = {}

---@class dgca.Clustering
---@field by_node number[] The share of pairs of its neighbours that are joined; 0 with no pair.
---@field mean number Of `by_node`.
---@field transitivity number The same share, over the pairs of all nodes together.

---Clustering coefficients, ignoring loops and edges' directions.
---```lua
---print(dgca.graph.price(100, 3):clustering().mean)
---```
---@return dgca.Clustering
function Graph:clustering() end

---@class dgca.PathOptions
---@field directed? boolean False follows edges both ways.
---@field from? integer[] Only paths from these nodes, such as a sample of a large graph's.

---@class dgca.PathLengths
---@field counts integer[] The number of ordered pairs at each distance, from 1.
---@field unreachable integer The ordered pairs with no path.
---@field mean number Over the pairs with a path; 0 if there are none.
---@field diameter integer The largest distance.
---@field efficiency number The mean of 1 / distance, where no path counts as 0.

---The lengths of the shortest paths between different nodes.
---```lua
---local paths = dgca.graph.ring(10):path_lengths { directed = false }
---print(paths.mean, paths.diameter)
---```
---@param options? dgca.PathOptions
---@return dgca.PathLengths
function Graph:path_lengths(options) end

---The number of edges on a shortest path from a node to each node, or `math.huge` if there is none.
---```lua
---assert(dgca.graph.ring(5):distances(2)[1] == 4)
---```
---@param node integer
---@param options? { directed: boolean? } False follows edges both ways.
---@return number[]
function Graph:distances(node, options) end

---For each node, 1 over its mean distance to the nodes that it can reach, or 0 if there are none.
---```lua
---assert(dgca.graph.path(3):closeness()[2] == 1)
---```
---@param options? { directed: boolean? } False follows edges both ways.
---@return number[]
function Graph:closeness(options) end

---For each node, the share of shortest paths that pass through it, summed over ordered pairs of other
---nodes. With `directed = false` each pair counts once.
---```lua
---assert(dgca.graph.path(4):betweenness()[2] == 2)
---```
---@param options? dgca.PathOptions
---@return number[]
function Graph:betweenness(options) end

---For each node, the largest k such that it lies in a subgraph whose nodes all have k neighbours or
---more, ignoring directions.
---```lua
---assert(dgca.graph.ring(5):cores()[1] == 2)
---```
---@return integer[]
function Graph:cores() end

---The eigenvalues of the normalised Laplacian, ascending from 0 to at most 2, ignoring directions.
---```lua
---print(dgca.graph.ring(8):spectrum()[2])
---```
---@return number[]
function Graph:spectrum() end

---The share of edges whose reverse is an edge; 0 with no edges.
---```lua
---assert(dgca.graph.lattice(3, 3):reciprocity() == 1)
---```
---@return number
function Graph:reciprocity() end

---The correlation between the numbers of neighbours at an edge's two ends, ignoring directions. NaN if
---they never vary.
---```lua
---print(dgca.graph.price(100, 3):assortativity())
---```
---@return number
function Graph:assortativity() end

---The share of pairs that are joined either way, among nodes with more than k neighbours; 0 with no pair.
---```lua
---print(dgca.graph.price(100, 3):rich_club(10))
---```
---@param k integer
---@return number
function Graph:rich_club(k) end

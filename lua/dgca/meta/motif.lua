---@meta _
-- Motifs: triads, four-node subgraphs and how far their counts are from chance.

---@class dgca
local dgca = require "dgca"

---The shapes that motifs take, and profiles to aim for.
---```lua
---print(dgca.motifs.shapes()[7].name, dgca.motifs.target("ecoli")[7])
---```
dgca.motifs = {}

---@alias dgca.NullModel
---| "degrees" Keeps every node's in-degree and out-degree.
---| "mutual" Also keeps every node's number of mutual neighbours.
---| "auto" The second if every edge goes both ways, so that the graph stays undirected; else the first.

---@class dgca.CountOptions
---@field size? integer Nodes in each subgraph: 3 (the default) or 4.
---@field sampling? number[] RAND-ESU's rate at each level, such as { 1, 1, 0.5 }. Default: exact.
---@field rng? dgca.Rng

---@class dgca.MotifOptions: dgca.CountOptions
---@field shuffles? integer Random graphs to compare with. Default 500.
---@field swaps? integer Attempted swaps for each edge between shuffles. Default 3.
---@field burn_in? integer Attempted swaps for each edge at the start. Default 20.
---@field null? dgca.NullModel Default "auto".

---Each list has a number for each of `dgca.motifs.shapes(size)`.
---@class dgca.Motifs
---@field counts number[] In the graph.
---@field mean number[] Of the counts in the shuffled graphs.
---@field sd number[] Their standard deviation.
---@field z number[] (count - mean) / max(sd, 1).
---@field profile number[] z / norm, or all zeros where z is.
---@field norm number The length of z.

---@class dgca.Shape
---@field name string Such as "feed-forward"; for four nodes, such as "id204".
---@field id integer Its number in the mfinder program: 38 is feed-forward, and 204 the bi-fan.
---@field graph dgca.Graph

---The 13 connected shapes of three nodes in Milo's order, or the 199 of four by ascending id.
---```lua
---for i, shape in ipairs(dgca.motifs.shapes()) do print(i, shape.name, shape.graph) end
---```
---@param size? integer Default 3.
---@return dgca.Shape[]
function dgca.motifs.shapes(size) end

---@class dgca.Graph
local Graph = {}

---The exact count of each of the 13 triads, in the order of `dgca.motifs.shapes()`.
---```lua
---print(table.concat(dgca.graph.price(100, 3):triads(), " "))
---```
---@return integer[]
function Graph:triads() end

---The nodes of each triad of one type, in the order of the nodes of that shape's graph. So a
---feed-forward triad { a, b, c } has the edges a → b, b → c and a → c.
---```lua
---for _, nodes in ipairs(dgca.graph.price(20, 2):triad_members "feed-forward") do
---  print(table.unpack(nodes))
---end
---```
---@param triad integer|string A number from 1 to 13, or a shape's name.
---@param options? { limit: integer? } The most to list.
---@return integer[][]
function Graph:triad_members(triad, options) end

---The count of each of `dgca.motifs.shapes(size)`: exact, or under `sampling` an estimate.
---```lua
---local counts = dgca.graph.price(50, 2):motif_counts { size = 4 }
---for i, shape in ipairs(dgca.motifs.shapes(4)) do
---  if counts[i] > 0 then print(shape.name, counts[i]) end
---end
---```
---@param options? dgca.CountOptions
---@return number[]
function Graph:motif_counts(options) end

---@class dgca.RewireOptions
---@field null? dgca.NullModel Default "auto".
---@field swaps? integer Attempted swaps for each edge. Default 100.
---@field rng? dgca.Rng

---A random graph from a null model, with the same nodes, states and loops.
---```lua
---local graph = dgca.graph.price(100, 3)
---print(graph:triads()[7], graph:rewired():triads()[7])
---```
---@param options? dgca.RewireOptions
---@return dgca.Graph
function Graph:rewired(options) end

---Newman and Girvan's modularity of a division, ignoring loops and edges' directions.
---```lua
---print(dgca.graph.ring(6):modularity { 1, 1, 1, 2, 2, 2 })
---```
---@param membership integer[] Each node's community, from 1 to the number of nodes.
---@param options? { resolution: number? } Default 1.
---@return number
function Graph:modularity(membership, options) end

---@meta _
-- Graphs: directed, with loops, and a state for each node. Every edit returns a new graph.

---@class dgca
local dgca = require "dgca"

---@alias dgca.Edge integer[] `{ from, to }`.
---@alias dgca.Direction "out"|"in"|"all"

---@class dgca.GraphOptions
---@field states? integer[] One for each node, from 1. Default: all 1.
---@field edges? dgca.Edge[] A repeated edge counts once.
---@field adjacency? (integer|boolean)[][] In place of `edges`: row i holds node i's out-edges.
---@field names? string[] One for each node.

---Makes a graph from its states and edges.
---```lua
---local chain = dgca.graph { states = { 1, 2, 2 }, edges = { { 1, 2 }, { 2, 3 } } }
---local pair = dgca.graph { adjacency = { { 0, 1 }, { 1, 0 } } }
---```
---@class dgca.graph
---@overload fun(options?: dgca.GraphOptions): dgca.Graph
dgca.graph = {}

---@class dgca.GeneratorOptions
---@field states? integer|integer[] k: drawn from 1..k. A list: repeated round. Default: all 1.
---@field rng? dgca.Rng

---@class dgca.RingOptions: dgca.GeneratorOptions
---@field loops? boolean Gives every node a loop too.

---One node and no edge.
---```lua
---local seed = dgca.graph.single(2)
---```
---@param state? integer Default 1.
---@return dgca.Graph
function dgca.graph.single(state) end

---A directed ring.
---```lua
---local seed = dgca.graph.ring(8, { states = { 1, 2 } })
---```
---@param n integer
---@param options? dgca.RingOptions
---@return dgca.Graph
function dgca.graph.ring(n, options) end

---A directed path.
---```lua
---assert(dgca.graph.path(5):edge_count() == 4)
---```
---@param n integer
---@param options? dgca.GeneratorOptions
---@return dgca.Graph
function dgca.graph.path(n, options) end

---A tree of n nodes, filled level by level, with edges from parent to child.
---```lua
---assert(dgca.graph.tree(15, 2):degree(1) == 2)
---```
---@param n integer
---@param children integer
---@param options? dgca.GeneratorOptions
---@return dgca.Graph
function dgca.graph.tree(n, children, options) end

---An Erdős–Rényi graph: each of the n² ordered pairs is an edge with probability p.
---```lua
---local seed = dgca.graph.random(8, 0.23, { states = 3 })
---```
---@param n integer
---@param p number
---@param options? dgca.GeneratorOptions
---@return dgca.Graph
function dgca.graph.random(n, p, options) end

---@class dgca.LatticeOptions: dgca.GeneratorOptions
---@field diagonals? boolean Eight neighbours (Moore's) in place of four (von Neumann's).

---A square grid, numbered row by row, with edges both ways between neighbours.
---```lua
---assert(dgca.graph.lattice(3, 2):edge_count() == 14)
---```
---@param width integer
---@param height integer
---@param options? dgca.LatticeOptions
---@return dgca.Graph
function dgca.graph.lattice(width, height, options) end

---A lattice whose opposite sides are joined. Each side is at least 3 long.
---```lua
---assert(dgca.graph.torus(5, 4, { diagonals = true }):degree(1, "in") == 8)
---```
---@param width integer
---@param height integer
---@param options? dgca.LatticeOptions
---@return dgca.Graph
function dgca.graph.torus(width, height, options) end

---The Kautz graph on (degree + 1) · degree^dimension nodes.
---```lua
---print(dgca.graph.kautz(2, 2))
---```
---@param degree integer
---@param dimension integer
---@param options? dgca.GeneratorOptions
---@return dgca.Graph
function dgca.graph.kautz(degree, dimension, options) end

---Price's scale-free graph: each new node cites m older ones, in proportion to in-degree plus 1.
---```lua
---print(dgca.graph.price(100, 2))
---```
---@param n integer
---@param m integer
---@param options? dgca.GeneratorOptions
---@return dgca.Graph
function dgca.graph.price(n, m, options) end

---An immutable graph. `#graph` is its size, and `==` compares states and edges, node for node.
---@class dgca.Graph
---@operator len: integer
local Graph = {}

---The number of edges, loops included.
---```lua
---assert(dgca.graph.ring(5):edge_count() == 5)
---```
---@return integer
function Graph:edge_count() end

---Edges over n².
---```lua
---assert(dgca.graph.ring(4):density() == 0.25)
---```
---@return number
function Graph:density() end

---One node's state.
---```lua
---assert(dgca.graph.single(2):state(1) == 2)
---```
---@param node integer
---@return integer
function Graph:state(node) end

---Every node's state.
---```lua
---print(table.unpack(dgca.graph.ring(5, { states = 3 }):states()))
---```
---@return integer[]
function Graph:states() end

---Every node's name, if the graph has names. Edits keep them; a step does not.
---```lua
---print(dgca.graph { names = { "araC", "araB" }, edges = { { 1, 2 } } }:names()[1])
---```
---@return string[]?
function Graph:names() end

---The edges, sorted by source and then target.
---```lua
---for _, edge in ipairs(dgca.graph.ring(3):edges()) do print(edge[1], edge[2]) end
---```
---@return dgca.Edge[]
function Graph:edges() end

---The matrix of 0s and 1s whose row i holds node i's out-edges.
---```lua
---assert(dgca.graph.ring(3):adjacency()[1][2] == 1)
---```
---@return integer[][]
function Graph:adjacency() end

---Whether an edge runs from one node to another.
---```lua
---assert(dgca.graph.ring(3):has_edge(3, 1))
---```
---@param from integer
---@param to integer
---@return boolean
function Graph:has_edge(from, to) end

---One node's degree. A loop counts once in each direction.
---```lua
---assert(dgca.graph.ring(3):degree(1, "in") == 1)
---```
---@param node integer
---@param direction? dgca.Direction Default "all".
---@return integer
function Graph:degree(node, direction) end

---Every node's degree.
---```lua
---print(dgca.stats.summary(dgca.graph.price(100, 2):degrees "in").max)
---```
---@param direction? dgca.Direction Default "all".
---@param options? { state: integer? } Count only the neighbours in this state.
---@return integer[]
function Graph:degrees(direction, options) end

---A node's neighbours, ascending, each once.
---```lua
---assert(dgca.graph.ring(5):neighbours(1, "out")[1] == 2)
---```
---@param node integer
---@param direction? dgca.Direction Default "all".
---@return integer[]
function Graph:neighbours(node, direction) end

---@class dgca.ComponentOptions
---@field strong? boolean Nodes must reach each other along the edges. No edge leads to a later component.

---The weakly connected components, in the order of their first nodes.
---```lua
---for _, part in ipairs(dgca.graph.random(20, 0.03):components()) do print(part) end
---```
---@param options? dgca.ComponentOptions
---@return dgca.Graph[]
function Graph:components(options) end

---The nodes of each component, in the order of `components`.
---```lua
---print(table.unpack(dgca.graph.random(20, 0.03):component_nodes()[1]))
---```
---@param options? dgca.ComponentOptions
---@return integer[][]
function Graph:component_nodes(options) end

---The first of the largest components.
---```lua
---print(dgca.graph.random(50, 0.03):largest_component { strong = true })
---```
---@param options? dgca.ComponentOptions
---@return dgca.Graph
function Graph:largest_component(options) end

---Whether a state-preserving isomorphism maps one graph onto the other. Always exact.
---```lua
---assert(dgca.graph.ring(5):isomorphic(dgca.graph.ring(5):reversed()))
---```
---@param other dgca.Graph
---@return boolean
function Graph:isomorphic(other) end

---16 hexadecimal digits that isomorphic graphs share, on every machine. Rarely, others do too.
---```lua
---assert(dgca.graph.ring(5):hash() == dgca.graph.ring(5):reversed():hash())
---```
---@return string
function Graph:hash() end

---The graph with some or all of its states changed.
---```lua
---local changed = dgca.graph.ring(5):with_states { [3] = 2 }
---```
---@param states table<integer, integer>|integer By node, or one state for all.
---@return dgca.Graph
function Graph:with_states(states) end

---The graph with a name for each node.
---```lua
---local named = dgca.graph.ring(2):with_names { "ping", "pong" }
---```
---@param names string[]
---@return dgca.Graph
function Graph:with_names(names) end

---The graph with these edges too.
---```lua
---local looped = dgca.graph.ring(5):add_edges { { 1, 1 }, { 1, 3 } }
---```
---@param edges dgca.Edge[]
---@return dgca.Graph
function Graph:add_edges(edges) end

---The graph without these edges.
---```lua
---local chain = dgca.graph.ring(5):remove_edges { { 5, 1 } }
---```
---@param edges dgca.Edge[]
---@return dgca.Graph
function Graph:remove_edges(edges) end

---The graph with new, unconnected nodes after its own.
---```lua
---assert(#dgca.graph.ring(5):add_nodes { 2, 2 } == 7)
---```
---@param states integer[] One for each new node.
---@return dgca.Graph
function Graph:add_nodes(states) end

---The graph without these nodes. The rest keep their order.
---```lua
---local chain = dgca.graph.ring(5):remove_nodes { 1 }
---```
---@param nodes integer[]
---@return dgca.Graph
function Graph:remove_nodes(nodes) end

---These nodes, in this order, with the edges among them.
---```lua
---local renumbered = dgca.graph.ring(3):subgraph { 3, 2, 1 }
---```
---@param nodes integer[]
---@return dgca.Graph
function Graph:subgraph(nodes) end

---The two graphs side by side, this one's nodes first.
---```lua
---assert(#dgca.graph.ring(3):union(dgca.graph.ring(4)):components() == 2)
---```
---@param other dgca.Graph
---@return dgca.Graph
function Graph:union(other) end

---The graph with every edge turned round.
---```lua
---assert(dgca.graph.ring(3):reversed():has_edge(2, 1))
---```
---@return dgca.Graph
function Graph:reversed() end

---The graph with every edge going both ways.
---```lua
---assert(dgca.graph.ring(3):undirected():edge_count() == 6)
---```
---@return dgca.Graph
function Graph:undirected() end

---One step with actions chosen by the script. Survivors come first, then children.
---```lua
---local pair = dgca.graph.single():apply { { action = "divide", from_old = "self" } }
---assert(pair:has_edge(1, 2))
---```
---@param actions table<integer, dgca.Action> By node. A node left out stays as it is.
---@return dgca.Graph
function Graph:apply(actions) end

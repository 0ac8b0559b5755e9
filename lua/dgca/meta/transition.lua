---@meta _
-- Transition graphs: every component develops on its own.

---@class dgca.internal.transition
---@field transitions fun(names: string[], terms: integer[], options: table): dgca.Transitions
---@field origin fun(transitions: dgca.Transitions): table
---@field seed_production fun(transitions: dgca.Transitions): integer, boolean

---@class dgca.Runner
local Runner = {}

---@class dgca.ExploreOptions
---@field max_cycles? integer Where the list of cycles is cut. Default 10,000.

---Follows each component of the seed, and each that splits off, until no new graph-state appears
---or `max_states` are known. `max_steps` plays no part.
---```lua
---local transitions = dgca.runner { max_states = 500 }:explore(dgca.rule(), dgca.graph.single())
---print(#transitions, transitions.complete)
---```
---@param rule dgca.Rule
---@param seed dgca.Graph
---@param options? dgca.ExploreOptions
---@return dgca.Transitions
function Runner:explore(rule, seed, options) end

---Graph-states and what each becomes in a step. They are numbered from 1 in the order found, the
---seed's first, and `#` counts them.
---@class dgca.Transitions
---@field complete boolean False if exploring stopped at `max_states`.
---@field cycle_count integer The length of `cycles()`.
---@field mean_cycle_length number Of `cycles()`; 0 if there are none.
---@field cycles_complete boolean False if `cycles()` was cut at its limit.
---@field max_cycles integer
---@field reproduces boolean Whether the seed leads, in time, to several copies of itself.
---@field rule? dgca.Rule Nil for typed productions, as are `seed` and `runner`.
---@field seed? dgca.Graph
---@field runner? dgca.Runner
---@operator len: integer
local Transitions = {}

---A graph for each graph-state. Typed productions have none.
---```lua
---local transitions = dgca.runner { max_states = 20 }:explore(dgca.rule(), dgca.graph.single())
---for state, graph in ipairs(transitions:graphs()) do print(state, graph) end
---```
---@return dgca.Graph[]
function Transitions:graphs() end

---A name for each graph-state: as typed, or else A to Z, AA, AB and so on.
---```lua
---print(table.unpack(dgca.transitions("egg -> hen, hen -> hen egg"):names()))
---```
---@return string[]
function Transitions:names() end

---@class dgca.GraphState
---@field name string
---@field size? integer Its nodes; nil for typed productions.
---@field seeds integer Its copies in the seed.
---@field products integer The components it becomes: 0 if it dies, 2 or more if it divides.
---@field runaways integer Those of them that are over `max_nodes`, and so have no arrow.
---@field group? integer Its place in `groups()`; nil if it is on no cycle.
---@field explored boolean False if `max_states` left some of its products unknown.

---What is known of each graph-state.
---```lua
---for _, state in ipairs(dgca.transitions("a -> bb, b -> b"):states()) do
---  print(state.name, state.products, state.group)
---end
---```
---@return dgca.GraphState[]
function Transitions:states() end

---@class dgca.Arrow
---@field from integer
---@field to integer
---@field copies integer

---Which graph-state produces which, and how many copies. In order of `from`.
---```lua
---for _, arrow in ipairs(dgca.transitions("a -> bb, b -> a"):arrows()) do
---  print(arrow.from, arrow.to, arrow.copies)
---end
---```
---@return dgca.Arrow[]
function Transitions:arrows() end

---The transition graph as a graph like any other, with a named node for each graph-state: in state
---2 if it is on a cycle, otherwise 1.
---```lua
---print(table.unpack(dgca.transitions("a -> b, b -> c, c -> b"):graph():states()))
---```
---@return dgca.Graph
function Transitions:graph() end

---The elementary cycles, each a list of graph-states that starts at its lowest. There can be
---exponentially many, so the list stops at `max_cycles`.
---```lua
---local cycles, complete = dgca.transitions("a -> ab, b -> a"):cycles()
---print(#cycles, complete)
---```
---@return integer[][] cycles
---@return boolean complete False if there are more.
function Transitions:cycles() end

---The linked cycle graph. Node i is `cycles()[i]`, with an edge to every other cycle
---that holds a product of one of its graph-states.
---```lua
---print(dgca.transitions("a -> ab, b -> bc, c -> ca"):linked_cycles())
---```
---@return dgca.Graph linked
---@return boolean complete False if the list of cycles was cut.
function Transitions:linked_cycles() end

---The cycle groups, each an ascending list of graph-states. They do not depend on the
---list of cycles or its limit.
---```lua
---for _, group in ipairs(dgca.transitions("a -> b, b -> ac, c -> c"):groups()) do
---  print(table.unpack(group))
---end
---```
---@return integer[][]
function Transitions:groups() end

---@alias dgca.GroupKind
---| "terminal" # One cycle, on which nothing divides.
---| "shedding" # One cycle, whose other products leave it.
---| "multiplying" # Its own numbers grow exponentially.

---The kind of each of `groups()`.
---```lua
---print(table.unpack(dgca.transitions("a -> aab, b -> bc, c -> c"):group_kinds()))
---```
---@return dgca.GroupKind[]
function Transitions:group_kinds() end

---@class dgca.Feed
---@field state integer
---@field host integer The group that `state` is in.
---@field parasite integer The group that its products reach.
---@field direct boolean By a single arrow, and not only through transient graph-states.

---Each graph-state on a cycle that feeds another group. `parasites()` sums these up by group.
---```lua
---for _, feed in ipairs(dgca.transitions("a -> b, b -> ac, c -> d, d -> d"):feeds()) do
---  print(feed.state, feed.parasite, feed.direct)
---end
---```
---@return dgca.Feed[]
function Transitions:feeds() end

---How many of each graph-state exist at a step, without growing any. A count that reaches 2^53
---raises an error, unless `exact` is false: the counts are then floats, up to 1e308.
---```lua
---print(table.unpack((dgca.transitions("a -> b, b -> ab"):census(30))))
---```
---@param step integer From 0, the seed, to 1,000,000.
---@param options? { exact: boolean? }
---@return number[] counts
---@return number runaways The components that have passed `max_nodes` so far.
function Transitions:census(step, options) end

---@class dgca.PairLimits
---@field min_nodes? integer Default 100.
---@field max_nodes? integer Default 300.
---@field min_density? number Default 0.002.
---@field max_density? number Default 0.04.

---"The two largest graph-states on different cycles": of those on cycles and within the
---limits, the largest, then the largest that shares no cycle with it. If the list of cycles was
---cut, the second is from another group. Nil if there are no such two.
---```lua
---local transitions = dgca.runner { max_states = 500 }:explore(dgca.rule(), dgca.graph.single())
---print(transitions:largest_pair { min_nodes = 1, min_density = 0, max_density = 1 })
---```
---@param limits? dgca.PairLimits
---@return dgca.Graph? first
---@return dgca.Graph second
---@return integer first_state
---@return integer second_state
function Transitions:largest_pair(limits) end

-- Graph grammars: cells that grow into networks of processors, and their evolution.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.grammar"
local metatables = require "dgca.internal.types"
local types = require "dgca.support.types"

---Each part is loaded when first used.
---@param name string
---@return any
local function part(name) return (require("dgca.grammar." .. name)) end

---"bit", "real", or "real[n]" for a vector.
---@alias dgca.SignalTypes string[]|integer A list of types; or a count, of bits or of a neuron's reals.
---@alias dgca.Reference integer|string An input's number; "p1", "c1" or an item's `as`; "c1.2" for a second output.
---@alias dgca.ProcessorSpec string|dgca.ProcessorOptions|dgca.Processor

---@class dgca.Cell
---@field name? string
---@field inputs? dgca.SignalTypes Default: one bit.
---@field outputs? dgca.SignalTypes Default: one bit.
---@field processors? table[] Each `{ processor, reference, ... }`: what the cell is when it is not replaced. Default: zeros.
---@field processor_outputs? dgca.Reference[] Default: the last processor's outputs.
---@field graph? table[] Each `{ cell or processor, reference, ... }`: what replaces the cell. A cell is given by name or number.
---@field graph_outputs? dgca.Reference[] Default: the last item's outputs.
---@field limit? integer How often the cell may be replaced again inside itself. Default 0.
---@field develop? dgca.Developer With this, the cell is replaced only while its state calls for it.

---A cell's developmental processor. It decides between epochs of training, from the last one's mean.
---@class dgca.Developer
---@field watch? dgca.Reference An input, one of the cell's own processors, or by default "error": the squared error of those processors.
---@field above number Over this, the cell is replaced.
---@field below? number At or under this, it is replaced no longer. Default: the same.

---Makes a grammar from a list of cells. It starts at the first, or at `start`, and keeps the cells
---that it can reach. Every reference is checked against its port's type.
---```lua
---local xor = dgca.grammar {
---  { inputs = 2, graph = { { "or", 1, 2 }, { "nand", 1, 2 }, { "and", "c1", "c2" } } },
---}
---print(xor:express():run({ 1, 0 })[1])
---```
---@class dgca.grammar
---@overload fun(cells: dgca.Cell[]|{ start: string|integer|nil }): dgca.Grammar
dgca.grammar = {}

setmetatable(dgca.grammar --[[@as table]], {
  __call = function(_, cells) return part "notation"(cells) end,
})

---@class dgca.ProcessorOptions
---@field kind? "and"|"or"|"xor"|"nand"|"nor"|"xnor"|"not"|"mux"|"gate"|"threshold"|"tanh"|"sum"|"product"|"constant"|"buffer"|"delay"|"resample"|"compete"|"lua"
---@field name? string Default: the kind. One written in Lua needs a name, by which it is then known.
---@field inputs? dgca.SignalTypes
---@field outputs? dgca.SignalTypes
---@field weights? number[] A neuron's, one for each number that it reads: by default 1, or small ones if it learns. For "compete", each prototype and then its count of wins. Any list, for one written in Lua.
---@field bias? number A neuron's. Default 0.
---@field rate? number Above 0, a neuron learns by the delta rule. For "compete", about how far a prototype moves toward what it wins: default 0.05.
---@field rows? integer[] For "resample" on images: how many rows the input and the output have.
---@field table? (integer|boolean)[] A "gate"'s output for each pattern, with the first input changing fastest.
---@field value? number|number[] A constant's. Default 0.
---@field step? function Takes the inputs, then the weights if there are any; returns the outputs.
---@field learn? function Takes the inputs, the weights, which it may change, and the outputs' errors. May return the inputs' errors.

---A processor, from a name or from options. Wherever one is wanted, these will do in its place.
---```lua
---local neuron = dgca.grammar.processor { kind = "tanh", inputs = { "real[4]" }, rate = 0.1 }
---local larger = dgca.grammar.processor { name = "larger", inputs = 2, step = math.max }
---print(neuron, larger, dgca.grammar.processor "xor")
---```
---@param options dgca.ProcessorSpec
---@return dgca.Processor
function dgca.grammar.processor(options) return part("processors").from(options) end

---@class dgca.RandomGrammarOptions
---@field inputs? dgca.SignalTypes
---@field outputs? dgca.SignalTypes
---@field processors? dgca.ProcessorSpec[] Default: as for `dgca.grammar.evolution`.
---@field parts? integer In the start cell's graph. Default 10.
---@field feed_forward? boolean Default true.
---@field rng? dgca.Rng

---A start cell with a random graph of processors, such as a species begins from.
---```lua
---print(dgca.grammar.random { inputs = 4, outputs = 1, parts = 20 })
---```
---@param options? dgca.RandomGrammarOptions
---@return dgca.Grammar
function dgca.grammar.random(options)
  local all = types.fill({}, check.type(options == nil and {} or options, "options", "table"))
  all.processors = part("processors").chosen(all)
  return engine.random_grammar(all)
end

---@class dgca.GrammarTaskOptions: dgca.ExpressionOptions
---@field patterns? any[] A list of inputs for each; with `csv`, the columns' names or numbers, by default all but the labels.
---@field labels? any[] A number or a list for each pattern; with `csv`, the columns, by default the last.
---@field csv? string A file to read the rows from.
---@field inputs? dgca.SignalTypes Default: a column of 0s and 1s is a bit, one of lists a vector, any other a real.
---@field outputs? dgca.SignalTypes Likewise.
---@field sequence? integer The network keeps its state through this many patterns. Default 1.
---@field epochs? integer Passes of learning before a grammar is scored. Default 20.

---Patterns and labels. Called with a grammar, a task expresses, trains and tests it, and gives the
---mean squared error, which for bits is the share that are wrong; or nil past `max_size`.
---```lua
---local xor = dgca.grammar.task {
---  patterns = { { 0, 0 }, { 0, 1 }, { 1, 0 }, { 1, 1 } }, labels = { 0, 1, 1, 0 },
---}
---print(xor(dgca.grammar.random { inputs = 2 }))
---```
---@param options dgca.GrammarTaskOptions
---@return dgca.GrammarTask
function dgca.grammar.task(options) return part("tasks").new(options) end

---The task of telling whether an odd number of 1 to 20 bits are set. With two it is XOR.
---```lua
---print(dgca.grammar.parity(4))
---```
---@param inputs integer
---@return dgca.GrammarTask
function dgca.grammar.parity(inputs) return part("tasks").parity(inputs) end

---The task of giving the data bit that the address bits choose. The address comes first, low bit first.
---```lua
---print(dgca.grammar.multiplexer(6))
---```
---@param inputs 3|6|11|20
---@return dgca.GrammarTask
function dgca.grammar.multiplexer(inputs) return part("tasks").multiplexer(inputs) end

---@class dgca.ImageTaskOptions
---@field count? integer Default 100.
---@field size? integer Pixels along each side, from 4 to 256. Default 16.
---@field noise? number The standard deviation of each pixel's noise; a bar's brightness is 1. Default 1.
---@field shift? number How far a bar's centre may be from the middle, as a share of the side. Default 0.15.
---@field epochs? integer Default 20.
---@field rng? dgca.Rng

---The task of telling upright bars (1) from level ones (0) in noisy square images. Each bar is shifted,
---and tilted by up to 20 degrees. An image is one vector, row by row, and the labels alternate.
---```lua
---print(dgca.grammar.images { count = 20, size = 8 })
---```
---@param options? dgca.ImageTaskOptions
---@return dgca.GrammarTask
function dgca.grammar.images(options) return part "images"(options) end

local evolution_type, new_evolution, contents_of =
  require "dgca.optimise.search"("dgca.GrammarEvolution", { "species", "pool" })

---@class dgca.GrammarEvolutionOptions
---@field task? dgca.GrammarTask To take the ports from.
---@field inputs? dgca.SignalTypes In place of `task`.
---@field outputs? dgca.SignalTypes
---@field processors? dgca.ProcessorSpec[] Default: and, or, nand and nor for bits; otherwise product and neurons that learn.
---@field goal? "min"|"max" Default "min", as suits a task's error.
---@field population? integer The number of species. Default 8.
---@field initial? dgca.Grammar[] For the first species; the rest are random.
---@field offspring? integer For each species in each generation. Default 4.
---@field ties? boolean Whether offspring as good as their parent replace it. Default true.
---@field capacity? integer The most cells in the pool. Default 10,000.
---@field reuse? "pool"|"species"|"none" Whose cells a mutation may use as parts. Default "pool".
---@field reuse_rate? number The chance that a new part is such a cell and not a processor. Default 0.1.
---@field protection? number How strongly use and rating guard a cell from mutation; 0 for not at all. Default 1.
---@field mutations? { add?: number, delete?: number, substitute?: number, rewire?: number, limit?: number } Their odds. Default 1, 1, 3, 6 and 0.5.
---@field feed_forward? boolean False allows loops. Default true.
---@field max_parts? integer In one cell's graph. Default 50.
---@field max_cells? integer In one species. Default 20.
---@field max_size? integer Processors, and replacements, in one network. Default 200.
---@field max_limit? integer The highest recursion limit. Default 16.
---@field rng? dgca.Rng

---Evolves species of grammars that share one pool of cells.
---```lua
---local xor = dgca.grammar.parity(2)
---local evolution = dgca.grammar.evolution { task = xor }
---evolution:run(xor, { target = 0, evaluations = 10000 })
---print(evolution:best())
---```
---@param options dgca.GrammarEvolutionOptions
---@return dgca.GrammarEvolution
function dgca.grammar.evolution(options) return new_evolution(part("evolution").start(options)) end

---@class dgca.GrammarEvolution
local GrammarEvolution = evolution_type.methods
local run_search = evolution_type.methods.run

---Asks, evaluates and tells until a budget ends, just as an optimiser's `run` does. The fitness is a
---task, or any function of a grammar.
---```lua
---local evolution = dgca.grammar.evolution { inputs = 3, outputs = 1, goal = "max" }
---evolution:run(function(grammar)
---  return grammar:express():graph():edge_count()
---end, { evaluations = 300 })
---print(evolution)
---```
---@param fitness dgca.GrammarTask|fun(grammar: dgca.Grammar, evaluation: integer): any, any
---@param options dgca.RunOptions
---@return dgca.RunEnd ended Which budget ended it.
function GrammarEvolution:run(fitness, options)
  return run_search(self, part("evolution").fitness(contents_of(self), fitness), options)
end

---@class dgca.Grammar
local Grammar = metatables["dgca.Grammar"].methods

---The same grammar without the dormant parts that evolution leaves: those that no output depends on.
---```lua
---local grammar = dgca.grammar.random { inputs = 4, parts = 30 }
---print(grammar, grammar:pruned())
---```
---@return dgca.Grammar
function Grammar:pruned() return part "prune"(self) end

---@class dgca.GrammarTask
local GrammarTask = metatables["dgca.GrammarTask"].methods

---Deals the patterns at random into two tasks, such as one to learn from and one to test on. A
---sequence stays whole.
---```lua
---print(dgca.grammar.parity(4):split(0.75))
---```
---@param share number Of the patterns, for the first task.
---@param options? { rng?: dgca.Rng }
---@return dgca.GrammarTask first
---@return dgca.GrammarTask rest
function GrammarTask:split(share, options) return part("tasks").split(self, share, options) end

---@class dgca.GrammarNetwork
local GrammarNetwork = metatables["dgca.GrammarNetwork"].methods

---The network as a graph whose nodes are those of `nodes()`. State 1 is an input and each kind from
---"and" to "resample" has a fixed state; other names follow, in alphabetical order.
---```lua
---local graph, state_names = dgca.grammar.random({ inputs = 3 }):express():graph()
---graph:draw("network.svg", { state_names = state_names })
---```
---@return dgca.Graph graph
---@return string[] state_names
function GrammarNetwork:graph() return part("describe").graph(self) end

function evolution_type.__state(self) return part("evolution").state(contents_of(self)) end
function evolution_type.__save(self) return part("evolution").save(contents_of(self)) end
function evolution_type.__load(saved) return new_evolution(part("evolution").load(saved)) end
metatables["dgca.Grammar"].__save = Grammar.cells
metatables["dgca.Grammar"].__load = function(cells) return part "notation"(cells) end
metatables["dgca.Processor"].__save = metatables["dgca.Processor"].methods.options
metatables["dgca.Processor"].__load = dgca.grammar.processor

for _, name in ipairs { "Processor", "Grammar", "GrammarNetwork", "GrammarTask", "GrammarEvolution" } do
  metatables["dgca." .. name].__tostring = function(self) return part("describe")[name](self) end
end

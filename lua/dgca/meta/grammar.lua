---@meta _
-- Grammars, networks, tasks and evolutions: what each can do.

---@class dgca.internal.grammar
---@field processor_kinds string[]
---@field new_processor fun(options: table): dgca.Processor
---@field new_grammar fun(cells: (dgca.internal.PreparedCell|dgca.Processor)[], start: integer): dgca.Grammar
---@field random_grammar fun(options: table): dgca.Grammar
---@field new_grammar_task fun(options: table): dgca.GrammarTask
---@field new_evolution fun(options: table, origins: table): dgca.internal.Core

---One automaton of a network, with typed inputs and outputs. Immutable.
---@class dgca.Processor
local Processor = {}

---Its options in full, as plain data that `dgca.grammar.processor` takes back.
---```lua
---local options = dgca.grammar.processor("threshold"):options()
---print(options.inputs[1], options.outputs[1], options.bias)
---```
---@return dgca.ProcessorOptions
function Processor:options() end

---A start cell and the cells that it reaches. Immutable. `#grammar` counts the cells, and `==` compares
---them, but for their names.
---@class dgca.Grammar
---@operator len: integer
local Grammar = {}

---The cells as plain data that `dgca.grammar` takes back, the start cell first. Every field is given
---in full: a processor as its options, a part as a cell's number. A terminal has no `graph`.
---```lua
---for number, cell in ipairs(dgca.grammar.random({ inputs = 3 }):cells()) do
---  print(number, cell.graph and #cell.graph .. " parts" or cell.processors[1][1].name)
---end
---```
---@return dgca.Cell[]
function Grammar:cells() end

---The types of the start cell's inputs and outputs.
---```lua
---print(#dgca.grammar.random({ inputs = 3 }):ports().inputs)
---```
---@return { inputs: string[], outputs: string[] }
function Grammar:ports() end

---@class dgca.ExpressionOptions
---@field max_size? integer The most processors, and the most replacements. Default 100,000.
---@field depth? integer Development stops after this many rounds of replacement.
---@field cycles? integer The most updates for one pattern. Default: as many as it takes, or 100 if there are loops.
---@field tolerance? number With loops, a network is stable once no value moves by more. Default 1e-9.

---Grows the network: the processors that the outputs depend on. Raises an error past `max_size`.
---Cells that `develop` are not replaced until it is trained.
---```lua
---local grammar = dgca.grammar.random { inputs = 4, parts = 30 }
---print(grammar:express(), grammar:express { depth = 0 })
---```
---@param options? dgca.ExpressionOptions
---@return dgca.GrammarNetwork
function Grammar:express(options) end

---Processors at work, with their values and what they have learned. `#network` counts them.
---@class dgca.GrammarNetwork
---@field grammar dgca.Grammar
---@field has_loops boolean Other than through a delay.
---@operator len: integer
local GrammarNetwork = {}

---Shows a pattern to the network, which updates from the state that it is in until it is stable or
---out of cycles. A vector may be a list of its own, or spread out.
---```lua
---local outputs, stable = dgca.grammar.random({ inputs = 3 }):express():run { 1, 0, 1 }
---print(outputs[1], stable)
---```
---@param pattern (number|boolean|number[])[]
---@return any[] outputs
---@return boolean stable
function GrammarNetwork:run(pattern) end

---Brings every value back to zero. What the network has learned stays.
---```lua
---local late = dgca.grammar({ { processors = { { "delay", 1 } } } }):express()
---late:run { 1 }
---print(late:rest():run({ 0 })[1])
---```
---@return dgca.GrammarNetwork self
function GrammarNetwork:rest() end

---Lets the processors learn from each of a task's patterns in turn, `epochs` times over. Between
---epochs, also those of separate calls, the cells that `develop` decide whether they are replaced.
---```lua
---local line = dgca.grammar.task { patterns = { -1, 0.5, 2 }, labels = { -1, 2, 5 } }
---local neuron = { kind = "sum", inputs = 1, rate = 0.1 }
---local cell = { inputs = { "real" }, outputs = { "real" }, processors = { { neuron, 1 } } }
---print(dgca.grammar({ cell }):express():train(line, 100):run({ 10 })[1])
---```
---@param task dgca.GrammarTask
---@param epochs? integer Default: the task's.
---@return dgca.GrammarNetwork self
function GrammarNetwork:train(task, epochs) end

---The mean squared error on a task, with no learning, and on how many patterns the cycles ran out.
---```lua
---local network = dgca.grammar.random({ inputs = 3, feed_forward = false }):express()
---print(network:test(dgca.grammar.parity(3)))
---```
---@param task dgca.GrammarTask
---@return number error
---@return integer unstable
function GrammarNetwork:test(task) end

---@class dgca.GrammarNode
---@field name string "input", or the processor's name.
---@field inputs integer[] The node that each input reads.
---@field weights? number[] As they are now. A neuron's end with its bias.

---The inputs and then the processors, and which of them gives each output.
---```lua
---local nodes, outputs = dgca.grammar.random({ inputs = 3 }):express():nodes()
---print(nodes[outputs[1]].name, table.unpack(nodes[outputs[1]].inputs))
---```
---@return dgca.GrammarNode[] nodes
---@return integer[] outputs
function GrammarNetwork:nodes() end

---Each occurrence of a cell that can `develop`, with the `state` that it saw in the last epoch.
---```lua
---local cell = { inputs = 2, graph = { { "xor", 1, 2 } }, develop = { above = 0.1 } }
---local network = dgca.grammar({ cell }):express():train(dgca.grammar.parity(2), 2)
---print(network:sites()[1].state, network:sites()[1].replaced)
---```
---@return { name: string?, state: number?, replaced: boolean }[]
function GrammarNetwork:sites() end

---Patterns and their labels. Immutable. `#task` counts them, and `task(grammar)` gives an error.
---@class dgca.GrammarTask
---@operator len: integer
---@overload fun(grammar: dgca.Grammar): number?
local GrammarTask = {}

---The types of a pattern's and a label's values.
---```lua
---print(dgca.grammar.task({ patterns = { { 1, 0.5 } }, labels = { 1 } }):ports().inputs[2])
---```
---@return { inputs: string[], outputs: string[] }
function GrammarTask:ports() end

---Its patterns, labels and other options, as plain data that `dgca.grammar.task` takes back.
---```lua
---local options = dgca.grammar.parity(3):options()
---options.cycles = 4
---print(dgca.grammar.task(options))
---```
---@return dgca.GrammarTaskOptions
function GrammarTask:options() end

---Species of grammars, the pool of cells that they share, and a batch of offspring.
---@class dgca.GrammarEvolution
---@field goal "min"|"max"
---@field evaluations integer
---@field generations integer
local GrammarEvolution = {}

---The grammars that are waiting for scores: at first the species themselves, then each one's offspring
---in turn. Asking again gives the same ones.
---```lua
---print(#dgca.grammar.evolution({ inputs = 2, population = 5 }):ask())
---```
---@param limit? integer The most to give.
---@return dgca.Grammar[]
function GrammarEvolution:ask(limit) end

---Forgets every score, so that the species are scored again. `run` does this by itself when it can see
---that the fitness has changed.
---```lua
---dgca.grammar.evolution({ inputs = 2 }):rescore()
---```
function GrammarEvolution:rescore() end

---Gives the scores of what `ask` gave, in order. Nil, false and NaN lose to any number.
---```lua
---local task = dgca.grammar.parity(2)
---local evolution, scores = dgca.grammar.evolution { task = task }, {}
---for i, grammar in ipairs(evolution:ask()) do scores[i] = task(grammar) end
---evolution:tell(scores)
---```
---@param scores (number|false|nil)[]
---@param data? any[] Kept with the best score.
function GrammarEvolution:tell(scores, data) end

---The best grammar so far, its score and any data; nil while none is viable.
---```lua
---local task = dgca.grammar.parity(3)
---local evolution = dgca.grammar.evolution { task = task }
---evolution:run(task, { evaluations = 500 })
---print(evolution:best())
---```
---@return dgca.Grammar grammar
---@return number score
---@return any data
function GrammarEvolution:best() end

---A row for each generation that `run` has run: its `summary`, `generation` and `evaluations`.
---```lua
---local task = dgca.grammar.parity(3)
---local evolution = dgca.grammar.evolution { task = task }
---evolution:run(task, { generations = 3 })
---for _, row in ipairs(evolution:history()) do print(row.evaluations, row.best, row.cells) end
---```
---@return dgca.HistoryRow[]
function GrammarEvolution:history() end

---Measures again the grammars that have been the best, and picks one, as an optimiser's `winner` does.
---```lua
---local task = dgca.grammar.parity(2)
---local evolution = dgca.grammar.evolution { task = task }
---evolution:run(task, { evaluations = 100 })
---print(assert(evolution:winner(function(grammar) return task(grammar) end, { repeats = 1 })).score)
---```
---@param measure fun(grammar: dgca.Grammar, index: integer): any
---@param options? dgca.WinnerOptions
---@return dgca.Winner?
function GrammarEvolution:winner(measure, options) end

---A copy of its options, with the defaults filled in.
---```lua
---print(dgca.grammar.evolution({ inputs = 2 }):options().offspring)
---```
---@return table
function GrammarEvolution:options() end

---Each species's grammar as it now stands in the pool, and its score once it has one.
---```lua
---for _, species in ipairs(dgca.grammar.evolution({ inputs = 2 }):species()) do
---  print(species.grammar, species.score)
---end
---```
---@return { grammar: dgca.Grammar, score: number? }[]
function GrammarEvolution:species() end

---@class dgca.Gene
---@field cell dgca.Cell Its parts are numbers in the pool's list.
---@field references integer From parts of other cells, and from species that start at it.
---@field species integer How many reach it.
---@field rating? number The best score of any species that has reached it.
---@field odds number Of being mutated, against 1 for a cell that is used once.

---Every cell in the pool, and the number of each species's start cell.
---```lua
---for _, gene in ipairs((dgca.grammar.evolution({ inputs = 2 }):pool())) do
---  print(gene.references, gene.species, gene.odds)
---end
---```
---@return dgca.Gene[] genes
---@return integer[] starts
function GrammarEvolution:pool() end

---The `best` score so far, the `mean` score of the species and how many are `viable`, the `cells` in
---the pool, the `refusals` of offspring for which it had no room, and its `diversity`: the chance
---that a cell of one species is missing from another.
---```lua
---print(dgca.grammar.evolution({ inputs = 2 }):summary().cells)
---```
---@return table<string, number>
function GrammarEvolution:summary() end

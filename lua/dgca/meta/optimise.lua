---@meta _
-- Searches: what every optimiser can do, and the operators on their own.

---@class dgca.internal.optimise
---@field new_search fun(method: string|table, options: table, island: integer): dgca.internal.Core

---One population and its method. It also has the methods that a search forwards to it.
---@class dgca.internal.Core
---@field counts fun(self): integer, integer, integer Evaluations, generations and the population's size.
---@field goal fun(self): "min"|"max"
---@field leaders fun(self, count: integer): dgca.Member[] The best members, and those that were the best earlier.
---@field check_scores fun(self, scores: any[]) Raises if `tell` would.
---@field state fun(self, data?: table): table Plain data; or a quicker form, with the members' data put aside.
---@field restore fun(self, state: table, data?: table) For a new core with the same options.
---@field unscored fun(self): integer How many members wait to be scored again.
---@field digest fun(self): integer
---@field emigrants fun(self, count: integer): table Plain data.
---@field receive fun(self, emigrants: table)
---@field merge fun(self, islands: dgca.internal.Core[]) For a new core, which can then be read as all of them.
---@field [string] function

---An optimiser at work. `dgca.save` keeps it whole, unless it has operators written in Lua.
---@class dgca.Search
---@field method string Such as "nsga2".
---@field goal "min"|"max" Of the first objective.
---@field evaluations integer How many scores it has been told.
---@field generations integer How many whole batches.
local Search = {}

---@class dgca.Member
---@field genome any
---@field score number On the first objective; in novelty search, the novelty now.
---@field scores number[] On each objective.
---@field data any What came with its score.
---@field evaluation integer The number of the evaluation that found it.
---@field parents? integer[] With `ancestry`: the evaluations that found its parents. Its line goes through the first.
---@field island? integer Where it was found.
---@field behaviour? number[]
---@field cell? integer[] Its place on each axis of MAP-Elites, from 1.

---@class dgca.HistoryRow
---@field generation integer
---@field evaluations integer So far.
---@field rescored? integer How many of them went on scoring members again in this generation.
---@field best? number So far, or since the fitness changed; further objectives are `best2`, `best3` and so on.
---@field mean? number Of the generation's viable scores.
---@field viable integer In the generation.
---@field front? integer NSGA-II's.
---@field archive? integer Novelty search's.
---@field cells? integer Those that MAP-Elites has filled.
---@field island_front? number With islands, a method's own figure is their mean, under such a name.
---@field step? number CMA-ES's mean deviation, as a share of a gene's range.

---@alias dgca.RunCallback fun(row: dgca.HistoryRow, genomes: any[], scores: any[], data: any[]): any
---@alias dgca.RunEnd "evaluations"|"generations"|"seconds"|"target"|"stop"

---The run ends at the first budget that it meets. Each counts from the start of this call.
---@class dgca.RunOptions
---@field evaluations? integer Exactly this many.
---@field generations? integer Batches, the first random one among them.
---@field seconds? number
---@field target? number Ends once the best score is at least this good.
---@field stop? dgca.RunCallback Called after each generation; ends the run by returning true.
---@field each? dgca.RunCallback Called after each generation. It may write to any variable.
---@field progress? string|false A label for the progress bar, or false for none.
---@field batch? boolean The fitness gets a list of genomes and the number of the first evaluation, and returns a list of scores, with false for what is not viable, and maybe one of data.
---@field rescore? boolean Whether members are scored again when the fitness, or what it reads, has been changed. Default true.

---Asks, evaluates and tells until a budget ends, in parallel under `-j`. Another call goes on from
---there. `fitness` returns a score, or nil for a genome that is not viable, and may return data to keep
---with it. It loses its workers and checkpoints if it writes to a variable outside itself.
---```lua
---local search = dgca.optimiser.microbial { genome = dgca.rule { states = 3 } }
---local ended = search:run(function(rule)
---  local run = dgca.runner():run(rule, dgca.graph.ring(8))
---  return run.period, { class = run.class }
---end, { evaluations = 300, target = 4 })
---print(ended, search)
---```
---@param fitness fun(genome: any, evaluation: integer): any, any
---@param options dgca.RunOptions
---@return dgca.RunEnd ended Which budget ended it.
function Search:run(fitness, options) end

---A row for each generation, ready for `ex:table`.
---```lua
---local search = dgca.optimiser.generational { genome = { size = 4 } }
---search:run(function(x) return x[1] * x[2] end, { generations = 3 })
---for _, row in ipairs(search:history()) do print(row.evaluations, row.best, row.mean) end
---```
---@return dgca.HistoryRow[]
function Search:history() end

---A copy of the options that it was made with, less `initial` and `rng`.
---```lua
---print(dgca.optimiser.random({ genome = { size = 3 }, goal = "min" }):options().goal)
---```
---@return table
function Search:options() end

---The genomes that wait for scores. Until they are told, it gives the same ones again.
---```lua
---local search = dgca.optimiser.microbial { genome = { size = 2 }, population = 4 }
---print(#search:ask())
---```
---@param limit? integer At most this many; the rest of the batch comes next time.
---@return any[]
function Search:ask(limit) end

---Gives the scores of the genomes last asked for, in order. Nil, false and NaN lose to every number.
---```lua
---local search = dgca.optimiser.microbial { genome = { size = 2 }, population = 4 }
---search:tell(dgca.map(search:ask(), function(x) return x[1] + x[2] end))
---print(search)
---```
---@param scores any[]
---@param data? any[] Anything to keep with each genome.
function Search:tell(scores, data) end

---Forgets every score. The members and the best are the next genomes to be asked for or run. `run` does
---this by itself when it can see that the fitness has changed.
---```lua
---local search = dgca.optimiser.generational { genome = { size = 1 }, population = 4 }
---search:tell(dgca.map(search:ask(), function(x) return x[1] end))
---search:rescore()
---search:tell(dgca.map(search:ask(), function(x) return -x[1] end))
---print(search)
---```
function Search:rescore() end

---The best genome ever told, its score and its data; nil while nothing has been viable. With several
---objectives it is the best on the first, and in novelty search the most novel member now.
---```lua
---local search = dgca.optimiser.random { genome = { size = 2 } }
---search:run(function(x) return x[1] + x[2], "a note" end, { evaluations = 100 })
---local genome, score, data = search:best()
---print(genome[1], genome[2], score, data)
---```
---@return any genome
---@return any score
---@return any data
function Search:best() end

---@class dgca.WinnerOptions
---@field leaders? integer How many of the best members compete, beside those that were the best earlier. Default 10.
---@field repeats? integer Measurements of each. Default 20; 1 suits a function without noise.
---@field confidence? number Default 0.95.
---@field progress? string|false A label for the progress bar, or false for none.

---@class dgca.Winner
---@field genome any
---@field score? number The mean of fresh measurements. With `repeats = 1` it is the one that chose it.
---@field low? number With `high`, the confidence interval of that mean.
---@field high? number
---@field viable number The share of those measurements that were viable.
---@field searched number Its score in the search.
---@field evaluation integer The number of the evaluation that found it.
---@field data any What came with its score in the search.
---@field candidates integer How many competed.

---Measures the leaders again, picks the best on average, and measures that one afresh. Give it the
---fitness function if that is noisy, or a held-out function. It leaves the search as it was, and
---returns nil if no leader is viable.
---```lua
---local function noisy(x) return x[1] + dgca.random.normal(0, 0.1) end
---local search = dgca.optimiser.generational { genome = { size = 1 } }
---search:run(noisy, { evaluations = 500 })
---local winner = assert(search:winner(noisy))
---print(winner.searched, winner.score, winner.low, winner.high)
---```
---@param measure fun(genome: any, index: integer): any
---@param options? dgca.WinnerOptions
---@return dgca.Winner?
function Search:winner(measure, options) end

---The line of descent that leads to the best genome, the oldest first. It needs `ancestry = true`.
---```lua
---local search = dgca.optimiser.generational { genome = { size = 9 }, ancestry = true }
---search:run(function(x) return x[1] - x[2] end, { generations = 5 })
---for _, ancestor in ipairs(search:lineage()) do print(ancestor.evaluation, ancestor.score) end
---```
---@param evaluation? integer|"population" That of another member or of a `winner`, for its line; or all the members and their ancestors.
---@return dgca.Member[]
function Search:lineage(evaluation) end

---The members that no other dominates, in order of the first objective.
---```lua
---local search = dgca.optimiser.nsga2 { genome = { size = 1 }, population = 5, goal = { "min", "max" } }
---search:run(function(x) return { x[1], x[1] ^ 2 } end, { generations = 3 })
---for _, member in ipairs(search:front()) do print(member.scores[1], member.scores[2]) end
---```
---@return dgca.Member[]
function Search:front() end

---The viable members, the best first. In MAP-Elites they are the elites.
---```lua
---local search = dgca.optimiser.generational { genome = { size = 2 }, population = 5 }
---search:run(function(x) return x[1] end, { generations = 3 })
---for _, member in ipairs(search:population()) do print(member.evaluation, member.score) end
---```
---@return dgca.Member[]
function Search:population() end

---The exact volume of the scores that the front dominates and that are better than `reference`.
---```lua
---local search = dgca.optimiser.nsga2 { genome = { size = 1 }, goal = { "min", "min" } }
---search:run(function(x) return { x[1], 1 - x[1] } end, { generations = 5 })
---print(search:hypervolume { 1, 1 })
---```
---@param reference number[]
---@return number
function Search:hypervolume(reference) end

---Every behaviour that a novelty search has been told, not in the order told.
---```lua
---local search = dgca.optimiser.novelty { genome = { size = 2 } }
---search:run(function(x) return x end, { evaluations = 100 })
---print(#search:archive())
---```
---@return number[][]
function Search:archive() end

---How the search stands, as in a row of its history.
---```lua
---local search = dgca.optimiser.random { genome = { size = 1 } }
---search:run(function(x) return x[1] end, { generations = 1 })
---print(search:summary().mean)
---```
---@return dgca.HistoryRow
function Search:summary() end

---@class dgca.Rule
local Rule = {}

---@class dgca.MutateOptions
---@field mutation? "resample"|"gaussian"|"polynomial" Default "resample": a new weight from -1 to 1.
---@field rate? number Each weight's chance; at least one changes unless it is 0. Default 0.02.
---@field size? number A Gaussian step's deviation. Default 0.1.
---@field rng? dgca.Rng

---A mutant of the rule.
---```lua
---local rule = dgca.rule()
---print(rule:mutate { mutation = "gaussian", rate = 0.1, size = 0.2 } == rule)
---```
---@param options? dgca.MutateOptions
---@return dgca.Rule
function Rule:mutate(options) end

---A child of two rules of one shape. By default it has half the columns of each layer from each.
---```lua
---local child = dgca.rule():cross(dgca.rule(), { crossover = "rows" })
---print(child.states)
---```
---@param other dgca.Rule
---@param options? { crossover?: "columns"|"rows"|"uniform"|"sbx"|"none", rng?: dgca.Rng }
---@return dgca.Rule
function Rule:cross(other, options) end

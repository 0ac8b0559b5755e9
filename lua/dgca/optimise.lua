-- Optimisers: evolving rules, or lists of numbers, toward a fitness function.

---@class dgca
local dgca = require "dgca"
local meta, new_search, contents_of = require "dgca.optimise.search"(
  "dgca.Search",
  { "population", "front", "hypervolume", "archive", "lineage" }
)

---@return any
local function methods() return (require "dgca.optimise.methods") end

---The optimisers. Each returns a `dgca.Search`.
---```lua
---local search = dgca.optimiser.generational { genome = { size = 5 }, goal = "min" }
---search:run(function(x) return math.abs(x[1] - x[5]) end, { evaluations = 500 })
---print(search:best())
---```
dgca.optimiser = {}

---@alias dgca.Genome dgca.Rule|number[]|table<string, any>

---@class dgca.ListGenome
---@field size integer
---@field low? number|number[] Default 0.
---@field high? number|number[] Default 1.
---@field kind? "real"|"integer"|"bit" Default "real". Bits are 0 and 1.

---A genome in parts is a table with the same names. `create`, `crossover` and the options of mutation
---may then be tables by those names too.
---@class dgca.PartsGenome
---@field parts table<string, dgca.Rule|dgca.ListGenome>

---@class dgca.SearchOptions
---@field genome dgca.Rule|dgca.ListGenome|dgca.PartsGenome A rule to take the shape from, the form of a list, or several of those.
---@field goal? "min"|"max"|("min"|"max")[] Default "max". A list for several objectives.
---@field population? integer
---@field initial? dgca.Genome[] Genomes for the first batch; the rest of it is random.
---@field create? table<string, function>|fun(): dgca.Genome Makes a random genome. Default: uniform.
---@field islands? integer That many populations, which run apart and exchange migrants. Default 1.
---@field migration? integer The generations between migrations. Default 50.
---@field migrants? integer How many each island sends to the next. Default 2.
---@field ancestry? boolean Whether members know their parents, for `lineage`.
---@field rng? dgca.Rng

---@class dgca.EvolutionOptions: dgca.SearchOptions
---@field crossover? "columns"|"rows"|"uniform"|"sbx"|"none"|table<string, any>|fun(a: dgca.Genome, b: dgca.Genome): dgca.Genome Default "columns" for rules, "uniform" for bits, otherwise "sbx".
---@field crossover_rate? number The chance that a child has two parents.
---@field mutation? "resample"|"gaussian"|"polynomial"|table<string, any>|fun(genome: dgca.Genome): dgca.Genome Default "resample" for rules and bits, otherwise "polynomial".
---@field mutation_rate? number|table<string, number> Each gene's chance; at least one changes. Default 0.02 for rules, 1/size for lists.
---@field mutation_size? number|table<string, number> A Gaussian step's deviation: in weights, or as a share of a list's range. Default 0.1.

---@class dgca.GenerationalOptions: dgca.EvolutionOptions
---@field restart? integer Starts afresh after this many evaluations without progress. The best is kept aside.

---@class dgca.MicrobialOptions: dgca.GenerationalOptions
---@field contests? integer Disjoint contests in each batch. Default: half the population.
---@field chromosomes? 1|2 With 2, a v2 rule's two networks are paired anew after each contest.

---@class dgca.NoveltyOptions: dgca.EvolutionOptions
---@field contests? integer Disjoint contests in each batch. Default: half the population.
---@field neighbours? integer Novelty is the mean distance to this many. Default 5.

---@class dgca.MapElitesOptions: dgca.EvolutionOptions
---@field axes { low: number, high: number, cells: integer }[] One for each number of a behaviour.

---@class dgca.CmaesOptions: dgca.SearchOptions
---@field step? number The first deviation, as a share of each gene's range. Default 0.3.
---@field diagonal? boolean Learns each gene's own deviation only, at a cost linear in their number. Default: with over 500 genes.
---@field restart? integer Also restarts after this many evaluations without progress.

---@param method string
---@param options? table
---@return dgca.Search
local function new(method, options) return new_search(methods().start(method, options)) end

---Random search, in batches of `population` (100). It keeps that many of the best.
---```lua
---local search = dgca.optimiser.random { genome = dgca.rule { states = 3 } }
---local runner, seed = dgca.runner(), dgca.graph.ring(8)
---search:run(function(rule) return runner:run(rule, seed).period end, { evaluations = 200 })
---print(search)
---```
---@param options dgca.SearchOptions
---@return dgca.Search
function dgca.optimiser.random(options) return new("random", options) end

---The microbial GA: pairs meet, and the loser takes half of the winner's genes and mutates.
---The population defaults to 30; with `chromosomes = 2` it is 6 of each.
---```lua
---local search = dgca.optimiser.microbial { genome = dgca.rule { states = 3 }, goal = "max" }
---local runner, seed = dgca.runner(), dgca.graph.ring(8)
---search:run(function(rule) return runner:run(rule, seed).period end, { evaluations = 200 })
---print(search)
---```
---@param options dgca.MicrobialOptions
---@return dgca.Search
function dgca.optimiser.microbial(options) return new("microbial", options) end

---A generational GA with natural elitism: parents win tournaments of two, and the best of parents and
---children together go on. The population defaults to 100.
---```lua
---local search = dgca.optimiser.generational {
---  genome = { size = 3, low = -5, high = 5 }, goal = "min", mutation = "gaussian", mutation_size = 0.02,
---}
---search:run(function(x) return x[1] ^ 2 + x[2] ^ 2 + x[3] ^ 2 end, { generations = 30 })
---print(search)
---```
---@param options dgca.GenerationalOptions
---@return dgca.Search
function dgca.optimiser.generational(options) return new("generational", options) end

---CMA-ES: samples a normal distribution that learns the scale of each gene and how genes go together.
---Once it has converged it restarts with twice the population, which begins at 4 + 3 ln(genes).
---```lua
---local search = dgca.optimiser.cmaes { genome = { size = 2, low = -5, high = 5 }, goal = "min" }
---search:run(function(x) return 100 * (x[1] ^ 2 - x[2]) ^ 2 + (1 - x[1]) ^ 2 end, { evaluations = 800 })
---print(search)
---```
---@param options dgca.CmaesOptions
---@return dgca.Search
function dgca.optimiser.cmaes(options) return new("cmaes", options) end

---NSGA-II, for several objectives. A score is a list with a number for each goal. The population
---defaults to 100.
---```lua
---local search = dgca.optimiser.nsga2 { genome = { size = 2 }, goal = { "min", "max" } }
---search:run(function(x) return { x[1], math.sqrt(x[1]) - x[2] } end, { generations = 20 })
---print(#search:front(), search:hypervolume { 1, 0 })
---```
---@param options dgca.EvolutionOptions
---@return dgca.Search
function dgca.optimiser.nsga2(options) return new("nsga2", options) end

---Novelty search. A score is a behaviour, a list of numbers, and microbial contests are won by the
---behaviour furthest from those seen so far. The population defaults to 30.
---```lua
---local search = dgca.optimiser.novelty { genome = dgca.rule { model = "v1", states = 4 } }
---search:run(function(rule)
---  local run = dgca.runner():run(rule, dgca.graph.ring(8))
---  return { run.steps, run.max_size }
---end, { evaluations = 200 })
---print(#search:archive())
---```
---@param options dgca.NoveltyOptions
---@return dgca.Search
function dgca.optimiser.novelty(options) return new("novelty", options) end

---MAP-Elites: keeps the best genome in each cell of a grid of behaviours. A score is
---`{ score = number, behaviour = list }`. `population` (100) is the size of a batch.
---```lua
---local search = dgca.optimiser.map_elites {
---  genome = dgca.rule { states = 3 }, axes = { { low = 0, high = 300, cells = 10 } },
---}
---search:run(function(rule)
---  local run = dgca.runner():run(rule, dgca.graph.ring(8))
---  return { score = run.steps, behaviour = { run.max_size } }
---end, { evaluations = 300 })
---for _, elite in ipairs(search:population()) do print(elite.cell[1], elite.score) end
---```
---@param options dgca.MapElitesOptions
---@return dgca.Search
function dgca.optimiser.map_elites(options) return new("map_elites", options) end

---Each function gets the search's `state`, at first an empty table, and last of all its options.
---@class dgca.MethodDefinition
---@field name string
---@field defaults? table<string, any> Its own options, and any other default `goal` ("max") or `population` (30).
---@field tell fun(state: table, genomes: any[], scores: any[], options: table) Learns from a whole batch. What is not viable scores false.
---@field ask fun(state: table, options: table): dgca.Genome[] The next batch. The first is made for it: `population` random genomes.
---@field welcome? fun(state: table, genome: any, score: any, options: table) Takes in a migrant from another island.
---@field forget? fun(state: table, options: table) Drops old scores when the fitness has changed. Default: the state is emptied. The members are then told again.

---Defines a method in Lua, and returns what makes its searches. They run, resume and are saved as any
---other, provided that the method keeps all that it knows in `state`.
---```lua
---local climb = dgca.optimiser.define {
---  name = "climb",
---  defaults = { rate = 0.05 },
---  tell = function(state, rules, scores)
---    for i, score in ipairs(scores) do
---      if not state.score or score and score >= state.score then state.rule, state.score = rules[i], score end
---    end
---  end,
---  ask = function(state, options) return { state.rule:mutate { rate = options.rate } } end,
---}
---local search = climb { genome = dgca.rule { states = 2 } }
---search:run(function(rule) return rule:weights()[1] end, { evaluations = 100 })
---print(search)
---```
---@param definition dgca.MethodDefinition
---@return fun(options: table): dgca.Search
function dgca.optimiser.define(definition)
  local checked = methods().define(definition)
  return function(options) return new_search(methods().start(checked.name, options, checked)) end
end

---@class dgca.TuneOptions
---@field settings table<string, any[]> A grid of the values to choose from.
---@field value string The field of a result whose median decides. A run that lacks it counts as the worst, and such runs break ties.
---@field goal "min"|"max"
---@field pilots? integer Runs of each arm with each setting. Default 5.
---@field replicates? integer Runs of each arm afterwards. Default 10.
---@field untuned? table<string, any> An arm that takes no settings, such as `{ method = "random" }`.

---A sweep in which each arm gets the settings that served it best on other seeds. `work` finds an arm's
---values and its settings in `point`, and returns a table.
---```lua
---local runs, chosen = dgca.tune({ method = { "microbial", "generational" } }, function(point)
---  local search = dgca.optimiser[point.method] { genome = { size = 8 }, mutation_rate = point.rate }
---  search:run(function(x) return x[1] * x[2] end, { evaluations = 200 })
---  return { best = search:summary().best }
---end, { settings = { rate = { 0.1, 0.5 } }, value = "best", goal = "max", pilots = 3 })
---print(#runs, chosen[1].method, chosen[1].rate)
---```
---@param arms table<string, any[]> A grid, as for `dgca.sweep`.
---@param work fun(point: table): table?
---@param options dgca.TuneOptions
---@return table[] runs As `dgca.sweep` gives them, with their settings. No pilot is among them.
---@return table[] chosen A row for each tuned arm, with its settings and their pilots' `median`.
function dgca.tune(arms, work, options) return require "dgca.optimise.tune"(arms, work, options) end

function meta.fields.method(search) return contents_of(search).method end
function meta.__tostring(search) return methods().describe(search, contents_of(search).core) end
function meta.__save(search) return methods().save(contents_of(search)) end
function meta.__load(saved) return new_search(methods().load(saved)) end

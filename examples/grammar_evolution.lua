-- Evolves grammars for XOR, parity and the multiplexer, and measures what reusing cells is worth.
-- Topic: grammars
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve graph grammars of logic gates, with and without a shared pool of cells",
  params = {
    seeds = { default = 10, quick = 3, min = 1, about = "runs of each task and setting" },
    pilots = { default = 3, quick = 1, min = 1, about = "runs to tune with, for each setting" },
    parities = { default = { 6 }, quick = { 3 }, min = 2, max = 20, about = "inputs" },
    max_parts = { default = { 50, 150 }, quick = { 50 }, min = 1, about = "each is compared apart" },
    seen = { default = 0.75, min = 0, max = 1, about = "the share of its table to evolve on" },
    evaluations = { default = 300000, quick = 8000, min = 1, about = "the most in one run" },
  },
  seed = 1,
}
local params = ex.params

---One run. The gates leave out XOR, so that parity has something to discover and use again.
---@param options dgca.GrammarEvolutionOptions
---@return table run It has `evaluations` only if it made no error within the budget.
local function solve(options)
  options.processors = { "and", "or", "nand", "nor" }
  local evolution = dgca.grammar.evolution(options)
  local ended = evolution:run(options.task, { target = 0, evaluations = params.evaluations })
  local grammar = evolution:best():pruned()
  return {
    evaluations = ended == "target" and evolution.evaluations or nil,
    diversity = evolution:summary().diversity,
    gates = #grammar:express(),
    grammar = grammar,
  }
end

-- Whole truth tables, and the smallest circuit found for each.
local tasks = {
  xor = dgca.grammar.parity(2),
  parity4 = dgca.grammar.parity(4),
  multiplexer6 = dgca.grammar.multiplexer(6),
}
local runs = dgca.sweep(
  { task = { "xor", "parity4", "multiplexer6" } },
  function(point) return solve { task = tasks[point.task] } end,
  { replicates = params.seeds }
)
local spread = { "count", "censored", "median", "low", "high" }
local solved = dgca.stats.compare(runs, { value = "evaluations", censored = "high", by = "task" })
ex:table("tasks", solved, { columns = { "task", table.unpack(spread) } })

local smallest = {}
for _, run in ipairs(runs) do
  local best = smallest[run.task]
  if run.evaluations and (not best or run.gates < best.gates) then smallest[run.task] = run end
end
for name, run in dgca.pairs(smallest) do
  local graph, kinds = run.grammar:express():graph()
  graph:draw(ex:path(name .. "_network.svg"), { title = name .. ": network", state_names = kinds })
  run.grammar:draw(ex:path(name .. "_cells.svg"), { title = name .. ": cells" })
  dgca.save(ex:path(name .. ".json"), run.grammar)
end

---Evolves on a random share of parity's table, and tests on the rest. A whole table is its own test.
---@param point { inputs: integer, max_parts: integer, reuse: "pool"|"species"|"none", population: integer }
---@return table run
local function generalise(point)
  local seen = dgca.grammar.parity(point.inputs)
  local unseen = seen
  if params.seen < 1 then
    seen, unseen = seen:split(params.seen)
  end
  local run = solve {
    task = seen,
    reuse = point.reuse,
    population = point.population,
    max_parts = point.max_parts,
  }
  run.test_error = unseen(run.grammar)
  return run
end

-- Each kind of reuse gets the population that served it best on other seeds.
local arms =
  { inputs = params.parities, max_parts = params.max_parts, reuse = { "none", "species", "pool" } }
local trials, tuned = dgca.tune(arms, generalise, {
  settings = { population = { 2, 8 } },
  value = "evaluations",
  goal = "min",
  pilots = params.pilots,
  replicates = params.seeds,
})
ex:table("tuned", tuned, { columns = { "inputs", "max_parts", "reuse", "population" } })
ex:table("reuse_runs", trials, {
  columns = {
    "inputs",
    "max_parts",
    "reuse",
    "replicate",
    "evaluations",
    "test_error",
    "gates",
    "diversity",
  },
  print = false,
})
for _, value in ipairs { "evaluations", "test_error", "diversity" } do
  local groups, tests = dgca.stats.compare(trials, {
    value = value,
    censored = "high",
    by = "reuse",
    within = { "inputs", "max_parts" },
    picture = ex:path(value .. ".svg"),
  })
  local columns = { "inputs", "max_parts", "reuse", table.unpack(spread) }
  ex:table(value, groups, { columns = columns })
  ex:table(
    value .. "_tests",
    tests,
    { columns = { "inputs", "max_parts", "a", "b", "effect", "p" } }
  )
end

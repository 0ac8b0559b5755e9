-- Coevolves growth rules with the wounds that most hurt them, beside fixed and random wounds.
-- Topic: perturbation
local dgca = require "dgca"

local ex = dgca.experiment {
  params = { rounds = { default = 20, quick = 3, min = 1 }, runs = { default = 20, quick = 2 } },
}
local runner, seed = dgca.runner { max_steps = 24, max_nodes = 48 }, dgca.graph.single()
local bodies, cuts = dgca.rule { states = 3 }, { genome = { size = 3 }, goal = "min" }

local function form(run) -- 1 for growth that halts at one sparse piece of 16 nodes
  if run.period ~= 1 or run.final:edge_count() > 3 * #run.final then return 0 end
  return math.min(#run.final:largest_component(), 16) / math.max(#run.final, 16)
end

local function worst(rule, wounds) -- each removes three nodes, by their places in the body
  local grown = runner:run(rule, seed)
  local least = #grown.final > 3 and form(grown) or 0
  for _, wound in ipairs(wounds) do
    if least == 0 then break end
    local body = grown.final
    for _, place in ipairs(wound) do
      body = body:remove_nodes { math.max(1, math.ceil(place * #body)) }
    end
    least = math.min(least, form(runner:run(rule, body)))
  end
  return least
end

local function attack(rule, evaluations)
  local search = dgca.optimiser.microbial(cuts)
  search:run(function(wound) return worst(rule, { wound }) end, { evaluations = evaluations })
  return search:best()
end

local function evolve(point)
  local rules = dgca.optimiser.generational { genome = bodies, mutation_rate = point.rate }
  local wounds, evolves = dgca.optimiser.random(cuts):ask(8), point.opponent == "coevolved"
  local budget = { evaluations = evolves and 500 or 560 } -- an attack has the rest
  for round = 1, ex.params.rounds do -- a new wound changes the fitness, so rules are scored again
    rules:run(function(rule) return worst(rule, wounds) end, budget)
    if evolves then wounds[round % 8 + 1] = attack(rules:best(), 60) end
    if point.opponent == "random" then wounds[round % 8 + 1] = attack(rules:best(), 1) end
  end
  local rule = rules:best() -- is judged by a new and longer attack
  return { rule = rule, held_out = select(2, attack(rule, 600)), unhurt = worst(rule, {}) }
end

local tuning = { settings = { rate = { 0.02, 0.06 } }, value = "held_out", goal = "max" }
tuning.pilots, tuning.replicates = math.min(ex.params.runs, 3), ex.params.runs
local runs = dgca.tune({ opponent = { "coevolved", "fixed", "random" } }, evolve, tuning)
local groups, tests = dgca.stats.compare(runs, { value = "held_out", by = "opponent" })
ex:table("held_out", groups, { columns = { "opponent", "median", "low", "high" } })
ex:table("tests", tests, { columns = { "a", "b", "effect", "p" } })
dgca.save(ex:path "runs.json", runs)

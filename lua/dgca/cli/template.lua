-- Evolves a rule that grows to a chosen size and then settles.
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve a rule that grows to a chosen size and then settles",
  params = { size = 40, states = 3, evaluations = 20000 }, -- each becomes a flag, such as --size
}
local seed = dgca.graph.single()
local runner = dgca.runner { max_steps = 100, max_nodes = 4 * ex.params.size }

---Lower is better; nil means not viable. Return what you find: a function that writes to a
---variable outside itself runs on one core, and without checkpoints.
---@param rule dgca.Rule
---@return number?
local function fitness(rule)
  local run = runner:run(rule, seed)
  if run.class ~= "halting" then return nil end
  return math.abs(#run.final - ex.params.size) + #run.final:components() - 1
end

local search =
  dgca.optimiser.microbial { genome = dgca.rule { states = ex.params.states }, goal = "min" }
search:run(fitness, { evaluations = ex.params.evaluations })

local best, score = search:best()
if not best then error "no rule was viable; try more --evaluations" end
local run = runner:run(best, seed)
print(run)
ex:table("best", { { score = score, nodes = #run.final, steps = run.steps } })
dgca.save(ex:path "best.json", best)
run.final:draw(ex:path "best.svg")
run:view(ex:path "growth.html")

-- Prints what must be the same on every machine: random streams, growth, hashes and a search.

-- It must hold no float, which versions of Jansson spell differently.
local function digest(value)
  local sum = 0
  for _, byte in utf8.codes(require("dgca.internal.codec").encode(value)) do
    sum = (sum ~ byte) * 0x100000001b3
  end
  return ("%016x"):format(sum)
end

dgca.seed(1)
local runner = dgca.runner { max_steps = 60, max_nodes = 200, max_states = 50 }
local shapes = {
  { model = "v1", states = 3 },
  { model = "v2", states = 2 },
  { model = "v2", states = 5, normalise = false },
  { model = "v2", states = 3, hidden = { state = { 6 }, action = { 6 } } },
}
for i, shape in ipairs(shapes) do
  local found = {}
  for trial = 1, 200 do
    local rule, seed = dgca.rule(shape), dgca.graph.random(8, 0.25, { states = 2 })
    local run = runner:run(rule, seed)
    found[trial] = { run.class, run:sizes(), run.final, run.final:hash(), run.final:triads() }
    if trial <= 20 then table.insert(found[trial], runner:explore(rule, seed):arrows()) end
  end
  print("runs of shape " .. i, digest(found))
end

local search = dgca.optimiser.microbial { genome = dgca.rule(), goal = "max" }
search:run(
  function(rule) return #runner:run(rule, dgca.graph.single()).final:components() end,
  { evaluations = 2000 }
)
local best, score = search:best()
print("a search", digest(tostring(best)), score)

-- runner:run may take a run from a precedent, or scout ahead. Stepping it out does neither.
local support = require "support"
local test, equal = support.test, support.equal

local function account(run)
  return { run.class, run.transient, run.period, run.max_size, run:sizes() }
end

local function check_against_steps(runner, rule, seed, in_full)
  local quick, stepped = runner:run(rule, seed), runner:start(rule, seed):finish()
  equal(account(quick), account(stepped))
  if not in_full then return end
  equal(
    { quick.final, quick:graph(), quick:lineage() },
    { stepped.final, stepped:graph(), stepped:lineage() }
  )
  equal(quick:step(), stepped:step())
  equal(account(quick:replace(seed):finish()), account(stepped:replace(seed):finish()))
end

test("mutants that follow a precedent get the run that their steps give", function()
  local runner = dgca.runner { max_steps = 30, max_nodes = 70 }
  local shapes = {
    {},
    { model = "v1" },
    { timing = "sequential", hidden = { 3 } },
    { features = { "in2", "self" } },
  }
  for i, shape in ipairs(shapes) do
    local seed = i == 1 and dgca.graph.single() or dgca.graph.random(4, 0.4, { states = 3 })
    for _ = 1, 25 do
      local parent = dgca.rule(shape)
      for child = 1, 60 do
        check_against_steps(runner, parent:mutate(), seed, child % 20 == 0)
      end
    end
  end
end)

test("scouting gives the sizes and the class that the steps give", function()
  local runner = dgca.runner { max_steps = 60, max_nodes = 400 }
  for i = 1, 5000 do
    local states = 2 + i % 8
    local rule = dgca.rule { model = i % 3 == 0 and "v2" or "v1", states = states }
    check_against_steps(runner, rule, dgca.graph.ring(1 + i % 9, { states = states }), i % 100 == 0)
  end
end)

test("twins are counted, not built, and precedents keep to their share of the memory", function()
  require("dgca.internal.run").forget()
  local limit = dgca.memory_limit()
  dgca.memory_limit(16)
  local doubling = dgca.rule { model = "v1", states = 1, weights = { 0, 0, 0, 0, 0, 0, 0, 0, 1 } }
  equal(dgca.runner({ max_nodes = 1e8 }):run(doubling, dgca.graph.single()).max_size, 1 << 27)
  collectgarbage()
  local before, parent = dgca.memory_used(), dgca.rule()
  for _ = 1, 3000 do
    local _ <close> = dgca.runner({ max_nodes = 60 }):run(parent:mutate(), dgca.graph.single())
  end
  collectgarbage()
  assert(dgca.memory_used() - before < 0.6, dgca.memory_used() - before)
  dgca.memory_limit(limit)
end)

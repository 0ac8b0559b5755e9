-- Protected nodes, noise, and rules of the whole graph.
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function random_rule(i)
  return dgca.rule(({ {}, { model = "v1" }, { timing = "sequential" } })[i % 3 + 1])
end

test("protected nodes outlive any rule, and are the nodes that lineage follows", function()
  local runner = dgca.runner { protect = { "motor", 2 }, max_steps = 12, max_nodes = 60 }
  local seed = dgca.graph {
    states = { 1, 2, 3 },
    names = { "a", "b", "motor" },
    edges = { { 1, 2 }, { 2, 3 } },
  }
  for i = 1, 200 do
    local run = runner:run(random_rule(i), seed)
    assert(run.class ~= "death")
    for step = 0, run.steps do
      local ids, places = run:lineage(step).ids, run:protected(step)
      equal({ ids[places[1]], ids[places[2]], #ids }, { 3, 2, #run:graph(step) })
    end
    local loaded = support.reloaded(run)
    equal(
      { loaded.final, loaded:protected(), loaded.class },
      { run.final, run:protected(), run.class }
    )
  end
  raises("which the graph does not have", runner.run, runner, dgca.rule(), dgca.graph.ring(3))
  raises("explore cannot use", runner.explore, runner, dgca.rule(), seed)
end)

test("a repeat must leave each protected node in its place", function()
  local passing = dgca.rule { decide = function(node) return { state = node.incoming[2] + 1 } end }
  local ring = dgca.graph.ring(4, { states = { 2, 1, 1, 1 } })
  equal(dgca.runner():run(passing, ring).period, 1)
  equal(dgca.runner({ protect = { 3 } }):run(passing, ring).period, 4)
  equal(dgca.runner({ compare = "numbered" }):run(passing, ring).period, 4)
end)

test("protection follows an edit, and ends where the script removes the node", function()
  local run = dgca.runner({ protect = { 2, 4 } }):start(dgca.rule(), dgca.graph.ring(5))
  run:replace(run:graph():remove_nodes { 2 })
  equal(run:protected(), { 0, 3 })
  equal(support.reloaded(run):protected(), { 0, 3 })
end)

test("noise strikes as often as it says, and proves no attractor", function()
  local still = dgca.rule { decide = function() end }
  local run = dgca.runner({ noise = 0.3, max_nodes = 1e5 }):start(still, dgca.graph.ring(30000))
  run:step()
  local removed = 0
  for _, action in ipairs(run:actions(1)) do
    removed = removed + (action.action == "remove" and 1 or 0)
  end
  support.near(removed / 30000, 0.1, 0.007)
  equal(dgca.runner({ noise = 1e-12, max_steps = 9 }):run(still, dgca.graph.ring(3)).class, "slow")
end)

test("a noisy run repeats from its seed, and goes on after loading", function()
  local runner, seed = dgca.runner { noise = 0.1, max_steps = 8 }, dgca.graph.ring(8)
  for i = 1, 60 do
    local rule = random_rule(i)
    local whole = runner:run(rule, seed, { rng = dgca.rng(i) })
    local begun = runner:start(rule, seed, { noise_seed = whole.noise_seed })
    begun:step()
    equal(support.reloaded(begun):finish().final, whole.final)
    equal(
      runner:run(rule, seed, { rng = dgca.rng(i) }):graph(1),
      whole:graph(0):apply(whole:actions(1))
    )
  end
  equal(assert(load("return " .. tostring(runner)))():options(), runner:options())
end)

local life = dgca.rule {
  states = 2,
  rewrite = function(graph)
    local states = graph:states()
    for node, count in ipairs(graph:degrees("in", { state = 2 })) do
      states[node] = (count == 3 or count == 2 and states[node] == 2) and 2 or 1
    end
    return graph:with_states(states)
  end,
}

test("a glider goes round a torus, unless graphs are compared by isomorphism", function()
  local torus = dgca.graph.torus(30, 30, { diagonals = true })
  local states = torus:states()
  for _, cell in ipairs { 2, 33, 61, 62, 63 } do
    states[cell] = 2
  end
  local seed = torus:with_states(states)
  local run = dgca.runner({ max_nodes = 900 }):run(life, seed)
  equal({ run.class, run.period, run:lineage().born[900] }, { "static", 120, 0 })
  equal(run:graph(1), life:step(seed))
  equal(dgca.runner({ max_nodes = 900, compare = "isomorphic" }):run(life, seed).period, 2)
end)

test("a rule that returns graphs keeps lineage", function()
  local doubling = dgca.rule {
    rewrite = function(graph)
      local origins = {}
      for node = 1, 2 * #graph do
        origins[node] = (node + 1) // 2
      end
      return dgca.graph.ring(2 * #graph), origins
    end,
  }
  local run = dgca.runner({ max_nodes = 5 }):run(doubling, dgca.graph.single())
  equal({ run.class, run:sizes(), #run.final }, { "runaway", { 1, 2, 4, 8 }, 4 })
  equal(run:lineage(2), { ids = { 1, 3, 2, 4 }, parents = { 0, 1, 1, 2 }, born = { 0, 2, 1, 2 } })
  equal(#run:lineage(run.final_step).ids, #run.final)
  raises("has no actions", run.actions, run, 1)
  local noisy = dgca.runner { noise = 0.5 }
  raises("returned a graph", noisy.run, noisy, doubling, dgca.graph.single())
  local shrinking = dgca.rule { rewrite = function(graph) return graph:remove_nodes { 1 } end }
  equal(dgca.runner():run(shrinking, dgca.graph.ring(3)):lineage(1).ids, { 2, 3 })
  local dividing = dgca.rule { rewrite = function(graph) return { [#graph] = "divide" } end }
  equal(#dividing:step(dgca.graph.ring(3)), 4)
  raises("must return a graph", life.step, dgca.rule { rewrite = tostring }, dgca.graph.ring(3))
  support.fail_each_allocation(
    function() dgca.runner({ max_nodes = 5 }):run(doubling, dgca.graph.single()):lineage() end
  )
end)

test("a lattice has no edges across its sides, and a torus is regular", function()
  equal(dgca.graph.lattice(3, 2):neighbours(3, "out"), { 2, 6 })
  equal(dgca.graph.lattice(3, 3, { diagonals = true }):degrees "in", { 3, 5, 3, 5, 8, 5, 3, 5, 3 })
  equal(dgca.graph.torus(4, 3):neighbours(1, "in"), { 2, 4, 5, 9 })
end)

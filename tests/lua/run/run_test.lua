local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local single = dgca.graph.single()
local runner = dgca.runner { max_steps = 20, max_nodes = 50 }

local function rule_of(decide) return dgca.rule { states = 5, decide = decide } end

local bud = { action = "divide", from_old = "self" }
local chain = rule_of(function(node) return node.out_degree == 0 and bud or "stay" end)
local doubling = rule_of(function() return bud end)

local function outcome(run) return { run.class, run.transient, run.period, run.steps, run.max_size } end

test("each of the five classes", function()
  equal(
    outcome(runner:run(rule_of(function() return "remove" end), single)),
    { "death", 1, 1, 1, 1 }
  )
  local blinker = rule_of(
    function(node) return { state = node.state == 4 and 2 or node.state + 1 } end
  )
  equal(outcome(runner:run(blinker, single)), { "static", 1, 3, 4, 1 })
  local once = rule_of(
    function(node) return node.in_degree + node.out_degree == 0 and bud or "stay" end
  )
  equal(outcome(runner:run(once, single)), { "halting", 1, 1, 2, 2 })
  equal(outcome(runner:run(chain, single)), { "slow", nil, nil, 20, 21 })
  local runaway = runner:run(doubling, single)
  equal(outcome(runaway), { "runaway", nil, nil, 6, 64 })
  equal({ #runaway.final, #runaway:graph() }, { 32, 64 })
  equal(runaway:sizes(), { 1, 2, 4, 8, 16, 32, 64 })
end)

test("an attractor is a repeat up to isomorphism", function()
  local passing = rule_of(function(node) return { state = 1 + node.incoming[2] } end)
  equal(
    outcome(runner:run(passing, dgca.graph.ring(6):with_states { 2 })),
    { "static", 0, 1, 1, 6 }
  )
end)

test("a run agrees with stepping and comparing by hand", function()
  for trial = 1, 400 do
    local rule = dgca.rule { model = trial % 2 == 0 and "v1" or "v2" }
    local graphs, first = { [0] = dgca.graph.ring(5, { states = 3 }) }, nil
    repeat
      local latest = rule:step(graphs[#graphs])
      for step = 0, #graphs do
        first = first or latest:isomorphic(graphs[step]) and step or nil
      end
      graphs[#graphs + 1] = latest
    until first or #latest == 0 or #latest > 50 or #graphs == 20
    local run = runner:run(rule, graphs[0])
    equal(run.steps, #graphs)
    equal(run.transient, #graphs[#graphs] == 0 and #graphs or first)
    for step = #graphs, 0, -1 do
      equal(run:graph(step), graphs[step])
    end
  end
end)

test("a stepped run goes on through an attractor", function()
  local run, steps = runner:start(rule_of(function() end), single), 0
  equal(run.class, nil)
  while run:step() do
    steps = steps + 1
  end
  equal({ steps, run.class, run.transient, run.period }, { 20, "static", 0, 1 })
end)

test("inputs and chance prove no attractor", function()
  local still = dgca.rule { inputs = 1, decide = function() end }
  local run = runner:start(still, single)
  for _ = 1, 5 do
    run:step { 1 }
  end
  equal(run.class, nil)
  equal(outcome(run:finish()), { "static", 5, 1, 6, 1 })
  local random = runner:run(rule_of(function() return { state = math.random(2) } end), single)
  equal(random.class, "slow")
  equal(random:graph(7):state(1), random:actions(7)[1].state)
end)

test("identities last through steps and edits", function()
  local run = runner:start(chain, single)
  run:step()
  run:step()
  run:replace(run:graph():remove_nodes({ 1 }):add_nodes { 1 })
  run:step()
  equal(run:lineage(1), { ids = { 1, 2 }, parents = { 0, 1 }, born = { 0, 1 } })
  equal(
    run:lineage(),
    { ids = { 2, 3, 4, 5, 6 }, parents = { 1, 2, 0, 3, 4 }, born = { 1, 2, 2, 3, 3 } }
  )
  equal(run:events()[1].origins, { 2, 3, 0 })
end)

test("a node that is removed and added again is a new one", function()
  local seed = dgca.graph.ring(3):add_nodes { 1 }
  local run = runner:start(chain, seed):replace(seed:remove_nodes({ 4 }):add_nodes { 1 })
  equal(run:graph(), seed)
  equal(run:events()[1].origins, { 1, 2, 3, 0 })
end)

test("a run with feedback and lesions is saved whole", function()
  for _ = 1, 40 do
    local run = runner:start(dgca.rule { inputs = 1 }, dgca.graph.ring(6, { states = 3 }))
    while run:step(dgca.random.chance(0.5) and { math.random() } or nil) do
      if dgca.random.chance(0.2) then run:replace(run:graph():remove_nodes { 1 }) end
    end
    local copy = support.reloaded(run)
    equal(outcome(copy), outcome(run))
    equal(
      { copy:graph(), copy:lineage(), copy:sizes() },
      { run:graph(), run:lineage(), run:sizes() }
    )
  end
end)

test("a saved run that does not grow as it says is refused", function()
  local codec = require "dgca.internal.codec"
  local text = codec.encode(runner:run(dgca.rule(), dgca.graph.ring(7)))
  raises(
    "does not grow as it says at step 0",
    codec.decode,
    (text:gsub('"sizes":%[7', '"sizes":[8'))
  )
end)

test("growth past the memory limit is refused, and the run goes on once it is raised", function()
  local limit = dgca.memory_limit()
  local dense = rule_of(
    function()
      return {
        action = "divide",
        from_old = "equivalent",
        to_old = "equivalent",
        to_new = "equivalent",
      }
    end
  )
  local run = dgca.runner({ max_nodes = 4096 }):start(dense, dgca.graph.ring(1))
  collectgarbage()
  dgca.memory_limit(2)
  raises("over the memory limit of 2 MB", run.finish, run)
  dgca.memory_limit(limit)
  equal(run:finish().final:edge_count(), 4096 ^ 2)
end)

test("many short runs keep memory flat", function()
  local peak = 0
  collectgarbage()
  local before = dgca.memory_used()
  for _ = 1, 30000 do
    runner:run(dgca.rule(), single)
    peak = math.max(peak, dgca.memory_used())
  end
  assert(peak - before < 8, peak - before)
end)

test("a rule cannot use the run that is calling it", function()
  local run
  run = runner:start(rule_of(function() run:step() end), single)
  raises("cannot be used from a function it is calling", run.step, run)
  equal(run.steps, 0)
end)

test("bad input names its cause", function()
  raises("unknown option 'max_node'; did you mean 'max_nodes'?", dgca.runner, { max_node = 3 })
  raises("'seed' must be a dgca.Graph", runner.run, runner, chain)
  raises("'step'", function() runner:run(chain, single):graph(21) end)
end)

test("a refused allocation leaks nothing", function()
  support.fail_each_allocation(function()
    local run = runner:start(
      dgca.rule { timing = "sequential", inputs = 1 },
      dgca.graph.ring(9, { states = 3 })
    )
    run:step { 0.5 }
    run:replace(dgca.graph.ring(4)):finish():lineage()
    support.reloaded(run):graph(1)
  end)
end)

local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function replayed(plan)
  equal({ plan.seed:states(), plan.seed:edges() }, { { 1 }, {} })
  local graph = plan.seed
  for _, actions in ipairs(plan.steps) do
    graph = graph:apply(actions)
  end
  return graph
end

test("200 random targets with loops and states are grown exactly", function()
  for _ = 1, 200 do
    local target = dgca.graph.random(math.random(30), math.random(), { states = math.random(8) })
    local plan = dgca.construct(target)
    local graph = replayed(plan)
    assert(graph:isomorphic(target) and graph == target)
    assert(#plan.steps <= 2 * #target + 1)
  end
end)

test("so is every graph of up to three nodes", function()
  for size = 0, 3 do
    for bits = 0, (1 << size * size) - 1 do
      local adjacency = {}
      for place = 0, size * size - 1 do
        local row = place // size + 1
        adjacency[row] = adjacency[row] or {}
        table.insert(adjacency[row], bits >> place & 1)
      end
      local target = dgca.graph { adjacency = adjacency }
      local plan = dgca.construct(target)
      assert(plan:grow() == target and plan:run().final == target)
    end
  end
end)

test("a plan runs, halts at its target and saves", function()
  local target = dgca.graph.random(70, 0.5, { states = 256 })
  local run = dgca.construct(target):run()
  equal({ run.class, run.period }, { "halting", 1 })
  assert(run.final == target and support.reloaded(run).final == target)
  local plan = dgca.load "tests/data/saved/plan.json"
  equal(tostring(plan), "plan: 5 steps to a graph: 3 nodes, 3 edges")
  assert(support.reloaded(plan):grow() == dgca.graph.ring(3))
end)

test("mistakes are named", function()
  raises("'target' must be a dgca.Graph, got 3", dgca.construct, 3)
  raises("may have 2000 nodes, got 2001", dgca.construct, dgca.graph.ring(2001))
end)

test("failed allocations raise", function()
  support.fail_each_allocation(
    function() dgca.construct(dgca.graph.ring(3, { loops = true })):run() end
  )
end)

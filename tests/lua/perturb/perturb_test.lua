local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises
local perturb = dgca.perturb

local still = dgca.rule { states = 3, decide = function() return "stay" end }

local function random_graph()
  return dgca.graph.random(math.random(0, 9), math.random(0, 4) / 4, { states = 3 })
end

local function shared_edges(a, b)
  local count = 0
  for _, edge in ipairs(a:edges()) do
    if b:has_edge(edge[1], edge[2]) then count = count + 1 end
  end
  return count
end

local function loops(graph)
  local count = 0
  for node = 1, #graph do
    if graph:has_edge(node, node) then count = count + 1 end
  end
  return count
end

local function event_steps(perturbation, options)
  local run = dgca.runner({ max_steps = 20 }):start(still, dgca.graph.ring(30))
  local steps = {}
  for i, event in ipairs(run:perturb(perturbation, options):events()) do
    steps[i] = event.step
  end
  return steps, run
end

test("each edit changes as much as asked, or all there is", function()
  for _ = 1, 300 do
    local graph, count = random_graph(), math.random(0, 6)
    local size, edges = #graph, graph:edge_count()
    equal(#perturb.remove_nodes { count = count }(graph), math.max(0, size - count))

    local fewer = perturb.remove_edges { count = count }(graph)
    equal(fewer:edge_count(), math.max(0, edges - count))
    equal(shared_edges(fewer, graph), fewer:edge_count())

    local more = perturb.add_edges { count = count }(graph)
    equal(more:edge_count(), math.min(size * size, edges + count))
    equal(shared_edges(more, graph), edges)

    local loopless = perturb.add_edges { count = count, loops = false }(graph)
    equal(loops(loopless), loops(graph))
    equal(loopless:edge_count(), math.min(size * (size - 1) + loops(graph), edges + count))

    local rewired = perturb.rewire_edges { count = count, loops = false }(graph)
    equal(rewired:degrees "out", graph:degrees "out")
    assert(loops(rewired) <= loops(graph) and shared_edges(rewired, graph) >= edges - count)

    local changed, differing = perturb.change_states { count = count, states = 3 }(graph), 0
    for node, state in ipairs(changed:states()) do
      assert(state <= 3)
      if state ~= graph:state(node) then differing = differing + 1 end
    end
    equal({ differing, changed:edges() }, { math.min(count, size), graph:edges() })
  end
end)

test("fractions and states choose what is changed", function()
  local ring = dgca.graph.ring(12, { states = { 1, 2, 3 } })
  equal(#perturb.remove_nodes { fraction = 0.25 }(ring), 9)
  equal(perturb.add_edges { fraction = 0.5 }(ring):edge_count(), 18)
  equal(shared_edges(perturb.rewire_edges { fraction = 1 }(ring), ring), 0)
  equal(perturb.remove_nodes { state = 2, fraction = 1 }(ring):states(), { 1, 3, 1, 3, 1, 3, 1, 3 })
  local recoloured = perturb.change_states { state = 3, to = 1, fraction = 1 }(ring)
  assert(recoloured == dgca.graph.ring(12, { states = { 1, 2, 1 } }))
end)

test("a region is connected, and the nearest nodes go first", function()
  for _ = 1, 50 do
    local rest = perturb.remove_region { count = 7 }(dgca.graph.ring(20))
    equal({ #rest, rest:edge_count() }, { 13, 12 })
  end
  local two_rings = dgca.graph.ring(4):union(dgca.graph.ring(4))
  assert(perturb.remove_region { count = 6 }(two_rings):isomorphic(dgca.graph.ring(4)))
end)

test("every way is listed once", function()
  local ring = dgca.graph.ring(5, { states = { 1, 2, 3 } })
  for _, case in ipairs {
    { perturb.change_states(), 10 },
    { perturb.change_states { count = 2 }, 40 },
    { perturb.add_edges { count = 2 }, 190 },
    { perturb.add_edges { loops = false }, 15 },
    { perturb.remove_edges { count = 3 }, 10 },
    { perturb.rewire_edges(), 20 },
    { perturb.remove_edges() .. perturb.change_states(), 50 },
    { perturb.one_of { perturb.remove_edges(), perturb.add_edges() }, 25 },
    { perturb.remove_edges():with_probability(0.3), 6 },
  } do
    local graphs, probabilities = case[1]:ways(ring)
    equal(#graphs, case[2])
    near(dgca.stats.mean(probabilities) * #graphs, 1, 1e-12)
    for i = 1, #graphs do
      for j = 1, i - 1 do
        assert(graphs[i] ~= graphs[j])
      end
    end
  end
end)

test("sampling follows the probabilities of the ways", function()
  local graph = dgca.graph { edges = { { 1, 2 }, { 1, 3 }, { 3, 3 } } }
  local mixed = perturb
    .one_of { perturb.rewire_edges(), perturb.remove_region { count = 2 } }
    :with_probability(0.8)
  local graphs, probabilities = mixed:ways(graph)
  local surplus = {}
  for i, way in ipairs(graphs) do
    surplus[way:hash()] = (surplus[way:hash()] or 0) - probabilities[i]
  end
  for _ = 1, 10000 do
    local hash = mixed(graph):hash()
    surplus[hash] = surplus[hash] + 1 / 10000
  end
  for _, difference in pairs(surplus) do
    near(difference, 0, 0.02)
  end
end)

test("a stream of its own repeats, and leaves the current one alone", function()
  local noise = perturb.rewire_edges { count = 5 }
    .. function(graph, rng) return graph:remove_nodes { rng:integer(#graph) } end
  local before, ring = dgca.random.copy(), dgca.graph.ring(30)
  assert(noise(ring, { rng = dgca.rng(5) }) == noise(ring, { rng = dgca.rng(5) }))
  equal(math.random(), before:uniform())
  assert(noise(ring) ~= noise(ring))
end)

test("schedules act at their steps, and the run stops at their end", function()
  local lesion = perturb.remove_nodes()
  for _, case in ipairs {
    { lesion, { 0 }, 0 },
    { lesion:at(4), { 4 }, 4 },
    { lesion:at { 9, 2, 99 }, { 2, 9 }, 20 },
    { lesion:every(6), { 6, 12, 18 }, 20 },
    { lesion:every(3, { first = 1, last = 8 }), { 1, 4, 7 }, 8 },
    { lesion .. lesion:at(3), { 0, 3 }, 3 },
    { (lesion .. lesion):at(2), { 2 }, 2 },
    { lesion:at({ 3, 4 }):every(2), { 4 }, 4 },
    { lesion:with_probability(1):at(5), { 5 }, 5 },
    { lesion:with_probability(0), {}, 20 },
  } do
    local steps, run = event_steps(case[1])
    equal({ steps, run.steps }, { case[2], case[3] })
  end
  equal(event_steps(lesion:every(2), { steps = 5 }), { 2, 4 })
  local total = 0
  for _ = 1, 100 do
    total = total + #event_steps(lesion:with_probability(0.25))
  end
  near(total / 2100, 0.25, 0.03)
end)

test("a perturbed run keeps its nodes' identities, and saves", function()
  local _, run = event_steps(perturb.remove_nodes { state = 1, count = 29 }:at(2))
  equal({ #run:lineage().ids, run:lineage().born[1] }, { 1, 0 })
  local noise = (perturb.change_states() .. perturb.rewire_edges()):every(2)
  for _ = 1, 30 do
    run = dgca.runner({ max_steps = 12 }):start(dgca.rule(), dgca.graph.ring(8)):perturb(noise)
    assert(support.reloaded(run).final == run.final)
    equal(run:perturb(noise):finish().steps, run.steps)
  end
end)

test("it prints as the Lua that makes it, and saves", function()
  local whole = perturb
    .one_of {
      perturb.add_edges { loops = false, fraction = 0.1 }:at { 1, 2 },
      perturb.remove_region():every(5, { last = 20 }) .. perturb.change_states { to = 2 }:at(3),
    }
    :with_probability(0.5)
  local encode = require("dgca.internal.codec").encode
  equal(encode(assert(load("return " .. tostring(whole)))()), encode(whole))
  equal(encode(support.reloaded(whole)), encode(whole))
  equal(tostring(dgca.load "tests/data/saved/perturbation.json"), tostring(whole))
  raises("cannot be saved", support.reloaded, perturb.custom(print))
end)

test("mistakes are named", function()
  local ring, lesion = dgca.graph.ring(100), perturb.remove_nodes()
  raises("did you mean 'count'", perturb.remove_nodes, { cuont = 1 })
  raises("'count' must be a whole number of at least 0, got -1", perturb.add_edges, { count = -1 })
  raises("'fraction' must be a number from 0 to 1", perturb.remove_edges, { fraction = 0 / 0 })
  raises("not both", perturb.remove_region, { count = 1, fraction = 0.5 })
  raises("'perturbations[2]' must be a dgca.Perturbation", perturb.sequence, { lesion, 3 })
  raises("at least one", perturb.one_of, {})
  raises("'last' must be a whole number of at least 5", lesion.every, lesion, 5, { last = 2 })
  raises("'graph' must be a dgca.Graph", lesion, still)
  raises("only one state", perturb.change_states(), ring)
  raises("needs a run", lesion:at(3), ring)
  raises("result' must be a dgca.Graph, got nothing", perturb.custom(function() end), ring)
  raises("more than 10000000 ways", lesion.ways, perturb.remove_nodes { count = 50 }, ring)
  local chancy = perturb.custom(function(graph) return graph:remove_nodes { math.random(9) } end)
  raises("cannot be listed", chancy.ways, chancy, ring)
  raises("may have 10000 parts", function()
    for _ = 1, 64 do
      lesion = lesion .. lesion
    end
  end)
end)

test("failed allocations raise", function()
  local noise = perturb.rewire_edges()
    .. perturb.remove_region { count = 2 }
    .. perturb.change_states()
  support.fail_each_allocation(function() event_steps(noise:at(1)) end)
end)

test("a schedule that could never act is refused, as is a maker that was not called", function()
  local run = dgca.runner({ max_steps = 64 }):run(dgca.zoo.hydra.rule, dgca.zoo.hydra.seed)
  local damage = dgca.perturb.remove_nodes()
  raises("ends at step 3, but the run is at step 38", run.perturb, run, damage:at(3))
  raises("ends at step 10", run.perturb, run, damage:every(5, { last = 10 }))
  raises("starts at step 900, but 'max_steps' is 64", run.perturb, run, damage:every(900))
  raises("remove_nodes must be called", run.perturb, run, dgca.perturb.remove_nodes)
  equal(#run:perturb(damage:at { 3, 40, 900 }):events(), 1)
end)

test("steps given without a list are all kept", function()
  local damage = dgca.perturb.remove_nodes()
  equal(tostring(damage:at(20, 10)), tostring(damage:at { 10, 20 }))
end)

-- Generators to compare with.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises
local make = dgca.graph

local function mean_of(count, sample) return dgca.stats.mean(dgca.map(count, sample)) end

test("paths and trees", function()
  equal(make.path(3):edges(), { { 1, 2 }, { 2, 3 } })
  equal(make.tree(5, 3):edges(), { { 1, 2 }, { 1, 3 }, { 1, 4 }, { 2, 5 } })
  equal({ #make.path(0), #make.tree(1, 2) }, { 0, 1 })
end)

test("a small world keeps its number of links, however full", function()
  for _ = 1, 300 do
    local size = math.random(3, 14)
    local reach, p = math.random((size - 1) // 2), math.random()
    local graph = make.small_world(size, reach, p)
    equal({ graph:edge_count(), graph:reciprocity() }, { 2 * size * reach, 1 })
    equal(
      make.small_world(size, reach, p, { mutual = 0 }):undirected():edge_count(),
      2 * size * reach
    )
  end
  -- Barrat and Weigt's estimate
  near(make.small_world(5000, 3, 0.2):clustering().transitivity, 0.6 * 0.8 ^ 3, 0.02)
  near(make.small_world(5000, 3, 0.2, { mutual = 0.5 }):reciprocity(), 2 / 3, 0.02)
end)

test("duplication runs from a tree to a clique", function()
  equal(
    { make.duplication(50, 0):edge_count(), #make.duplication(50, 0.3):components() },
    { 98, 1 }
  )
  equal(make.duplication(20, 1, { join = 1 }):edge_count(), 20 * 19)
  equal(make.duplication(100, 0.6):clustering().transitivity, 0)
end)

test("a forest fire runs from a tree to every older node", function()
  equal({ make.forest_fire(50, 0):edge_count(), make.forest_fire(20, 1):edge_count() }, { 49, 190 })
  equal(#make.forest_fire(200, 0.4):components { strong = true }, 200)
  -- The third node starts at the first or the second, and spreads backward or forward.
  near(
    mean_of(4000, function() return make.forest_fire(3, 0.6, { backward = 0.2 }):edge_count() end),
    2.4,
    0.03
  )
end)

test("given degrees are kept", function()
  local model = make.price(80, 3)
  local graph = make.from_degrees(model:degrees "out", { in_degrees = model:degrees "in" })
  equal({ graph:degrees "out", graph:degrees "in" }, { model:degrees "out", model:degrees "in" })
  graph = make.from_degrees(model:degrees())
  equal({ graph:degrees "out", graph:reciprocity() }, { model:degrees(), 1 })
  assert(graph ~= make.from_degrees(model:degrees()) and #make.from_degrees {} == 0)
  raises("no graph without loops has these degrees", make.from_degrees, { 1, 1, 1 })
  raises("a number for each of the 2 nodes", make.from_degrees, { 1, 1 }, { in_degrees = { 1 } })
end)

-- The model as it is defined, with every weight found afresh.
local function plain_matching(positions, links, eta, gamma)
  local graph = make.random(#positions, 0)
  for _ = 1, links do
    local pairs, total = {}, 0
    for a = 1, #graph do
      for b = 1, a - 1 do
        local common = 0
        for _, other in ipairs(graph:neighbours(a)) do
          common = common + (graph:has_edge(b, other) and 1 or 0)
        end
        local either = graph:degree(a, "out") + graph:degree(b, "out") - common
        local weight = math.abs(positions[a][1] - positions[b][1]) ^ eta
          * (common > 0 and common / either or 1e-5) ^ gamma
        total = total + (graph:has_edge(a, b) and 0 or weight)
        pairs[#pairs + 1] = { a, b, total }
      end
    end
    local ticket, i = total * math.random(), 1
    while pairs[i][3] <= ticket do
      i = i + 1
    end
    graph = graph:add_edges({ { pairs[i][1], pairs[i][2] } }):undirected()
  end
  return graph
end

test("the matching model draws as its definition does", function()
  local positions = { { 0 }, { 1 }, { 3 }, { 4 }, { 8 }, { 9.5 } }
  local options = { positions = positions, eta = -1.5, gamma = 0.3 }
  for _, measure in ipairs {
    function(graph) return graph:clustering().mean end,
    function(graph) return graph:degree(6) / 4 end,
  } do
    near(
      mean_of(2000, function() return measure(make.matching(6, 6, options)) end),
      mean_of(2000, function() return measure(plain_matching(positions, 6, -1.5, 0.3)) end),
      0.025
    )
  end
  equal(make.matching(12, 66, { eta = -20, gamma = 20 }):edge_count(), 132)
  raises("nodes 1 and 2 are 0 apart", make.matching, 2, 1, { positions = { { 1 }, { 1 } } })
end)

test("an undirected graph is shuffled as one, but not by the thesis's scorer", function()
  local torus = make.torus(6, 6)
  equal({ torus:rewired():reciprocity(), torus:rewired():edge_count() }, { 1, 144 })
  assert(torus:rewired({ null = "degrees" }):reciprocity() < 0.5)
  equal(dgca.analyzer.motifs { shuffles = 20 }(torus).mean[1], 0)
  equal(dgca.motifs.scorer(dgca.profiles.ecoli):options().null, "degrees")
end)

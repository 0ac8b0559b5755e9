-- dgca.analyzer.difference, summaries, and the chart of distributions.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local LISTS =
  { "in_degree", "out_degree", "clustering", "betweenness", "closeness", "cores", "spectrum" }

test("the difference is zero just for isomorphic graphs, and ignores numbering", function()
  for _ = 1, 200 do
    local a = dgca.graph.random(math.random(0, 4), 0.5, { states = 2 })
    local b = dgca.graph.random(math.random(0, 4), 0.5, { states = 2 })
    local difference = dgca.analyzer.difference { target = a }
    equal(difference(support.shuffled(a)), 0)
    equal(difference(b) == 0, a:isomorphic(b))
    equal(difference(support.shuffled(b)), difference(b))
    equal(dgca.analyzer.difference { target = b }(a), difference(b))
    assert(difference(b) <= 1)
  end
end)

test("nearer graphs differ less", function()
  local ring = dgca.graph.ring
  local difference = dgca.load "tests/data/saved/difference_analyzer.json"
  equal(support.reloaded(difference)(ring(6, { states = 3 })), 0)
  assert(difference(ring(5)) < difference(ring(3):union(ring(3))))
  local shares, total = difference:shares(ring(3):union(ring(3)))
  equal(
    shares,
    { size = 0, degrees = 0, neighbourhoods = 0, components = 0.5, distances = 18 / 42 }
  )
  equal(total, difference(ring(3):union(ring(3))))
  equal(difference:shares(ring(2001)).distances, nil)
  assert(difference(ring(7)) < difference(ring(12)))
  assert(difference(ring(6):remove_edges { { 1, 2 } }) < difference(ring(6, { loops = true })))
end)

test("with measures it is the largest gap, and rounding makes none", function()
  for _ = 1, 20 do
    local a, b = dgca.graph.random(40, 0.1), dgca.graph.price(30, 2)
    local difference =
      dgca.analyzer.difference { target = a, measures = { "assortativity", table.unpack(LISTS) } }
    equal(difference(support.shuffled(a)), 0)
    local shares, largest = difference:shares(b)
    equal(shares.cores, dgca.stats.ks(a:cores(), b:cores()).d)
    for _, share in pairs(shares) do
      assert(share <= largest and largest == difference(b))
    end
  end
end)

test("a measure may be a function, of a number or a list", function()
  local measures = {
    "nodes",
    function(graph) return graph:states() end,
    far = function(graph) return graph:distances(1) end,
  }
  local difference = dgca.analyzer.difference { target = dgca.graph.ring(6), measures = measures }
  equal(
    (difference:shares(dgca.graph.ring(2, { states = { 1, 2 } }))),
    { nodes = 0.5, [2] = 0.5, far = 2 / 3 }
  )
  equal(difference(dgca.graph.random(0, 0):add_nodes { 3 }), 1)
  equal(
    dgca.analyzer.difference { target = dgca.graph.ring(3), measures = LISTS }(dgca.graph {}),
    1
  )
end)

test("a summary stands for its graph, also from a file", function()
  local graph, other = dgca.graph.price(60, 2), dgca.graph.random(50, 0.05)
  local path = support.directory() .. "/target.graphml"
  graph:write(path)
  local direct = dgca.analyzer.difference { target = graph, measures = LISTS }
  local summed = dgca.analyzer.difference { target = dgca.measures.target(path), measures = LISTS }
  equal(support.reloaded(summed):shares(other), direct:shares(other))
  local worm = dgca.measures.target "celegans"
  equal({ worm.nodes, support.sum(worm.in_degree), #worm.spectrum }, { 297, 2345, 297 })
  equal(math.max(table.unpack(dgca.measures.target("ecoli").out_degree)), 72)
  near(dgca.load "tests/data/saved/difference_of_measures.json"(dgca.graph.path(4)), 0.25, 1e-12)
end)

test("mistakes are named", function()
  local make, ring = dgca.analyzer.difference, dgca.graph.ring(3)
  raises("'target' must be a dgca.Graph, got nothing", dgca.analyzer.difference)
  raises("'graph' must be a dgca.Graph", dgca.analyzer.difference { target = dgca.graph.single() })
  raises("'measures[1]' must be", make, { target = ring, measures = { "core" } })
  raises("'measures' is empty", make, { target = ring, measures = {} })
  raises("has 'cores' twice", make, { target = ring, measures = { "cores", "cores" } })
  raises("not both", make, { target = ring, measures = { "cores" }, states = false })
  raises("unless 'measures'", make, { target = ring:summary() })
  raises("the target's 'cores' must be", make, { target = {}, measures = { "cores" } })
  raises("the target's 'name' must be", make, { target = ring, measures = { name = tostring } })
end)

test("distributions are drawn, whatever their gaps and size", function()
  local path = support.directory() .. "/tails.svg"
  dgca.plot.distributions(path, {
    { name = "many", y = dgca.graph.price(50000, 2):betweenness() },
    { name = "gaps", y = { 0, 1, false, 2, 2, math.huge } },
  }, { log_x = true })
  local picture = support.read(path)
  assert(picture:find "share at or above" and picture:find "gaps" and #picture < 300000)
end)

test("a test of two samples finds the ties in symmetric graphs' measures", function()
  for _, graph in ipairs { dgca.graph.tree(200, 199), dgca.graph.torus(6, 6) } do
    local other = support.shuffled(graph)
    equal(dgca.stats.ks(graph:spectrum(), other:spectrum()).d, 0)
    equal(dgca.stats.ks(graph:betweenness(), other:betweenness()).d, 0)
  end
end)

test("a measure of one's own cannot take the name of one in a summary", function()
  local options = { target = dgca.graph.ring(3):summary(), measures = { cores = tostring } }
  raises("another name", dgca.analyzer.difference, options)
end)

test("a sample of one value is a dot among the distributions", function()
  local function dots(sample)
    local path = support.directory() .. "/chart.svg"
    dgca.plot.distributions(path, sample)
    return select(2, support.read(path):gsub("#gpPt", ""))
  end
  assert(dots { 4, 4, 4 } > dots { 3, 4, 5 })
end)

-- Measures, beside their definitions.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local EMPTY, BARE = dgca.graph.random(0, 0), dgca.graph.ring(1):add_nodes { 1, 1 }
local BOW_TIE = dgca.graph.ring(3):union(dgca.graph.ring(3)):add_edges { { 3, 4 } }

local function all_near(got, expected)
  equal(#got, #expected)
  for i, value in ipairs(expected) do
    near(got[i], value, 1e-9 * math.max(1, value))
  end
end

-- Some nodes get twins, with and without loops.
local function with_twins(graph)
  for _ = 1, 2 do
    local actions = {}
    for node = 1, #graph do
      actions[node] = math.random() < 0.3
          and {
            action = "divide",
            from_old = "equivalent",
            to_old = "equivalent",
            to_new = "equivalent",
          }
        or "stay"
    end
    graph = graph:apply(actions)
  end
  return graph
end

-- The distances from a node, and the numbers of shortest paths.
local function search(graph, source)
  local distances, paths, queue = { [source] = 0 }, { [source] = 1.0 }, { source }
  for _, node in ipairs(queue) do
    for _, other in ipairs(graph:neighbours(node, "out")) do
      if not distances[other] then
        distances[other], paths[other], queue[#queue + 1] = distances[node] + 1, 0, other
      end
      if distances[other] == distances[node] + 1 then paths[other] = paths[other] + paths[node] end
    end
  end
  return distances, paths
end

local function plain_betweenness(graph, sources)
  local far, paths, through = {}, {}, {}
  for node = 1, #graph do
    far[node], paths[node] = search(graph, node)
  end
  for node = 1, #graph do
    through[node] = 0
    for _, from in ipairs(sources) do
      for to, onward in pairs(far[node]) do
        if
          from ~= node
          and to ~= node
          and far[from][node]
          and far[from][node] + onward == far[from][to]
        then
          through[node] = through[node] + paths[from][node] * paths[node][to] / paths[from][to]
        end
      end
    end
  end
  return through
end

test("betweenness is its definition, with twins, loops and any sources", function()
  for _ = 1, 60 do
    local size = math.random(1, 30)
    local graph = with_twins(dgca.graph.random(size, math.min(1, 4 * math.random() / size)))
    all_near(graph:betweenness(), plain_betweenness(graph, dgca.random.sample(#graph)))
    local from = { 1, math.random(#graph), math.random(#graph), 1 }
    all_near(graph:betweenness { from = from }, plain_betweenness(graph, from))
    local halves = graph:undirected():betweenness()
    for node, both in ipairs(halves) do
      halves[node] = both / 2
    end
    all_near(graph:betweenness { directed = false }, halves)
  end
end)

test("distances, their counts and closeness agree with a plain search, at each width", function()
  for _, size in ipairs { 1, 2, 65, 256, 257, 512, 513, 700 } do
    for _, graph in ipairs { dgca.graph.random(size, math.min(1, 2 / size)), dgca.graph.ring(size) } do
      local counts, closeness = {}, {}
      for node = 1, size do
        local distances, reached, total = search(graph, node), 0, 0
        for other, found in ipairs(graph:distances(node)) do
          assert(found == (distances[other] or math.huge))
          if found > 0 and distances[other] then
            counts[found], reached, total = (counts[found] or 0) + 1, reached + 1, total + found
          end
        end
        closeness[node] = reached / math.max(total, 1)
      end
      equal(graph:path_lengths().counts, counts)
      equal(graph:path_lengths({ from = dgca.random.sample(size) }).counts, counts)
      all_near(graph:closeness(), closeness)
      equal(graph:closeness { directed = false }, graph:undirected():closeness())
      equal(graph:distances(1, { directed = false }), graph:undirected():distances(1))
    end
  end
end)

test("clustering", function()
  local found = BOW_TIE:add_edges({ { 1, 1 }, { 2, 1 } }):clustering()
  equal(found.by_node, { 1, 1, 1 / 3, 1 / 3, 1, 1 })
  near(found.mean, 7 / 9, 1e-12)
  near(found.transitivity, 0.6, 1e-12)
end)

test("path lengths", function()
  local paths = BOW_TIE:path_lengths()
  equal(paths.counts, { 7, 8, 3, 2, 1 })
  equal({ paths.diameter, paths.unreachable }, { 5, 9 })
  near(paths.mean, 45 / 21, 1e-12)
  near(paths.efficiency, (7 + 4 + 1 + 0.5 + 0.2) / 30, 1e-12)
  equal(BOW_TIE:path_lengths({ directed = false }).counts, { 14, 8, 8 })
  equal(BOW_TIE:path_lengths({ from = { 4 } }).unreachable, 3)
  for _, directed in ipairs { true, false } do
    local graph = dgca.graph.random(50, 0.03)
    equal(
      graph:path_lengths { directed = directed, from = dgca.random.sample(50) },
      graph:path_lengths { directed = directed }
    )
  end
end)

test("clustering is the same in a small graph and in a large one", function()
  local small = dgca.graph.random(384, 0.05)
  local found = small:add_nodes({ 1 }):clustering()
  equal(table.remove(found.by_node), 0)
  equal(
    { found.by_node, found.transitivity },
    { small:clustering().by_node, small:clustering().transitivity }
  )
end)

test("measures of neighbours ignore loops, and all but reciprocity ignore directions", function()
  local graph = BOW_TIE:add_nodes({ 1, 1 }):add_edges { { 1, 1 }, { 4, 3 }, { 7, 6 }, { 8, 8 } }
  equal(graph:cores(), { 2, 2, 2, 2, 2, 2, 1, 0 })
  equal({ graph:reciprocity(), graph:rich_club(2), graph:rich_club(3) }, { 2 / 9, 2 / 3, 0 })
  near(dgca.graph.tree(9, 8):assortativity(), -1, 1e-12)
  near(dgca.graph.path(4):assortativity(), -0.5, 1e-12)
  equal(dgca.graph.ring(5):assortativity(), 0 / 0)
  all_near(dgca.graph.ring(4, { loops = true }):union(BARE):spectrum(), { 0, 0, 0, 0, 1, 1, 2 })
  all_near(dgca.graph.tree(5, 4):spectrum(), { 0, 1, 1, 1, 2 })
end)

test("strong components, the largest one, and edges both ways", function()
  local graph = BOW_TIE:add_nodes({ 2 }):with_names { "a", "b", "c", "d", "e", "f", "g" }
  equal(graph:component_nodes { strong = true }, { { 4, 5, 6 }, { 1, 2, 3 }, { 7 } })
  assert(graph:components({ strong = true })[2] == dgca.graph.ring(3))
  equal(graph:largest_component({ strong = true }):names(), { "d", "e", "f" })
  assert(graph:largest_component() == BOW_TIE and EMPTY:largest_component() == EMPTY)
  assert(graph:undirected() == graph:add_edges(graph:reversed():edges()))
  equal(graph:undirected():names(), graph:names())
end)

test("graphs without edges give zeros", function()
  equal(EMPTY:clustering(), { by_node = {}, mean = 0, transitivity = 0 })
  equal(BARE:clustering(), { by_node = { 0, 0, 0 }, mean = 0, transitivity = 0 })
  for graph, pairs in next, { [EMPTY] = 0, [BARE] = 6 } do
    equal(
      graph:path_lengths(),
      { counts = {}, unreachable = pairs, mean = 0, diameter = 0, efficiency = 0 }
    )
  end
  for _, name in ipairs { "betweenness", "closeness", "cores", "spectrum" } do
    equal({ EMPTY[name](EMPTY), BARE[name](BARE) }, { {}, { 0, 0, 0 } })
  end
end)

test("what would take too long, or overflow, is refused", function()
  local long, edges = dgca.graph.ring(800000), {}
  for _, name in ipairs { "betweenness", "closeness", "path_lengths" } do
    raises("edges, the limit", long[name], long)
  end
  equal(long:path_lengths({ from = { 1 } }).diameter, 799999)
  raises("may have 5000 nodes, but one has 800000", long.spectrum, long)
  for node = 1, 2200 do
    local next_pair = node + node % 2 + 1
    edges[2 * node - 1], edges[2 * node] = { node, next_pair }, { node, next_pair + 1 }
  end
  raises("too many to count", BARE.betweenness, dgca.graph { edges = edges })
  raises("from 1 to 6", BOW_TIE.path_lengths, BOW_TIE, { from = { 7 } })
end)

test("a refused allocation leaks nothing", function()
  support.fail_each_allocation(function() BOW_TIE:summary() end)
end)

test("a hub at the end of a long path is not searched at every step", function()
  local spokes = {}
  for node = 1, 300000 do
    spokes[node] = { node, 300001 }
  end
  local fan = dgca.graph.path(300001):add_edges(spokes)
  equal(fan:path_lengths({ from = { 1 } }).diameter, 299999)
end)

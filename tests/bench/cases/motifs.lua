-- Motifs, measures and models of networks, on sparse, dense and lopsided graphs.

local shapes = {}

function shapes.sparse(size) return dgca.graph.random(size, 4 / size) end

function shapes.scale_free(size) return dgca.graph.price(size, 3):reversed() end

function shapes.chain(size) return dgca.graph.ring(size) end

-- `size` edges.
function shapes.dense(size) return dgca.graph.random(math.floor(math.sqrt(2 * size)), 0.5) end

-- A ring, and a hub that points to all of it.
function shapes.wheel(size)
  local spokes = {}
  for node = 1, size do
    spokes[node] = { size + 1, node }
  end
  return dgca.graph.ring(size):add_nodes({ 1 }):add_edges(spokes)
end

function shapes.triangles(size)
  local edges = {}
  for node = 1, size // 3 * 3 do
    edges[node] = { node, node % 3 == 0 and node - 2 or node + 1 }
  end
  return dgca.graph.random(size, 0):add_edges(edges)
end

local cases = {}

local function add(name, sizes, work)
  for shape, size in dgca.pairs(sizes) do
    cases[#cases + 1] = {
      name = ("%s, %s"):format(name, shape:gsub("_", "-")),
      size = size,
      prepare = function(scaled)
        local graph = shapes[shape](scaled)
        return function() work(graph) end
      end,
    }
  end
end

local function profile(options)
  return function(graph) dgca.analyzer.motifs(options)(graph) end
end

add(
  "triads",
  { sparse = 100000, wheel = 100000, dense = 200000 },
  function(graph) graph:triads() end
)
add(
  "triad members",
  { scale_free = 20000, wheel = 30000 },
  function(graph) graph:triad_members(7) end
)
add("profile of 2,000 shuffles", { sparse = 200, wheel = 200 }, profile { shuffles = 2000 })
add(
  "profile of 10 shuffles",
  { sparse = 3000, wheel = 10000, dense = 30000 },
  profile { shuffles = 10 }
)
add("profile keeping mutual pairs", { sparse = 200, dense = 1000 }, profile { null = "mutual" })
add(
  "four-node counts",
  { sparse = 1000, chain = 50000 },
  function(graph) graph:motif_counts { size = 4 } end
)
add(
  "communities",
  { scale_free = 3000, chain = 10000, wheel = 10000 },
  function(graph) graph:communities() end
)
add("modules", { triangles = 10000 }, function(graph) graph:modules() end)
add("alike modules", { sparse = 2000 }, function(graph) graph:modules { tolerance = 0.15 } end)
add("clustering", { sparse = 20000, wheel = 50000 }, function(graph) graph:clustering() end)
add("all path lengths", { triangles = 100000 }, function(graph) graph:path_lengths() end)
add(
  "path lengths from 5 nodes",
  { sparse = 20000, chain = 50000 },
  function(graph) graph:path_lengths { from = { 1, 2, 3, 4, 5 } } end
)
for _, name in ipairs { "path_lengths", "closeness", "betweenness" } do
  add(
    (name:gsub("_", " ")),
    { sparse = 500, chain = 500, dense = 5000 },
    function(graph) graph[name](graph) end
  )
end
add(
  "betweenness from 5 nodes",
  { sparse = 20000, chain = 50000 },
  function(graph) graph:betweenness { from = { 1, 2, 3, 4, 5 } } end
)
add(
  "cores, assortativity and rich club",
  { sparse = 20000, wheel = 50000 },
  function(graph) return graph:cores(), graph:assortativity(), graph:rich_club(4) end
)
add("spectrum", { sparse = 150, triangles = 10000 }, function(graph) graph:spectrum() end)
add("difference by four measures", { sparse = 300 }, function(graph)
  local measures = { "in_degree", "out_degree", "clustering", "betweenness" }
  dgca.analyzer.difference { target = graph, measures = measures }(graph)
end)

local function add_model(name, size, make)
  cases[#cases + 1] = {
    name = name,
    size = size,
    prepare = function(scaled)
      return function() make(scaled) end
    end,
  }
end

add_model("small world", 50000, function(size) dgca.graph.small_world(size, 3, 0.1) end)
add_model("duplication", 50000, function(size) dgca.graph.duplication(size, 0.3) end)
add_model("forest fire", 20000, function(size) dgca.graph.forest_fire(size, 0.25) end)
add_model("matching model", 300, function(size) dgca.graph.matching(size, 7 * size) end)
add_model(
  "given degrees",
  500,
  function(size) dgca.graph.from_degrees(dgca.graph.price(size, 3):degrees()) end
)

return cases

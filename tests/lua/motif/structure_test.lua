-- Communities and modules.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local EMPTY, BARE = dgca.graph.random(0, 0), dgca.graph.ring(1):add_nodes { 1, 1 }
local BOW_TIE = dgca.graph.ring(3):union(dgca.graph.ring(3)):add_edges { { 3, 4 } }

test("two triangles joined by an edge are two communities", function()
  local found = BOW_TIE:communities()
  equal(found.members, { { 1, 2, 3 }, { 4, 5, 6 } })
  equal(found.membership, { 1, 1, 1, 2, 2, 2 })
  near(found.modularity, 5 / 14, 1e-12)
  equal(#BOW_TIE:communities({ resolution = 0 }).members, 1)
  equal(#BOW_TIE:communities({ resolution = 100 }).members, 6)
end)

test("loops and directions do not change the modularity", function()
  local thicker = BOW_TIE:add_edges { { 1, 1 }, { 4, 3 } }
  near(thicker:modularity { 6, 6, 6, 2, 2, 2 }, 5 / 14, 1e-12)
  near(thicker:modularity({ 6, 6, 6, 2, 2, 2 }, { resolution = 2 }), 6 / 7 - 1, 1e-12)
end)

test("communities are connected, and follow the seed", function()
  local graph = dgca.graph.random(300, 0.008)
  local found = graph:communities { rng = dgca.rng(2) }
  equal(graph:communities { rng = dgca.rng(2) }, found)
  near(found.modularity, graph:modularity(found.membership), 1e-12)
  for _, nodes in ipairs(found.members) do
    equal(#graph:subgraph(nodes):components(), 1)
  end
end)

test("modules are grouped by isomorphism, with or without states", function()
  local unit = dgca.graph.ring(4, { states = { 1, 1, 2, 3 } }):add_edges { { 1, 3 } }
  local graph = unit:with_states { 1, 1, 1, 1 }:union(unit):union(support.shuffled(unit))
  graph = graph:add_edges { { 1, 5 }, { 6, 9 } }
  local modules = graph:modules()
  equal(#modules, 2)
  equal(modules[1].copies, { { 5, 6, 7, 8 }, { 9, 10, 11, 12 } })
  assert(modules[1].graph == unit)
  equal(#graph:modules({ states = false })[1].copies, 3)
  equal(#dgca.graph.ring(6):modules({ membership = { 1, 1, 2, 2, 3, 3 } })[1].copies, 3)
end)

test("a tolerance joins modules that are alike, and no others", function()
  local ring, clique = dgca.graph.ring(12), dgca.graph.random(12, 1)
  local chorded = ring:add_edges { { 1, 5 } }
  local graph = chorded:union(clique):union(ring):union(support.shuffled(ring))
  equal(#graph:modules { resolution = 0 }, 3)
  local modules = graph:modules { resolution = 0, tolerance = 0.2 }
  equal({ #modules, #modules[1].copies, modules[1].copies[3][1] }, { 2, 3, 1 })
  equal({ modules[1].variants, modules[2].variants }, { { ring, chorded }, { clique } })
  equal(#graph:modules { resolution = 0, tolerance = 1 }, 1)
end)

test("modules with the same hash are still told apart", function()
  local function circulant(jump)
    local edges = {}
    for node = 1, 7 do
      edges[node] = { node, (node + jump - 1) % 7 + 1 }
    end
    return dgca.graph.ring(7):add_edges(edges)
  end
  equal(circulant(2):hash(), circulant(3):hash())
  equal(#circulant(2):union(circulant(3)):modules { resolution = 0 }, 2)
end)

test("graphs without edges give zeros", function()
  equal(EMPTY:communities(), { members = {}, membership = {}, modularity = 0 })
  equal(
    BARE:communities(),
    { members = { { 1 }, { 2 }, { 3 } }, membership = { 1, 2, 3 }, modularity = 0 }
  )
  equal(EMPTY:modules(), {})
end)

test("bad input is refused", function()
  raises("a number for each of the 6 nodes, got 2", BOW_TIE.modularity, BOW_TIE, { 1, 2 })
  raises("membership[6]", BOW_TIE.modules, BOW_TIE, { membership = { 1, 1, 1, 1, 1, 7 } })
  raises("'resolution' must be", BOW_TIE.communities, BOW_TIE, { resolution = -1 })
  raises("not both", BOW_TIE.modules, BOW_TIE, { resolution = 1, membership = {} })
  raises("'states' must be", BOW_TIE.modules, BOW_TIE, { states = 1 })
end)

test("a refused allocation leaks nothing", function()
  support.fail_each_allocation(function()
    BOW_TIE:communities()
    BOW_TIE:modules()
  end)
end)

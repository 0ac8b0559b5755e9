-- The null models, the analyzer, the scorer and the bundled profiles.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local function from_edges(size, edges) return dgca.graph.random(size, 0):add_edges(edges) end

-- What a null model keeps, as text.
local function kept(graph, null)
  local mutual = {}
  for node = 1, #graph do
    mutual[node] = 0
  end
  for _, edge in ipairs(null == "mutual" and graph:edges() or {}) do
    if graph:has_edge(edge[2], edge[1]) then mutual[edge[1]] = mutual[edge[1]] + 1 end
  end
  return table.concat(graph:degrees "in", " ")
    .. "/"
    .. table.concat(graph:degrees "out", " ")
    .. "/"
    .. table.concat(mutual, " ")
end

local function key(graph)
  local parts = {}
  for i, edge in ipairs(graph:edges()) do
    parts[i] = edge[1] .. ">" .. edge[2]
  end
  return table.concat(parts, " ")
end

-- Every graph without loops that the null model allows.
local function enumerate(graph, null)
  local found, edges, sources, wanted = {}, {}, graph:edges(), kept(graph, null)
  local room = graph:degrees "in"
  local function place(i)
    if i > #sources then
      local candidate = from_edges(#graph, edges)
      if kept(candidate, null) == wanted then found[#found + 1] = candidate end
      return
    end
    local from = sources[i][1]
    for to = i > 1 and edges[i - 1][1] == from and edges[i - 1][2] + 1 or 1, #graph do
      if to ~= from and room[to] > 0 then
        edges[i], room[to] = { from, to }, room[to] - 1
        place(i + 1)
        room[to] = room[to] + 1
      end
    end
  end
  place(1)
  return found
end

local TINY = {
  dgca.graph.ring(3),
  dgca.graph.ring(4),
  dgca.graph.ring(5),
  -- A 3-cycle that every graph with these degrees has, one way round or the other.
  from_edges(4, { { 1, 2 }, { 2, 3 }, { 3, 1 }, { 1, 4 }, { 2, 4 }, { 3, 4 } }),
  from_edges(5, { { 1, 2 }, { 1, 3 }, { 2, 3 }, { 3, 4 }, { 4, 3 }, { 4, 5 }, { 5, 1 } }),
  from_edges(6, { { 1, 2 }, { 2, 1 }, { 3, 4 }, { 4, 3 }, { 1, 5 }, { 6, 3 }, { 5, 6 } }),
  from_edges(4, { { 1, 2 }, { 2, 1 }, { 3, 4 }, { 4, 3 } }),
  from_edges(5, { { 1, 2 }, { 2, 3 }, { 3, 1 }, { 4, 5 } }):undirected(),
  -- Every pair is joined, so no single edge or mutual pair has anywhere free to go.
  dgca.graph.ring(4):add_edges { { 1, 3 }, { 3, 1 }, { 2, 4 }, { 4, 2 } },
}

for _, null in ipairs { "degrees", "mutual" } do
  test(("the null model '%s' draws each allowed graph equally often"):format(null), function()
    for _, graph in ipairs(TINY) do
      local all, seen, each = enumerate(graph, null), {}, 40
      for _ = 1, each * #all do
        local drawn = key(graph:rewired { null = null })
        seen[drawn] = (seen[drawn] or 0) + 1
      end
      local chi_squared, total = 0, 0
      for _, allowed in ipairs(all) do
        local count = assert(seen[key(allowed)], "never drawn: " .. key(allowed))
        chi_squared, total = chi_squared + (count - each) ^ 2 / each, total + count
      end
      equal(total, each * #all)
      assert(chi_squared < #all + 5 * math.sqrt(2 * #all), key(graph))
    end
  end)

  test(("the mean and sd under '%s' are those of all allowed graphs"):format(null), function()
    for _, graph in ipairs(TINY) do
      local all = enumerate(graph, null)
      local result = dgca.analyzer.motifs { shuffles = 8000, null = null }(graph)
      for triad = 1, 13 do
        local mean, squares = 0, 0
        for _, allowed in ipairs(all) do
          local count = allowed:triads()[triad]
          mean, squares = mean + count / #all, squares + count ^ 2 / #all
        end
        near(result.mean[triad], mean, 0.08)
        near(result.sd[triad], math.sqrt(math.abs(squares - mean ^ 2)), 0.08)
      end
    end
  end)

  test(("rewiring under '%s' keeps what it should, at any size"):format(null), function()
    for _, size in ipairs { 40, 2500 } do
      local graph = dgca.graph.price(size, 2, { states = 3 })
      graph = graph:add_edges(table.move(graph:reversed():edges(), 1, 30, 2, { { 7, 7 } }))
      local rewired = graph:rewired { null = null, swaps = 10 }
      assert(rewired ~= graph and rewired:has_edge(7, 7))
      equal(kept(rewired, null), kept(graph, null))
      equal(rewired:states(), graph:states())
    end
  end)

  test(("a shuffle under '%s' is counted as the same graph would be"):format(null), function()
    for _, size in ipairs { 10, 64, 100, 190, 250, 300, 700, 2200, 3200 } do
      local graph = dgca.graph.random(size, math.min(0.6, 6 / size))
      local once = dgca.analyzer.motifs { shuffles = 1, burn_in = 2, swaps = 3, null = null }
      local rewired = graph:rewired { swaps = 5, null = null, rng = dgca.rng(size) }
      equal(once(graph, { rng = dgca.rng(size) }).mean, rewired:triads())
    end
  end)
end

test("many chains at once give the means and spreads that one does", function()
  local hubs = dgca.graph.price(150, 2)
  for _, graph in ipairs { dgca.graph.random(140, 0.04), hubs, hubs:reversed() } do
    local result, counts = dgca.analyzer.motifs { shuffles = 1000 }(graph), {}
    for i = 1, 200 do
      counts[i] = graph:rewired({ swaps = 10 }):triads()
    end
    for _, triad in ipairs { 1, 2, 3, 4, 5, 7, 8 } do
      local sample = dgca.map(counts, function(each) return each[triad] end)
      near(result.mean[triad], dgca.stats.mean(sample), 0.35 * result.sd[triad])
      near(result.sd[triad], dgca.stats.sd(sample), 0.35 * result.sd[triad])
    end
  end
end)

test("a seed gives one profile on every machine", function()
  local graph = dgca.graph.random(300, 0.02, { rng = dgca.rng(1) })
  near(dgca.analyzer.motifs { shuffles = 40 }(graph, { rng = dgca.rng(2) }).mean[7], 207.4, 1e-9)
end)

test(
  "the 4-cycle has a mean of 8/3 chains",
  function()
    near(dgca.analyzer.motifs { shuffles = 50000 }(dgca.graph.ring(4)).mean[3], 8 / 3, 0.04)
  end
)

test("z, norm and profile follow from the counts", function()
  local graph = dgca.graph.price(80, 3)
  for size = 3, 4 do
    local result, squares = dgca.analyzer.motifs { shuffles = 5, size = size }(graph), 0
    equal(result.counts, graph:motif_counts { size = size })
    for i, z in ipairs(result.z) do
      near(z, (result.counts[i] - result.mean[i]) / math.max(result.sd[i], 1), 1e-12)
      near(result.profile[i], z / result.norm, 1e-12)
      squares = squares + z ^ 2
    end
    near(result.norm, math.sqrt(squares), 1e-9)
  end
end)

test("a graph with no triads or no other wiring gives zeros", function()
  local star = from_edges(4, { { 1, 2 }, { 1, 3 }, { 1, 4 } })
  local graphs = {
    from_edges(0, {}),
    from_edges(9, {}),
    from_edges(2, { { 1, 1 }, { 1, 2 } }),
    star,
    dgca.graph.ring(3),
    dgca.graph.random(20, 1),
  }
  for _, options in ipairs { {}, { null = "mutual" }, { size = 4, shuffles = 3 } } do
    for _, graph in ipairs(graphs) do
      local result = dgca.analyzer.motifs(options)(graph)
      equal(result.norm, 0)
      equal(result.mean, result.counts)
      for i = 1, #result.z do
        assert(result.z[i] == 0 and result.profile[i] == 0 and result.sd[i] == 0)
      end
    end
  end
end)

test("a large profile needs memory in proportion to its edges", function()
  local graph, limit = dgca.graph.price(50000, 2), dgca.memory_limit()
  collectgarbage()
  dgca.memory_limit(math.ceil(dgca.memory_used()) + 16)
  local result = dgca.analyzer.motifs { shuffles = 2, burn_in = 0, swaps = 1 }(graph)
  dgca.memory_limit(limit)
  assert(result.norm > 0)
end)

test("a stream may be given to the analyzer or to a call", function()
  local graph, analyzer = dgca.graph.price(40, 2), dgca.analyzer.motifs { shuffles = 9 }
  local before = dgca.random.copy()
  local expected = analyzer(graph, { rng = dgca.rng(5) })
  equal(dgca.analyzer.motifs { shuffles = 9, rng = dgca.rng(5) }(graph), expected)
  equal(dgca.random.uniform(), before:uniform())
  assert(analyzer(graph).norm ~= analyzer(graph).norm)
end)

test("an analyzer prints as Lua, saves and loads", function()
  local analyzer =
    dgca.analyzer.motifs { shuffles = 7, null = "mutual", size = 4, sampling = { 1, 1, 0.5, 0.25 } }
  equal(load("return " .. tostring(analyzer))():options(), analyzer:options())
  equal(support.reloaded(analyzer):options(), analyzer:options())
  equal(dgca.load("tests/data/saved/motif_analyzer.json"):options(), analyzer:options())
end)

test("the bundled profiles have length 1", function()
  for _, name in ipairs {
    "ecoli",
    "yeast",
    "celegans",
    "thesis.ecoli",
    "thesis.yeast",
    "thesis.celegans",
  } do
    local profile, squares = dgca.motifs.target(name), 0
    equal(#profile, 13)
    for _, value in ipairs(profile) do
      squares = squares + value ^ 2
    end
    near(squares, 1, 0.02)
  end
  equal(dgca.motifs.target "thesis.ecoli", dgca.profiles.thesis.ecoli)
end)

test("a graph file is a target, the same under any seed", function()
  local path, graph = support.directory() .. "/target.graphml", dgca.graph.price(40, 2)
  graph:write(path)
  local target = dgca.motifs.target(path)
  equal(dgca.motifs.target(path), target)
  assert(dgca.motifs.scorer(target)(graph) < 0.01)
end)

test("loops count toward the upper limit on density, and not the lower", function()
  local misfit = dgca.motifs.misfit
  equal(misfit(dgca.graph.ring(99)), "too small")
  equal(misfit(dgca.graph.ring(100)), nil)
  equal(misfit(dgca.graph.ring(333, { loops = true })), nil)
  equal(misfit(dgca.graph.ring(334, { loops = true })), "too sparse")
  local edges =
    table.move(dgca.graph.ring(100, { loops = true }):edges(), 1, 200, 1, { [201] = { 1, 3 } })
  equal(misfit(dgca.graph.ring(100):reversed():add_edges(edges)), "too dense")
end)

test("the triad distance is a metric that ignores size", function()
  local distance, ring = dgca.motifs.distance, dgca.graph.ring
  equal({ distance(ring(5), ring(50)), distance(ring(5), ring(3)) }, { 0, 1 })
  equal({ distance(ring(2), ring(1)), distance(ring(2), ring(5)) }, { 0, 1 })
  near(distance(ring(4):union(ring(3)), ring(9)), 0.2, 1e-12)
  for _ = 1, 50 do
    local a, b, c = table.unpack(dgca.map(3, function() return dgca.graph.random(6, 0.2) end))
    equal(distance(a, b), distance(b, a))
    assert(distance(a, c) <= distance(a, b) + distance(b, c) + 1e-12)
  end
end)

test("a graph can be refused for being in pieces", function()
  local graph = dgca.graph.ring(40):union(dgca.graph.ring(30)):union(dgca.graph.ring(30))
  equal(dgca.motifs.misfit(graph), nil)
  equal(dgca.motifs.misfit(graph, { connected = 0.4 }), nil)
  equal(dgca.motifs.misfit(graph, { connected = 0.41 }), "in pieces")
  equal(dgca.motifs.misfit(dgca.graph.ring(100), { connected = 1 }), nil)
end)

test("the zoo's winners match the published profiles, in one piece", function()
  for name, most in pairs { ecoli = 0.003, celegans = 0.022 } do
    local specimen = dgca.zoo[name]
    local graph = specimen:grow()
    assert(#graph <= 300 and not dgca.motifs.misfit(graph, { connected = 1 }))
    local profile = dgca.analyzer.motifs { shuffles = 5000 }(graph).profile
    assert(dgca.mean_abs_difference(profile, dgca.profiles.thesis[name]) <= most)
    assert(specimen.analyzer(graph) <= most)
  end
end)

test("a scorer depends only on the graph, and measures a near miss well", function()
  local graph = dgca.graph.price(60, 2)
  local error_of = dgca.motifs.scorer(dgca.analyzer.motifs { shuffles = 10000 }(graph).profile)
  assert(error_of(graph) < 0.005 and error_of(dgca.graph.ring(60)) > 0.1)
  local renumbered, seasoned = support.shuffled(graph), dgca.motifs.scorer(dgca.profiles.yeast)
  do
    local closed <close> = graph:reversed():reversed()
    seasoned(closed)
  end
  equal(seasoned(graph:with_states(2)), seasoned(graph))
  equal(seasoned(renumbered), dgca.motifs.scorer(dgca.profiles.yeast)(renumbered))
end)

test("bad input is refused", function()
  raises("did you mean 'shuffles'", dgca.analyzer.motifs, { shuffle = 5 })
  raises("'shuffles' must be a whole number from 1", dgca.analyzer.motifs, { shuffles = 0 })
  raises("'null' must be", dgca.analyzer.motifs, { null = "edges" })
  raises("'rng' must be a dgca.Rng", dgca.analyzer.motifs, { rng = 1 })
  raises("'graph' must be a dgca.Graph", dgca.analyzer.motifs(), dgca.rule())
  raises("did you mean 'ecoli'", function() return dgca.profiles.ecolli end)
  raises("celegans", dgca.motifs.target, "worm")
  raises("each of the 13 triads, got 2", dgca.motifs.scorer, { 0, 1 })
  raises("'graph' must be a dgca.Graph", dgca.motifs.scorer(dgca.profiles.ecoli), 3)
end)

test("a refused allocation leaks nothing", function()
  for _, graph in ipairs { dgca.graph.random(12, 0.3), dgca.graph.ring(2100) } do
    support.fail_each_allocation(function()
      dgca.analyzer.motifs { shuffles = 2, burn_in = 0 }(graph)
      dgca.analyzer.motifs { shuffles = 1, burn_in = 0, size = 4, null = "mutual" }(graph)
      graph:rewired { swaps = 1 }
    end)
  end
  support.fail_each_allocation(
    function() dgca.analyzer.motifs { shuffles = 16 }(dgca.graph.ring(9)) end
  )
end)

test("a profile counts the triads of a graph with long, sparse rows", function()
  local graph = dgca.graph.small_world(1500, 3, 0.3, { mutual = 0.2 })
  equal(dgca.analyzer.motifs { shuffles = 1 }(graph).counts, graph:triads())
end)

local engine = require "dgca.internal.picture"
local pictures = require "picture.support"
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises
local count, texts, layout = pictures.count, pictures.texts, engine.layout

local function drawn(object, options)
  return pictures.drawn(function(path) object:draw(path, options) end)
end

local function shown(run, options)
  return pictures.printed(function() run:show(options) end)
end

local function distance(xs, ys, a, b) return math.sqrt((xs[a] - xs[b]) ^ 2 + (ys[a] - ys[b]) ^ 2) end

local function star(size)
  local edges = {}
  for leaf = 2, size do
    edges[leaf - 1] = { 1, leaf }
  end
  return dgca.graph.ring(size):remove_edges(dgca.graph.ring(size):edges()):add_edges(edges)
end

-- A chain of five that loses its middle node, and then its first.
local function splitting_run()
  local seed =
    dgca.graph { states = { 1, 2, 3, 2, 1 }, edges = { { 1, 5 }, { 5, 3 }, { 3, 2 }, { 2, 4 } } }
  local run = dgca.runner():start(dgca.rule { states = 3 }, seed)
  run:apply { "stay", "stay", "remove", "stay", "stay" }
  run:apply { "remove", "stay", "stay", "stay" }
  return run
end

test("a shuffled ring is laid out as a circle, small or large", function()
  for _, size in ipairs { 12, 600 } do
    local ring = support.shuffled(dgca.graph.ring(size))
    local xs, ys = layout(ring, 1)
    local x, y, radii = dgca.stats.mean(xs), dgca.stats.mean(ys), {}
    for node = 1, size do
      radii[node] = math.sqrt((xs[node] - x) ^ 2 + (ys[node] - y) ^ 2)
    end
    assert(dgca.stats.sd(radii) < 0.08 * dgca.stats.mean(radii))
    for _, edge in ipairs(ring:edges()) do
      support.near(distance(xs, ys, edge[1], edge[2]), 1.2, 0.8)
    end
  end
end)

test("no two nodes meet, within a component or across them", function()
  local graphs =
    { star(150), star(500), dgca.graph.random(60, 1), dgca.graph.ring(90):remove_nodes { 1 } }
  for i = 1, 20 do
    graphs[#graphs + 1] = dgca.graph.random(5 * i, 0.2 / i)
  end
  for _, graph in ipairs(graphs) do
    local xs, ys = layout(graph, 1.25)
    for a = 1, #graph do
      for b = 1, a - 1 do
        assert(distance(xs, ys, a, b) > 0.3, tostring(graph))
      end
    end
  end
end)

test("components and long chains are packed into a box near the shape asked for", function()
  for _, graph in ipairs { dgca.graph.random(500, 0.0005), dgca.graph.ring(200):remove_nodes { 1 } } do
    local xs, ys = layout(graph, 1.25)
    local aspect = dgca.stats.summary(xs).max / dgca.stats.summary(ys).max
    assert(aspect > 0.6 and aspect < 2.5, aspect)
  end
end)

test("a drawing repeats, and leaves the random stream alone", function()
  for _, graph in ipairs { dgca.graph.price(50, 2), dgca.graph.price(500, 2) } do
    dgca.seed(1)
    local expected = math.random()
    dgca.seed(1)
    local first = drawn(graph)
    equal(math.random(), expected)
    equal(drawn(graph), first)
  end
end)

test("a graph has a circle for each node, a head for each edge, and a legend", function()
  local graph =
    dgca.graph { states = { 1, 2, 2 }, edges = { { 1, 1 }, { 1, 2 }, { 2, 1 }, { 2, 3 } } }
  local svg = drawn(graph, { legend = false })
  equal({ count(svg, "<circle"), count(svg, 'fill="#e69f00"'), count(svg, "%dz") }, { 3, 2, 4 })
  equal(count(svg, "%dC"), 1)
  assert(
    texts(drawn(graph)).state and texts(drawn(graph, { state_names = { "stem", "leaf" } })).leaf
  )
  assert(texts(drawn(graph, { labels = true, legend = false, layout = "circle" }))["3"])
  assert(texts(drawn(dgca.graph { states = {} })))
end)

test("values colour the nodes, as amounts or as kinds", function()
  local ring = dgca.graph.ring(3)
  local svg =
    drawn(ring, { values = { -2, 0 / 0, 7.5 }, value_label = "weight", sizes = { 0, 1, 4 } })
  assert(svg:find '<circle[^>]*"#440154".*<circle[^>]*"#dfe3e8".*<circle[^>]*"#fde725"')
  assert(texts(svg).weight and texts(svg)["-2"] and texts(svg)["7.5"])
  assert(texts(drawn(ring, { values = { "b", true, "b" } }))["true"])
  assert(not drawn(ring, { values = { 1e308, -1e308, math.huge } }):find "nan")
  assert(not drawn(ring, { layout = { { 0, 0 }, { 0, 0 }, { 0, 0 } } }):find "nan")
end)

test("titles and names stay text", function()
  local named = dgca.graph.ring(2):with_names { pictures.awkward, "b" }
  assert(texts(drawn(named))[pictures.awkward])
  assert(texts(drawn(splitting_run(), { title = pictures.awkward }))[pictures.awkward])
  assert(texts(drawn(dgca.graph.single(), { title = "a\0b\n\xFF" }))["a b \u{FFFD}"])
  local odd = "é\u{85}\u{FFFF}\xED\xA0\x80\xC0\x80€\xE2\x82"
  assert(
    texts(drawn(dgca.graph.single(), { title = odd }))["é \u{FFFD}\u{FFFD}\u{FFFD}€\u{FFFD}"]
  )
  local row = pictures.drawn(
    function(path) dgca.plot.graphs(path, { named }, { labels = { "<a>" } }) end
  )
  assert(texts(row)["<a>"])
end)

test("components are divided, and keep their places when their first nodes go", function()
  equal(shown(splitting_run()), "0 12321\n1 11|22\n2 1|22")
  equal(shown(splitting_run(), { components = false, from = 1, to = 99 }), "1 1221\n2 221")
  local svg = drawn(splitting_run())
  assert(svg:find('stroke="#e69f00" d="M1 0.5h1m1 0h1M3 1.5h2M2 2.5h2"', 1, true))
  assert(svg:find 'stroke="#22272e" d="M2 1%.5[^M]*M1 2%.5')
end)

test("an attractor is marked", function()
  local still = dgca.rule { states = 2 }
  local run
  repeat
    run, still = dgca.runner():run(still, dgca.graph.ring(8)), dgca.rule { states = 2 }
  until run.class == "halting"
  assert(texts(drawn(run))["period " .. run.period])
end)

test("a diagram too large for its space is sampled, and says so", function()
  local run = dgca.runner { max_nodes = 5000 }:start(dgca.rule(), dgca.graph.ring(4000))
  equal(shown(run, { width = 22 }), "0 " .. ("1"):rep(20) .. "\nshowing 1 node in 200")
  assert(texts(drawn(run))["showing 1 node in 3"])
  assert(shown(splitting_run(), { height = 2 }):find "1 step in 2$")
end)

test("in colour, a line holds two steps", function()
  local text = shown(splitting_run(), { colour = true })
  equal(
    text:gsub("\27%[[%d;]*m", ""),
    "0 ▀▀▀▀▀\n2 ▀ ▀▀\nstate  ██ 1  ██ 2  ██ 3"
  )
end)

test("mistakes are named, and nothing is written", function()
  local ring, run, path = dgca.graph.ring(3), splitting_run(), support.directory() .. "/a.svg"
  raises("'path' must end in .svg or .png or .pdf", ring.draw, ring, "ring.jpg")
  raises("did you mean 'title'", ring.draw, ring, path, { titel = "" })
  raises("'values' must have 3 items, got 2", ring.draw, ring, path, { values = { 1, 2 } })
  raises("'values[2]' must be a number", ring.draw, ring, path, { values = { 1, "a", 2 } })
  raises("'layout[1][2]'", ring.draw, ring, path, { layout = { { 1 }, {}, {} } })
  raises("'labels'", ring.draw, ring, path, { labels = { 1, nil, 3 } })
  raises("'width'", ring.draw, ring, path, { width = 0 / 0 })
  raises("'graphs[1]'", dgca.plot.graphs, path, { 1 })
  raises("'from'", run.draw, run, path, { from = 3 })
  raises("dgca.Run", run.draw, ring, path)
  raises("at most 2000000", ring.draw, dgca.graph.ring(1000001), path)
  raises("cannot write", ring.draw, ring, path .. "/b.svg")
  assert(not io.open(path))
end)

test("each allocation may fail", function()
  local graph = dgca.graph.ring(401):union(dgca.graph.ring(5)):union(dgca.graph.single())
  support.fail_each_allocation(function() layout(graph, 1) end)
end)

test("symmetric graphs, whose eigenvalues repeat, get finite places", function()
  for _, size in ipairs { 3, 58, 67, 77, 97, 130, 200, 450, 2000 } do
    local complete = dgca.graph.random(size % 200, 1)
    for _, graph in ipairs { star(size), support.shuffled(star(size)), complete } do
      for _, x in ipairs((layout(graph, 1))) do
        assert(x >= 0 and x < 1000, size)
      end
    end
  end
end)

test("false is a missing amount, and a scale's ends can be told apart", function()
  local function legend(values)
    local function draw(path) dgca.graph.ring(3):draw(path, { values = values }) end
    return pictures.texts(pictures.drawn(draw))
  end
  local ends = legend { false, 1001, 1004 }
  assert(ends["1001"] and ends["1004"] and not ends["false"])
  assert(legend({ 1.0001, false, 1.0002 })["1.0002"])
end)

test("a layout that is read out and given back draws the same picture", function()
  for size = 0, 40, 4 do
    local graph = dgca.graph.random(size, 0.08, { states = 3 })
    for _, way in ipairs { "springs", "circle", "grid" } do
      equal(drawn(graph, { layout = graph:layout(way) }), drawn(graph, { layout = way }))
    end
    equal(drawn(graph, { layout = graph:layout() }), drawn(graph))
  end
end)

test("a layout in other units fills the picture all the same", function()
  local function sized(unit)
    return pictures.size(
      drawn(dgca.graph.ring(3), { layout = { { 0, 0 }, { unit, 0 }, { 0, unit } } })
    )
  end
  equal(sized(0.001), sized(500))
  assert(sized(0.001)[1] > 100)
end)

test("a grid has the lattice's rows, and a torus's edges go round the back", function()
  for _ = 1, 30 do
    local width, height = math.random(3, 12), math.random(3, 12)
    local make = dgca.graph[math.random(2) == 1 and "torus" or "lattice"]
    local places = make(width, height, { diagonals = math.random(2) == 1 }):layout "grid"
    equal({ places[width + 1], places[#places] }, { { 1, 2 }, { width, height } })
  end
  equal(dgca.graph.ring(100):layout("grid")[100], { 10, 10 })
  local torus = dgca.graph.torus(6, 5, { diagonals = true })
  local svg = drawn(torus, { layout = "grid" })
  for dx, dy in svg:gmatch "l([-%d.]+) ([-%d.]+)" do
    assert(math.abs(tonumber(dx)) <= 52 and math.abs(tonumber(dy)) <= 52)
  end
  assert(svg:find "<path" and not drawn(torus, { edges = false }):find "<path")
end)

test("runs are drawn side by side, as their steps or their final graphs", function()
  local run = splitting_run()
  local function row(...)
    local subject, options = ...
    return pictures.drawn(function(path) dgca.plot.graphs(path, subject, options) end)
  end
  equal(row { run, run.seed }, row { run.final, run.seed })
  local labels = { "step 0", "step 1", "step 2" }
  equal(row(run), row({ run.seed, run:graph(1), run.final }, { labels = labels }))
  equal(row(run, { steps = { 1 } }), row({ run:graph(1) }, { labels = { "step 1" } }))
  raises("'steps[1]'", row, run, { steps = { 3 } })
end)

test("a small graph is shown in characters", function()
  local graph = dgca.graph { states = { 1, 2 }, edges = { { 1, 2 }, { 2, 2 } } }
  equal(shown(graph), " 1:1⠤⠤⠤⠤⠤⠤⠤⠤→2:2↺\n(node:state)")
  local named = shown(graph:with_names { "a\27[2Jb", "c" }, { colour = true })
  assert(named:find "48;5;" and not named:find "\27%[2J")
  for size = 1, 61, 6 do
    local lines = 0
    for line in shown(dgca.graph.random(size, 0.2), { width = 40, height = 12 }):gmatch "[^\n]*" do
      lines = lines + 1
      assert(utf8.len(line) <= 40 and lines <= 13)
    end
  end
  assert(shown(dgca.graph.random(30, 1)):find "900 edges left out")
end)

local support, files = require "support", require "format.support"
local test, equal, raises = support.test, support.equal, support.raises
local read, arrows = files.read, files.arrows

local path = dgca
  .graph({ states = { 1, 1, 1, 1 }, edges = { { 1, 2 }, { 2, 3 }, { 3, 4 } } })
  :with_names { "a", "b", "c", "d" }
local weights, kinds = { 1e-5, -3, 2 }, { "gap", 'a "b", c', "gap" }

local function written(format, options)
  options.format = format
  path:write(files.path "g", options)
  return support.read(files.path "g")
end

local function edges_kept(format, values, options)
  options.format = format
  local graph = read("g", written(format, { edges = values }), options)
  equal(#graph, 4)
  return graph:edges()
end

test("a threshold tests the size of a weight, in every format that holds one", function()
  for format in ("graphml gexf gml dot json pajek mtx matrix csv tsv edges"):gmatch "%S+" do
    equal(edges_kept(format, { weight = weights }, { threshold = 2 }), { { 2, 3 }, { 3, 4 } })
    equal(edges_kept(format, { weight = weights }, { threshold = 1e-5 }), path:edges())
    equal(edges_kept(format, { weight = weights }, { where = { weight = -3 } }), { { 2, 3 } })
  end
end)

test("edges are chosen by any attribute", function()
  local values = { size = weights, kind = kinds, sure = { true, true, false } }
  for format in ("graphml gexf gml dot json csv tsv edges"):gmatch "%S+" do
    equal(edges_kept(format, values, { where = { kind = kinds[2] } }), { { 2, 3 } })
    equal(
      edges_kept(format, values, { where = { kind = { "GAP", "other" } } }),
      { { 1, 2 }, { 3, 4 } }
    )
    equal(
      edges_kept(format, values, { where = { kind = "gap" }, weight = "size", threshold = 1 }),
      { { 3, 4 } }
    )
    equal(
      edges_kept(format, values, { where = { sure = format == "gml" and 0 or false } }),
      { { 3, 4 } }
    )
    raises(
      "no edge has 'gpa' as its kind",
      edges_kept,
      format,
      values,
      { where = { kind = "gpa" } }
    )
    raises("'sort'", edges_kept, format, values, { where = { sort = "gap" } })
    raises("give weight =", edges_kept, format, values, { threshold = 1, weight = "kind" })
  end
  equal(edges_kept("sif", { kind = kinds }, { where = { interaction = kinds[2] } }), { { 2, 3 } })
end)

test("where other programs keep weights and kinds", function()
  local heavy = { threshold = 2 }
  equal(arrows(read("g.txt", "a b 1\nb c 2\n", heavy)), "b>c")
  equal(arrows(read("g.csv", "n;pre;post\n1,5;a;b\n2,5;b;c\n", heavy)), "b>c")
  equal(arrows(read("g.csv", "pre,post,type,synapses\na,b,x,1\nb,c,x,2\n", heavy)), "b>c")
  equal(arrows(read("g.txt", "a b x\nb c y\n", { where = { [3] = "y" } })), "b>c")
  equal(arrows(read("g.dot", "digraph { edge [weight=2] a -> b [weight=1] b -> c }", heavy)), "b>c")
  local gexf =
    '<node id="a"/><node id="b"/><edge source="a" target="b"/><edge source="b" target="b" weight="2"/>'
  equal(arrows(read("g.gexf", "<gexf><graph>" .. gexf .. "</graph></gexf>", heavy)), "b>b")
  local pajek = '*Vertices 2\n1 a\n*Arcs :1 "likes"\n1 2\n*Arcs :2 "hates"\n2 1\n'
  equal(arrows(read("g.net", pajek, { where = { relation = "hates" } })), "2>a")
  raises("needs that option too", read, "g.txt", "1 2\n", { weight = 3 })
  raises("option 'threshold' does not apply", read, "g.d6", "", heavy)
end)

test("further values for nodes are written", function()
  for format in ("graphml gexf gml dot json"):gmatch "%S+" do
    local text =
      written(format, { nodes = { born = { 4, 3, 2, 1 }, title = { "<é>", '"', "x", "y" } } })
    local graph = read("g", text, { format = format, states = "born", names = "title" })
    equal({ graph:states(), graph:names() }, { { 4, 3, 2, 1 }, { "<é>", '"', "x", "y" } })
  end
end)

test("values that a format cannot hold are refused, or else left out", function()
  local born = { born = { 0, 1, 2, 3 } }
  raises("an edge list would lose this graph's values for nodes", written, "csv", { nodes = born })
  raises(
    "Pajek would lose this graph's values for edges",
    written,
    "pajek",
    { edges = { kind = kinds } }
  )
  raises("would lose edge 2, whose w is 0", written, "mtx", { edges = { w = { 1, 0, 1 } } })
  local text =
    written("mtx", { nodes = born, edges = { kind = kinds, w = { 5, 6, 7 } }, lossy = true })
  equal(text, "%%MatrixMarket matrix coordinate integer general\n4 4 3\n1 2 5\n2 3 6\n3 4 7\n")
  for message, edges in pairs {
    ["'edges.w' has 2 values, but the graph has 3 edges"] = { w = { 1, 2 } },
    ["'edges.w[2]' must be"] = { w = { 1, 1 / 0, "x" } },
    ["'edges.source' needs another name"] = { source = weights },
    ["'edges' needs names of letters"] = { ["a b"] = weights },
  } do
    raises(message, written, "json", { edges = edges })
  end
end)

test("a refused allocation raises and leaks nothing", function()
  for format in ("graphml gexf dot matrix csv"):gmatch "%S+" do
    support.fail_each_allocation(
      function() edges_kept(format, { weight = weights }, { threshold = 2 }) end
    )
  end
end)

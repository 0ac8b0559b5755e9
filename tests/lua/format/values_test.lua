local support, files = require "support", require "format.support"
local test, equal, raises = support.test, support.equal, support.raises
local read, arrows = files.read, files.arrows

local NAN = 0 / 0

local function values_of(name, text, options)
  options = options or {}
  options.values = true
  return select(2, read(name, text, options))
end

local function column(count, choices)
  local list = {}
  for i = 1, count do
    list[i] = choices[i == 1 and 1 or math.random(#choices)]
  end
  return list
end

test("any values go round whole", function()
  for _ = 1, 30 do
    local graph = dgca.graph.random(6, 0.3, { states = 3 }):add_edges { { 6, 1 } }
    local values = {}
    for key, count in pairs { nodes = #graph, edges = graph:edge_count() } do
      values[key] = {
        weight = column(count, { math.random(), -1e-9, 3.0, NAN }),
        count = column(count, { math.maxinteger, -4, 0 }),
        kind = column(count, { 'a "b", <c>\\', "", "007", "NA", "é" }),
      }
    end
    for format in ("graphml gexf gml dot json"):gmatch "%S+" do
      graph:write(files.path("g." .. format), values)
      local back, back_values = dgca.graph.read(files.path("g." .. format), { values = true })
      equal({ back == graph, back_values }, { true, values })
    end
  end
end)

test("weights follow their edges when the nodes are put in order", function()
  local graph, values = read("g.txt", "30 10 1.5\n10 20 2\n20 30\n20 10 -4\n", { values = true })
  equal(
    { graph:names(), graph:edges() },
    { { "10", "20", "30" }, { { 1, 2 }, { 2, 1 }, { 2, 3 }, { 3, 1 } } }
  )
  equal(values, { nodes = {}, edges = { weight = { 2, -4, NAN, 1.5 } } })
end)

test("where other programs keep weights", function()
  local banner = "%%MatrixMarket matrix coordinate "
  for name, text in pairs {
    ["a.csv"] = ";from;to;weight\n0;a;b;1\n1;b;a;-0,5\n",
    ["b.csv"] = ",a,b\na,0,1\nb,-0.5,0\n",
    ["g.txt"] = "a b {'weight': 1, 'k': None}\nb a {'weight': -0.5}\n",
    ["g.net"] = "*Vertices 2\n*Arcs\n2 1 -0.5\n1 2 c Blue\n",
    ["g.mtx"] = banner .. "pattern general\n2 2 2\n1 2 1\n2 1 -0.5\n",
    ["g.json"] = '[["a", "b", 1], ["b", "a", {"weight": -0.5}]]',
    ["g.gexf"] = '<gexf><graph defaultedgetype="directed"><node id="a"/><node id="b"/>'
      .. '<edge source="a" target="b"/><edge source="b" target="a" weight="-0.5"/></graph></gexf>',
  } do
    equal(values_of(name, text), { nodes = {}, edges = { weight = { 1, -0.5 } } })
    equal(read(name, text, { threshold = 0.7 }):edges(), { { 1, 2 } })
  end
  equal(values_of("g.mtx", banner .. "real skew-symmetric\n2 2 1\n2 1 3\n").edges.weight, { -3, 3 })
  equal(values_of("g.net", "*Vertices 2\n*Edges\n1 2\n").edges, {})
end)

test("where they keep positions, which can be a layout", function()
  for name, text in pairs {
    ["g.net"] = '*Vertices 1\n1 "a" 1.5 -2 ic Red\n',
    ["g.gml"] = "graph [ node [ id 1 graphics [ x 1.5 y -2 w 9 ] ] ]",
    ["g.dot"] = 'digraph { a [pos="1.5,-2!"] }',
    ["a.json"] = '{"nodes": [{"id": "a", "pos": [1.5, -2]}], "links": []}',
    ["b.json"] = '{"elements": {"nodes": [{"data": {"id": "a"}, "position": {"x": 1.5, "y": -2}}], "edges": []}}',
    ["g.gexf"] = '<gexf xmlns:viz="v"><graph><node id="a"><viz:position x="1.5" y="-2"/></node></graph></gexf>',
    ["g.graphml"] = '<graphml xmlns:y="y"><key id="g"/><graph><node id="a"><data key="g">\n'
      .. '<y:Shape><y:Geometry x="1.5" y="-2"/></y:Shape></data></node></graph></graphml>',
  } do
    local graph, values = read(name, text, { values = true })
    equal(values.nodes, { x = { 1.5 }, y = { -2 } })
    graph:write(files.path "back.net", values)
    equal(select(2, dgca.graph.read(files.path "back.net", { values = true })), values)
  end
  local ring, one, other = dgca.graph.ring(3), files.path "one.svg", files.path "other.svg"
  ring:draw(one, { layout = { x = { 0, 1, 2 }, y = { 0, 2, 0 } } })
  ring:draw(other, { layout = { { 0, 0 }, { 1, 2 }, { 2, 0 } } })
  equal(support.read(one), support.read(other))
end)

test("names and kinds are such as can be written", function()
  local text =
    'Id,Source,Target,shared name,shared_name,2nd,sure,code\n1,a,b,x,y,n/a,TRUE,"5"\n2,b,a,,z,3,false,"6"\n'
  equal(values_of("g.csv", text).edges, {
    Id_ = { 1, 2 },
    shared_name = { "x", "" },
    shared_name_ = { "y", "z" },
    x2nd = { NAN, 3 },
    sure = { true, false },
    code = { "5", "6" },
  })
  local dot = 'digraph { a [state=Texas, label="A"] }'
  equal(values_of("g.dot", dot).nodes, { state_ = { "Texas" }, label_ = { "A" } })
end)

test("a repeated edge is summed, or must agree with itself", function()
  local text = "pre,post,region,synapses\nb,a,x,2\na,b,x,4\nb,a,y,3\na,c,x,1\n"
  raises("line 4: this edge repeats line 2 with another 'region'", values_of, "g.csv", text)
  equal(values_of("g.csv", text, { repeats = "first" }).edges.synapses, { 2, 4, 1 })
  equal(
    values_of("g.csv", text, { repeats = "sum", threshold = 4 }).edges,
    { synapses = { 5, 4 }, region = { "", "x" } }
  )
  equal(arrows(read("g.csv", text, { threshold = 4 })), "a>b")
  equal(
    arrows(read("g.csv", text, { repeats = "sum", threshold = 4, where = { region = "x" } })),
    "a>b"
  )
  local both_ways = { repeats = "sum", directed = false }
  equal(values_of("g.txt", "a a 1\na b 2\nb a 0.5\n", both_ways).edges.weight, { 1, 2.5, 2.5 })
  equal(values_of("g.txt", "a b\nb a\na b\n", { repeats = "sum" }).edges.weight, { 2, 1 })
  raises('line 2: the weight is "5?"', values_of, "g.txt", "1 2 4\n2 3 5?\n", { from = 1, to = 2 })
  raises('line 6: the weight is "n/a"', read, "g.csv", text .. "c,a,x,n/a\n", { repeats = "sum" })
end)

test("a refused allocation raises and leaks nothing", function()
  local graph = dgca.graph.ring(2):with_names { "a", "b" }
  for format in ("graphml gml dot json csv"):gmatch "%S+" do
    local path = files.path("g." .. format)
    graph:write(path, { edges = { weight = { 1, 2.5 } } })
    support.fail_each_allocation(function()
      local _, values = dgca.graph.read(path, { values = true, repeats = "sum" })
      equal(values.edges.weight, { 1, 2.5 })
    end)
  end
end)

test("a key that GML repeats is a list, wherever it stands", function()
  local text = [[graph [ directed 1 node [ pos 0.5 id 0 posts 3 pos 2 ]
    edge [ tags "a" source 0 target 0 one "_networkx_list_start" one 7 tags "b" ] ] ]]
  equal(values_of("g.gml", text), {
    nodes = { x = { 0.5 }, y = { 2 }, posts = { 3 } },
    edges = { tags = { '["a","b"]' }, one = { "[7]" } },
  })
  local nodes = "graph [ node [ id 0 ] node [ id 1 ] edge [ "
  local weighed = nodes .. "weight 1 source 0 target 1 weight 5 ] ]"
  raises('the weight is "[1,5]"', read, "g.gml", weighed, { threshold = 2 })
  raises("'source' is given twice", read, "g.gml", nodes .. "source 0 target 1 source 1 ] ]")
end)

test("GML's nodes and edges may each have as many keys as the limit allows", function()
  local function keys(stem)
    local parts = {}
    for i = 1, 300 do
      parts[i] = ("%s%d %d"):format(stem, i, i)
    end
    return table.concat(parts, " ")
  end
  local text = "graph [ node [ id 0 %s ] edge [ source 0 target 0 %s ] ]"
  local values = values_of("g.gml", text:format(keys "n", keys "e"))
  equal({ values.nodes.n300, values.edges.e300 }, { { 300 }, { 300 } })
end)

test(
  "an infinite weight is a number like the rest",
  function()
    equal(values_of("g.csv", "from,to,weight\na,b,1.5\nb,c,inf\n").edges.weight, { 1.5, math.huge })
  end
)

test("a type that would be read as both ways is written only of such edges", function()
  local path, values = files.path "g.csv", { edges = { Type = { "Undirected", "Undirected" } } }
  local pair, chain =
    dgca.graph.ring(2), dgca.graph { states = { 1, 1, 1 }, edges = { { 1, 2 }, { 2, 3 } } }
  pair:write(path, values)
  raises("would be read as both ways", chain.write, chain, path, values)
  equal(dgca.graph.read(path), pair)
end)

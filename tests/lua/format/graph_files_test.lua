local support, files = require "support", require "format.support"
local test, equal, raises = support.test, support.equal, support.raises
local read, arrows, counts, refuses = files.read, files.arrows, files.counts, files.refuses

local function graphml(body, default)
  return ('<graphml>\n<graph edgedefault="%s">\n%s\n</graph></graphml>'):format(
    default or "directed",
    body
  )
end

test("small inputs that trip other tools", function()
  equal(counts(read("g.csv", "\xEF\xBB\xBFa,b\r\nb,a\r\n")), { 2, 2 })
  equal(arrows(read("g.csv", '"x";"y"\ny;"z;1"\n')), "x>y y>z;1")
  local dot = 'digraph { lone; a:p -> b:n [color=red] [label="x->y"]; {a b} -> c }'
  equal(counts(read("g.dot", dot)), { 4, 3 })
  local mixed = '<node id="a"/><node id="b"/><node id="c"/><edge source="a" target="b"/>'
    .. '<edge source="b" target="c" directed="true"/>'
  equal(arrows(read("g.graphml", graphml(mixed, "undirected"))), "a>b b>a b>c")
  local twice = "edge [ source 1 target 2 ] edge [ source 1 target 2 ]"
  equal(
    arrows(read("g.gml", "graph [ directed 1 node [ id 1 ] node [ id 2 ] " .. twice .. "]")),
    "1>2"
  )
end)

test("GraphML's names, states and nesting", function()
  local graph = read("g.xml", [=[

<?xml version="1.0" encoding="ISO-8859-1"?>
<graphml>
  <key id="k" for="node" attr.name="state"><default>1</default></key>
  <key id="k2" for="edge" attr.name="name"/><key id="l" for="node" attr.name="label"/>
  <graph edgedefault="directed">
    <edge source="n0" target="n1::n0"/>
    <node id="n0"><data key="k"> 0 </data><data key="l"><![CDATA[<a>]]>&amp;]=] .. "\xE9" .. [[</data></node>
    <node id="n1"><data key="g"><y:Shape><y:NodeLabel>group<y:Model/></y:NodeLabel></y:Shape></data>
      <graph><node id="n1::n0"/></graph></node>
  </graph>
  <graph edgedefault="directed"><node id="other"/></graph>
</graphml>]])
  equal({ graph:names(), graph:states(), graph:edges() }, {
    { "<a>&é", "group", "n1::n0" },
    { 1, 2, 2 },
    { { 1, 3 } },
  })
  local texan = graphml '<key id="state"/><node id="a&amp;#1"><data key="state">Texas</data></node>'
  equal({ read("g.xml", texan):states(), read("g.xml", texan):names() }, { { 1 }, { "a&#1" } })
  equal(read("g.xml", texan, { names = "state" }):names(), { "Texas" })
  raises("has the state 'Texas'", read, "g.xml", texan, { states = "state" })
  raises("no node has the attribute 'kind'", read, "g.xml", texan, { states = "kind" })
end)

test(
  "malformed GraphML",
  function()
    refuses("g.graphml", {
      [graphml '<edge source="a" target="b"/>'] = "line 3: an edge joins 'a', but no node has that id",
      [graphml "<node/>"] = "line 3: <node> has no id",
      [graphml "<hyperedge/>"] = "line 3: <hyperedge> is not supported",
      [graphml '<node id="a">'] = "line 4: the file is cut short, or is not well-formed XML",
      [graphml('<node id="a"/><edge source="a" target="a"/>', "both")] = "line 3: edgedefault is 'both'",
      [graphml('<edge source="a" target="a"/>', "")] = "give directed = true",
      [graphml(("<a>"):rep(300))] = "depth",
      ["<gexf/>"] = 'it is GEXF, not GraphML; give format = "gexf"',
      ["<sbml/>"] = "<sbml> is not <graphml>",
      ["<graphml/>"] = "it has no <graph>",
      ["<graphml><graph>"] = "line 1: the file is cut short",
    })
  end
)

test("GraphML reads no other file and expands no entity", function()
  local secret = support.write(support.directory() .. "/secret", '<!ENTITY e "secret">')
  for _, doctype in ipairs {
    ('[<!ENTITY e SYSTEM "%s">]'):format(secret),
    ('[<!ENTITY %% p SYSTEM "%s"> %%p;]'):format(secret),
    ('SYSTEM "%s"'):format(secret),
    '[<!ENTITY e "secret">]',
  } do
    local text = ("<!DOCTYPE graphml %s>"):format(doctype) .. graphml '<node id="a&e;"/>'
    raises("ntity", read, "g.graphml", text)
  end
  equal(#read("g.graphml", ('<!DOCTYPE graphml SYSTEM "%s">'):format(secret) .. graphml ""), 0)
end)

test("GML", function()
  local graph = read(
    "g.gml",
    [[Creator "x" graph [
    node [ id -5 label "caf&#233; &amp; bar" state 2 ] node [ id 7 ] node [ id 8 ]
    edge [ source -5 target 7 ] edge [ source 8 target 7 directed 1 ] ] ]]
  )
  equal({ arrows(graph), graph:states() }, { "7>café & bar 8>7 café & bar>7", { 2, 1, 1 } })
  local gephi = [[graph [ directed 1 # "a remark
    node [ id "a # b" ] node [ id 30000000000000000001 size 1.E-05 ]
    edge [ id 0 source "a # b" target 30000000000000000001 ] ] ]]
  equal(arrows(read("g.gml", gephi)), "a # b>30000000000000000001")
  refuses("g.gml", {
    ["graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ] ]"] = "line 3",
    ["graph [\nnode [ id 1 "] = "line 2",
  })
end)

test("DOT", function()
  equal(arrows(read("g.gv", "strict graph { a -- b -- c } graph { d }")), "a>b b>a b>c c>b")
  equal(read("g.dot", "digraph { node [state=2] a; b [state=3] }"):states(), { 2, 3 })
  equal(read("g.dot", 'digraph { 0 [name=x]; 1 [label="y"] }'):names(), { "x", "1" })
  equal(read("g.dot", 'digraph { 0; 1 [label="y"] }', { names = "label" }):names(), { "0", "y" })
  equal(#read("g.dot", ('digraph { "%s" }'):format(("x"):rep(40000))), 1)
  for text, message in pairs {
    ["digraph {\na -- b }"] = "line 2: DOT needs '->' here, not '-- b }'",
    ["digraph {\na -> 2b }"] = "line 2: DOT needs a number, or a name in quotes, here, not '2b }'",
    ["digraph { a }\n/* open"] = "line 2: a quote or a comment is never closed",
    ["digraph { a }\nb -> c }"] = "line 2: DOT needs another graph or the end of the file",
    ["digraph " .. ("{"):rep(200)] = "nested over 100 deep",
    ["digraph { a -> b"] = "the file is cut short",
    ["digraph { subgraph s { a } b -> subgraph s {} }"] = "the subgraph 's', which is in several parts",
    ["// nothing"] = "it holds no graph",
  } do
    raises(message, read, "g.dot", text)
    equal(arrows(read("g.dot", "digraph { x -> y }")), "x>y")
  end
end)

test("a short DOT file cannot take all memory", function()
  local nodes, limit = {}, dgca.memory_limit()
  for i = 1, 1000 do
    nodes[i] = i
  end
  local all = "{" .. table.concat(nodes, " ") .. "}"
  dgca.memory_limit(4)
  raises("memory limit", read, "g.dot", "digraph {" .. all .. "->" .. all .. "}")
  dgca.memory_limit(limit)
end)

test("digraph6", function()
  -- The example in nauty's description of the format.
  equal(
    read("g.d6", ">>digraph6<<&DI?AO?\r\n&@?\n"):edges(),
    { { 1, 3 }, { 1, 5 }, { 4, 2 }, { 4, 5 } }
  )
  refuses("g.d6", {
    ["DQc"] = "line 1: digraph6 starts with '&'",
    ["&DI?AO"] = "5 nodes need 5 characters, but there are 4",
    ["&DI?A0?"] = "no character with the code 48",
    ["&~~~~~~~~"] = "the number of nodes is cut short, or over",
  })
end)

test("GML's bare words, entities and numbers", function()
  local graph = read(
    "g.gml",
    [[graph [
    edge [ source 1 target 2.0 graphics [ id 9 ] ] directed 1
    node [ label n1 id +1 ] node [ id 02 label "caf&eacute; &amp;#65; R&D;" ] ] ]]
  )
  local quoted = [[graph [ node [ id 1 label "a \"b\" c" ] node [ label "C:\" id 2 kind "x" ] ] ]]
  equal(read("g.gml", quoted):names(), { 'a "b" c', "C:\\" })
  equal(read("g.gml", [[graph [ node [ id 1 label "a \"b\" " ] ] ]]):names(), { 'a "b" ' })
  equal(arrows(graph), "n1>café &#65; R&D;")
  refuses("g.gml", {
    ["graph [ node [ id 1 label New York ] ]"] = "'York' has no value",
    ["graph [ node [ id 1 ]\nnode [ id 01 ] ]"] = "line 2: two nodes have the id '1'",
    ["graph [ node [ id 1 ] edge [ source 1 ] ]"] = "an edge needs a source and a target",
    ["graph [ directed 2 ]"] = "directed is '2'",
    ["graph [ ] ]"] = "GML needs a key here, not ']'",
    ["graph " .. ("[ a "):rep(200)] = "nested over 100 deep",
  })
end)

test("DOT's arrowheads say which way an edge goes", function()
  for text, expected in pairs {
    ["digraph { a -> b [dir=both]; c -> d }"] = "a>b b>a c>d",
    ["digraph { a -> b -> c [dir=back] }"] = "b>a c>b",
    ["digraph { a -> b [dir=none] }"] = "a>b b>a",
    ["digraph { { edge [dir=back] a -> b; c -> d [dir=forward] } e -> f }"] = "b>a c>d e>f",
    ["graph { a -- b [dir=forward]; c -- d }"] = "a>b c>d d>c",
  } do
    equal(arrows(read("g.dot", text)), expected)
  end
end)

test("DOT's grammar", function()
  for text, expected in pairs {
    ["digraph { a, b -> { c c; subgraph { d } } -> e }"] = "a>c a>d b>c b>d c>e d>e",
    ['DiGraph "g" { "a" + "\\"b" -> <<i>c</i>>:p:n; rankdir = LR; graph [x=1] }'] = 'a"b><i>c</i>',
    ['# 1\ndigraph { // x -> y\n -.5 /* -> z */ -> "a\\\r\nb" }'] = "-.5>ab",
    ["digraph { { a -> b } -> c }"] = "a>b a>c b>c",
  } do
    equal(arrows(read("g.dot", text)), expected)
  end
  local scoped = "digraph { a; { node [state=2] a; b } c; node [state=3] d -> e [state=4] }"
  equal(read("g.dot", scoped):states(), { 1, 2, 1, 3, 3 })
end)

test("GraphML cut short anywhere says so", function()
  local whole =
    graphml '<node id="a"><data key="k">x &amp; y</data></node><edge source="a" target="a"/>'
  for length = 1, #whole - 1 do
    raises("cut short", read, "g.graphml", whole:sub(1, length))
  end
end)

test("the script can say where states start", function()
  local from_zero, from_one =
    "digraph { a [state=0] b [state=1] }", "digraph { a [state=1] b [state=2] }"
  equal(read("g.dot", from_zero):states(), { 1, 2 })
  equal(read("g.dot", from_one):states(), { 1, 2 })
  equal(read("g.dot", from_one, { first_state = 0 }):states(), { 2, 3 })
  raises(
    "has the state '0', not a whole number from 1 to 256",
    read,
    "g.dot",
    from_zero,
    { first_state = 1 }
  )
end)

test("GEXF", function()
  local graph = read(
    "g.gexf",
    [[<gexf xmlns:viz="v"><meta><creator>x</creator></meta><graph>
    <attributes class="edge"><attribute id="0" title="kind"/></attributes>
    <attributes class="node"><attribute id="0" title="state"><default>2</default></attribute></attributes>
    <nodes>
      <node id="0" label="a"><attvalues><attvalue for="0" value="3"/></attvalues><viz:size value="1"/></node>
      <node id="1" label="b"><nodes><node id="2" label="c"/></nodes></node>
    </nodes>
    <edges>
      <edge source="0" target="1"><attvalues><attvalue for="0" value="7"/></attvalues></edge>
      <edge source="1" target="2" type="directed"/>
    </edges></graph></gexf>]]
  )
  equal({ arrows(graph), graph:states() }, { "a>b b>a b>c", { 3, 2, 2 } })
end)

test("node-link JSON", function()
  for text, expected in pairs {
    ['{"directed": true, "nodes": [{"id": "a"}, {"id": "b"}], "links": [{"source": "a", "target": "b"}]}'] = "a>b",
    ['{"edges": [{"w": NaN, "target": 2.0, "source": 1}], "nodes": [{"id": 1}, {"id": 2}], "directed": false}'] = "1>2 2>1",
    ['{"directed": true, "nodes": [{"name": "a"}, {"name": "b"}], "links": [{"source": 1, "target": 0}]}'] = "b>a",
    ['{"directed": true, "nodes": [{"id": [0, 1], "x": {"id": 5}}], "links": [{"source": [0,1], "target": [0,1]}]}'] = "[0,1]>[0,1]",
    ['{"directed": true, "nodes": [{"id": "é😀/"}], "links": [{"source": "\\u00e9\\ud83d\\ude00\\/", "target": "é😀/"}]}'] = "é😀/>é😀/",
  } do
    equal(arrows(read("g.json", text)), expected)
  end
  refuses("g.json", {
    ['{"nodes": [{"id": 1}], "links": [{"source": 1, "target": 1}]}'] = "give directed = true",
    ['{"directed": true, "nodes": [], "links": [{"source": 1, "target": 1}]}'] = "edge 1: an edge joins '1'",
    ['{"nodes": [{"id": 1}, {"id": 1}], "links": []}'] = "node 2: two nodes have the id '1'",
    ['{"nodes": [{"id": null}], "links": []}'] = "an id, a source or a target is missing",
    ['{"nodes": [{"name": 1}, {"name": 0}], "links": [{"source": 0, "target": 1}]}'] = "its name or its place",
    ['{"nodes": [], "links": [{}]}'] = "give from = and to =",
    ['{"nodes": [], "links": [], "edges": [[1, 2]]}'] = "differ",
    ["[[0, 1, 0], [0, 0, 1], [1, 0, 0]]"] = "may be a matrix",
    ['{"nodes": [], "links": ['] = "cut short",
    ['{"nodes": []\n"links": []}'] = "line 2: '}' expected",
    ['{"format": 1, "value": {}}'] = "use dgca.load",
    ['{"a": ' .. ("["):rep(3000)] = "depth",
  })
end)

test("other programs' JSON", function()
  for _, text in ipairs {
    '{"directed": true, "nodes": [{"name": "b"}, {"name": "a"}], "links": [{"source": "a", "target": "b"}]}',
    '{"directed": true, "nodes": [{"id": "b"}, {"id": "a"}], "links": [{"source": 1, "target": 0}]}',
    '{"options": {"type": "mixed"}, "nodes": [{"key": "a"}, {"key": "b"}], "edges": [{"source": "a", "target": "b"}]}',
    '{"elements": {"nodes": [{"data": {"id": "7", "name": "a"}}, {"data": {"id": "8", "name": "b"}}],'
      .. '"edges": [{"data": {"source": "7", "target": "8"}}]}}',
    '[{"post": "b", "pre": "a", "syn": [1, 1]}]',
    '[["a", "b"], ["a", "b", 2]]',
  } do
    equal(arrows(read("g.json", text)), "a>b")
  end
  equal(#read("g.json", "[]"), 0)
  local numbered =
    '{"nodes": [{"name": "1"}, {"name": "0"}], "links": [{"source": "1", "target": "0"}]}'
  equal(arrows(read("g.json", numbered, { directed = true })), "1>0")
  equal(arrows(read("g.json", '[{"u": 1, "v": 2}]', { from = "v", to = "u" })), "2>1")
end)

test("Pajek", function()
  for text, expected in pairs {
    ['% x\r\n*Network n\r\n*vertices 3\r\n1 "a b" 0.1 0.2\r\n3 c\r\n*Arcs\r\n1 2 1 c Blue\r\n*Edges\r\n2 3'] = "2>c a b>2 c>2",
    ["*Vertices 3\n1 a\n*Arcslist\n1 2 3\n*Edgeslist\n2 3\n*Partition p\n*Vertices 3\n1\n"] = "2>3 3>2 a>2 a>3",
    ["*Vector v\n*Vertices 1\n5\n*Network n\n*Vertices 2\n1 a\n*Arcslist\n1 -2\n"] = "a>2",
    ['*Vertices 2\n1 "a "b" "c" d" 0 1 ic "Red"\n2 "5" disk"\n*Arcs\n1 2\n'] = 'a "b" "c" d>5" disk',
    ['*Vertices 2\n1 "a \\"b\\""\n2 "c "\n*Arcs\n1 2\n'] = 'a "b">c ',
    ["*Vertices 2\n1 a\n*Matrix\n0 0.5\n0 0\n"] = "a>2",
    ["*Vertices 3 1\n1 a\n*Matrix\n0 1\n"] = "3>a a>3",
  } do
    equal(arrows(read("g.net", text)), expected)
  end
  equal(counts(read("g.mat", "*Vertices 2\n*Matrix\n0 1\n0 0\n")), { 2, 1 })
  equal(counts(read("g.net", "*Vertices 5\n*Arcs\n1 2\n")), { 5, 1 })
  refuses("g.net", {
    ["1 2\n"] = "a Pajek network starts with *Vertices",
    ["*Vertices 2\n*Arcs\n0 1\n"] = "line 3: a vertex must be a whole number from 1 to 2, not '0'",
    ["*Vertices 2\n*Matrix\n0 1\n"] = "the matrix is cut short",
    ["*Vertices 2\n*Matrix\n0 1 1\n"] = "must have 2 rows of 2 numbers",
    ["*Vertices 2\n*Hyperedges\n"] = "no section '*Hyperedges'",
  })
end)

test("Matrix Market", function()
  local banner = "%%MatrixMarket matrix "
  for text, expected in pairs {
    ["coordinate pattern symmetric\r\n% x\r\n3 3 2\r\n2 1\r\n3 3"] = {
      { 1, 2 },
      { 2, 1 },
      { 3, 3 },
    },
    ["coordinate real general\n3 3 2\n1 2 -1e-3\n2 3 0\n"] = { { 1, 2 } },
    ["array integer general\n2 2\n0\n5\n0\n0\n"] = { { 2, 1 } },
    ["array real symmetric\n2 2\n0\n0\n1\n"] = { { 2, 2 } },
    ["array real skew-symmetric\n3 3\n0\n0\n1\n"] = { { 2, 3 }, { 3, 2 } },
  } do
    equal(read("g.mtx", banner .. text):edges(), expected)
  end
  refuses("g.mtx", {
    ["2 2 1\n1 2\n"] = "starts with '%%MatrixMarket matrix'",
    [banner .. "coordinate complex general\n"] = "pattern, integer or real",
    [banner .. "coordinate pattern general\n2 3 0\n"] = "2 by 3 is not square",
    [banner .. "coordinate pattern general\n2 2 2\n1 2\n"] = "cut short, after 1 of 2 entries",
    [banner .. "coordinate pattern general\n2 2 0\n1 2\n"] = "more than the 0 entries",
    [banner .. "coordinate pattern general\n2 2 1\n0 1\n"] = "line 3: the row must be",
    [banner .. "coordinate real general\n2 2 1\n1 1\n"] = "2 fields, but an entry has 3",
  })
end)

test("SIF", function()
  local graph = read("g.sif", "lexA pd recA sulA\nlone\ncrp pd lexA\n")
  equal({ #graph, arrows(graph) }, { 5, "crp>lexA lexA>recA lexA>sulA" })
  equal(
    arrows(
      read("g.sif", "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\nNew York\tis near\tBoston\n")
    ),
    "New York>Boston"
  )
  equal(arrows(read("g.sif", "a interaction b\n")), "a>b")
  equal(arrows(read("g.sif", "source\trelation\ttarget\tweight\na\t1\tb\t0.5\n")), "a>b")
  equal(arrows(read("g.sif", "geneA pp geneB\nx pp y\n")), "geneA>geneB x>y")
  equal(arrows(read("g.sif", "#1 pp a\n", { comments = false })), "#1>a")
  equal(arrows(read("g.sif", "# mine\nb pp a\n", { comments = true })), "b>a")
  equal(arrows(read("g.sif", "a pp b 7\n", { header = false })), "a>7 a>b")
  refuses("g.sif", {
    ["a pd b\na b\n"] = "line 2: 2 fields",
    ["a pd b\n#1 pd a\n"] = "line 2: SIF has no comments",
    ["a pd b 7\n"] = "line 1: a number here may be a weight",
    ["1 pd 2\n2 pd 3 0.5\n"] = "line 2: a number here may be a weight",
    ["Gene Relation Partner\na pd b\nb pp c\n"] = "line 1: this may be a header",
  })
end)

test("a file that is something else is named for what it is", function()
  for _, name in ipairs { "g.csv", "g.txt", "g.gml", "g.graphml", "g.sif" } do
    refuses(name, {
      ["version https://git-lfs.github.com/spec/v1\noid sha256:00ff\nsize 1234\n"] = "a Git LFS pointer",
      ["\n\n<!doctype html>\n<html lang=en>\n"] = "a web page",
      ['<?xml version="1.0"?>\n<Error><Code>AccessDenied</Code></Error>'] = "a server's error message",
      ["404: Not Found"] = "a server's error message",
      ['{"message": "Not Found"}'] = "it is JSON",
      ["%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n"] = "it is Matrix Market",
      ["*Vertices 2\n*Arcs\n1 2\n"] = 'give format = "pajek"',
      ["\x1F\x8B\8\0"] = "it is compressed",
      ["PK\3\4\0"] = "a zip archive or a workbook",
    })
  end
  raises("an Excel or OpenDocument workbook, which dgca does not read", read, "g.XLSX", "")
  raises("MATLAB", read, "g.mat", "")
  raises('give format = "graphml", "gexf"', read, "g.unknown", "")
end)

test("a file that gzip packed is read as it is", function()
  local function packed(name, text)
    local path = support.write(files.path(name), text)
    equal(select(2, support.shell("gzip -f " .. support.quote(path))), 0)
    return support.read(path .. ".gz")
  end
  local first, second = packed("g", "source,target\na,b\n"), packed("g", "b,c\n")
  equal(arrows(read("g.csv.GZ", first .. second)), "a>b b>c")
  equal(dgca.csv.read(files.path "g.csv.GZ")[2].target, "c")
  raises("cut short or damaged", read, "g.csv.gz", first:sub(1, -5))
  local large, limit = packed("g", ("1 2\n"):rep(4000000)), dgca.memory_limit()
  dgca.memory_limit(8)
  raises("memory limit", read, "g.txt.gz", large)
  dgca.memory_limit(limit)
  raises("only reads .gz", dgca.graph.single().write, dgca.graph.single(), files.path "g.gml.gz")
end)

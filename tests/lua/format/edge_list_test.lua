local support, files = require "support", require "format.support"
local test, equal, raises = support.test, support.equal, support.raises
local read, arrows, counts, refuses = files.read, files.arrows, files.counts, files.refuses

test("one edge list, as many programs save it", function()
  for _, text in ipairs {
    "a b\nb c\na b\n",
    "a\tb\n\nb  c \n",
    "a b {}\nb c {'weight': 1, 'kind': 'x'}\n",
    "a b {'w': 1, 'k': 2}\nb c {'w': 1, 'k': 2}\n",
    "a b 0.5\nb c\na b 1 # again\n",
    "a;b;0,5\nb;c;1,5\n",
    "# Directed graph\n# FromNodeId\tToNodeId\na\tb\nb\tc\n",
    "% asym positive\n% 2 3 3\na b 1\t1082040961\nb c\n",
    "# weight, source, target\n1,a,b\n2,b,c\n",
    "Id;TARGET;Source\r\n1;b;a\r\n;;\r\n2;c;b",
    "My own network\nsource target\na b\nb c\n",
    "Edges of my network,\nSource,a survey\n,\nfrom,to\na,b\n# more, later\nb,c\n",
    '"","from","to"\n"1","a","b"\n"2","b","c"\n',
    '"from" "to"\n"1" "a" "b"\n"2" "b" "c"\n',
    "\xFF\xFE" .. ("source\ttarget\r\na\tb\r\nb\tc\r\n"):gsub(".", "%0\0"),
  } do
    equal(arrows(read("G.CSV", text)), "a>b b>c")
  end
end)

test("an edge list's columns, names and directions", function()
  equal(arrows(read("g.txt", "a x b\n", { from = 3, to = 1 })), "b>a")
  equal(arrows(read("g.csv", "gene,TF\na,b\n", { from = "tf", to = "gene" })), "b>a")
  equal(arrows(read("g.csv", "source,target\na,b\n", { from = 2, to = 1 })), "b>a")
  equal(arrows(read("g.csv", "V1,V2\n1,2\n", { header = true })), "1>2")
  equal(arrows(read("g.csv", '"","V1","V2"\n"1",5,6\n', { header = true })), "5>6")
  equal(arrows(read("g.csv", "from,to\n", { header = false })), "from>to")
  equal(arrows(read("g.csv", "Source,Target,Type\na,b,Undirected\nb,c,Directed\n")), "a>b b>a b>c")
  equal(arrows(read("out.dolphins", "% sym unweighted\n1 2\n")), "1>2 2>1")
  equal(arrows(read("g.csv", "% sym unweighted\n% 1 2 2\n1,2\n")), "1>2 2>1")
  equal(arrows(read("g.txt", "% sym\n1 2\n")), "1>2 2>1")
  local snap = "# Undirected graph: g.txt\n# Nodes: 2 Edges: 1\n# FromNodeId\tToNodeId\n1\t2\n"
  equal(arrows(read("g.txt", snap)), "1>2 2>1")
  equal(arrows(read("g.txt", "\u{FEFF}" .. snap)), "1>2 2>1")
  equal(arrows(read("g.txt", snap, { directed = true })), "1>2")
  equal(arrows(read("g.txt", (snap:gsub("Und", "D")))), "1>2")
  equal(arrows(read("g.txt", "1 2\n", { directed = false })), "1>2 2>1")
  equal(read("g.txt", "(0, 0) (0, 1) {}\n"):names(), { "(0, 0)", "(0, 1)" })
  equal(read("g.csv", "New York,007\nA,a\n"):names(), { "New York", "007", "A", "a" })
  equal(read("g.txt", "10 2\n-1 02\n"):names(), { "-1", "2", "02", "10" })
  equal(#read("g.csv", "source,target\n"), 0)
  equal(arrows(read("g.csv", "1, 2\n2, 3\n")), "1>2 2>3")
end)

test("an edge list that is malformed or ambiguous", function()
  refuses("g.csv", {
    ["a,b\n\nc\n"] = "g.csv': line 3: an edge needs two nodes, but column 2 is empty",
    ["a pp b\nb pp a\n"] = "line 1: nothing shows that the first two columns",
    ["1 2\n2 nan\n3 1\n"] = "line 2: an edge needs two nodes, but column 2 is nan",
    ["#DIV/0!,a\na,b\n"] = "line 1: an edge needs two nodes, but column 1 is #DIV/0!",
    ["1;2\n1.000;2\n2;3\n"] = "may mark thousands",
    ["1,0.5,2\n2,1,3\n"] = "'0.5' looks like a weight",
    ["Up,Down\na,b\nUp,Down\nb,c\n"] = "line 1: this may be a header",
    ["Not Found"] = "did a download fail?",
    ["error code: 1020"] = "did a download fail?",
    ["Rate limit exceeded, retry later"] = "did a download fail?",
    ["4 4 3\n2 1\n3 2\n4 3\n"] = "line 1: 3 fields, but most rows have 2",
    ["from,to\na,b\nto,from\nb,c\n"] = "line 3: this may be a header",
    ['"from","to"\n"a",NA\n'] = "line 2: an edge needs two nodes, but column 2 is NA",
    ["from,to\n7.20576E+17,1\n"] = "a spreadsheet has rounded the id",
    ["1 2 3 4\n2 3\n3 4\n"] = "line 1: 4 fields, but most rows have 2",
    ["1 2 0,5\n2 3 0,7\n"] = "commas may or may not separate the columns",
    ["a b\nc d\nNew York Boston\ne f\n"] = "line 3: 3 fields, but most rows have 2",
    ["source,target\nSmith, J,b\n"] = "line 2: 3 fields, but the header on line 1 has 2",
    ["it is\nis far\nfrom to\n"] = "line 3: this may be the header",
    ["My network\nsource target\na b\n"] = "line 2: this may be the header",
    ["# i j w t k\n" .. ("1 2 5 2001 1\n"):rep(5)] = "line 2: there are 5 columns",
    ["% bip unweighted\n1 1\n"] = "bipartite",
    ["# nothing\n"] = "it holds no edges",
    [""] = "it is empty",
  })
  raises("'from' and 'to' are both column 2", read, "g.csv", "a,b\n", { from = 2 })
  raises("no column is named 'x'", read, "g.csv", "a,b\n", { from = "x" })
  raises("option 'from' does not apply", read, "g.dot", "", { from = 1 })
end)

test("the usual headers", function()
  for _, header in ipairs {
    "pre,post",
    "TF,Target",
    "Source,Destination",
    "src,dst",
    "Regulator,Target gene",
    "tf,gene",
    "pre_root_id,post_root_id",
    "bodyId_pre,bodyId_post",
    "Presynaptic Neuron,Postsynaptic Neuron",
    "FromNodeId,ToNodeId",
    "node_1,node_2",
    "protein1,protein2",
    "Gene A,Gene B",
    "source\u{A0},target",
  } do
    equal(arrows(read("g.csv", header .. "\nx,y\ny,z\n")), "x>y y>z")
    local from, to = header:match "(.*),(.*)"
    equal(arrows(read("g.tsv", ("id\t%s\tkind\t%s\n1\ty\tk\tx\n"):format(to, from))), "x>y")
  end
  equal(arrows(read("g.csv", "pre post type\nx\ty\tchemical\n")), "x>y")
  equal(arrows(read("g.csv", "from,to,source\nx,y,a paper\n")), "x>y")
  equal(arrows(read("g.csv", "node1,node2\nnode2,node3\n")), "node1>node2 node2>node3")
  equal(arrows(read("g.csv", ",0,1\n0,x,y\n1,y,z\n")), "x>y y>z")
  refuses("g.csv", {
    ["TF,Target,Source\nx,y,a paper\n"] = "several columns could be",
    ["source_id,source_name,target_id\n1,x,2\n"] = "several columns could be",
  })
end)

test("a first row that may be a header is asked about", function()
  for _, first in ipairs { "0,1", "Upstream,Downstream", "V1,V2", "Cdk1,Cdk2" } do
    local text = first .. "\nx,y\ny,z\n"
    raises("line 1: this may be a header", read, "g.csv", text)
    raises("line 1: this may be a header", read, "g.csv", text, { from = 1, to = 2 })
    equal(counts(read("g.csv", text, { header = true })), { 3, 2 })
    equal(counts(read("g.csv", text, { header = false })), { 5, 3 })
  end
  raises("this may be a header", read, "g.csv", "0,1\n5,7\n7,9\n")
  equal(counts(read("g.csv", "0,2\n2,1\n1,0\n")), { 3, 3 })
  equal(counts(read("g.csv", "a,b,0.5\nc,d,1\n")), { 4, 2 })
end)

test("a header that is repeated is no edge, unless its words are nodes", function()
  equal(arrows(read("g.csv", "pre,post\na,b\n\xEF\xBB\xBFPre,Post\nb,c\npre,post\n")), "a>b b>c")
  equal(arrows(read("g.csv", '"from","to"\n"a","b"\n\xEF\xBB\xBF"from","to"\n')), "a>b")
  raises("line 2: this is the header again", read, "g.csv", "from,to\nfrom,to\nfrom,a\n")
  equal(arrows(read("g.csv", 'from,to\n"from","to"\nfrom,a\n')), "from>a from>to")
  equal(arrows(read("g.csv", ",0,1\n0,0,1\n1,1,2\n2,2,3\n3,3,4\n")), "0>1 1>2 2>3 3>4")
end)

test("a wide table's first two columns are taken only on evidence", function()
  equal(arrows(read("g.tsv", "a\tb\tactivates\nb\tc\trepresses\n")), "a>b b>c")
  equal(arrows(read("g.csv", "u,v,weight\na,b,1\n", { header = true })), "a>b")
  raises("give from = and to =", read, "g.csv", "year,u,v\n1,2,3\n", { header = true })
  refuses("g.tsv", {
    ["R1\tLexA\trecA\nR1\tLexA\tsulA\n"] = "give from = and to =",
    ["a\tb\tc\nb\tc\ta\n"] = "give from = and to =",
    ["1\t2\t3\t4\t5\n"] = "line 1: there are 5 columns",
  })
  local sif = { from = 1, to = 3 }
  equal(arrows(read("g.txt", "a pd b\nb pd c\n", sif)), "a>b b>c")
  raises(
    'line 1: column 4 may hold another target; give format = "sif"',
    read,
    "g.txt",
    "a pd b c\n",
    sif
  )
end)

test("one node, however it is spelt", function()
  for _, one in ipairs { "1.0", "1.00", "1e+00", "1.000000000000000000e+00", '"1.0"', "\u{A0}1" } do
    equal(arrows(read("g.csv", ("from,to\n1,2\n2,%s\n"):format(one))), "1>2 2>1")
  end
  equal(arrows(read("g.csv", "from;to\n1;2,0\n2;1,0\n")), "1>2 2>1")
  for _, name in ipairs {
    "a b\u{A0}",
    "a\u{A0}b",
    '"a b\u{202F}"',
    "\u{200B}a b",
    "a b\xA0",
    '" a b"',
  } do
    equal(arrows(read("g.csv", ("from,to\nà,%s\na b,à\n"):format(name))), "a b>à à>a b")
  end
  equal(
    read("g.csv", "from,to\n1.1,1.10\n2310009E13,NA x\n"):names(),
    { "1.1", "1.10", "2310009E13", "NA x" }
  )
end)

test("a pandas Series of pairs has its ends in the columns with no names", function()
  for _, header in ipairs { ",,0", ",,weight", "Unnamed: 0,Unnamed: 1,count" } do
    equal(arrows(read("g.csv", header .. "\na,b,2\nb,c,1\nc,a,3\n", { threshold = 2 })), "a>b c>a")
    equal(arrows(read("g.csv", header .. "\n5,6,2\n5,7,1\n6,7,3\n7,8,1\n")), "5>6 5>7 6>7 7>8")
  end
  refuses("g.csv", {
    [",,,0\na,b,0,2\nb,c,0,1\n"] = "give from = and to =",
    [",,u,v\na,b,x,y\nb,c,y,z\n"] = "give from = and to =",
    [",target,0\na,b,2\nb,c,1\nc,a,1\n"] = "give from = and to =",
    [",target,weight\n5,6,2\n5,7,1\n6,7,3\n7,8,1\n"] = "give from = and to =",
  })
end)

test("pandas' header 0,1 is asked about, unless the list counts on from it", function()
  for _, text in ipairs {
    "0,1\n1,2\n2,3\n3,1\n",
    "0,1\n1,2\n1,3\n",
    "0,1\n0,5\n5,1\n",
    "0,1,2\n5,2,1\n2,3,1\n3,0,4\n1,5,2\n",
  } do
    raises("line 1: this may be the header that pandas gives", read, "g.csv", text)
    local edges = read("g.csv", text, { header = true }):edge_count()
    equal(read("g.csv", text, { header = false }):edge_count(), edges + 1)
    equal(read("g.txt", (text:gsub(",", " "))):edge_count(), edges + 1)
  end
  raises("the header that pandas gives", read, "g.csv", "0,1\n0,1\n0,2\n", { repeats = "sum" })
  equal(arrows(read("g.csv", "0,1\n0,2\n2,1\n")), "0>1 0>2 2>1")
  equal(arrows(read("g.tsv", "0\t1\n1\t2\n2\t0\n")), "0>1 1>2 2>0")
  equal(arrows(read("g.tsv", "# FromNodeId\tToNodeId\n0\t1\n1\t2\n")), "0>1 1>2")
end)

test("a row that starts with # is not dropped, whatever the separator", function()
  for separator in (" \t,"):gmatch "." do
    local text = ("x #ml\n#ai #ml\n#ml x\ny x\n"):gsub(" ", separator)
    raises("line 2: this may be a comment or a row", read, "g.txt", text)
    equal(counts(read("g.txt", text, { comments = false })), { 4, 4 })
    equal(counts(read("g.txt", text, { comments = true })), { 3, 2 })
  end
  equal(arrows(read("g.txt", "a b\n# two words\nb c\n")), "a>b b>c")
end)

test("a weight of 0 is asked about in a list of every pair", function()
  local melted =
    '"","Var1","Var2","value"\n"1","a","a",0\n"2","b","a",1\n"3","a","b",0\n"4","b","b",0\n'
  raises("a weight of 0 may mean no edge", read, "g.csv", melted)
  equal(arrows(read("g.csv", melted, { threshold = 1 })), "b>a")
  equal(counts(read("g.csv", melted, { threshold = 0 })), { 2, 4 })
  equal(arrows(read("g.csv", "from,to,weight\na,b,0\nb,c,1\n")), "a>b b>c")
end)

test("only what is known to be a weight is added up", function()
  local text = "from,to,year\na,b,2001\na,b,2002\n"
  raises("'year' may be no weight", read, "g.csv", text, { repeats = "sum" })
  equal(arrows(read("g.csv", text, { repeats = "sum", weight = "year", threshold = 4003 })), "a>b")
end)

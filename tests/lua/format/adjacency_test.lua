local support, files = require "support", require "format.support"
local test, equal, raises = support.test, support.equal, support.raises
local read, arrows, counts, refuses = files.read, files.arrows, files.counts, files.refuses

local as_matrix = { format = "matrix" }

test("a matrix with names, as many programs save it", function()
  for _, text in ipairs {
    ",a,b,c\na,0,1,0\nb,0,0,2.5\nc,0,0,0\n",
    "pre/post;a;b;c\r\nc;0;0;0\r\nb;0;0;-0,5\r\na;0;1;0\r\n",
    '"","a","b","c"\n"a",NA,TRUE,FALSE\n"b",0,NA,1\n"c",0,0,NA\n',
    '"a" "b" "c"\n"a" 0 1 0\n"b" 0 0 1\n"c" 0 0 0\n',
    "  a b c\na 0 1 0\nb 0 0 1\nc 0 0 0\n",
    "Synapses,,,\n,,,\n,a,b,c\na,,1,\nb,,,3\nc,,,\n,,,\n",
    ",a,b\u{A0},c\na,0,1,0\nb,0,0,1\n",
  } do
    for _, options in ipairs { {}, as_matrix } do
      local graph = read("g.csv", text, options)
      equal({ graph:names(), arrows(graph) }, { { "a", "b", "c" }, "a>b b>c" })
    end
  end
  equal(arrows(read("g.csv", "id,1,2,3\n1,0,1,0\n2,0,0,1\n3,0,0,0\n")), "1>2 2>3")
  equal(arrows(read("g.csv", ",0,1,2\n0,0,1,0\n1,0,0,1\n2,0,0,0\n")), "0>1 1>2")
end)

test("a square that may list edges is a matrix only if the script says so", function()
  for _, text in ipairs {
    "0 1 0\n0 0 0.5\n0 0 0\n",
    "0,1,2\n0,1,0\n0,0,1\n0,0,0\n",
    "a,b,c\n0,1,0\n0,0,1\n0,0,0\n",
    "a,b,c\n0,2,0\n0,0,3\n0,0,0\n",
    "a,0,1,0\nb,0,0,1\nc,0,0,0\n",
    '"","V1","V2","V3"\n"1",0,1,0\n"2",0,0,1\n"3",0,0,0\n',
    ",a,b,c\n0,0,1,0\n1,0,0,1\n2,0,0,0\n",
    ",0,1,2\na,0,1,0\nb,0,0,1\nc,0,0,0\n",
    "0 1 0 0 0\n0 0 1 0 0\n0 0 0 0 0\n0 0 0 0 0\n0 0 0 0 0\n",
  } do
    raises('format = "matrix"', read, "g.csv", text)
    equal(read("g.csv", text, as_matrix):edges(), { { 1, 2 }, { 2, 3 } })
  end
  for _, text in ipairs {
    "0 1\n0 0\n",
    ",0,1\n0,1,2\n1,2,3\n",
    "0 1 0\n1 0 0\n",
    ",x,y\na,1,2\nb,3,4\nc,5,6\nd,7,8\n",
  } do
    raises('format = "matrix"', read, "g.txt", text)
  end
  equal(counts(read("g.txt", "0 1\n1 2\n")), { 3, 2 })
  equal(counts(read("g.txt", "1 2 5\n2 3 5\n3 1 5\n", { from = 1, to = 2 })), { 3, 3 })
end)

test("rows and columns may name different nodes, if the script says that it is a matrix", function()
  local text = ",a,b,c\na,0,1,0\nd,0,0,1\n"
  equal(arrows(read("g.csv", text, as_matrix)), "a>b d>c")
  raises('format = "matrix"', read, "g.csv", text)
  raises(
    "a row named 'd', but no such column; give format = \"matrix\"",
    read,
    "g.csv",
    ",a,b,c,e\na,0,1,0,0\nb,0,0,0,0\nd,0,0,1,0\n"
  )
end)

test("a malformed matrix", function()
  refuses("g.csv", {
    ["0,1,0\n0,0,1\n"] = "2 rows and 3 columns",
    ["0,1,0\n0,0\n0,0,1\n"] = "line 2: 2 fields, but the matrix needs 3",
    [",a,b\na,0,1\nb,x,0\n"] = "line 3: 'x' is not a number",
    [",a,a\na,0,1\nb,0,0\n"] = "line 1: two nodes have the id 'a'",
    [",a,b\na,0,1\na,0,0\n"] = "line 3: the matrix is not square, unless",
    [",a,b.1\na,0,1\nb-1,0,0\n"] = "'b-1' may be the column 'b.1'",
  }, as_matrix)
  refuses("g.csv", {
    [",a,b,c\na,0,1,0\nb,#REF!,0,0\nc,0,0,0\n"] = "line 3: '#REF!' is not a number",
    [",a,b,Total\na,0,1,1\nb,0,0,0\nTotal,0,1,1\n"] = "'Total' may be a total",
    [",A,B\na,0,1\nb,0,0\n"] = "line 2: 'a' may be the column 'A'",
  })
end)

test("labels are matched by name, never by place", function()
  local areas = ",V1,V2,V3\nV2,1,0,0\nV3,1,1,0\nMT,0,0,1\n"
  raises("line 4: the matrix has a row named 'MT'", read, "g.csv", areas, as_matrix)
  local labelled = { format = "matrix", labels = { row = 1, column = 1 } }
  equal(arrows(read("g.csv", areas, labelled)), "MT>V3 V2>V1 V3>V1 V3>V2")
  refuses("g.csv", {
    [",V1,V2\nMT,0,1\nPO,0,0\n"] = "a row named 'MT'",
    [",0,1\n1,0,1\n2,0,0\n"] = "a row named '2'",
    [",PO,V3A,MT\nPO,0,2,0\nV3a,0,0,1\n"] = "line 3: 'V3a' may be the column 'V3A'",
    ['"","X5HT","Sea.otter"\n"5HT",0,1\n'] = "'5HT' may be the column 'X5HT'",
  }, as_matrix)
  equal(arrows(read("g.csv", ",a,A\nA,1,0\na,0,0\n")), "A>a")
end)

test("totals are no nodes, unless the script says so", function()
  for _, word in ipairs { "All", "Sum", '"Sum"', "TOTAL", "Grand Total", "row_sum" } do
    for _, pattern in ipairs {
      ",a,b,%s\na,0,2,2\nb,0,0,0\n%s,0,2,2\n",
      ",%s,a,b\na,2,0,2\nb,0,0,0\n",
      ",a,b\na,0,2\nb,0,0\n%s,0,2\n",
    } do
      local text = pattern:format(word, word)
      raises("give totals = true", read, "g.csv", text)
      local graph = read("g.csv", text, { totals = true })
      equal({ #graph, arrows(graph) }, { 2, "a>b" })
      equal(#read("g.csv", text, { format = "matrix", totals = false }), 3)
    end
  end
end)

test("a sheet with several rows and columns of labels", function()
  local sheet = "Chemical,,,,,\n,,,,,\n,,SENSORY,,MOTOR,\n,,a,b,c,\n"
    .. "SENSORY,a,,3,,a\n,b,1,,2,b\nMOTOR,,,,,\n,d,,,1,d\n,,a,b,c,\n"
  local function options(row) return { format = "matrix", labels = { row = row, column = 2 } } end
  local graph = read("g.csv", sheet, options(4))
  equal({ graph:names(), arrows(graph) }, { { "a", "b", "c", "d" }, "a>b b>a b>c d>c" })
  raises("row 2 is empty", read, "g.csv", sheet, options(2))
  raises("line 10: 7 lacks a name", read, "g.csv", sheet .. ",,7,,,\n", options(4))
  raises("'labels'", read, "g.csv", sheet, as_matrix)
end)

test("no matrix is ever read as something else", function()
  for _ = 1, 400 do
    local size, separator = math.random(3, 6), ({ ",", ";", "\t", " " })[math.random(4)]
    local graph, rows = dgca.graph.random(size, 0.5), {}
    local top, side, weight =
      math.random(0, 2), math.random(0, 2), ({ "1", "3", "0.5" })[math.random(3)]
    local function name(style, node) return style == 1 and "n" .. node or node - 1 end
    if side == 2 and top == 0 then side = 1 end
    for from = top > 0 and 0 or 1, size do
      local row = { side > 0 and (from == 0 and '""' or name(side, from)) or nil }
      for to = 1, size do
        row[#row + 1] = from == 0 and name(top, to) or graph:has_edge(from, to) and weight or "0"
      end
      rows[#rows + 1] = table.concat(row, separator)
    end
    local text = table.concat(rows, "\r\n")
    local ok, guessed = pcall(read, "g.csv", text)
    assert(not ok or guessed == graph, text)
    assert(read("g.csv", text, as_matrix) == graph, text)
  end
end)

test("a matrix below any numbers as names is no list of edges", function()
  for _, text in ipairs {
    "3,1,2,0\n0,1,0,0\n0,0,1,0\n0,0,0,1\n0,0,0,0\n",
    "7,8,9\n0,2,0\n3,0,1\n1,4,0\n",
  } do
    raises("this may be a matrix", read, "g.csv", text)
    raises("give header = true", read, "g.csv", text, as_matrix)
    equal(read("g.csv", text, { format = "matrix", header = true }):names()[1], text:sub(1, 1))
  end
end)

test("a matrix has no columns for 'where' to test", function()
  local text = ",a,b\na,0,1\nb,2,0\n"
  raises("it is a matrix, so 'where' can test only", read, "g.csv", text, { where = { [3] = 1 } })
  equal(arrows(read("g.csv", text, { where = { weight = 2 } })), "b>a")
end)

test("a word in the corner, before numbers, heads the names of the rows", function()
  local cases = {
    ["source,1,2,4\n0,1,0,0\n1,0,1,0\n2,0,0,1\n3,1,1,0\n"] = "0>1 1>2 2>4 3>1 3>2",
    ["source,1,2\n0,1,0\n1,0,1\n2,1,0\n"] = "0>1 1>2 2>1",
  }
  for text, expected in pairs(cases) do
    raises("this may be a matrix", read, "m.csv", text)
    equal(arrows(read("m.csv", text, as_matrix)), expected)
    equal(arrows(read("m.csv", text, { format = "matrix", header = true })), expected)
  end
  local two_sets = "plant,3,4,5\n0,1,0,0\n1,0,1,0\n2,1,0,1\n"
  raises("labels = { row = 1, column = 1 }", read, "m.csv", two_sets, as_matrix)
  local labelled = { format = "matrix", labels = { row = 1, column = 1 } }
  equal(arrows(read("m.csv", two_sets, labelled)), "0>3 1>4 2>3 2>5")
end)

test(
  "NetworkX's adjacency list on several lines is no list of edges",
  function()
    raises(
      "looks like a weight",
      read,
      "g.txt",
      "0 2\n1 {'weight': 2}\n2 {'weight': 3}\n1 0\n2 0\n"
    )
  end
)

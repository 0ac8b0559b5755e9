local support, files = require "support", require "format.support"
local test, equal, raises = support.test, support.equal, support.raises
local arrows = files.arrows

local function random_names(count, distinct)
  local pieces =
    { "a", "1", " ", ",", ";", "\t", '"', "'", "<", "&#38;", "é", "=", "#", "%", "\\", "\n" }
  local names, seen = {}, {}
  while #names < count do
    local name = ""
    for _ = 1, math.random(3) do
      name = name .. pieces[math.random(#pieces)]
    end
    if not (distinct and (seen[name] or name:find "^[ \t]" or name:find "[ \t]$")) then
      names[#names + 1], seen[name] = name, true
    end
  end
  return names
end

test("names, states and edges survive a round trip", function()
  local folder = support.directory()
  for round = 1, 60 do
    local size = round == 1 and 70 or math.random(0, 6)
    local graph = dgca.graph.random(size, 0.3, { states = 256 }):with_names(random_names(size))
    for _, extension in ipairs { "graphml", "gexf", "gml", "dot", "json" } do
      graph:write(folder .. "/g." .. extension)
      local back = dgca.graph.read(folder .. "/g." .. extension)
      equal({ back == graph, back:names() or {} }, { true, graph:names() })
    end
    graph:write(folder .. "/g.d6", { lossy = true })
    equal(dgca.graph.read(folder .. "/g.d6"):edges(), graph:edges())
    local plain = dgca.graph.random(size, 0.3):with_names(random_names(size))
    for _, extension in ipairs { "net", "mtx" } do
      plain:write(folder .. "/g." .. extension)
      local back = dgca.graph.read(folder .. "/g." .. extension)
      assert(back == plain)
      if extension == "net" then equal(back:names() or {}, plain:names()) end
    end
    local named = dgca.graph.ring(size + 1):with_names(random_names(size + 1, true))
    named:write(folder .. "/g.txt", { format = "matrix" })
    equal(arrows(dgca.graph.read(folder .. "/g.txt", { format = "matrix" })), arrows(named))
    for _, extension in ipairs { "csv", "tsv", "txt", "sif" } do
      named:write(folder .. "/g." .. extension)
      equal(arrows(dgca.graph.read(folder .. "/g." .. extension)), arrows(named))
    end
  end
  local unnamed = support.shuffled(dgca.graph.ring(20))
  unnamed:write(folder .. "/g", { format = "csv" })
  assert(dgca.graph.read(folder .. "/g", { format = "csv" }) == unnamed)
end)

test("a format that would lose something says so, and leaves the file alone", function()
  local path = support.write(support.directory() .. "/g.csv", "earlier")
  local graph = dgca.graph { states = { 1, 2, 1 }, edges = { { 1, 2 } } }
  raises(
    "an edge list would lose this graph's states and isolated nodes; GraphML",
    graph.write,
    graph,
    path
  )
  raises(
    "digraph6 would lose this graph's states;",
    graph.write,
    graph,
    path,
    { format = "digraph6" }
  )
  raises(
    "would lose this graph's names",
    graph.write,
    dgca.graph.ring(2):with_names { "a", "a" },
    path
  )
  raises(
    "is not UTF-8",
    graph.write,
    graph:with_names { "a", "b", "\xE9" },
    path,
    { format = "gml" }
  )
  equal(support.read(path), "earlier")
  graph:with_names({ "=a", "b c", "d" }):write(path, { lossy = true })
  equal(support.read(path), 'source,target\n"\'=a","b c"\n')
end)

test("an edge that reads like a header survives a round trip", function()
  for _, names in ipairs { { "Source", "Target" }, { "to", "from" }, { "source", "target" } } do
    for _, extension in ipairs { "txt", "csv", "sif" } do
      local path = support.directory() .. "/edges." .. extension
      dgca.graph.ring(2):with_names(names):write(path)
      equal(dgca.graph.read(path):edge_count(), 2)
    end
  end
end)

test("found by fuzzing", function()
  for _, names in ipairs {
    { "0", "08" },
    { "0,0", "0,00" },
    { "1.5E+17", "NA" },
    { "\u{FEFF}#", "\u{A0}NA" },
  } do
    for format in ("csv sif matrix"):gmatch "%S+" do
      dgca.graph.ring(2):with_names(names):write(files.path "g", { format = format })
      equal(files.counts(dgca.graph.read(files.path "g", { format = format })), { 2, 2 })
    end
  end
  local path = support.directory() .. "/g.txt"
  dgca.graph({ states = {} }):write(path)
  equal(#dgca.graph.read(path), 0)
  local graph = dgca.graph.single():with_names { "\x92\xB3" }
  raises("is not UTF-8", graph.write, graph, path, { format = "graphml" })
end)

test("a refused allocation raises and leaks nothing", function()
  local folder, graph = support.directory(), dgca.graph.ring(3):with_names { "1", "3", "2" }
  for _, extension in ipairs {
    "graphml",
    "gexf",
    "gml",
    "dot",
    "json",
    "net",
    "mtx",
    "d6",
    "sif",
    "csv",
  } do
    support.fail_each_allocation(function()
      graph:write(folder .. "/g." .. extension)
      dgca.graph.read(folder .. "/g." .. extension)
    end)
  end
end)

test("a first line of SIF that may be an edge is no header", function()
  local text = "source\tpp\ttarget\ntarget\tpp\tc\n"
  raises("line 1: this may be a header or an edge", files.read, "g.sif", text)
  equal(arrows(files.read("g.sif", text, { header = false })), "source>target target>c")
end)

test("a list with spaces has nothing that NetworkX would take for a node", function()
  local graph, path = dgca.graph.ring(2):with_names { "ZA", "NA" }, files.path "g.txt"
  graph:write(path)
  equal(support.read(path), "# source target\nZA NA\nNA ZA\n")
  equal(arrows(dgca.graph.read(path)), arrows(graph))
end)

test("no plain text is written as .gz", function()
  local graph, path = dgca.graph.ring(2), files.path "g.csv.gz"
  raises("only reads .gz", graph.write, graph, path)
  raises("only reads .gz", dgca.csv.write, path, { { 1 } })
end)

-- Reading and writing graphs and tables. A graph's size is its number of edges.

-- A path that is removed when the work that holds it is collected.
local function scratch()
  return setmetatable({ path = os.tmpname() }, { __gc = function(file) os.remove(file.path) end })
end

local function graph_of(nodes, edge_count, edge)
  local states, edges = {}, {}
  for node = 1, nodes do
    states[node] = node % 3 + 1
  end
  for i = 1, edge_count do
    edges[i] = edge(i)
  end
  return dgca.graph { states = states, edges = edges }
end

local shapes = {
  sparse = function(size)
    local nodes = size // 5
    return graph_of(nodes, size, function() return { math.random(nodes), math.random(nodes) } end)
  end,
  star = function(size)
    return graph_of(size + 1, size, function(i) return { 1, i + 1 } end)
  end,
  dense = function(size) return dgca.graph.random(math.floor(math.sqrt(2 * size)), 0.5) end,
}

local cases = {}

local function add(name, size, prepare)
  cases[#cases + 1] = { name = name, size = size, prepare = prepare }
end

local function add_format(format, shape, size)
  local options = { format = format, lossy = true }
  add(("write %s, %s"):format(format, shape), 4 * size, function(edges)
    local graph, file = shapes[shape](edges), scratch()
    return function() graph:write(file.path, options) end
  end)
  add(("read %s, %s"):format(format, shape), size, function(edges)
    local file = scratch()
    shapes[shape](edges):write(file.path, options)
    return function() dgca.graph.read(file.path, { format = format }) end
  end)
end

for _, shape in ipairs { "sparse", "star" } do
  for format in ("csv graphml gexf gml dot json pajek mtx sif"):gmatch "%S+" do
    add_format(format, shape, 100000)
  end
end
for _, format in ipairs { "csv", "matrix", "digraph6" } do
  add_format(format, "dense", 100000)
end

local function rows_of(count, width)
  local rows = {}
  for i = 1, count do
    rows[i] = {}
    for column = 1, width do
      rows[i]["column" .. column] = math.random()
    end
  end
  return rows
end

for _, shape in ipairs { "long", "wide" } do
  local function table_of(cells)
    return shape == "long" and rows_of(cells // 5, 5) or rows_of(5, cells // 5)
  end
  add(("write a %s table"):format(shape), 50000, function(cells)
    local rows, file = table_of(cells), scratch()
    return function() dgca.csv.write(file.path, rows) end
  end)
  for _, reader in ipairs { "read", "numbers" } do
    add(("csv.%s of a %s table"):format(reader, shape), 100000, function(cells)
      local file = scratch()
      dgca.csv.write(file.path, table_of(cells))
      return function() dgca.csv[reader](file.path) end
    end)
  end
end

add("read csv with its weights, summed", 100000, function(edges)
  local graph, file, weights = shapes.sparse(edges), scratch(), {}
  for i = 1, graph:edge_count() do
    weights[i] = math.random(99)
  end
  graph:write(file.path, { format = "csv", lossy = true, edges = { weight = weights } })
  return function() dgca.graph.read(file.path, { format = "csv", values = true, repeats = "sum" }) end
end)

add("read a dated series", 10000, function(steps)
  local rows, file = {}, scratch()
  for step = 1, steps do
    rows[step] = { date = os.date("!%Y-%m-%d %H:%M", 3600 * step), level = math.random() }
  end
  dgca.csv.write(file.path, rows)
  return function() dgca.task.series { file = file.path } end
end)

return cases

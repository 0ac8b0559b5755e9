-- What the fuzz targets share.
local trial = {}

local folder = assert(os.getenv "DGCA_FUZZ_FOLDER")

-- A scratch file that holds `text`.
function trial.file(text)
  local path = folder .. "/input"
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

trial.output = folder .. "/output"

-- The call's results, or nothing if it refused. A slip in the product's own Lua is no refusal.
function trial.attempt(body, ...)
  local ok, first, second = pcall(body, ...)
  if ok then return first, second end
  assert(not tostring(first):find "%[dgca%][^:]*:%d+:", first)
end

-- How to read a graph: now and then, by `turn`, through a filter.
function trial.options(format, turn)
  local options = { format = format }
  if turn % 8 == 0 then options.threshold = 1 end
  if turn % 8 == 1 then options.where = { kind = { "a", 1 } } end
  if turn % 8 == 2 and format ~= "digraph6" then options.repeats = "sum" end
  if turn % 8 == 3 and format == "matrix" then options.labels = { row = 2, column = 2 } end
  if turn % 8 == 4 and format == "matrix" then options.totals = true end
  options.values = turn % 3 > 0
  return options
end

local separators = { edges = " " } -- names with commas and line ends can hide it
local renumbers = { csv = true, tsv = true, edges = true, sif = true }
local changes_names = { digraph6 = true, mtx = true, matrix = true }

-- Whatever was read must come back the same from a format that holds all of it.
function trial.round_trip(graph, format, values)
  if not graph or #graph == 0 or #graph > 500 then return end
  if values then
    values.format = "json"
    local ok, problem = pcall(graph.write, graph, trial.output, values)
    assert(ok or problem:find("is not UTF-8", 1, true), problem)
  end
  if not pcall(graph.write, graph, trial.output, { format = format }) then return end
  local options = { format = format, separator = separators[format] }
  if format == "sif" then options.header = false end -- its nodes may be numbers
  if format == "matrix" then options.totals = false end
  local back = dgca.graph.read(trial.output, options)
  assert(#back == #graph and back:edge_count() == graph:edge_count(), "the size changed")
  if renumbers[format] then return end
  assert(back == graph, "the graph changed")
  for node, name in ipairs(not changes_names[format] and graph:names() or {}) do
    assert(name == "" or back:names()[node] == name, "a name changed")
  end
end

return trial

---@meta _
-- Files: tables, graphs and weight matrices, as other programs read and write them.

---@class dgca
local dgca = require "dgca"

---Tables of delimited text: CSV, TSV, and columns set apart by spaces.
---```lua
---dgca.csv.write("runs.csv", { { class = "halting", period = 4 } })
---print(dgca.csv.read("runs.csv")[1].period)
---```
dgca.csv = {}

---Each is worked out from the file unless given.
---@class dgca.Dialect
---@field separator? ","|";"|"\t"|"|"|" " A space stands for any run of spaces and tabs.
---@field decimal? "."|","
---@field header? boolean Whether the table's first row names its columns.
---@field comments? boolean Whether a line that starts with # or % is a comment.

---@class dgca.CsvOptions: dgca.Dialect
---@field columns? (string|integer)[] The columns to read, by name or number. Default: all.
---@field index? boolean False leaves out a first column with no name: pandas' index, or R's row names.
---@field skip_empty? boolean Whether to pass over empty rows between the others.

---Reads a table. Each row is a table by column name, or a list if there is no header. Cells become
---numbers, booleans or strings; an empty one, or NA, is nil, and an empty row is an empty table.
---```lua
---dgca.csv.write("runs.csv", { { class = "halting", period = 4 }, { class = "death" } })
---for _, row in ipairs(dgca.csv.read "runs.csv") do print(row.class, row.period) end
---```
---@param path string
---@param options? dgca.CsvOptions
---@return table[] rows
---@return string[]? header
function dgca.csv.read(path, options) end

---Reads rows of numbers, each a list. Any other cell in the columns read raises an error, and so
---does an empty row between the others.
---```lua
---dgca.csv.write("series.csv", { { t = 0, x = 1.2 }, { t = 1, x = 1.1 } })
---local rows, header = dgca.csv.numbers("series.csv", { columns = { "x" } })
---print(header and header[1], rows[2][1])
---```
---@param path string
---@param options? dgca.CsvOptions
---@return number[][] rows
---@return string[]? header
function dgca.csv.numbers(path, options) end

---How `dgca.task.series` finds its steps in a file. Times must go forward in even steps.
---@class dgca.TimeOptions
---@field time? dgca.Columns|false The column of times, or several such as year and month. False takes the rows as they stand.
---@field time_format? string How they are written, as for strptime: "%d/%m/%Y".
---@field where? table<string|integer, string|number|(string|number)[]> Keeps the rows with these values: one series of several. A list joins its series.
---@field sort? boolean Puts the rows in order of time.
---@field gaps? boolean Accepts uneven steps, as between trading days.

---@class dgca.graph
local graph = dgca.graph

---@alias dgca.GraphFormat "graphml"|"gexf"|"gml"|"dot"|"json"|"pajek"|"mtx"|"digraph6"|"sif"|"matrix"|"csv"|"tsv"|"edges"
---@alias dgca.Attribute string|number|boolean

---@class dgca.ReadOptions: dgca.Dialect
---@field format? dgca.GraphFormat Default: by the path's extension.
---@field directed? boolean Overrules the file: false reads every edge as both directions.
---@field from? string|integer An edge list's column of sources, by name or number.
---@field to? string|integer Its column of targets.
---@field threshold? number Keeps the edges whose weight has at least this size, of either sign.
---@field weight? string|integer The attribute or column that holds the weight. Default "weight".
---@field repeats? "sum"|"first" Adds the weights of a repeated edge, before `threshold`; or keeps its first values.
---@field values? boolean Whether to return the weights, positions and other values too.
---@field labels? { row: integer, column: integer } Where a matrix's names are, if it has several rows or columns of labels.
---@field totals? boolean Whether a matrix's `Total`, `Sum` or `All` is a total, to be left out, or a node.
---@field where? table<string|integer, dgca.Attribute|dgca.Attribute[]> Keeps the edges whose attributes or columns have these values.
---@field names? string The node attribute that holds names.
---@field states? string The one that holds states. Default "state".
---@field first_state? 0|1 What the file calls the first state. Default: 0 if any node has it, else 1.

---Reads GraphML, GEXF, GML, DOT, JSON, Pajek, Matrix Market, digraph6, SIF, an adjacency
---matrix or an edge list, plain or as `.gz`. An undirected edge is both directions, and a repeated edge
---is one. A file that could mean two things raises an error, which names the option that settles it.
---```lua
---dgca.csv.write("worm.csv", {
---  { pre = "AVAL", post = "AVAR", type = "electrical", synapses = 5 },
---  { pre = "AVAL", post = "PVCL", type = "chemical", synapses = 9 },
---})
---local graph = dgca.graph.read("worm.csv", {
---  where = { type = "chemical" }, weight = "synapses", threshold = 3,
---})
---print(graph, table.concat(graph:names(), " "))
---```
---@param path string
---@param options? dgca.ReadOptions
---@return dgca.Graph
---@return dgca.WriteOptions values With `values = true`: lists by node and by edge, as `graph:write` takes them.
function graph.read(path, options) end

---@class dgca.Graph
local Graph = {}

---@class dgca.WriteOptions
---@field format? dgca.GraphFormat Default: by the path's extension.
---@field nodes? table<string, dgca.Attribute[]> Further values by name, each a list with one for every node.
---@field edges? table<string, dgca.Attribute[]> The same for edges, in the order of `graph:edges()`.
---@field lossy? boolean Whether to leave out what the format cannot hold.

---Writes the graph for other programs. GraphML, GEXF, GML, DOT and JSON keep everything. Where another
---format would lose states, isolated nodes or further values it raises an error, unless `lossy` is true.
---```lua
---local ring = dgca.graph.ring(3, { states = 2 })
---ring:write("ring.graphml", { nodes = { born = { 0, 1, 1 } } })
---ring:write("ring.csv", { lossy = true })
---```
---@param path string
---@param options? dgca.WriteOptions
function Graph:write(path, options) end

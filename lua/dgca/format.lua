-- Files: tables, graphs and weight matrices, as other programs read and write them.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
---@class dgca.internal.format
---@field write_table fun(path: string, rows: table[], columns: any[], has_header: boolean)
local engine = require "dgca.internal.format"

---Writes rows as CSV, or with tabs if the path ends in `.tsv`. A row is a table by column name, or a
---list. Numbers read back exactly, and text stays text: no spreadsheet runs it as a formula. A table
---in a row has a column for each of its parts, such as `scores_1`, so a search's population can be
---written as it is. A rule, or another object, is the text that it prints as.
---```lua
---dgca.csv.write("sizes.csv", { { step = 0, size = 1 }, { step = 1, size = 2 } }, {
---  columns = { "step", "size" },
---})
---```
---@param path string
---@param rows table[]
---@param options? { columns?: string[] } The columns to write, in order. Default: all, by name.
function dgca.csv.write(path, rows, options)
  check.type(path, "path", "string")
  local chosen = check.options(options, { "columns" }).columns
  engine.write_table(path, require "dgca.format.columns"(rows, chosen))
end

---@class dgca.rule
local rule = dgca.rule

---@class dgca.MatrixOptions: dgca.RuleOptions
---@field transposed? boolean Whether each matrix has a row for each output, as in `W @ x`.
---@field header? boolean Whether each file's first row names its columns, if that cannot be told.

---Makes a rule from weight matrices as `numpy.savetxt` writes them. Each network is a list of
---files, layer by layer: a matrix with a row for each input, then its bias, either as the last row
---or as the next file. The number of states and the hidden layers come from the matrices; other
---options are those of `dgca.rule`.
---```lua
---local function save(path, rows, columns)
---  local matrix = {}
---  for row = 1, rows do
---    matrix[row] = {}
---    for column = 1, columns do matrix[row][column] = dgca.random.uniform(-1, 1) end
---  end
---  dgca.csv.write(path, matrix)
---  return path
---end
---local rule = dgca.rule.read {
---  state = { save("weights_S.txt", 9, 3), save("bias_S.txt", 1, 3) },
---  action = save("weights_and_bias_A.txt", 10, 15),
---}
---print(rule.states)
---```
---@param files { state: string|string[], action?: string|string[] } A v1 rule has only `state`.
---@param options? dgca.MatrixOptions
---@return dgca.Rule
function rule.read(files, options) return require "dgca.format.matrices"(files, options) end

-- Delimited text, as a table, as a graph and as a rule's matrix.
local trial = require "trial"

local options = {
  {},
  { columns = { "x", 1 } },
  { columns = { "t", "x" }, comments = false },
  { header = true, decimal = "," },
  { index = false, skip_empty = true },
  { header = false, separator = " " },
}
local formats = { "csv", "edges", "matrix", "sif" }

return function(text)
  local path = trial.file(text)
  trial.attempt(dgca.csv.numbers, path, options[#text % #options + 1])
  trial.attempt(dgca.csv.read, path, options[#text // 2 % #options + 1])
  trial.attempt(dgca.task.series, { file = path, sort = #text % 2 == 0, gaps = #text % 3 == 0 })
  trial.attempt(dgca.rule.read, { state = path }, { model = "v1", transposed = #text % 2 == 0 })
  trial.attempt(
    dgca.graph.read,
    path,
    { format = "csv", from = #text % 2 == 0 and "x" or 1, to = 3 }
  )
  for _, format in ipairs { "csv", "matrix", "sif" } do
    local graph, values = trial.attempt(dgca.graph.read, path, trial.options(format, #text // 4))
    trial.round_trip(graph, formats[#text % #formats + 1], values)
  end
end

-- Every format that is no table. Every reader gets every input.
local trial = require "trial"

local formats = { "graphml", "gexf", "gml", "dot", "json", "pajek", "mtx", "digraph6" }

return function(text)
  local path = trial.file(text)
  for _, format in ipairs(formats) do
    local graph, values = trial.attempt(dgca.graph.read, path, trial.options(format, #text // 8))
    trial.round_trip(graph, formats[#text % #formats + 1], values)
  end
end

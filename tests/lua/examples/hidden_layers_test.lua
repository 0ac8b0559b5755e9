local run_example = require "examples.support"
local support = require "support"

support.test("each width is tuned, and then nears the cube", function()
  local folder = run_example "hidden_layers"
  local costs = dgca.csv.read(folder .. "/costs.csv")
  assert(dgca.csv.read(folder .. "/tuned.csv")[2].changes >= 3)
  support.equal({ costs[1].hidden, costs[2].hidden }, { 0, 4 })
  local cube = dgca.analyzer.difference { target = dgca.zoo.cube:grow(), states = false }
  for _, row in ipairs(costs) do
    assert(row.median < cube(dgca.graph.single()) / 2)
  end
end)

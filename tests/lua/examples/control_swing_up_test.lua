local run_example = require "examples.support"
local support = require "support"

support.test("the saved rule grows hidden nodes, and its controller gets the pole up", function()
  local best = dgca.load(run_example("control_swing_up", "--methods grown,linear") .. "/best.json")
  local graph = best.runner:run(best.rule, best.seed).final
  assert(#graph > 4 and best.analyzer(graph, { episodes = 50 }).reward > 300)
end)

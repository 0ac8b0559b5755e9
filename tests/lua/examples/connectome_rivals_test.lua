local run_example = require "examples.support"
local support = require "support"

support.test("duplication fits the worm better than a small world does", function()
  local function gap(model)
    return dgca.csv.read(run_example("connectome_rivals", "--model " .. model) .. "/gaps.csv")[1].largest
  end
  assert(2 * gap "duplication" < gap "small_world")
end)

local run_example = require "examples.support"
local support = require "support"

support.test("bodies evolve, and a new attack hurts some", function()
  local runs, hurt = dgca.load(run_example "coevolution" .. "/runs.json"), 0
  support.equal(#runs, 6)
  for _, run in ipairs(runs) do
    assert(run.held_out <= run.unhurt)
    hurt = hurt + (run.held_out < run.unhurt and 1 or 0)
  end
  assert(hurt > 0)
end)

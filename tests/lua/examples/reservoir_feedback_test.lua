local run_example = require "examples.support"
local support = require "support"

support.test(
  "every arm predicts unseen stretches well, and a fixed network has one shape",
  function()
    local rows = dgca.csv.read(run_example "reservoir_feedback" .. "/replicates.csv")
    support.equal(#rows, 16)
    for _, row in ipairs(rows) do
      assert(row.log_error < -1 and (row.arm ~= "fixed network" or row.shapes == 1), row.arm)
    end
  end
)

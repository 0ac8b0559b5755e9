local run_example = require "examples.support"
local support = require "support"

support.test("controllers that met at most 4 arms beat chance on 8", function()
  local shares = {}
  for _, row in ipairs(dgca.csv.read(run_example "control_bandit" .. "/replicates.csv")) do
    if row.arms == 8 then shares[#shares + 1] = row.share end
  end
  assert(#shares == 4 and math.max(table.unpack(shares)) > 0.3) -- chance gives 0.22
end)

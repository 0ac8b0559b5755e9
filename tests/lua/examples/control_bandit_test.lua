local run_example = require "examples.support"
local support = require "support"

-- About half of such short searches succeed, and which do hangs on a build's rounding.
support.test("controllers that met at most 4 arms beat chance on 8", function()
  local folder, shares = run_example("control_bandit", "--variants whole --replicates 6"), {}
  for _, row in ipairs(dgca.csv.read(folder .. "/replicates.csv")) do
    if row.arms == 8 then shares[#shares + 1] = row.share end
  end
  assert(#shares == 6 and math.max(table.unpack(shares)) > 0.4) -- chance gives 0.22
end)

local run_example = require "examples.support"
local support = require "support"

support.test("the saved circuit computes XOR, and each kind of reuse is tuned", function()
  local folder = run_example "grammar_evolution"
  support.equal(dgca.grammar.parity(2)(dgca.load(folder .. "/xor.json")), 0)
  local rows = dgca.csv.read(folder .. "/evaluations.csv")
  support.equal(#rows, 3)
  assert(dgca.csv.read(folder .. "/tuned.csv")[3].population >= 2)
  for _, row in ipairs(rows) do
    assert(row.censored < row.count)
  end
end)

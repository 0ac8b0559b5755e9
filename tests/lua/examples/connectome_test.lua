local run_example = require "examples.support"
local support = require "support"

support.test(
  "a short search grows one piece of the worm's size, nearer than a random graph",
  function()
    local folder = run_example "connectome"
    local graph = dgca.load(folder .. "/best.json")[1].final
    assert(#graph:components() == 1 and math.abs(#graph / 297 - 1) <= 0.1)
    assert(dgca.csv.read(folder .. "/gaps.csv")[1].largest < 0.25)
  end
)

support.test("any file can be the target, with its triads as a second aim", function()
  local path = support.directory() .. "/small.gml"
  dgca.graph.price(30, 2):write(path)
  local rows = dgca.csv.read(run_example("connectome", "--triads --target " .. path) .. "/gaps.csv")
  assert(#rows > 1 and rows[1].nodes >= 27 and rows[#rows].triads < rows[1].triads)
end)

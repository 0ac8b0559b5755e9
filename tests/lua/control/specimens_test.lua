-- The zoo's controllers, from fresh starts.
local support = require "support"

for _, name in ipairs { "balancer", "swinger" } do
  support.test(name .. " passes its threshold, which its seed does not", function()
    local specimen = dgca.zoo[name]
    local controller = specimen.analyzer
    assert(controller(specimen:grow()).reward >= controller.task.threshold)
    assert(controller(specimen.seed, { episodes = 8 }).reward < controller.task.threshold - 100)
  end)
end

support.test("upswinger earns about 932", function()
  local specimen = dgca.zoo.upswinger
  assert(specimen.analyzer(specimen:grow(), { episodes = 1000 }).reward > 928)
end)

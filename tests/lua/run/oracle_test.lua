-- Results of the dense NumPy model in tests/bench/peers/reference.py, which shares no code with dgca.
local support = require "support"
local test, equal = support.test, support.equal

local function cases(name)
  local list = support.read(("tests/data/oracle/%s.json"):format(name))
  return ipairs(
    require("dgca.internal.codec").decode('{"format":"dgca","version":1,"value":' .. list .. "}")
  )
end

test("every kind of rule steps as the oracle does", function()
  for _, case in cases "steps" do
    local rule, graph = dgca.rule(case.rule), dgca.graph(case.seed)
    for _, step in ipairs(case.steps) do
      graph = rule:step(graph, step.inputs)
      equal(graph, dgca.graph(step.graph))
    end
  end
end)

test("runs end as the oracle's do", function()
  for _, case in cases "runs" do
    local runner = dgca.runner { max_steps = case.max_steps, max_nodes = case.max_nodes }
    local run = runner:run(dgca.rule(case.rule), dgca.graph(case.seed))
    equal(
      { run.class, run.transient, run.period, run:sizes() },
      { case.class, case.transient, case.period, case.sizes }
    )
  end
end)

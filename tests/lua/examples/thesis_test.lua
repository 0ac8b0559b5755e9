local support = require "support"
local test, equal = support.test, support.equal

test("dgca thesis reports each experiment asked for, and goes on past one that fails", function()
  local folder = support.directory()
  support.write(folder .. "/novelty_search", "error 'broken'") -- a file comes before an example
  local command =
    "cd %s && %s thesis --seed 3 --quick --out all --only novelty_search,behaviour_classes"
  local output, status = support.shell(command:format(support.quote(folder), support.dgca))
  assert(status == 1 and output:find "novelty_search failed: [^\n]*broken", output)
  assert(
    support.read(folder .. "/all/report.html"):find 'class="problem".*Chapter 4.*<th>thesis</th>'
  )
  local inner, outer =
    dgca.load(folder .. "/all/behaviour_classes/experiment.json"),
    dgca.load(folder .. "/all/experiment.json")
  equal({ inner.seed, inner.params.quick }, { outer.seed, true })
end)

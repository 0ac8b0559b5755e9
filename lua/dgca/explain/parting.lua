-- Where two rules part.
local reason = require "dgca.explain.reason"
local replay = require "dgca.explain.replay"
local steps = require "dgca.explain.steps"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

---A node whose other choice changes the next graph, as not every one does: a parent with no edges has
---none to pass on. Wiring comes first, since under sequential timing the states follow from it.
---@param graph dgca.Graph
---@param ours dgca.ActionTable[]
---@param theirs dgca.ActionTable[]
---@return integer
local function culprit(graph, ours, theirs)
  local expected, tried = graph:apply(ours), {}
  local function wiring(action) return steps.deed(steps.part_of(action, "action")) end
  for _, words in ipairs { wiring, steps.deed } do
    for node, action in ipairs(ours) do
      if words(action) ~= words(theirs[node]) then tried[#tried + 1] = node end
    end
  end
  -- Taking on all their choices changes the graph, so bisection finds one that does.
  local low, high = 0, #tried
  while high - low > 1 do
    local middle = (low + high) // 2
    local mixed = lists.copy(ours)
    for i = 1, middle do
      mixed[tried[i]] = theirs[tried[i]]
    end
    if graph:apply(mixed) == expected then
      low = middle
    else
      high = middle
    end
  end
  return tried[high]
end

---@param run dgca.Run
---@param rule dgca.Rule
---@return dgca.Parting?
return function(run, rule)
  local first_difference = replay(run)
  steps.check_local(check.type(rule, "other", "dgca.Rule"))
  local step, other = first_difference(rule)
  if not step then return nil end
  local graph, ours = run:graph(step - 1), run:actions(step)
  local same_numbers = other:graph(step - 1) == graph
  local theirs = same_numbers and other:actions(step) or rule:actions(graph)
  steps.check_known(other, step, step)
  local node = culprit(graph, ours, theirs)
  local reasons =
    { reason.of_node(run.rule, graph, ours, node), reason.of_node(rule, graph, theirs, node) }
  local lines = {
    ("The rules part in step %d, at node %d."):format(step, node),
    reason.text(reasons[1], "Under the run's rule it", theirs[node]),
    reason.text(reasons[2], "Under the other it", ours[node]),
  }
  return { step = step, node = node, reasons = reasons, text = table.concat(lines, "\n") }
end

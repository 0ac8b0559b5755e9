-- Whether another rule develops as a run did, under the same runner, noise and edits.
local steps = require "dgca.explain.steps"
local check = require "dgca.internal.check"

---@param run dgca.Run
---@return fun(rule: dgca.Rule): integer?, dgca.Run first_difference Its step, and the rule's run so far.
return function(run)
  steps.check_known(check.type(run, "run", "dgca.Run"), 1, run.steps)
  local runner, seed, start = run.runner, run.seed, { noise_seed = run.noise_seed }
  local events, grown = {}, {}
  for _, event in ipairs(run:events()) do
    events[event.step] = event
  end
  for step = 1, run.steps do
    local replaced = events[step] and events[step].graph
    grown[step] = replaced and run:graph(step - 1):apply(run:actions(step)) or run:graph(step)
  end
  -- Edits, noise and protection go by nodes' numbers.
  local numbered = next(events) or runner.protect or run.noise_seed or runner.compare == "numbered"
  local function same(a, b) return a == b or (not numbered and a:isomorphic(b)) end

  return function(rule)
    local other = runner:start(rule, seed, start)
    for step = 0, #grown do
      local event = events[step]
      if event and event.actions then
        other:apply(event.actions)
      elseif step > 0 then
        other:step()
      end
      if step > 0 and not same(other:graph(), grown[step]) then return step, other end
      if event and event.graph then other:replace(event.graph, event.origins) end
    end
    return nil, other
  end
end

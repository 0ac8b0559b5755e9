-- A run's steps as a rule meets them: what each node sees, and what it does.
local check = require "dgca.internal.check"
local engine = require "dgca.internal.explain"
local names = require "dgca.explain.names"

local steps = {}

---Refuses a rule that does not decide node by node.
---@param rule dgca.Rule
function steps.check_local(rule)
  if rule.model == "function" and rule:options().rewrite then
    check.fail "a rule of the whole graph makes no choice for a neighbourhood"
  end
end

---Refuses steps whose causes the run has not kept.
---@param run dgca.Run
---@param from integer
---@param to integer
function steps.check_known(run, from, to)
  local rule = run.rule
  steps.check_local(rule)
  if rule.inputs == 0 and rule.model ~= "function" then return end
  for _, event in ipairs(run:events()) do
    if event.actions and event.step >= from and event.step <= to then
      local text = "step %d was decided by %s, which a run does not keep"
      check.fail(text, event.step, rule.inputs > 0 and "inputs" or "chance or the script")
    end
  end
end

---Which part of a node's action a sight decides. Nil is all of it, as under simultaneous timing.
---@alias dgca.internal.Part "action"|"state"|"child_state"|nil

---@alias dgca.internal.Visitor fun(sight: dgca.Sight, node: integer, part: dgca.internal.Part)

---Under sequential timing the states are decided on the new graph, in which every node has its old or
---its parent's state. Equal sights are one table, from step to step.
---@param rule dgca.Rule
---@return fun(graph: dgca.Graph, actions: dgca.ActionTable[], visit: dgca.internal.Visitor) each_sight
function steps.walker(rule)
  local known, sequential = {}, rule:options().timing == "sequential"
  return function(graph, actions, visit)
    for node, sight in ipairs(engine.sights(rule, graph, known)) do
      visit(sight, node, sequential and "action" or nil)
    end
    if not sequential then return end
    local old, states, nodes, parts = graph:states(), {}, {}, {}
    for _, part in ipairs { "state", "child_state" } do
      for node, action in ipairs(actions) do
        if action[part] then
          local place = #states + 1
          states[place], nodes[place], parts[place] = old[node], node, part
        end
      end
    end
    for place, sight in ipairs(engine.sights(rule, graph:apply(actions):with_states(states), known)) do
      visit(sight, nodes[place], parts[place])
    end
  end
end

---@param action dgca.ActionTable
---@param part dgca.internal.Part
---@return dgca.ActionTable
function steps.part_of(action, part)
  if not part then return action end
  if part ~= "action" then return { state = action[part] } end
  return {
    action = action.action,
    from_old = action.from_old,
    to_old = action.to_old,
    to_new = action.to_new,
  }
end

---An action, or a part of one, in words. Two are the same if their words are.
---@param action dgca.ActionTable
---@return string
function steps.deed(action)
  local words = { action.action }
  words[#words + 1] = action.state and "state " .. action.state
  words[#words + 1] = action.child_state and "child_state " .. action.child_state
  for _, group in ipairs(names.groups) do
    words[#words + 1] = action[group] and group .. " " .. action[group]
  end
  return table.concat(words, ", ")
end

---Counts by state in words, such as "2×s1 1×s3".
---@param counts integer[]
---@param nothing string What stands for no neighbours.
---@return string
function steps.neighbours(counts, nothing)
  local words = {}
  for state, count in ipairs(counts) do
    if count > 0 then words[#words + 1] = ("%d×s%d"):format(count, state) end
  end
  return words[1] and table.concat(words, " ") or nothing
end

---@param sight dgca.Sight
---@return string
function steps.seen(sight)
  local words = { "state " .. sight.state }
  for _, list in ipairs(names.counts) do
    local counts = sight[list[1]]
    if counts then words[#words + 1] = list[2] .. " " .. steps.neighbours(counts, "none") end
  end
  return table.concat(words, ", ")
end

return steps

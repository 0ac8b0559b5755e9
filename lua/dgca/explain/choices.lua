-- A network's choices for one sight, each with its nearest rival.
local engine = require "dgca.internal.explain"
local lists = require "dgca.support.lists"
local names = require "dgca.explain.names"
local steps = require "dgca.explain.steps"

---@class dgca.internal.Contest: dgca.Choice
---@field network "state"|"action"
---@field columns integer[] Those of the chosen and the rival, in that network's last layer.

---@param name string
---@param network "state"|"action"
---@param scores number[]
---@param options (string|integer)[] In the order that breaks ties.
---@param columns integer[] Where their scores are.
---@return dgca.internal.Contest? contest Nil if there is only one option.
local function contest(name, network, scores, options, columns)
  local best, second = 1, nil
  for i = 2, #options do
    if scores[columns[i]] > scores[columns[best]] then
      best, second = i, best
    elseif not second or scores[columns[i]] > scores[columns[second]] then
      second = i
    end
  end
  if not second then return nil end
  return {
    name = name,
    network = network,
    chosen = options[best],
    rival = options[second],
    margin = scores[columns[best]] - scores[columns[second]],
    columns = { columns[best], columns[second] },
  }
end

---Only the choices that take effect: a removed node has no state, and only a child has links.
---@param rule dgca.Rule A neural one.
---@param sight dgca.Sight
---@param part dgca.internal.Part
---@return dgca.internal.Contest[]
---@return dgca.ActionTable action That part of it.
---@return number[] values What the first layers read.
return function(rule, sight, part)
  local action, values, state_scores, scores = engine.weigh(rule, sight)
  local states, list = lists.counting(rule.states), {}
  local state = contest("state", "state", state_scores, states, states)
  if part and part ~= "action" then
    return { state }, { state = state and state.chosen or 1 }, values
  end
  if rule.model == "v1" then
    local columns = { state and state.chosen or 1, #states + 1, #states + 2 }
    list[1] = contest("action", "state", state_scores, { "stay", "remove", "divide" }, columns)
    if state and action.action == "divide" and rule:options().new_state == "child" then
      state.name = "child_state"
    end
  else
    list[1] = contest("action", "action", scores, names.fates, lists.counting(3))
    for i, group in ipairs(action.action == "divide" and names.groups or {}) do
      list[i + 1] = contest(group, "action", scores, names.links, lists.counting(4, 4 * i))
    end
  end
  if not part and action.action ~= "remove" then list[#list + 1] = state end
  return list, steps.part_of(action, part), values
end

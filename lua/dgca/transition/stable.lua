-- The cycle groups that do not depend on the limit on size.
local dgca = require "dgca"
local limits = require "dgca.internal.limits"
local lists = require "dgca.support.lists"

---A group can only gain states under a wider limit, so it is the same if it is no larger.
---@param transitions dgca.Transitions
---@param graph dgca.Graph One of the group's.
---@param size integer The group's.
---@return boolean
local function survives_doubling(transitions, graph, size)
  local wider = assert(transitions.runner):options()
  wider.max_nodes = math.min(2 * wider.max_nodes, limits.MAX_NODES)
  wider.max_states = math.min(4 * wider.max_states, limits.MAX_NODES)
  local again <close> = dgca.runner(wider):explore(transitions.rule, graph)
  return again.complete and #again:groups()[1] == size
end

---@param transitions dgca.Transitions
---@return boolean
local function meets_a_limit(transitions)
  local runaway = lists.find(transitions:states(), function(state) return state.runaways > 0 end)
  return runaway ~= nil or not transitions.complete
end

---@param transitions dgca.Transitions
---@return dgca.StableType[]
return function(transitions)
  local graphs, kinds = transitions:graphs(), transitions:group_kinds()
  local types, is_limited = {}, nil
  for group, states in ipairs(transitions:groups()) do
    local largest = graphs[states[1]]
    for _, state in ipairs(states) do
      if #graphs[state] > #largest then largest = graphs[state] end
    end
    local is_terminal = kinds[group] == "terminal"
    if not is_terminal and is_limited == nil then is_limited = meets_a_limit(transitions) end
    if is_terminal or not is_limited or survives_doubling(transitions, largest, #states) then
      types[#types + 1] = { group = group, graph = largest }
    end
  end
  return types
end

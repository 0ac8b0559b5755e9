-- Why one node did what it did.
local choices = require "dgca.explain.choices"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local names = require "dgca.explain.names"
local steps = require "dgca.explain.steps"
local types = require "dgca.support.types"

local PRINTED_TIPS = 6

local reason = {}

---What each input adds to a contest's margin, if its network is one layer.
---@param rule dgca.Rule
---@param contest dgca.internal.Contest
---@param values number[]
---@return { input: string, push: number }[]?
local function terms_of(rule, contest, values)
  local layer = lists.find(
    names.layers(rule),
    function(it) return it.network == contest.network end
  )
  if not layer or layer.hidden then return nil end
  local weights, terms = rule:weights(), {}
  for row, input in ipairs(layer.inputs) do
    local before = layer.first - 1 + (row - 1) * layer.columns
    local weight = weights[before + contest.columns[1]] - weights[before + contest.columns[2]]
    local push = weight * (values[row] or 1)
    if push ~= 0 then terms[#terms + 1] = { input = input, push = push } end
  end
  return lists.sorted_by(terms, function(term) return -term.push end)
end

---Tries one neighbour more and one fewer in each count, and tells the choices that would change.
---@param rule dgca.Rule
---@param sight dgca.Sight
---@param part dgca.internal.Part
---@param by_name table<string, dgca.Choice>
local function add_tips(rule, sight, part, by_name)
  local changed = types.copy(sight)
  for _, list in ipairs(names.counts) do
    for state, count in ipairs(sight[list[1]] or {}) do
      for _, change in ipairs(count > 0 and { -1, 1 } or { 1 }) do
        changed[list[1]][state] = count + change
        for _, other in ipairs((choices(rule, changed, part))) do
          local choice = by_name[other.name]
          if choice and choice.chosen ~= other.chosen then
            table.insert(choice.tips, ("%s %+d×s%d"):format(list[2], change, state))
          end
        end
      end
      changed[list[1]][state] = count
    end
  end
end

---Adds the choices made from one sight.
---@param found dgca.Reason
---@param rule dgca.Rule
---@param sight dgca.Sight
---@param part dgca.internal.Part
local function add_choices(found, rule, sight, part)
  local contests, own, values = choices(rule, sight, part)
  if steps.deed(own) ~= steps.deed(steps.part_of(found.action, part)) then
    found.overruled = true
  end
  local by_name = {}
  for _, contest in ipairs(contests) do
    by_name[contest.name] = {
      name = part == "child_state" and part or contest.name,
      sight = sight,
      chosen = contest.chosen,
      rival = contest.rival,
      margin = contest.margin,
      terms = terms_of(rule, contest, values),
      tips = {},
    }
    table.insert(found.choices, by_name[contest.name])
  end
  add_tips(rule, sight, part, by_name)
end

---@param lines string[]
---@param choice dgca.Choice
---@param sight dgca.Sight The node's before the step.
local function add_lines(lines, choice, sight)
  local form = "%s: %s beats %s by %.3g"
  local line = form:format(choice.name, choice.chosen, choice.rival, choice.margin)
  if choice.margin == 0 then line = line .. ", as the earlier of equals" end
  lines[#lines + 1] = line
  if choice.sight ~= sight then
    lines[#lines + 1] = "  on the new graph: " .. steps.seen(choice.sight)
  end
  local function written(term) return ("%+.3g [%s]"):format(term.push, term.input) end
  local terms, tips =
    lists.map(choice.terms or {}, written), lists.copy(choice.tips, 1, PRINTED_TIPS)
  if #choice.tips > PRINTED_TIPS then tips[#tips + 1] = "..." end
  if terms[1] then lines[#lines + 1] = "  from " .. table.concat(terms, " ") end
  if tips[1] then lines[#lines + 1] = "  would change with " .. table.concat(tips, ", ") end
end

---@param found dgca.Reason
---@param heading string
---@param other? dgca.ActionTable Leaves out the choices that agree with this.
---@return string
function reason.text(found, heading, other)
  local lines = { heading, "sees " .. steps.seen(found.sight), "does " .. steps.deed(found.action) }
  if found.overruled then
    lines[4] = "which noise, protection or the script decided. By the rule:"
  end
  for _, choice in ipairs(found.choices) do
    local disputed = not other or (other[choice.name] and other[choice.name] ~= choice.chosen)
    if disputed then add_lines(lines, choice, found.sight) end
  end
  return table.concat(lines, "\n  ")
end

---@param rule dgca.Rule
---@param graph dgca.Graph
---@param actions dgca.ActionTable[] What every node did.
---@param node integer
---@return dgca.Reason
function reason.of_node(rule, graph, actions, node)
  local found = { action = actions[node], overruled = false, choices = {} }
  steps.walker(rule)(graph, actions, function(sight, seer, part)
    if seer ~= node then return end
    sight = types.copy(sight) -- so that one on the new graph is never the first
    found.sight = found.sight or sight
    if rule.model ~= "function" then add_choices(found, rule, sight, part) end
  end)
  found.text = reason.text(found, ("Node %d"):format(node))
  return found
end

---@param run dgca.Run
---@param node integer
---@param step integer
---@return dgca.Reason
function reason.of_run(run, node, step)
  if check.type(run, "run", "dgca.Run").steps == 0 then check.fail "the run has taken no step" end
  step = check.integer(step, "step", 1, run.steps)
  local graph = run:graph(step - 1)
  node = check.integer(node, "node", 1, #graph)
  steps.check_known(run, step, step)
  return reason.of_node(run.rule, graph, run:actions(step), node)
end

return reason

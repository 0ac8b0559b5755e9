-- The rows of an explanation.
local choices = require "dgca.explain.choices"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local lists = require "dgca.support.lists"
local names = require "dgca.explain.names"
local read_options = require "dgca.support.options"
local steps = require "dgca.explain.steps"
local types = require "dgca.support.types"

local rows = {}

---@param rule dgca.Rule
---@param sight dgca.Sight
---@param part dgca.internal.Part
---@param taken dgca.ActionTable
---@return dgca.ExplanationRow
local function new_row(rule, sight, part, taken)
  local network = part == "child_state" and "state" or part
  local row = types.fill({ network = network, count = 0, next_state = taken.state }, sight)
  types.fill(row, taken)
  if rule.model == "function" then return row end
  local contests, own = choices(rule, sight, part)
  row.overruled = steps.deed(own) ~= steps.deed(taken) or nil
  for _, contest in ipairs(row.overruled and {} or contests) do
    if not row.margin or contest.margin < row.margin then
      row.margin = contest.margin
      row.rival = contest.name == "action" and contest.rival or contest.name .. " " .. contest.rival
    end
  end
  return row
end

---@param run dgca.Run
---@param options? { from?: integer, to?: integer }
---@return dgca.ExplanationRow[]
function rows.of_run(run, options)
  local rule, last = check.type(run, "run", "dgca.Run").rule, run.steps
  options = check.options(options, { "from", "to" })
  local from = options.from == nil and 1 or check.integer(options.from, "from", 1, last)
  local to = options.to == nil and last or check.integer(options.to, "to", from, last)
  steps.check_known(run, from, to)
  local each_sight, sees_loops, list, by_sight =
    steps.walker(rule), rule.model == "function", {}, {}
  for step = from, to do
    local graph, actions = run:graph(step - 1), run:actions(step)
    each_sight(graph, actions, function(sight, node, part)
      local taken, loop = steps.part_of(actions[node], part), nil
      if sees_loops then loop = graph:has_edge(node, node) end
      local alike, key = by_sight[sight] or {}, steps.deed(taken) .. (loop and " loop" or "")
      local row = alike[key]
      if not row then
        row = new_row(rule, sight, part, taken)
        row.first, row.loop = step, loop
        list[#list + 1], alike[key], by_sight[sight] = row, row, alike
      end
      row.count, row.last = row.count + 1, step
    end)
  end
  return list
end

---@param value any
---@param name string
local function check_counts(value, name)
  return lists.map(
    check.list(value, name),
    function(count) return check.integer(count, name, 0) end
  )
end

local FIELDS = {
  { "state", check.integer, 1, limits.MAX_STATES, needed = true },
  { "count", check.integer, 1, needed = true },
  { "first", check.integer, 1, needed = true },
  { "last", check.integer, 1, needed = true },
  { "next_state", check.integer, 1, limits.MAX_STATES },
  { "child_state", check.integer, 1, limits.MAX_STATES },
  { "network", check.choice, { "action", "state" } },
  { "action", check.choice, names.fates },
  { "margin", check.number, 0 },
  { "rival", check.type, "string" },
  { "loop", check.type, "boolean" },
  { "overruled", check.type, "boolean" },
}
for _, group in ipairs(names.groups) do
  table.insert(FIELDS, { group, check.choice, names.links })
end
for _, list in ipairs(names.counts) do
  table.insert(FIELDS, { list[1], check_counts })
end

---@param saved any
---@return dgca.ExplanationRow[]
function rows.checked(saved)
  local function checked(row) return read_options(check.type(row, "a row", "table"), FIELDS) end
  return lists.map(check.list(saved, "rows"), checked)
end

return rows

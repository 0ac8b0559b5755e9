-- Comparing conditions: many tests at once, and the groups of a sweep.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

---@class dgca.stats
local stats = dgca.stats

---Holm's correction (1979) of the p-values of several tests, in the order given.
---```lua
---print(table.unpack(dgca.stats.holm { 0.01, 0.04, 0.03 }))
---```
---@param p number[]
---@return number[]
function stats.holm(p)
  local corrected = lists.checked(p, "p", check.number, 0, 1)
  local order, least = lists.counting(#p), 0
  table.sort(order, function(a, b) return p[a] < p[b] end)
  for rank, i in ipairs(order) do
    least = math.max(least, math.min(1, (#p - rank + 1) * p[i]))
    corrected[i] = least
  end
  return corrected
end

---@class dgca.CompareOptions
---@field value string The column to compare.
---@field by string|string[] The columns whose values make a group.
---@field within? string|string[] Compare only groups that agree in these columns, such as the problem.
---@field control? string|number|boolean Compare each group with this one only. Default: every pair.
---@field paired? string The column, such as "seed", that pairs rows. The test is then Wilcoxon's.
---@field reached? string A column that is false where a run never reached its target.
---@field censored? "high"|"low" Where such a run ranks, and one with no value: "high" if less is
---  better, which `reached` implies, and "low" if more is.
---@field confidence? number Default 0.95.
---@field picture? string|true A file for a chart of the groups. True shows it, or makes it a panel.
---@field chart? dgca.ChartOptions

---A row also has the group's values of `by` and `within`.
---@class dgca.GroupRow
---@field [string] any
---@field group string
---@field count integer
---@field censored integer
---@field median number Infinite if half the runs or more are censored.
---@field low number The median's bootstrap interval.
---@field high number

---A row also has the pair's values of `within`.
---@class dgca.PairRow
---@field [string] any
---@field a string
---@field b string
---@field p number Corrected by Holm's method, over all the pairs of the call.
---@field raw_p number
---@field effect number The chance that a run of `a` has a larger value than one of `b`.

---Compares the groups of a sweep, or of collated results. A run that never reached its target is
---censored, not left out: it ranks past every run that did. That is fair if the budgets were equal.
---```lua
---local rows = dgca.sweep({ states = { 2, 4 } }, function(point)
---  local run = dgca.runner():run(dgca.rule { states = point.states }, dgca.graph.ring(8))
---  return { transient = run.transient }
---end, { replicates = 30 })
---local groups, tests = dgca.stats.compare(rows, { value = "transient", by = "states", censored = "high" })
---print(groups[1].median, groups[1].censored, tests[1].p, tests[1].effect)
---```
---@param rows table[]
---@param options dgca.CompareOptions
---@return dgca.GroupRow[] groups In the order in which they first appear, ready for `ex:table`.
---@return dgca.PairRow[] tests
function stats.compare(rows, options)
  local groups, tests = require "dgca.stats.compare"(rows, options)
  return groups, tests
end

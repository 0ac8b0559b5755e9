-- Productions and cell types: a transition graph seen as an L-system.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local counted = require "dgca.support.counted"
local engine = require "dgca.internal.transition"
local metatables = require "dgca.internal.types"
local read_options = require "dgca.support.options"

local transitions_type = metatables["dgca.Transitions"]

---@class dgca.Transitions
local Transitions = transitions_type.methods

for _, name in ipairs { "max_cycles", "rule", "seed", "runner" } do
  transitions_type.fields[name] = function(transitions) return engine.origin(transitions)[name] end
end

---@class dgca.ProductionOptions: dgca.ExploreOptions
---@field seed? string What exists at step 0, written like a right side. Default: the first name.

---A transition graph from typed productions, separated by commas or lines. A right side lists
---names, each with an optional count before it; names of one character may be run together. It is
---empty or `∅` for death; `*` is a product that runs away and `?` says that there may be more.
---```lua
---print(dgca.transitions "a -> b, b -> ac, c -> b")
---print(dgca.transitions("stem -> stem 2skin, skin -> skin", { seed = "3stem" }))
---```
---@param productions string
---@param options? dgca.ProductionOptions
---@return dgca.Transitions
function dgca.transitions(productions, options)
  check.type(productions, "productions", "string")
  options = read_options(options, { { "seed", check.type, "string" }, "max_cycles" })
  return require("dgca.transition.notation").read(productions, options.seed, options.max_cycles)
end

---@param value any
---@return dgca.Transitions
local function checked(value) return check.type(value, "self", "dgca.Transitions") end

---The productions, one to a line, and the seed, both as `dgca.transitions` reads them.
---```lua
---local transitions = dgca.runner { max_states = 20 }:explore(dgca.rule(), dgca.graph.single())
---print((transitions:productions()))
---```
---@return string productions
---@return string seed
function Transitions:productions() return require("dgca.transition.notation").write(checked(self)) end

---@class dgca.Parasite
---@field host integer A place in `groups()`, as is `parasite`.
---@field parasite integer
---@field direct boolean Whether an arrow joins them, and not only a path of transient graph-states.
---@field sources integer[] The host's graph-states whose products reach the parasite.

---Which groups are parasitic on which: fed by them, directly or through transient
---graph-states, and giving nothing back. In order of host, then parasite.
---```lua
---for _, link in ipairs(dgca.transitions("b -> bc, c -> ab, a -> a"):parasites()) do
---  print(link.parasite, "feeds on", link.host)
---end
---```
---@return dgca.Parasite[]
function Transitions:parasites()
  local links, by_pair = {}, {}
  for _, feed in ipairs(checked(self):feeds()) do
    local pair = feed.host << 32 | feed.parasite
    local link = by_pair[pair]
    if not link then
      link = { host = feed.host, parasite = feed.parasite, sources = {} }
      links[#links + 1], by_pair[pair] = link, link
    end
    link.direct = link.direct or feed.direct
    table.insert(link.sources, feed.state)
  end
  table.sort(links, function(a, b) return a.host << 32 | a.parasite < b.host << 32 | b.parasite end)
  return links
end

---The cycles on which nothing divides, in the form of `cycles()` but never cut short.
---```lua
---local transitions = dgca.transitions "A -> B, B -> CD, C -> E, E -> C, D -> F, F -> F"
---for _, cycle in ipairs(transitions:terminal_cycles()) do print(table.unpack(cycle)) end
---```
---@return integer[][]
function Transitions:terminal_cycles()
  local kinds, following, cycles = checked(self):group_kinds(), {}, {}
  for _, arrow in ipairs(self:arrows()) do
    following[arrow.from] = arrow.to
  end
  for number, cycle in ipairs(self:groups()) do
    if kinds[number] == "terminal" then
      for place = 2, #cycle do
        cycle[place] = following[cycle[place - 1]]
      end
      cycles[#cycles + 1] = cycle
    end
  end
  return cycles
end

---@class dgca.CellType
---@field states integer[] Its graph-states.
---@field kind dgca.GroupKind
---@field count number Its cells at the step.
---@field share number Its part of the cells of all types.
---@field rate number New cells a step, on average over the later half of the steps.
---@field growth? number The factor a step over that half; nil if there were no cells when it began.

---@param counts number[]
---@param states integer[]
---@return number
local function total(counts, states)
  local sum = 0
  for _, state in ipairs(states) do
    sum = sum + counts[state]
  end
  return sum
end

---How common each cell type is at a step, and how fast it is produced. The list has one for
---each of `groups()`, stable or not. Counts are floats, as in an inexact census.
---```lua
---local transitions = dgca.transitions "stem -> stem 3skin nerve, skin -> skin, nerve -> nerve"
---for _, cells in ipairs(transitions:cell_types(100)) do print(cells.count, cells.rate) end
---```
---@param step integer At least 1.
---@return dgca.CellType[]
function Transitions:cell_types(step)
  local kinds = checked(self):group_kinds()
  local now = self:census(check.integer(step, "step", 1), { exact = false })
  local before, span = self:census(step // 2, { exact = false }), step - step // 2
  local types, all = {}, 0
  for number, states in ipairs(self:groups()) do
    local count, earlier = total(now, states), total(before, states)
    all = all + count
    types[number] = {
      states = states,
      kind = kinds[number],
      count = count,
      rate = (count - earlier) / span,
      growth = earlier > 0 and (count / earlier) ^ (1 / span) or nil,
    }
  end
  if all == math.huge then check.fail("the cells at step %d are over 1e308", step) end
  for _, cells in ipairs(types) do
    cells.share = all > 0 and cells.count / all or 0
  end
  return types
end

---@class dgca.StableType
---@field group integer Its place in `groups()`.
---@field graph dgca.Graph The largest of its graph-states.

---The cycle groups that stay the same when `max_nodes` is doubled. Any other is a part of a larger
---group that the limit has cut off, or leads to too many graph-states to tell.
---```lua
---local transitions = dgca.runner { max_states = 50 }:explore(dgca.rule(), dgca.graph.single())
---for _, cells in ipairs(transitions:stable_types()) do print(cells.group, cells.graph) end
---```
---@return dgca.StableType[]
function Transitions:stable_types() return require "dgca.transition.stable"(checked(self)) end

---@param transitions dgca.Transitions
---@return string
function transitions_type.__tostring(transitions)
  return ("transitions: %s%s, %s%s in %s"):format(
    counted(#transitions, "graph-state"),
    transitions.complete and "" or " (incomplete)",
    transitions.cycles_complete and "" or "over ",
    counted(transitions.cycle_count, "cycle"),
    counted(#transitions:groups(), "group")
  )
end

---An exploration is saved as what is needed to make it again.
---@param transitions dgca.Transitions
---@return table
function transitions_type.__save(transitions)
  local saved = engine.origin(transitions)
  if not saved.rule then
    saved.productions, saved.seed = transitions:productions()
  end
  return saved
end

---@param saved table
---@return dgca.Transitions
function transitions_type.__load(saved)
  saved = check.options(saved, { "runner", "rule", "seed", "productions", "max_cycles" })
  if saved.productions then
    return dgca.transitions(saved.productions, { seed = saved.seed, max_cycles = saved.max_cycles })
  end
  local runner = check.type(saved.runner, "runner", "dgca.Runner")
  return runner:explore(saved.rule, saved.seed, { max_cycles = saved.max_cycles })
end

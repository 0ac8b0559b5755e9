-- A ring of islands that can stand in for a search's one core. The islands take turns at the numbers
-- of evaluations, and their migrants leave when each has had the same number, whoever does the work.
local island = require "dgca.optimise.island"
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.optimise"

local MAX_GENERATIONS = 1000000000

---A run leaves it with a `state`, and ask and tell with a `core`.
---@class dgca.internal.Island
---@field state? dgca.internal.IslandState
---@field core? dgca.internal.Core
---@field evaluations integer
---@field unscored? integer With a `state`.
---@field leaving? table Migrants that wait until every island has its own.
---@field arrivals? table

---@class dgca.internal.Islands
---@field plan dgca.internal.IslandPlan
---@field islands dgca.internal.Island[]
---@field blank dgca.internal.Core For its settings.
---@field asked? integer[] How many genomes each has handed out.
local Islands = {}
Islands.__index = Islands

---Each search's islands merged into one core, until they next change.
---@type table<dgca.internal.Islands, dgca.internal.Core>
local merged = setmetatable({}, { __mode = "k" })

---@param first dgca.internal.Core The first island's.
---@param method string|table
---@param options table
---@return dgca.internal.Islands
function Islands.new(first, method, options)
  local size = select(3, first:counts())
  local function option(key, usual, ...)
    return options[key] == nil and usual or check.integer(options[key], key, ...)
  end
  local plan = {
    count = option "islands",
    size = size,
    interval = size * option("migration", 50, 1, MAX_GENERATIONS),
    migrants = option("migrants", 2, 0, size),
  }
  function plan.make(number)
    local drawing_nothing = setmetatable({ rng = dgca.rng(0) }, { __index = options })
    return engine.new_search(method, drawing_nothing, number)
  end
  local islands = { { core = first, evaluations = 0 } }
  for i = 2, plan.count do
    islands[i] = { core = engine.new_search(method, options, i), evaluations = 0 }
  end
  return setmetatable({ plan = plan, islands = islands, blank = plan.make(1) }, Islands)
end

---@param number integer
---@return dgca.internal.IslandState
function Islands:state_of(number)
  local held = self.islands[number]
  return held.state or island.state_of(held.core)
end

---An island's core, to be read.
---@param number integer
---@return dgca.internal.Core
function Islands:core_of(number)
  local held = self.islands[number]
  return held.core or island.core_of(self.plan, number, held.state)
end

---The same, to be changed.
---@param number integer
---@return dgca.internal.Core
function Islands:open(number)
  local held = self.islands[number]
  held.core, held.state = self:core_of(number), nil
  return held.core
end

---@param objective? integer
---@return "min"|"max"
function Islands:goal(objective) return self.blank:goal(objective) end

---@return integer evaluations, integer generations, integer least The evaluations of the island with fewest.
function Islands:counts()
  local total, least = 0, math.maxinteger
  for _, held in ipairs(self.islands) do
    total, least = total + held.evaluations, math.min(least, held.evaluations)
  end
  return total, least // self.plan.size, least
end

---How many evaluations each island will have had, after at most `limit` more between them, and going
---no further than `generations` more or the next migration.
---@param limit integer
---@param generations integer
---@return integer[]
function Islands:share(limit, generations)
  local plan, total, generation, least = self.plan, self:counts()
  generations = math.min(generations, plan.interval // plan.size)
  local level =
    math.min((generation + generations) * plan.size, (least // plan.interval + 1) * plan.interval)
  local goal, lasts = total + math.min(limit, level * plan.count - total), {}
  for i, held in ipairs(self.islands) do
    local more =
      math.max(0, math.min(limit, (goal + plan.count - i) // plan.count - held.evaluations))
    lasts[i], limit = held.evaluations + more, limit - more
  end
  return lasts
end

---To be called whenever the islands have moved on.
---@return boolean has_migrated
function Islands:migrate()
  merged[self] = nil
  for _, held in ipairs(self.islands) do
    if not held.leaving then return false end
  end
  for i, held in ipairs(self.islands) do
    self.islands[i % #self.islands + 1].arrivals, held.leaving = held.leaving, nil
  end
  return true
end

---Takes the islands as a round has left them.
---@param lasts integer[] Their evaluations.
---@param results dgca.internal.IslandResult[]
---@return boolean has_migrated
function Islands:advance(lasts, results)
  for i, result in ipairs(results) do
    local leaving = result.leaving or self.islands[i].leaving
    self.islands[i] = {
      state = result.state,
      evaluations = lasts[i],
      unscored = result.unscored,
      leaving = leaving,
    }
  end
  self.asked = nil
  return self:migrate()
end

---Migrants are dropped: their scores are old, and they are still at home.
function Islands:rescore()
  self.asked, merged[self] = nil, nil
  for i, held in ipairs(self.islands) do
    self:open(i):rescore()
    held.leaving, held.arrivals = held.leaving and {}, nil
  end
end

---@return integer
function Islands:unscored()
  local count = 0
  for _, held in ipairs(self.islands) do
    count = count + (held.core and held.core:unscored() or held.unscored)
  end
  return count
end

---@param limit? integer
---@return any[]
function Islands:ask(limit)
  limit = limit == nil and math.maxinteger or check.integer(limit, "limit", 1)
  local genomes, asked = {}, {}
  for i, last in ipairs(self:share(limit, 1)) do
    local held, some = self.islands[i], {}
    if last > held.evaluations then
      if held.arrivals then self:open(i):receive(held.arrivals) end
      held.arrivals = nil
      some = self:open(i):ask(last - held.evaluations)
    end
    asked[i] = #some
    table.move(some, 1, #some, #genomes + 1, genomes)
  end
  self.asked = asked
  return genomes
end

---@param list any
---@param name string
---@param counts integer[]
---@return any[][] parts
local function split(list, name, counts)
  check.type(list, name, "table")
  local parts, total = {}, 0
  for i, count in ipairs(counts) do
    parts[i], total = table.move(list, total + 1, total + count, 1, {}), total + count
  end
  for key in next, list do
    if math.type(key) ~= "integer" or key < 1 or key > total then
      check.fail(
        ("'%s' has the key %s, but ask gave %d genomes"):format(name, check.describe(key), total)
      )
    end
  end
  return parts
end

---@param scores any[]
---@param data? any[]
function Islands:tell(scores, data)
  local asked = self.asked or check.fail "there is nothing to tell: call ask first" --[[@as integer[] ]]
  scores, data = split(scores, "scores", asked), data ~= nil and split(data, "data", asked) or {}
  for i in ipairs(self.islands) do -- all are checked before any is taken
    if asked[i] > 0 then self:open(i):check_scores(scores[i]) end
  end
  self.asked, merged[self] = nil, nil
  for i, held in ipairs(self.islands) do
    if asked[i] > 0 then
      local core = self:open(i)
      core:tell(scores[i], data[i])
      held.evaluations, held.leaving = core:counts(), island.migrants_of(self.plan, core)
    end
  end
  self:migrate()
end

---@return dgca.internal.Core
function Islands:whole()
  if merged[self] then return merged[self] end
  local cores, whole = {}, self.plan.make(1)
  for i in ipairs(self.islands) do
    cores[i] = self:core_of(i)
  end
  whole:merge(cores)
  merged[self] = whole
  return whole
end

for name in ("best summary population front hypervolume archive lineage leaders"):gmatch "%S+" do
  Islands[name] = function(self, ...)
    local whole = self:whole()
    return whole[name](whole, ...)
  end
end

---The states and the migrants are all in the search's record, and so seen without this.
---@return integer
function Islands:digest()
  local digest = 0
  for _, held in ipairs(self.islands) do
    digest = 3 * digest + (held.core and held.core:digest() or 0)
  end
  return digest
end

---@return table
function Islands:state()
  local states = {}
  for i, held in ipairs(self.islands) do
    states[i] = {
      core = self:core_of(i):state(),
      leaving = held.leaving,
      arrivals = held.arrivals,
      asked = self.asked and self.asked[i],
    }
  end
  return states
end

---@param states any
function Islands:restore(states)
  if #check.list(states, "state") ~= self.plan.count then
    check.fail "a saved search needs a state for each of its islands"
  end
  self.asked = check.type(states[1], "island", "table").asked and {}
  for i, held in ipairs(self.islands) do
    local state = check.type(states[i], "island", "table")
    held.core:restore(state.core)
    held.evaluations = held.core:counts()
    for _, key in ipairs { "leaving", "arrivals" } do
      held[key] = state[key] and check.type(state[key], key, "table")
    end
    if self.asked then self.asked[i] = check.integer(state.asked, "asked", 0, self.plan.size) end
  end
  local least, interval = select(3, self:counts()), self.plan.interval
  for _, held in ipairs(self.islands) do
    if held.evaluations > (least // interval + 1) * interval then
      check.fail "a saved search has an island that is past its next migration"
    end
  end
end

return Islands

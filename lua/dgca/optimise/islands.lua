-- A ring of islands that can stand in for a search's one core. The islands take turns at the numbers
-- of evaluations, and their migrants leave when each has had the same number, whoever does the work.
local island = require "dgca.optimise.island"
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.optimise"
local lists = require "dgca.support.lists"

local MAX_GENERATIONS = 1000000000

---A run leaves it with a `state`, and ask and tell with a `core`.
---@class dgca.internal.Island
---@field state? dgca.internal.IslandState
---@field core? dgca.internal.Core
---@field bred integer Its evaluations of new genomes, by which generations and migrations are counted.
---@field rescored integer Its others.
---@field unscored? integer With a `state`.
---@field leaving? table Migrants that wait until every island has its own.
---@field arrivals? table

---@class dgca.internal.Islands
---@field plan dgca.internal.IslandPlan
---@field islands dgca.internal.Island[]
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
    goals = type(options.goal) == "table" and options.goal or { first:goal() },
    size = size,
    interval = size * option("migration", 50, 1, MAX_GENERATIONS),
    migrants = option("migrants", 2, 0, size),
  }
  function plan.make(number)
    local drawing_nothing = setmetatable({ rng = dgca.rng(0) }, { __index = options })
    return engine.new_search(method, drawing_nothing, number)
  end
  local islands = { { core = first, bred = 0, rescored = 0 } }
  for i = 2, plan.count do
    islands[i] = { core = engine.new_search(method, options, i), bred = 0, rescored = 0 }
  end
  return setmetatable({ plan = plan, islands = islands }, Islands)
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

---@return "min"|"max"
function Islands:goal() return self.plan.goals[1] end

---@return integer total, integer least
function Islands:bred()
  local total, least = 0, math.maxinteger
  for _, held in ipairs(self.islands) do
    total, least = total + held.bred, math.min(least, held.bred)
  end
  return total, least
end

---@return integer evaluations, integer generations
function Islands:counts()
  local total, least = self:bred()
  for _, held in ipairs(self.islands) do
    total = total + held.rescored
  end
  return total, least // self.plan.size
end

---@param held dgca.internal.Island
---@return integer
local function unscored(held) return held.core and held.core:unscored() or held.unscored or 0 end

---How many evaluations each island makes next, of at most `limit` between them. If any has members to score
---again, that is all that is done. Otherwise they go no further than `generations` or the next migration.
---@param limit integer
---@param generations integer
---@return integer[] shares, boolean is_rescoring
function Islands:share(limit, generations)
  local plan, shares, is_rescoring = self.plan, {}, self:unscored() > 0
  local total, least = self:bred()
  generations = least // plan.size + math.min(generations, plan.interval // plan.size)
  local level = math.min(generations * plan.size, (least // plan.interval + 1) * plan.interval)
  local goal = total + math.min(limit, level * plan.count - total)
  for i, held in ipairs(self.islands) do
    local wanted = is_rescoring and unscored(held)
      or (goal + plan.count - i) // plan.count - held.bred
    shares[i] = math.max(0, math.min(limit, wanted))
    limit = limit - shares[i]
  end
  return shares, is_rescoring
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
---@param items dgca.internal.IslandItem[]
---@param results dgca.internal.IslandResult[]
---@return boolean has_migrated
function Islands:advance(items, results)
  for i, result in ipairs(results) do
    local held = self.islands[i]
    self.islands[i] = {
      state = result.state,
      bred = items[i].last,
      rescored = held.rescored + items[i].rescoring,
      unscored = result.unscored,
      leaving = result.leaving or held.leaving,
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
    count = count + unscored(held)
  end
  return count
end

---@param limit? integer
---@return any[]
function Islands:ask(limit)
  limit = limit == nil and math.maxinteger or check.integer(limit, "limit", 1)
  local genomes, asked = {}, {}
  for i, share in ipairs((self:share(limit, 1))) do
    local held, some = self.islands[i], {}
    if share > 0 then
      if held.arrivals then self:open(i):receive(held.arrivals) end
      held.arrivals = nil
      some = self:open(i):ask(share)
    end
    asked[i] = #some
    lists.append(genomes, some)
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
      check.fail("'%s' has the key %s, but ask gave %d genomes", name, check.describe(key), total)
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
      local is_rescoring = held.core:unscored() > 0
      held.core:tell(scores[i], data[i])
      if is_rescoring then
        held.rescored = held.rescored + asked[i]
      else
        held.bred = held.bred + asked[i]
        held.leaving = island.migrants_of(self.plan, held.core, held.bred)
      end
    end
  end
  self:migrate()
end

---@return dgca.internal.Core
function Islands:whole()
  if merged[self] then return merged[self] end
  local whole = self.plan.make(1)
  whole:merge(lists.map(self.islands, function(_, i) return self:core_of(i) end))
  merged[self] = whole
  return whole
end

for name in ("best summary population front hypervolume archive lineage leaders"):gmatch "%S+" do
  Islands[name] = function(self, ...)
    local whole = self:whole()
    return whole[name](whole, ...)
  end
end

---The states and the migrants are all in the search's contents, and so seen without this.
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
      rescored = held.rescored > 0 and held.rescored or nil,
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
    held.rescored = check.integer(state.rescored or 0, "rescored", 0, (held.core:counts()))
    held.bred = held.core:counts() - held.rescored
    for _, key in ipairs { "leaving", "arrivals" } do
      held[key] = state[key] and check.type(state[key], key, "table")
    end
    if self.asked then self.asked[i] = check.integer(state.asked, "asked", 0) end
  end
  local least, interval = select(2, self:bred()), self.plan.interval
  for _, held in ipairs(self.islands) do
    if held.bred > (least // interval + 1) * interval then
      check.fail "a saved search has an island that is past its next migration"
    end
  end
end

return Islands

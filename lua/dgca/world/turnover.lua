-- One step of a world: development, births, the cull and mutation. It is worked out apart from the
-- world, so that an error in a rule or a mutation leaves that as it was.
local check = require "dgca.internal.check"

---The living, in order of birth.
---@class dgca.internal.Living
---@field ids integer[]
---@field rules dgca.Rule[]
---@field graphs dgca.Graph[]

---A step's outcome. An organism's place is its index among the living before the step.
---@class dgca.internal.Turn
---@field step integer
---@field before dgca.internal.Living
---@field last_id integer Before the step.
---@field rng dgca.Rng The world's stream after it.
---@field offspring integer[] By place: the total so far.
---@field bodies table<integer, dgca.Graph> By place, for those that live on.
---@field causes table<integer, dgca.Cause> By place, for the rest.
---@field parents integer[] For each birth, the parent's place.
---@field young (dgca.Graph|false)[] For each birth; false if culled.
---@field rules table<integer, dgca.Rule> For each birth that was not culled.
---@field deaths integer
---@field culled integer

---@param parts dgca.Graph[]
---@return integer? index The first of the largest.
local function largest(parts)
  local best = parts[1] and 1
  for i = 2, #parts do
    if #parts[i] > #parts[best] then best = i end
  end
  return best
end

---@param turn dgca.internal.Turn
---@param settings dgca.WorldOptions
---@param place integer
---@param parts dgca.Graph[] What the organism has become.
local function divide(turn, settings, place, parts)
  local body = largest(parts)
  if body and #parts[body] <= settings.max_nodes then
    turn.bodies[place] = parts[body]
  else
    turn.causes[place], turn.deaths = body and "runaway" or "death", turn.deaths + 1
  end
  for i = 1, #parts do
    local size = i == body and 0 or #parts[i]
    if size >= settings.min_nodes and size <= settings.max_nodes then
      local birth = #turn.young + 1
      turn.parents[birth], turn.young[birth] = place, parts[i]
      turn.offspring[place] = turn.offspring[place] + 1
    end
  end
end

---The cull is blind, so that nothing but reproduction and survival selects.
---@param turn dgca.internal.Turn
---@param population integer Before the step.
---@param capacity integer
---@param rng dgca.Rng
local function cull(turn, population, capacity, rng)
  local places = {}
  for place = 1, population do
    if turn.bodies[place] then places[#places + 1] = place end
  end
  local count = #places + #turn.young
  turn.culled = math.max(0, count - capacity)
  for _, victim in ipairs(rng:sample(count, turn.culled)) do
    local place = places[victim]
    if place then
      turn.bodies[place], turn.causes[place] = nil, "culled"
    else
      turn.young[victim - #places] = false
    end
  end
end

---@param settings dgca.WorldOptions
---@param rng dgca.Rng
---@return fun(rule: dgca.Rule): dgca.Rule
local function mutator(settings, rng)
  local mutation, rate = settings.mutation, settings.mutation_rate
  if type(mutation) == "function" then
    return function(rule)
      return check.type(mutation(rule, rng), "the result of 'mutation'", "dgca.Rule")
    end
  end
  local options = { mutation = mutation, rate = rate, size = settings.mutation_size, rng = rng }
  return function(rule) return rate == 0 and rule or rule:mutate(options) end
end

---@param world table
---@return dgca.internal.Turn
return function(world)
  local settings, living, rng = world.settings, world.living, world.rng:copy()
  local turn = {
    step = world.steps + 1,
    before = living,
    last_id = #world.lives.parent,
    rng = rng,
    offspring = {},
    bodies = {},
    causes = {},
    parents = {},
    young = {},
    rules = {},
    deaths = 0,
    culled = 0,
  }
  for place, id in ipairs(living.ids) do
    turn.offspring[place] = world.lives.offspring[id]
    divide(turn, settings, place, living.rules[place]:step(living.graphs[place]):components())
  end
  cull(turn, #living.ids, settings.capacity, rng)
  local mutated = mutator(settings, rng)
  for birth, graph in ipairs(turn.young) do
    if graph then turn.rules[birth] = mutated(living.rules[turn.parents[birth]]) end
  end
  return turn
end

-- One step of a world: development, births, the cull and mutation. It is worked out apart from the
-- world, so that an error in a rule or a mutation leaves that as it was.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local register = require "dgca.world.register"

---@param parts dgca.Graph[]
---@return integer index The first of the largest, or 1 if there are none.
local function largest(parts)
  local best = 1
  for i = 2, #parts do
    if #parts[i] > #parts[best] then best = i end
  end
  return best
end

---@param world dgca.internal.World
---@param turn dgca.internal.Turn Gains the deaths, and the counts of offspring.
---@return any[] graphs Of the survivors, then of the young.
---@return integer[] places Among the living, of the organism that each comes from.
---@return integer survivors
local function develop(world, turn)
  local living, settings = world.living, world.settings
  local bodies, owners, young, parents = {}, {}, {}, {}
  for place, id in ipairs(living.ids) do
    local parts = living.rules[place]:step(living.graphs[place]):components()
    local main = largest(parts)
    local body = parts[main]
    if body and #body <= settings.max_nodes then
      bodies[#bodies + 1], owners[#owners + 1] = body, place
    else
      turn.causes[id] = body and "runaway" or "death"
    end
    for i = 1, #parts do
      local size = i == main and 0 or #parts[i]
      if size >= settings.min_nodes and size <= settings.max_nodes then
        young[#young + 1], parents[#parents + 1] = parts[i], place
        turn.offspring[id] = (turn.offspring[id] or world.lives.offspring[id]) + 1
      end
    end
  end
  local survivors = #bodies
  return lists.append(bodies, young), lists.append(owners, parents), survivors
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

---The cull is blind, so that nothing but reproduction and survival selects.
---@param world dgca.internal.World
---@return dgca.internal.Turn
return function(world)
  local before, living, rng = world.living, register.nobody(), world.rng:copy()
  local last_id, parents = #world.lives.parent, {}
  local turn = {
    living = living,
    rng = rng,
    last_id = last_id,
    parents = parents,
    offspring = {},
    causes = {},
  }
  local graphs, places, survivors = develop(world, turn)
  local excess = math.max(0, #graphs - world.settings.capacity)
  for _, victim in ipairs(rng:sample(#graphs, excess)) do
    graphs[victim] = false
    if victim <= survivors then turn.causes[before.ids[places[victim]]] = "culled" end
  end
  local mutated = mutator(world.settings, rng)
  for i, graph in ipairs(graphs) do
    local id, rule = before.ids[places[i]], before.rules[places[i]]
    if graph and i > survivors then
      parents[#parents + 1] = id
      id, rule = last_id + #parents, mutated(rule)
    end
    if graph then register.admit(living, id, rule, graph) end
  end
  turn.row = {
    step = world.steps + 1,
    population = #living.ids,
    births = #graphs - survivors,
    deaths = #before.ids - survivors,
    culled = excess,
    birth_rate = (#graphs - survivors) / #before.ids,
  }
  return turn
end

-- A world's births and deaths. Each field is a list by id: a table for each life would be most of
-- a long run's memory, and the collector would spend most of the time walking them.
local check = require "dgca.internal.check"

---@class dgca.internal.Register
---@field parent integer[]
---@field founder integer[]
---@field generation integer[]
---@field born integer[]
---@field offspring integer[]
---@field died (integer|false)[]
---@field cause (dgca.Cause|false)[]

local FIELDS = { "parent", "founder", "generation", "born", "offspring", "died", "cause" }

local register = {}

---@return dgca.internal.Register
function register.new()
  local lives = {}
  for _, field in ipairs(FIELDS) do
    lives[field] = {}
  end
  return lives
end

---@param lives dgca.internal.Register
---@param id integer
---@param parent integer 0 for none.
---@param step integer
function register.birth(lives, id, parent, step)
  lives.parent[id], lives.born[id], lives.offspring[id] = parent, step, 0
  lives.founder[id] = lives.founder[parent] or id
  lives.generation[id] = (lives.generation[parent] or -1) + 1
  lives.died[id], lives.cause[id] = false, false
end

---@param living dgca.internal.Living
---@param id integer
---@param rule dgca.Rule
---@param graph dgca.Graph
function register.admit(living, id, rule, graph)
  local place = #living.ids + 1
  living.ids[place], living.rules[place], living.graphs[place] = id, rule, graph
end

---@param turn dgca.internal.Turn
---@param living dgca.internal.Living After it.
---@param lives dgca.internal.Register
---@return dgca.WorldRow
local function census(turn, living, lives)
  local count, nodes, generations = #living.ids, 0, 0
  for place, id in ipairs(living.ids) do
    nodes, generations = nodes + #living.graphs[place], generations + lives.generation[id]
  end
  return {
    step = turn.step,
    population = count,
    births = #turn.young,
    deaths = turn.deaths,
    culled = turn.culled,
    birth_rate = #turn.young / #turn.before.ids,
    mean_size = nodes / math.max(count, 1),
    mean_generation = generations / math.max(count, 1),
  }
end

---Makes a step's outcome the world's state. Doing it again, in whole or part, changes nothing.
---@param world table
---@param turn dgca.internal.Turn
function register.enter(world, turn)
  local before, lives, living = turn.before, world.lives, { ids = {}, rules = {}, graphs = {} }
  for place, id in ipairs(before.ids) do
    lives.offspring[id] = turn.offspring[place]
    if turn.bodies[place] then
      register.admit(living, id, before.rules[place], turn.bodies[place])
    else
      lives.died[id], lives.cause[id] = turn.step, turn.causes[place]
    end
  end
  local id = turn.last_id
  for birth, graph in ipairs(turn.young) do
    if graph then
      id = id + 1
      register.birth(lives, id, before.ids[turn.parents[birth]], turn.step)
      register.admit(living, id, turn.rules[birth], graph)
    end
  end
  world.rows[turn.step] = census(turn, living, lives)
  world.steps, world.living, world.rng = turn.step, living, turn.rng
end

---@param lives dgca.internal.Register
---@param id integer
---@return dgca.Life
function register.life(lives, id)
  local life = { id = id }
  for _, field in ipairs(FIELDS) do
    life[field] = lives[field][id] or nil
  end
  return life
end

---@param lives dgca.internal.Register
---@param extinct boolean Whether to list those with no living descendant.
---@return dgca.Life[]
function register.list(lives, extinct)
  local listed, result = {}, {}
  for id = #lives.parent, 1, -1 do
    if extinct or listed[id] or not lives.died[id] then
      listed[id], listed[lives.parent[id]] = true, true
    end
  end
  for id = 1, #lives.parent do
    if listed[id] then result[#result + 1] = register.life(lives, id) end
  end
  return result
end

---@param saved any
---@return dgca.internal.Register
function register.checked(saved)
  saved = check.options(saved, FIELDS)
  for _, field in ipairs(FIELDS) do
    if #check.list(saved[field], field) ~= #saved.parent then
      check.fail("'%s' must have an entry for each of the %d lives", field, #saved.parent)
    end
  end
  for id, parent in ipairs(saved.parent) do
    check.integer(parent, "parent", 0, id - 1)
    check.integer(saved.founder[id], "founder", 1, id)
    check.integer(saved.generation[id], "generation", 0, id - 1)
    check.integer(saved.born[id], "born", 0)
    check.integer(saved.offspring[id], "offspring", 0)
    if saved.died[id] then
      check.integer(saved.died[id], "died", saved.born[id])
      check.choice(saved.cause[id], "cause", { "death", "runaway", "culled" })
    end
  end
  return saved
end

return register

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

---The living, in order of birth.
---@class dgca.internal.Living
---@field ids integer[]
---@field rules dgca.Rule[]
---@field graphs dgca.Graph[]

---A step's outcome.
---@class dgca.internal.Turn
---@field living dgca.internal.Living
---@field rng dgca.Rng The world's stream.
---@field row? table For the history. It lacks the means.
---@field last_id integer Before the step.
---@field parents integer[] Of each newborn that was not culled.
---@field offspring table<integer, integer> By id: the totals that have grown.
---@field causes table<integer, dgca.Cause> By id, for those that died.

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

---@return dgca.internal.Living
function register.nobody() return { ids = {}, rules = {}, graphs = {} } end

---@param living dgca.internal.Living
---@param id integer
---@param rule dgca.Rule
---@param graph dgca.Graph
function register.admit(living, id, rule, graph)
  local place = #living.ids + 1
  living.ids[place], living.rules[place], living.graphs[place] = id, rule, graph
end

---Makes a step's outcome the world's state. Doing it again, in whole or part, changes nothing.
---@param world dgca.internal.World
---@param turn dgca.internal.Turn
function register.enter(world, turn)
  local lives, living, row = world.lives, turn.living, assert(turn.row)
  for id, total in next, turn.offspring do
    lives.offspring[id] = total
  end
  for id, cause in next, turn.causes do
    lives.died[id], lives.cause[id] = row.step, cause
  end
  for birth, parent in ipairs(turn.parents) do
    register.birth(lives, turn.last_id + birth, parent, row.step)
  end
  local count, nodes, generations = math.max(row.population, 1), 0, 0
  for place, id in ipairs(living.ids) do
    nodes, generations = nodes + #living.graphs[place], generations + lives.generation[id]
  end
  row.mean_size, row.mean_generation = nodes / count, generations / count
  world.rows[row.step], world.steps, world.living, world.rng = row, row.step, living, turn.rng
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
    check.list(saved[field], field, #check.list(saved.parent, "parent"))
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

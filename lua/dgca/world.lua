-- Endogenous evolution: components that carry their own rules, and mutate as they split off.

---@class dgca
local dgca = require "dgca"
local register = require "dgca.world.register"
local types = require "dgca.support.types"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local read_options = require "dgca.support.options"

---@class dgca.WorldOptions
---@field rule? dgca.Rule The founder's. Leave it out to `add` founders yourself.
---@field seed? dgca.Graph The founder's graph. Default: one node.
---@field capacity? integer The most organisms. Any more are culled at random. Default 200.
---@field max_nodes? integer A larger component dies. Default 100.
---@field min_nodes? integer A smaller fragment is debris, not offspring. Default 1.
---@field mutation? "resample"|"gaussian"|"polynomial"|fun(rule: dgca.Rule, rng: dgca.Rng): dgca.Rule
---@field mutation_rate? number Each weight's chance at a birth. Default 0.02; 0 for no mutation.
---@field mutation_size? number The deviation of a Gaussian step.
---@field rng? dgca.Rng The world's own stream is split from this one.

---@alias dgca.Cause "death"|"runaway"|"culled"

---@class dgca.Life
---@field id integer From 1, in order of birth.
---@field parent integer 0 for a founder.
---@field founder integer
---@field generation integer 0 for a founder.
---@field born integer The step.
---@field offspring integer Counting those that were culled at birth.
---@field died? integer
---@field cause? dgca.Cause

---@class dgca.Organism: dgca.Life
---@field rule dgca.Rule
---@field graph dgca.Graph

---@class dgca.WorldRow
---@field step integer
---@field population integer After the step.
---@field births integer Before the cull.
---@field deaths integer Organisms that lost every node or outgrew `max_nodes`.
---@field culled integer Old and newborn alike.
---@field birth_rate number Births for each organism that began the step.
---@field mean_size number
---@field mean_generation number

---A population of connected graphs that develop, split and compete for room.
---@class dgca.World
---@field steps integer The steps taken.
local World = {}

---@class dgca.internal.World
---@field steps integer
---@field settings dgca.WorldOptions
---@field rng dgca.Rng
---@field living dgca.internal.Living
---@field lives dgca.internal.Register
---@field rows dgca.WorldRow[]
---@field pending? dgca.internal.Turn

local world_type = { methods = World }
local new_world, contents_of = types.define("dgca.World", world_type)

---Every method comes through here, so a step that Ctrl-C cut short is finished before it is seen.
---@param object any
---@return dgca.internal.World
local function checked(object)
  local world = contents_of(object)
  if world.pending then
    register.enter(world, world.pending)
    world.pending = nil
  end
  return world
end

---A world in which every component is an organism with its own rule. When one splits, the largest
---part goes on as before, and each other part is born with a mutated rule. There is no fitness
---function: rules spread by reproducing.
---```lua
---local world = dgca.world { rule = dgca.rule(), seed = dgca.graph.ring(8), capacity = 50 }
---print(world:run(20))
---```
---@param options? dgca.WorldOptions
---@return dgca.World
function dgca.world(options)
  local settings = require("dgca.world.checks").settings(options)
  options = options or {}
  local source = options.rng == nil and dgca.rng() or check.type(options.rng, "rng", "dgca.Rng")
  local world = new_world {
    steps = 0,
    settings = settings,
    rng = dgca.rng(source:integer(math.maxinteger)),
    living = register.nobody(),
    lives = register.new(),
    rows = {},
  }
  if options.rule == nil and options.seed == nil then return world end
  return world:add(options.rule, options.seed)
end

---Adds a founder for each component of a graph.
---```lua
---local world = dgca.world { mutation_rate = 0 }
---world:add(dgca.rule(), dgca.graph.ring(8)):add(dgca.rule(), dgca.graph.ring(8))
---print(world:run(10))
---```
---@param rule dgca.Rule
---@param seed? dgca.Graph Default: one node.
---@return dgca.World self
function World:add(rule, seed)
  local world = checked(self)
  local parts =
    check.type(seed == nil and dgca.graph.single() or seed, "seed", "dgca.Graph"):components()
  require("dgca.world.checks").founders(world.settings, #self, rule, parts)
  for _, part in ipairs(parts) do
    local id = #world.lives.parent + 1
    register.birth(world.lives, id, 0, world.steps)
    register.admit(world.living, id, rule, part)
  end
  return self
end

---Takes one step: every organism develops, offspring split off, and any excess is culled.
---```lua
---local world = dgca.world { rule = dgca.rule(), seed = dgca.graph.ring(8) }
---while world.steps < 10 and world:step() do print(#world) end
---```
---@return boolean alive False once no organism is left.
function World:step()
  local world = checked(self)
  if #self == 0 then return false end
  world.pending = require "dgca.world.turnover"(world)
  return #self > 0
end

---Takes a number of steps, or as many as there is life for.
---```lua
---print(dgca.world { rule = dgca.rule(), seed = dgca.graph.ring(8) }:run(10).steps)
---```
---@param steps integer
---@return dgca.World self
function World:run(steps)
  checked(self)
  for _ = 1, check.integer(steps, "steps", 0, limits.MAX_STEPS) do
    if not self:step() then break end
  end
  return self
end

---The living, in order of birth. `#world` is their number.
---```lua
---local world = dgca.world { rule = dgca.rule(), seed = dgca.graph.ring(8) }:run(3)
---for _, organism in ipairs(world:organisms()) do print(organism.generation, organism.graph) end
---```
---@return dgca.Organism[]
function World:organisms()
  local world, organisms = checked(self), {}
  local living = world.living
  for place, id in ipairs(living.ids) do
    local organism = register.life(world.lives, id) --[[@as dgca.Organism]]
    organism.rule, organism.graph = living.rules[place], living.graphs[place]
    organisms[place] = organism
  end
  return organisms
end

---The population over time: a row for each step.
---```lua
---local world = dgca.world { rule = dgca.rule(), seed = dgca.graph.ring(8) }:run(5)
---for _, row in ipairs(world:history()) do print(row.step, row.population, row.birth_rate) end
---```
---@return dgca.WorldRow[]
function World:history() return types.copy(checked(self).rows) end

---Everyone who outlived the step of their birth, in order of birth.
---```lua
---local world = dgca.world { rule = dgca.rule(), seed = dgca.graph.ring(8) }:run(5)
---for _, life in ipairs(world:lineage()) do print(life.id, life.parent, life.born, life.died) end
---```
---@param options? { extinct: boolean? } `extinct = false`: only the living and their ancestors.
---@return dgca.Life[]
function World:lineage(options)
  options = read_options(options, { { "extinct", check.type, "boolean", default = true } })
  return register.list(checked(self).lives, options.extinct)
end

---The lineage as a graph with an edge from each parent to each child. Node i is row i of `lineage`,
---in state 2 if alive and otherwise 1.
---```lua
---local world = dgca.world { rule = dgca.rule(), seed = dgca.graph.ring(8) }:run(5)
---print(world:tree { extinct = false })
---```
---@param options? { extinct: boolean? } As for `lineage`.
---@return dgca.Graph
function World:tree(options)
  local nodes, states, edges = {}, {}, {}
  for node, life in ipairs(World.lineage(self, options)) do
    nodes[life.id], states[node] = node, life.died and 1 or 2
    if life.parent > 0 then edges[#edges + 1] = { nodes[life.parent], node } end
  end
  return dgca.graph { states = states, edges = edges }
end

---Charts the ancestry of the living: time runs across, and a line branches at each birth.
---```lua
---dgca.world({ rule = dgca.rule(), seed = dgca.graph.ring(8) }):run(10):plot "lineage.svg"
---```
---@param path? string As for `dgca.plot.lines`.
---@param options? dgca.ChartOptions
function World:plot(path, options)
  local chart = options == nil and {} or types.copy(check.type(options, "options", "table"))
  types.fill(chart, { x_label = "step", y_label = "lineage" })
  local lives = World.lineage(self, { extinct = #checked(self).living.ids == 0 })
  require "dgca.picture.phylogeny"(lives, self.steps, path, chart)
end

function world_type.__len(self) return #checked(self).living.ids end

function world_type.fields.steps(self) return checked(self).steps end

---Only a step or a new founder changes a world.
function world_type.__state(self) return { self.steps, #checked(self).lives.born } end

function world_type.__tostring(self)
  local world = checked(self)
  return ("world: %d alive of %d born, at step %d"):format(#self, #world.lives.born, world.steps)
end

function world_type.__save(self)
  local world = checked(self)
  return {
    settings = world.settings,
    rng = world.rng,
    lives = world.lives,
    living = world.living,
    rows = world.rows,
  }
end

function world_type.__load(saved) return new_world(require("dgca.world.checks").saved(saved)) end

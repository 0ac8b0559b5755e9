-- Perturbations: changes to a graph, as values that compose and can be scheduled.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local lists = require "dgca.support.lists"
local metatables = require "dgca.internal.types"
local read_options = require "dgca.support.options"
local types = require "dgca.support.types"

local MAX_PARTS, MAX_DEPTH = 10000, 30

---A change to a graph. `perturbation(graph, { rng = , states = })` returns the changed graph, and
---`a .. b` is `a`, then `b`.
---@class dgca.Perturbation
---@field kind string The name of the function or method that made it.
---@field options table
---@field parts dgca.Perturbation[]
---@operator concat(dgca.Perturbation): dgca.Perturbation
---@overload fun(graph: dgca.Graph, options?: { rng: dgca.Rng?, states: integer? }): dgca.Graph
local Perturbation = {}

---@class dgca.internal.Perturbation
---@field kind string
---@field options table
---@field parts dgca.Perturbation[]
---@field size integer
---@field depth integer

local perturbation_type =
  { immutable = true, methods = Perturbation, shown = { "kind", "options", "parts" } }
local new_perturbation, contents_of = types.define("dgca.Perturbation", perturbation_type)

---@class dgca.PerturbationOptions
---@field count? integer How many nodes or edges. Default 1.
---@field fraction? number In place of `count`: this share of the nodes or edges, rounded.
---@field state? integer For `change_states` and `remove_nodes`: only nodes in this state.
---@field to? integer For `change_states`: the new state. Default: any other.
---@field states? integer For `change_states`: how many exist. Default: the rule's, or the graph's.
---@field loops? boolean For `add_edges` and `rewire_edges`: may it make loops? Default true.

---The kinds of perturbation.
---```lua
---local damage = dgca.perturb.remove_nodes() .. dgca.perturb.add_edges { count = 2 }
---print(damage(dgca.graph.ring(8)))
---```
---@class dgca.perturb
dgca.perturb = {}

---@param kind string
---@param options table
---@param parts? dgca.Perturbation[]
---@return dgca.Perturbation
local function new(kind, options, parts)
  local made = { kind = kind, options = options, parts = parts or {}, size = 1, depth = 1 }
  for _, part in ipairs(made.parts) do
    local held = contents_of(part)
    made.size, made.depth = made.size + held.size, math.max(made.depth, held.depth + 1)
  end
  if made.size > MAX_PARTS or made.depth > MAX_DEPTH then
    check.fail("a perturbation may have %d parts, nested %d deep", MAX_PARTS, MAX_DEPTH)
  end
  return new_perturbation(made)
end

local COUNT, FRACTION = { "count", check.integer, 0 }, { "fraction", check.number, 0, 1 }
local STATE = { "state", check.integer, 1, limits.MAX_STATES }
local TO = { "to", check.integer, 1, limits.MAX_STATES }
local STATES = { "states", check.integer, 2, limits.MAX_STATES }
local LOOPS = { "loops", check.type, "boolean" }

---@param kind string
---@param options any
---@param ... dgca.internal.Option Those besides `count` and `fraction`.
---@return dgca.Perturbation
local function edit(kind, options, ...)
  local checked = read_options(options, { COUNT, FRACTION, ... })
  if checked.count and checked.fraction then check.fail "give 'count' or 'fraction', not both" end
  return new(kind, checked)
end

---Gives random nodes another state.
---```lua
---print(table.unpack(dgca.perturb.change_states { count = 2, to = 3 }(dgca.graph.ring(8)):states()))
---```
---@param options? dgca.PerturbationOptions
---@return dgca.Perturbation
function dgca.perturb.change_states(options)
  return edit("change_states", options, STATE, TO, STATES)
end

---Adds edges where there were none. A `fraction` is of the edges that the graph has.
---```lua
---print(dgca.perturb.add_edges { count = 3, loops = false }(dgca.graph.ring(8)))
---```
---@param options? dgca.PerturbationOptions
---@return dgca.Perturbation
function dgca.perturb.add_edges(options) return edit("add_edges", options, LOOPS) end

---Removes random edges.
---```lua
---print(dgca.perturb.remove_edges { fraction = 0.25 }(dgca.graph.ring(8)))
---```
---@param options? dgca.PerturbationOptions
---@return dgca.Perturbation
function dgca.perturb.remove_edges(options) return edit("remove_edges", options) end

---Points random edges at nodes that their sources had no edge to. Out-degrees stay as they were.
---```lua
---print(table.unpack(dgca.perturb.rewire_edges { count = 3 }(dgca.graph.ring(8)):degrees "in"))
---```
---@param options? dgca.PerturbationOptions
---@return dgca.Perturbation
function dgca.perturb.rewire_edges(options) return edit("rewire_edges", options, LOOPS) end

---Removes random nodes, with their edges.
---```lua
---print(dgca.perturb.remove_nodes { count = 2 }(dgca.graph.ring(8)))
---```
---@param options? dgca.PerturbationOptions
---@return dgca.Perturbation
function dgca.perturb.remove_nodes(options) return edit("remove_nodes", options, STATE) end

---Removes a connected region: a random node and those nearest to it, along edges either way.
---```lua
---print(dgca.perturb.remove_region { count = 3 }(dgca.graph.ring(8)))
---```
---@param options? dgca.PerturbationOptions
---@return dgca.Perturbation
function dgca.perturb.remove_region(options) return edit("remove_region", options) end

---Any Lua function as a perturbation. A plain function is accepted wherever a perturbation is.
---```lua
---local hub = dgca.perturb.custom(function(graph, rng)
---  return graph:add_nodes({ 1 }):add_edges { { #graph + 1, rng:integer(#graph) } }
---end)
---print(hub(dgca.graph.ring(8)))
---```
---@param change fun(graph: dgca.Graph, rng: dgca.Rng): dgca.Graph
---@return dgca.Perturbation
function dgca.perturb.custom(change)
  return new("custom", { change = check.type(change, "change", "function") })
end

---@alias dgca.Perturbing dgca.Perturbation|fun(graph: dgca.Graph, rng: dgca.Rng): dgca.Graph

---@param value any
---@param name string
---@return dgca.Perturbation
local function as_perturbation(value, name)
  for kind, maker in next, dgca.perturb do
    if value == maker then check.fail("dgca.perturb.%s must be called: add ()", kind) end
  end
  if type(value) == "function" then return dgca.perturb.custom(value) end
  return check.type(value, name, "dgca.Perturbation")
end

---@param kind string
---@param list any
---@return dgca.Perturbation
local function joined(kind, list)
  local parts = {}
  for i = 1, #check.list(list, "perturbations") do
    local part = as_perturbation(list[i], ("perturbations[%d]"):format(i))
    local is_nested = kind == "sequence" and part.kind == kind
    lists.append(parts, is_nested and part.parts or { part })
    if #parts > MAX_PARTS then break end
  end
  if #parts == 0 then check.fail "'perturbations' must be a list of at least one" end
  return new(kind, {}, parts)
end

---Each perturbation of a list in turn, as `a .. b` does for two.
---```lua
---local both = dgca.perturb.sequence { dgca.perturb.remove_nodes(), dgca.perturb.remove_edges() }
---print(both(dgca.graph.ring(8)))
---```
---@param perturbations dgca.Perturbing[]
---@return dgca.Perturbation
function dgca.perturb.sequence(perturbations) return joined("sequence", perturbations) end

---One perturbation of a list, each as likely as the others.
---```lua
---local either = dgca.perturb.one_of { dgca.perturb.add_edges(), dgca.perturb.remove_edges() }
---print(either(dgca.graph.ring(8)))
---```
---@param perturbations dgca.Perturbing[]
---@return dgca.Perturbation
function dgca.perturb.one_of(perturbations) return joined("one_of", perturbations) end

---Schedules it for one step of a run, or for each of a list.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(8))
---print(run:perturb(dgca.perturb.remove_nodes():at { 1, 3 }):finish())
---```
---@param steps integer|integer[]
---@param ... integer More steps.
---@return dgca.Perturbation
function Perturbation:at(steps, ...)
  local is_list = type(steps) == "table" and ... == nil
  local given = check.list(is_list and steps or { steps, ... }, "steps")
  local sorted = lists.map(given, function(step) return check.integer(step, "step", 0) end)
  if #sorted == 0 then check.fail "'steps' must be a step, or a list of at least one" end
  table.sort(sorted)
  return new("at", { steps = sorted }, { contents_of(self) and self })
end

---Schedules it periodically.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(8))
---print(run:perturb(dgca.perturb.change_states():every(10, { last = 50 })):finish())
---```
---@param period integer
---@param options? { first: integer?, last: integer? } By default from step `period`, without end.
---@return dgca.Perturbation
function Perturbation:every(period, options)
  local checked = read_options(options, { { "first", check.integer, 0 }, "last" })
  checked.period = check.integer(period, "period", 1)
  if checked.last ~= nil then
    checked.last = check.integer(checked.last, "last", checked.first or checked.period)
  end
  return new("every", checked, { contents_of(self) and self })
end

---Makes it happen only with a probability. In a run, every step is a chance.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(8))
---print(run:perturb(dgca.perturb.rewire_edges():with_probability(0.1), { steps = 50 }):finish())
---```
---@param probability number
---@return dgca.Perturbation
function Perturbation:with_probability(probability)
  local checked = { probability = check.number(probability, "probability", 0, 1) }
  return new("with_probability", checked, { contents_of(self) and self })
end

---Every way in which it can change a graph, with the probability of each.
---```lua
---local graphs, probabilities = dgca.perturb.remove_nodes { count = 2 }:ways(dgca.graph.ring(5))
---print(#graphs, probabilities[1])
---```
---@param graph dgca.Graph
---@param options? { states: integer? } How many states exist. Default: the graph's highest.
---@return dgca.Graph[] graphs
---@return number[] probabilities
function Perturbation:ways(graph, options)
  return require("dgca.perturb.apply").ways(self, graph, options)
end

---@class dgca.Run
local Run = metatables["dgca.Run"].methods

---Perturbs the run. A perturbation with no schedule acts at once. With one, the run is stepped to
---the schedule's end, or until it can go no further.
---```lua
---local run = dgca.runner():start(dgca.rule(), dgca.graph.ring(8))
---print(run:perturb(dgca.perturb.remove_region { fraction = 0.5 }:at(2)):finish())
---```
---@param perturbation dgca.Perturbing
---@param options? { steps: integer?, rng: dgca.Rng? } `steps`: take this many, whatever the schedule.
---@return dgca.Run self
function Run:perturb(perturbation, options)
  check.type(self, "run", "dgca.Run")
  local checked = as_perturbation(perturbation, "perturbation")
  return require("dgca.perturb.apply").to_run(checked, self, options)
end

function perturbation_type.__call(self, graph, options)
  return require("dgca.perturb.apply").to_graph(self, graph, options)
end

function perturbation_type.__concat(a, b) return dgca.perturb.sequence { a, b } end
function perturbation_type.__tostring(self) return require("dgca.perturb.text").describe(self) end
function perturbation_type.__load(saved) return require("dgca.perturb.text").load(saved) end

function perturbation_type.__save(self)
  if self.kind == "custom" then check.fail "a perturbation with a Lua function cannot be saved" end
  return { kind = self.kind, options = self.options, parts = self.parts }
end

return { as_perturbation = as_perturbation, contents_of = contents_of }

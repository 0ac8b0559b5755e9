-- The options that turn a graph into a network, and their defaults.
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local engine = require "dgca.internal.network"
local types = require "dgca.support.types"

---"random" is uniform in [-1, 1] and "ternary" is -1, 0 or 1, drawn afresh for each network.
---"scattered" is like "random", but depends only on the nodes' numbers.
---@alias dgca.WeightSource "random"|"ternary"|"scattered"

---@alias dgca.Activation "tanh"|"linear"|"relu"

---@class dgca.WeightsByNode
---@field by_node number[]|number[][] Later nodes have 0.

---@class dgca.WeightsByEdge
---@field by_edge number[] In the order of `graph:edges()`.

---A table by state has a row for the edge's start state, and a column for its end state.
---@alias dgca.EdgeWeights (number|number[])[]|number|dgca.WeightsByEdge|dgca.WeightSource

---Learning with the modulation m adds m (a pre post + b pre + c post + d) to each edge's weight. `pre`
---is the sender's activity before the latest step, and `post` the receiver's after it.
---@class dgca.Plasticity
---@field a? dgca.EdgeWeights Default 0.
---@field b? dgca.EdgeWeights Default 0.
---@field c? dgca.EdgeWeights Default 0.
---@field d? dgca.EdgeWeights Default 0.
---@field limit? (number|number[])[]|number|dgca.WeightsByEdge Learning clips a weight to ± this. Default: none.

---@class dgca.Ports
---@field input_nodes? (integer|string)[] The nodes that hear the inputs, by number or name. Default: all.
---@field output_nodes? (integer|string)[] The nodes whose activity is read. Default: all.

---@class dgca.NetworkOptions: dgca.Ports
---@field states? integer Default: the length of a list by state, or else 3.
---@field edge_weights? dgca.EdgeWeights
---@field input_weights? (number|number[])[]|number|dgca.WeightsByNode|dgca.WeightSource|"direct" By state, then by input.
---@field bias? number[]|number|dgca.WeightsByNode|dgca.WeightSource By state. Default 1.
---@field activation? dgca.Activation|dgca.Activation[] For all nodes, or a list by state. Default "tanh".
---@field leak? number|number[] How far a node moves in a step: one, or a list by state. Default 0.3.
---@field radius? number|false The spectral radius to scale to, or false for none. Default 0.9.
---@field allow_acyclic? boolean A graph with no radius to scale keeps its weights, and does not fail.
---@field input_scale? number Multiplies the input weights. Default 1.
---@field noise? number The deviation of Gaussian noise, added to each node at each step. Default 0.
---@field flow? "along"|"against" Which way activity crosses an edge. Default "along".

local options = {}

local USUAL = {
  bias = 1,
  activation = "tanh",
  leak = 0.3,
  radius = 0.9,
  allow_acyclic = false,
  input_scale = 1,
  noise = 0,
  flow = "along",
}
local BY_STATE = { "activation", "leak", "bias", "input_weights", "edge_weights" }
-- A table as large as the graph may be meant by node. But growth often passes through graphs this small.
local FEW_STATES = 5
local COEFFICIENTS = { "a", "b", "c", "d", "limit" }

---@param ... dgca.internal.Option Further keys.
---@return any[]
function options.keys(...)
  -- stylua: ignore
  return { "states", "edge_weights", "input_weights", "bias", "activation", "leak", "radius",
    "allow_acyclic", "input_scale", "noise", "flow", "input_nodes", "output_nodes", ... }
end

---@param index integer
---@param count integer
---@return number
local function evenly_spaced(index, count)
  return count == 1 and -1.0 or (2 * index - count - 1) / (count - 1)
end

---@param states integer
---@param columns integer
---@param weight fun(state: integer, column: integer): number
---@return number[]|number[][]
local function tabulate(states, columns, weight)
  local rows = {}
  for state = 1, states do
    local row = {}
    for column = 1, columns do
      row[column] = weight(state, column)
    end
    rows[state] = columns == 1 and row[1] or row
  end
  return rows
end

---Turns one number into a table by state.
---@param holder table
---@param key string
---@param states integer
---@param columns integer
local function spread(holder, key, states, columns)
  if type(holder[key]) ~= "number" then return end
  local weight = check.number(holder[key], key, -limits.MAX_SIGNAL, limits.MAX_SIGNAL)
  holder[key] = tabulate(states, columns, function() return weight end)
end

---Tables 10.1 and 10.2, for any number of states. The thesis has one input; sines give each further
---one a pattern of its own, while there are states enough to tell them apart.
---@param given table
---@param inputs integer
local function fill_tables(given, inputs)
  local states = given.states
  local function of_edge(from, to) return evenly_spaced((from - 1) * states + to, states * states) end
  local function of_input(state, input)
    return input == 1 and evenly_spaced(state, states) or math.sin((input - 1) * state)
  end
  if given.edge_weights == nil then given.edge_weights = tabulate(states, states, of_edge) end
  if given.input_weights == nil then
    given.input_weights = inputs > states and "scattered" or tabulate(states, inputs, of_input)
  end
  spread(given, "edge_weights", states, states)
  spread(given, "input_weights", states, inputs)
  spread(given, "bias", states, 1)
  for _, key in ipairs(given.plasticity and COEFFICIENTS or {}) do
    if given.plasticity[key] == nil then
      given.plasticity[key] = key == "limit" and limits.MAX_SIGNAL or 0
    end
    spread(given.plasticity, key, states, states)
  end
end

---@param given table
---@return integer count
---@return boolean from_weights It is only the length of a table of weights.
local function count_states(given)
  if given.states ~= nil then
    return check.integer(given.states, "states", 1, limits.MAX_STATES), false
  end
  local count, counted_from = 3, nil
  local function look(holder, keys)
    for _, key in ipairs(keys) do
      local length = type(holder[key]) == "table" and #holder[key] or 0
      if length > limits.MAX_STATES then
        local text = "'%s' goes by state, so it has up to %d rows, got %d: weights may also be "
          .. "{ by_edge = list } in the order of graph:edges(), or { by_node = list }"
        check.fail(text, key, limits.MAX_STATES, length)
      end
      if length > 0 then
        count, counted_from = length, key
      end
    end
  end
  look(given, BY_STATE)
  look(given.plasticity or {}, COEFFICIENTS)
  return count, counted_from ~= nil and counted_from ~= "activation" and counted_from ~= "leak"
end

---@param nodes any
---@param key string
local function check_port(nodes, key)
  if nodes == nil then return end
  if #check.list(nodes, key) == 0 then check.fail("'%s' is empty", key) end
  for i, node in ipairs(nodes) do
    if type(node) ~= "string" then check.integer(node, ("%s[%d]"):format(key, i), 1) end
  end
end

---@param node any
---@param plasticity any
---@return (integer|string)[]? port
function options.modulator(node, plasticity)
  if node == nil then return nil end
  if not plasticity then check.fail "'modulator' needs 'plasticity'" end
  return { type(node) == "string" and node or check.integer(node, "modulator", 1) }
end

---Checks the options and fills in their defaults, in place.
---@param given table
---@param inputs integer
---@param defaults table Those that differ from the usual.
---@param any_graph? boolean It is an analyzer's, which a search may give any graph.
---@return table settled For the engine: the options, and their `design`.
function options.settle(given, inputs, defaults, any_graph)
  inputs = check.integer(inputs, "inputs", 1, limits.MAX_CHANNELS)
  if given.plasticity ~= nil then
    check.options(check.type(given.plasticity, "plasticity", "table"), COEFFICIENTS)
  end
  local states, doubted = count_states(given)
  if any_graph and states <= FEW_STATES then doubted = false end
  given.states = states
  types.fill(types.fill(given, defaults), USUAL)
  fill_tables(given, inputs)
  check_port(given.input_nodes, "input_nodes")
  check_port(given.output_nodes, "output_nodes")
  local settled = { options = given, design = engine.design(given, inputs, doubted) }
  settled.modulator = options.modulator(given.modulator, given.plasticity)
  return types.fill(settled, given)
end

---Whether the same graph may give another result next time.
---@param settled_options dgca.NetworkOptions
---@return boolean
function options.are_random(settled_options)
  for _, key in ipairs(BY_STATE) do
    if settled_options[key] == "random" or settled_options[key] == "ternary" then return true end
  end
  return settled_options.noise > 0
end

return options

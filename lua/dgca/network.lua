-- dgca.network: a graph as a recurrent network, which reservoirs and controllers share.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local metatables = require "dgca.internal.types"
---@class dgca.internal.network
---@field [string] function
local engine = require "dgca.internal.network"
local network_options = require "dgca.network.options"
local lists = require "dgca.support.lists"
local types = require "dgca.support.types"

local KEYS = network_options.keys("plasticity", "modulator", "inputs", "rng")
local network_type = metatables["dgca.Network"]

---@param given any
---@return table settled
---@return dgca.Rng?
local function settle(given)
  local options = types.copy(check.options(given, KEYS))
  local inputs, rng = options.inputs == nil and 1 or options.inputs, options.rng
  options.rng = nil
  return network_options.settle(options, inputs, { allow_acyclic = true }), rng
end

---@class dgca.SteppedOptions: dgca.NetworkOptions
---@field inputs? integer How many. Default 1.
---@field plasticity? dgca.Plasticity Lets it `learn`.
---@field modulator? integer|string The node whose activity `learn` takes as its modulation by default.
---@field rng? dgca.Rng For random weights.

---Makes a network from a graph, to be stepped with no task or training. Its defaults are a
---reservoir's, but `allow_acyclic` is true.
---```lua
---local graph = dgca.graph.random(30, 0.1, { states = 3 })
---local network = dgca.network(graph, { activation = { "tanh", "tanh", "linear" }, output_nodes = { 5 } })
---for t = 1, 3 do print(network:step(math.sin(t))[1]) end
---```
---@param graph dgca.Graph|dgca.Run A run stands for its final graph, from which the network can `follow` it.
---@param options? dgca.SteppedOptions
---@return dgca.Network
function dgca.network(graph, options)
  local settled, rng = settle(options)
  local subject = types.is(graph, "dgca.Run") and graph.final or graph
  return engine.build(settled, subject, { rng = rng }, graph)
end

function network_type.__load(saved)
  check.type(saved, "a saved network", "table")
  -- Releases 1 and 2 saved a grammar's network under this type's name.
  if saved.grammar then return metatables["dgca.GrammarNetwork"].__load(saved) end
  return engine.load(saved, saved.graph ~= nil and settle(saved.options))
end

---@class dgca.Network
local Network = network_type.methods

---Another like it, with its activity and what it has learned.
---```lua
---print(dgca.network(dgca.graph.ring(3)):copy())
---```
---@return dgca.Network
function Network:copy()
  return network_type.__load(network_type.__save(check.type(self, "self", "dgca.Network")))
end

---For each node, the sum of the sizes of its edges' weights: an input for a rule.
---```lua
---print(dgca.network(dgca.graph.ring(3)):strengths("in")[1])
---```
---@param direction? "in"|"out" Default: both.
---@return number[]
function Network:strengths(direction)
  local weights, sums = check.type(self, "self", "dgca.Network"):weights(), lists.filled(#self, 0.0)
  if direction ~= nil then check.choice(direction, "direction", { "in", "out" }) end
  for i, edge in ipairs(self.graph:edges()) do
    local from, to, size = edge[1], edge[2], math.abs(weights[i])
    if direction ~= "in" then sums[from] = sums[from] + size end
    if direction ~= "out" then sums[to] = sums[to] + size end
  end
  return sums
end

---The edges whose weight is smaller in size than a threshold, to prune.
---```lua
---local network = dgca.network(dgca.graph.random(20, 0.2), { edge_weights = "random" })
---network:follow(network.graph:remove_edges(network:weak_edges(0.1)))
---```
---@param threshold number
---@return integer[][]
function Network:weak_edges(threshold)
  local weights, weak = check.type(self, "self", "dgca.Network"):weights(), {}
  check.number(threshold, "threshold", 0)
  for i, edge in ipairs(self.graph:edges()) do
    if math.abs(weights[i]) < threshold then weak[#weak + 1] = edge end
  end
  return weak
end

---Draws its graph, with its weights as the edges' widths.
---```lua
---local network = dgca.network(dgca.graph.random(12, 0.2, { states = 3 }))
---network:draw("network.svg", { values = network:step(1) })
---```
---@param path? string
---@param options? dgca.DrawOptions
function Network:draw(path, options)
  local weights = check.type(self, "self", "dgca.Network"):weights()
  options = types.copy(options == nil and {} or check.type(options, "options", "table"))
  if options.weights == nil then options.weights = weights end
  self.graph:draw(path, options)
end

---@meta _
-- Networks that a script steps.

---A graph as a recurrent network: x' = (1 - leak) x + leak f(W x + bias + W_in u) + noise. `#network`
---is its number of nodes. It can be saved, with its activity and what it has learned.
---@class dgca.Network
---@field radius number The spectral radius of its weights before scaling, when it was made.
---@field graph dgca.Graph Its graph now.
local Network = {}

---Takes one step, and returns the activity of the output nodes.
---```lua
---local network = dgca.network(dgca.graph.ring(5), { inputs = 2 })
---print(table.unpack(network:step { 0.5, -1 }))
---```
---@param input number|number[]
---@param options? { rng?: dgca.Rng } For the noise.
---@return number[]
function Network:step(input, options) end

---Changes each weight by its `plasticity`, from the activity on either side of the latest step.
---```lua
---local network = dgca.network(dgca.graph.ring(3), { plasticity = { a = 0.1, limit = 1 } })
---for t = 1, 10 do
---  network:step(math.sin(t))
---  network:learn()
---end
---```
---@param modulation? number Multiplies the change. Default: the `modulator`'s activity, or else 1.
function Network:learn(modulation) end

---@class dgca.FollowOptions
---@field new_edges? "by_state"|"copied" What a child's edge starts from: its states' weight (the
---  default), or that of the parent's edge that it copies, if it copies one.
---@field rng? dgca.Rng For random weights.

---Moves on to a run's final graph, through each step's last graph since it last followed; or to an edit
---of its own graph. Surviving nodes keep their activity, and surviving edges their weights. It must
---have been made from that run, or from its seed.
---```lua
---local run = dgca.runner({ max_steps = 5 }):start(dgca.rule { inputs = 1 }, dgca.graph.ring(8))
---local network = dgca.network(run)
---while run:step { network:step(1) } do network:follow(run) end
---```
---@param subject dgca.Run|dgca.Graph
---@param options? dgca.FollowOptions
---@return dgca.Network self
function Network:follow(subject, options) end

---Each edge's weight now, in the order of `network.graph:edges()`.
---```lua
---print(table.unpack(dgca.network(dgca.graph.ring(3)):weights()))
---```
---@return number[]
function Network:weights() end

---Sets every node's activity, by default to 0. The weights stay.
---```lua
---local network = dgca.network(dgca.graph.ring(3))
---network:reset { 1, 0, 0 }
---```
---@param activity? number[]
function Network:reset(activity) end

---Each node's activity now.
---```lua
---print(dgca.network(dgca.graph.ring(3)):activity()[1])
---```
---@return number[]
function Network:activity() end

---@class dgca.Matrices
---@field weights number[][] W, after scaling: row i holds the weights with which node i hears each node.
---@field input_weights number[][] W_in: by node, then by input.
---@field bias number[]
---@field leak number[]
---@field activations dgca.Activation[]

---The numbers in the network's equation.
---```lua
---print(dgca.network(dgca.graph.ring(3)):matrices().weights[2][1])
---```
---@return dgca.Matrices
function Network:matrices() end

-- dgca.analyzer.controller.
local define = require "dgca.analyzer.define"
local dgca = require "dgca"
local for_engine = require "dgca.control.environments"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local engine = require "dgca.internal.control"
local network_options = require "dgca.network.options"
local lists = require "dgca.support.lists"
local types = require "dgca.support.types"

---@class dgca.analyzer
local analyzer = dgca.analyzer

---A network's options, with other defaults: `leak` 1, `bias` 0, no `radius`, and "direct" input
---weights. The first nodes are the sensors, one for each observation, and the next are the motors.
---@class dgca.ControllerOptions: dgca.NetworkOptions
---@field task? dgca.Environment Default: `dgca.task.cart_pole()`.
---@field episodes? integer Default 100.
---@field updates? integer Steps of the network for each step of the environment. Default 2.
---@field plasticity? dgca.Plasticity It learns after each step of the environment.
---@field modulator? integer|string The node whose activity modulates that. Default: the step's reward does.
---@field life? integer Episodes in a row over which it keeps what it has learned. Default 1.
---@field rng? dgca.Rng

---@class dgca.ControllerCallOptions: dgca.Ports
---@field episodes? integer In place of the analyzer's.
---@field modulator? integer|string Likewise.
---@field trace? boolean Adds the first episode's `states`, `actions` and `motors`.
---@field rng? dgca.Rng For the starts, random weights and noise.

---@class dgca.ControllerResult
---@field ok boolean False if the graph lacks a sensor, a motor or the modulator, or if a motor overflows.
---@field reason? string Why not.
---@field reward number The mean of `rewards`; minus infinity unless `ok`.
---@field rewards? number[] Each episode's total.
---@field steps? integer[] Each episode's length.
---@field radius number The spectral radius before scaling.
---@field distinct integer How many nodes are left when those that always act alike count as one.
---@field states? number[][] From the start.
---@field actions? integer[] The most active motor at each step.
---@field motors? number[][] Their activities at each step.

---Called with a graph, it runs episodes from fresh starts. Called with one of its `network`s, it does the
---same, and that network keeps what it learns. With no `plasticity` here it learns nothing, which suits a test.
---@class dgca.ControllerAnalyzer: dgca.Analyzer
---@field task dgca.Environment
---@overload fun(graph: dgca.Graph|dgca.Network, options?: dgca.ControllerCallOptions): dgca.ControllerResult
local ControllerAnalyzer = {}

---@param options table
---@return table options, table settled
local function settle(options)
  if options.task == nil then options.task = dgca.task.cart_pole() end
  local task = options.task
  local settled = network_options.settle(options, task.observations, {
    leak = 1,
    bias = 0,
    radius = false,
    allow_acyclic = true,
    input_weights = "direct",
    input_nodes = lists.counting(task.observations),
    output_nodes = lists.counting(task.actions, task.observations + 1),
  }, true)
  if #options.output_nodes ~= task.actions then
    local text = "'output_nodes' must list a node for each of the %d actions, got %d"
    check.fail(text, task.actions, #options.output_nodes)
  end
  settled.steps = task.steps
  return options, settled
end

---@param graph dgca.Graph|dgca.Network
---@param settled table
---@param call table
---@return dgca.ControllerResult
local function measure(graph, settled, call)
  if call.episodes == nil then call.episodes = settled.episodes end
  call.modulator = network_options.modulator(call.modulator, settled.plasticity)
  local has_ports = call.input_nodes or call.output_nodes or call.modulator
  if has_ports and types.is(graph, "dgca.Network") then
    check.fail "a network has its own 'input_nodes', 'output_nodes' and 'modulator'"
  end
  local result = engine.play(settled, graph, call, for_engine(settled.task, call.rng))
  result.reward = result.ok and dgca.stats.mean(result.rewards) or -math.huge
  return result
end

local make, open = define {
  type = "dgca.ControllerAnalyzer",
  keys = network_options.keys(
    { "task", check.type, "dgca.Environment" },
    { "episodes", check.integer, 1, limits.MAX_EPISODES, default = 100 },
    { "updates", check.integer, 1, 10000, default = 2 },
    "plasticity",
    "modulator",
    { "life", check.integer, 1, limits.MAX_EPISODES }
  ),
  call_keys = { "episodes", "trace", "input_nodes", "output_nodes", "modulator" },
  settle = settle,
  measure = measure,
  describe = function(options)
    local text = "controller analyzer: %s, %d episodes, %d states"
    return text:format(options.task.name, options.episodes, options.states)
  end,
  methods = ControllerAnalyzer --[[@as table]],
  fields = { task = function(self) return self:options().task end },
}

---Makes an analyzer that lets a graph control an environment. At each step the sensors hear the
---observations, and the most active motor picks the action.
---```lua
---local controller = dgca.analyzer.controller { task = dgca.task.cart_pole(), episodes = 20 }
---print(controller(dgca.graph.random(12, 0.3, { states = 3 })).reward)
---```
---@param options? dgca.ControllerOptions
---@return dgca.ControllerAnalyzer
function analyzer.controller(options) return make(options) end

---A graph to grow controllers from, and the nodes that a runner should protect. Every sensor and motor
---has an edge to one further node, so nothing reaches a motor until growth wires it. The states go
---round in turn.
---```lua
---local controller = dgca.analyzer.controller()
---local seed, ports = controller:seed()
---print(controller(dgca.runner { protect = ports, max_steps = 5 }:run(dgca.rule(), seed).final).reward)
---```
---@return dgca.Graph seed
---@return integer[] ports The sensors, then the motors.
function ControllerAnalyzer:seed()
  local options = check.type(self, "self", "dgca.ControllerAnalyzer"):options()
  local ports, last = lists.append(options.input_nodes, options.output_nodes), 0
  for _, node in ipairs(ports) do
    check.integer(node, "each of the seed's nodes", 1, limits.MAX_NETWORK_NODES)
    last = math.max(last, node)
  end
  local states, edges = {}, {}
  for node = 1, last + 1 do
    states[node] = (node - 1) % options.states + 1
    edges[node] = node <= last and { node, last + 1 } or nil
  end
  return dgca.graph { states = states, edges = edges }, ports
end

---The network that it would make of a graph, to keep. It can act, learn and `follow` its run.
---```lua
---local controller = dgca.analyzer.controller { task = dgca.task.bandit(), plasticity = { a = 0.1 } }
---local network = controller:network(dgca.graph.random(9, 0.3, { states = 3 }))
---print(controller(network, { episodes = 3 }).reward, network:weights()[1])
---```
---@param graph dgca.Graph|dgca.Run
---@param options? { rng?: dgca.Rng } For random weights.
---@return dgca.Network
function ControllerAnalyzer:network(graph, options)
  local settled, call = open(self, options, {})
  local given = { inputs = settled.task.observations, rng = call.rng }
  for _, key in ipairs(network_options.keys("plasticity", "modulator")) do
    given[key] = settled.options[key]
  end
  return dgca.network(graph, given)
end

---@class dgca.TunedController
---@field graph dgca.Graph
---@field analyzer dgca.ControllerAnalyzer With the tuned weights, and the same task.

---The fair control for a search: a fixed network whose every weight and bias is evolved by CMA-ES. Its
---sensors are linear, and reach every motor directly and through each hidden node. With no hidden
---nodes it is a linear policy. An evaluation has this analyzer's `episodes`.
---```lua
---local linear = dgca.analyzer.controller({ episodes = 4 }):tuned_control(0, 100)
---print(linear.analyzer(linear.graph, { episodes = 100 }).reward)
---```
---@param hidden integer
---@param evaluations integer As many as the search that it is to be compared with had.
---@param options? { recurrent?: boolean, step?: number, population?: integer, rng?: dgca.Rng } `recurrent`
---  joins the hidden nodes to each other. `step` and `population` are CMA-ES's.
---@return dgca.TunedController
function ControllerAnalyzer:tuned_control(hidden, evaluations, options)
  local keys = { { "recurrent", check.type, "boolean" }, "step", "population" }
  local settled, call = open(self, options, keys)
  hidden = check.integer(hidden, "hidden", 0, 1000)
  evaluations = check.integer(evaluations, "evaluations", 1, 1000000000)
  return require "dgca.control.tuning"(settled, hidden, evaluations, call)
end

---@class dgca.EpisodeDrawOptions: dgca.PictureOptions, dgca.Ports
---@field rng? dgca.Rng

---Runs one episode and draws it: the cart or the acrobot at even intervals, and beneath it the state
---and the action at each step. A network is left as it was.
---```lua
---dgca.zoo.swinger.analyzer:draw(dgca.zoo.swinger:grow(), "episode.svg")
---```
---@param graph dgca.Graph|dgca.Network
---@param path string
---@param options? dgca.EpisodeDrawOptions
---@return dgca.ControllerResult episode
function ControllerAnalyzer:draw(graph, path, options)
  local page = require "dgca.picture.page"(path, options, { "input_nodes", "output_nodes", "rng" })
  local given = page.options
  local settled, call = open(self, {
    episodes = 1,
    trace = true,
    input_nodes = given.input_nodes,
    output_nodes = given.output_nodes,
    rng = given.rng,
  })
  if types.is(graph, "dgca.Network") then
    ---@cast graph dgca.Network
    graph = graph:copy()
  end
  local episode = measure(graph, settled, call)
  if not episode.ok then check.fail("cannot draw an episode: " .. episode.reason) end
  page:finish(require "dgca.control.picture"(settled.task, episode))
  return episode
end

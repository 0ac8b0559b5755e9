-- The fair control: a fixed network, with every weight evolved on an equal budget.
local dgca = require "dgca"
local lists = require "dgca.support.lists"

local LARGEST_WEIGHT = 10

---Sensors, then motors, then hidden nodes. Those are also their states.
---@param task dgca.Environment
---@param hidden integer
---@param recurrent? boolean
---@return dgca.Graph
local function layered(task, hidden, recurrent)
  local sensors, ports = task.observations, task.observations + task.actions
  local states, edges = {}, {}
  for from = 1, ports + hidden do
    states[from] = 1 + (from > sensors and 1 or 0) + (from > ports and 1 or 0)
    for to = sensors + 1, ports + hidden do
      local from_hidden = from > ports and (to <= ports or recurrent)
      if from <= sensors or from_hidden then edges[#edges + 1] = { from, to } end
    end
  end
  return dgca.graph { states = states, edges = edges }
end

---@param base { task: dgca.Environment, episodes: integer, noise: number, input_scale: number }
---@param hidden integer
---@param evaluations integer
---@param options table
---@return dgca.TunedController
return function(base, hidden, evaluations, options)
  local graph = layered(base.task, hidden, options.recurrent)
  local edges, sensors = graph:edge_count(), base.task.observations
  local function express(genome)
    local biases = {}
    for node = 1, #graph do
      biases[node] = node > sensors and genome[edges + node - sensors] or 0
    end
    return dgca.analyzer.controller {
      task = base.task,
      episodes = base.episodes,
      noise = base.noise,
      input_scale = base.input_scale,
      updates = hidden > 0 and 3 or 2, -- enough to carry an observation to the motors
      activation = { "linear", base.task.continuous and "tanh" or "linear", "tanh" },
      edge_weights = { by_edge = lists.copy(genome, 1, edges) },
      bias = { by_node = biases },
    }
  end
  local function reward(genome) return express(genome)(graph, { rng = options.rng }).reward end

  local size = edges + #graph - sensors
  local zeros = lists.filled(size, 0)
  local search = dgca.optimiser.cmaes {
    genome = { size = size, low = -LARGEST_WEIGHT, high = LARGEST_WEIGHT },
    create = function() return zeros end,
    step = options.step == nil and 0.03 or options.step,
    population = options.population,
    rng = options.rng,
  }
  search:run(reward, { evaluations = evaluations })
  return {
    graph = graph,
    analyzer = express(assert(search:winner(reward, { repeats = 12 })).genome),
  }
end

local function sparse(size) return dgca.graph.random(size, 3 / size, { states = 3 }) end

-- A random controller seldom swings the acrobot up, so nearly every episode has its 500 steps.
local function episodes(name, size, nodes, count)
  local function prepare(given)
    local controller =
      dgca.analyzer.controller { task = dgca.task.acrobot(), episodes = count or given }
    local graph = sparse(nodes or given)
    return function() controller(graph) end
  end
  return { name = name, size = size, prepare = prepare }
end

return {
  episodes("acrobot, 30 nodes, episodes", 200, 30, nil),
  episodes("acrobot, 64 episodes, nodes", 200, nil, 64),
  {
    name = "a plastic controller on a bandit, 20 episodes, nodes",
    size = 100,
    prepare = function(size)
      local controller = dgca.analyzer.controller {
        task = dgca.task.bandit { arms = 8 },
        plasticity = { a = 0.01, limit = 1 },
        episodes = 20,
      }
      local graph = sparse(size)
      return function() controller(graph) end
    end,
  },
  {
    name = "a network of 100 nodes follows a run, with a lesion at each step",
    size = 1000,
    prepare = function(size)
      local graph, runner = sparse(100), dgca.runner { max_steps = size }
      local actions = dgca.map(100, function(node) return node == 1 and "divide" or "stay" end)
      return function()
        local run = runner:start(dgca.rule(), graph)
        local network = dgca.network(run, { plasticity = { a = 0.01 } })
        while run:apply(actions) do
          network:follow(run:replace(run:graph():remove_nodes { 50 }))
        end
      end
    end,
  },
  {
    name = "steps of a network of 30 nodes from Lua",
    size = 100000,
    prepare = function(size)
      local network = dgca.network(sparse(30), { output_nodes = { 1 } })
      return function()
        for _ = 1, size do
          network:step(0.5)
        end
      end
    end,
  },
}

-- Environments against physics, and the controller analyzer against the loop a user would write.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

local controller = dgca.analyzer.controller

test("cart-pole accelerates as its equations say, and ends at its limits", function()
  local task = dgca.task.cart_pole()
  local state, reward, done = task:step({ 0, 0, 0, 0 }, 2)
  -- Upright, a force F gives the cart 4 F / (4 M + m) and the pole -3 / 2 of that.
  near(state[2], 0.02 * 40 / 4.1, 1e-14)
  near(state[4], -1.5 * state[2], 1e-14)
  equal({ state[1], state[3], reward, done }, { 0, 0, 1, false })
  equal({ select(2, task:step({ 2.4, 1, 0, 0 }, 1)) }, { 1, true })
  equal({ select(2, task:step({ 0, 0, -0.21, 0 }, 1)) }, { 1, true })
end)

test("without torque the acrobot keeps its energy, and it ends when its tip is high", function()
  local function energy(s)
    local cosine = math.cos(s[2])
    local kinetic = (3.5 + cosine) * s[3] ^ 2 + (2.5 + cosine) * s[3] * s[4] + 1.25 * s[4] ^ 2
    return kinetic / 2 - 9.8 * (1.5 * math.cos(s[1]) + 0.5 * math.cos(s[1] + s[2]))
  end
  local task, start = dgca.task.acrobot(), { 0.6, -0.8, 0.3, 0.5 }
  local state = start
  for _ = 1, 10 do
    state = task:step(state, 2)
  end
  near(energy(state), energy(start), 0.02)
  assert(task:step({ 0, 0, 0, 0 }, 3)[4] > 0)
  equal({ select(2, task:step({ 0, 0, 0, 0 }, 1)) }, { -1, false })
  equal({ select(2, task:step({ 3, 0, 0, 0 }, 1)) }, { 0, true })
  local spun = task:step({ 3, 3, 12, 28 }, 3)
  assert(
    math.abs(spun[1]) <= math.pi
      and math.abs(spun[2]) <= math.pi
      and math.abs(spun[4]) <= 9 * math.pi
  )
end)

local views = {
  cart_pole = function(s) return s end,
  cart_pole_without_velocities = function(s) return { s[1], s[3] } end,
  acrobot = function(s)
    return { math.cos(s[1]), math.sin(s[1]), math.cos(s[2]), math.sin(s[2]), s[3], s[4] }
  end,
}

test("an episode is the loop of a network's steps and the environment's", function()
  for _, task in ipairs {
    dgca.task.cart_pole(),
    dgca.task.cart_pole { velocities = false },
    dgca.task.acrobot { steps = 60 },
  } do
    for _, episodes in ipairs { 1, 11 } do
      local analyzer =
        controller { task = task, episodes = episodes, edge_weights = "scattered", leak = 0.8 }
      local graph, options = dgca.graph.random(20, 0.2, { states = 3 }), analyzer:options()
      local result = analyzer(graph, { trace = true })
      options.task, options.episodes, options.updates, options.inputs =
        nil, nil, nil, task.observations
      local network, state, total = dgca.network(graph, options), result.states[1], 0
      for step, action in ipairs(result.actions) do
        network:step(views[task.name](state))
        local motors = network:step(views[task.name](state))
        near(motors[action], math.max(table.unpack(motors)), 1e-6)
        local following, reward, done = task:step(state, action)
        equal(
          { following, done or step == task.steps },
          { result.states[step + 1], step == result.steps[1] }
        )
        state, total = following, total + reward
      end
      equal(
        { total, #result.rewards, result.reward },
        { result.rewards[1], episodes, dgca.stats.mean(result.rewards) }
      )
    end
  end
end)

test("starts are fresh, follow their stream, and owe nothing to other episodes", function()
  local analyzer, graph =
    controller { bias = "scattered", leak = 0.5 }, dgca.graph.random(15, 0.3, { states = 3 })
  local function start() return analyzer(graph, { trace = true, episodes = 1 }).states[1][1] end
  assert(start() ~= start() and math.abs(start()) < 0.05)
  local many = analyzer(graph, { rng = dgca.rng(1), episodes = 30 }).rewards
  equal(
    analyzer(graph, { rng = dgca.rng(1), episodes = 10 }).rewards,
    table.move(many, 1, 10, 1, {})
  )
end)

local function homing(changes)
  local options = {
    observations = 1,
    hidden = 1,
    actions = 2,
    steps = 20,
    reset = function(rng) return { rng:choice { -1, 1 }, 0 } end,
    step = function(state, action)
      local x = state[1] + (action == 1 and -0.25 or 0.25)
      return { x, state[2] + 1 }, x == 0 and state[2] or 0, x == 0
    end,
  }
  for key, value in pairs(changes or {}) do
    options[key] = value
  end
  return dgca.task.environment(options)
end
local reflex = dgca.graph { states = { 1, 1, 1 }, edges = { { 1, 2 } } }

test(
  "an environment of the user's own has hidden state, and discrete or continuous actions",
  function()
    local result = controller { task = homing(), edge_weights = 1, episodes = 13 }(reflex)
    equal({ result.reward, result.steps[13] }, { 3, 4 })
    equal({ homing():step({ 0.25, 7 }, 1) }, { { 0, 8 }, 7, true })
    local echo = homing {
      continuous = true,
      step = function(state, motors) return state, motors[1] * state[1], true end,
    }
    equal(controller { task = echo, edge_weights = 3, activation = "linear" }(reflex).reward, 3)
    local looped = reflex:add_edges { { 2, 2 } }
    assert(
      controller({ task = echo, edge_weights = 1e20, activation = "linear" })(looped).reason:find "without bound"
    )
    raises("holds functions", dgca.save, support.directory() .. "/task.json", echo)
  end
)

test("the seed cannot act, and a runner keeps its sensors and motors in place", function()
  local analyzer = controller { task = dgca.task.acrobot { steps = 30 }, episodes = 1 }
  local seed, ports = analyzer:seed()
  equal({ #seed, #ports }, { 10, 9 })
  equal(math.max(table.unpack(analyzer(seed, { trace = true }).actions)), 1)
  for _ = 1, 20 do
    local run = dgca.runner({ protect = ports, max_steps = 5 }):run(dgca.rule(), seed)
    equal({ run:protected(), analyzer(run.final).ok }, { ports, true })
  end
  local small = analyzer(dgca.graph.ring(8))
  equal({ small.ok, small.reward }, { false, -math.huge })
end)

test("an episode is drawn", function()
  local path = support.directory() .. "/episode.svg"
  for word, task in pairs { velocity = dgca.task.cart_pole(), ["state[2]"] = homing() } do
    local episode =
      controller({ task = task }):draw(dgca.graph.ring(9), path, { title = "A <try>" })
    local picture = support.read(path)
    assert(picture:find(word, 1, true) and picture:find("steps 0 to " .. episode.steps[1]))
  end
end)

test("mistakes are named, a script's error comes through, and each allocation may fail", function()
  local function play(changes) return controller { task = homing(changes), episodes = 3 }(reflex) end
  raises("my own", play, { step = function() error "my own" end })
  raises("'state' must have 2 numbers, got 1", play, { reset = function() return { 1 } end })
  raises("'reward' must be a number", play, { step = function(state) return state end })
  raises("each of the 2 actions, got 1", controller, { output_nodes = { 1 } })
  raises("'task' must be a dgca.Environment", controller, { task = dgca.task.narma() })
  local task = dgca.task.cart_pole()
  raises("'action' must be a whole number from 1 to 2", task.step, task, { 0, 0, 0, 0 }, 0)
  support.fail_each_allocation(play)
end)

test("an episode ends on true or 1, also as a fourth value, and on nothing else", function()
  local function steps(...)
    local flags = table.pack(...)
    local task =
      homing { step = function(state) return state, 1, table.unpack(flags, 1, flags.n) end }
    local length = controller { task = task, episodes = 1 }(reflex).steps[1]
    equal(select(3, task:step({ 0, 0 }, 1)), length == 1)
    return length
  end
  equal(
    { steps(), steps(0), steps(0.0, false), steps(1), steps(false, true) },
    { 20, 20, 20, 1, 1 }
  )
  raises("'done' must be true or false", steps, "no")
  raises("'truncated' must be true or false", steps, false, {})
end)

test(
  "swing-up pays for an upright pole in the middle, clips its force, and ends at the edge",
  function()
    local task = support.reloaded(dgca.task.swing_up())
    equal({ task:step({ 0, 0, 0, 0 }, { 0 }) }, { { 0, 0, 0, 0 }, 1, false })
    local state, reward = task:step({ 0, 0, math.pi, 0 }, { 7 })
    near(state[2], 0.01 * 40 / 2.5, 1e-12)
    near(state[4], 0.01 * -60 / 1.5, 1e-12)
    near(reward, 0, 1e-12)
    equal(select(3, task:step({ 2.4, 1, 0, 0 }, { 0 })), true)
    raises("each of the 1 motors, got 2", task.step, task, state, { 1, 1 })
  end
)

test("a bandit pays and changes as often as it says, whatever is pulled", function()
  local task =
    support.reloaded(dgca.task.bandit { arms = 5, best = 0.7, others = 0.2, change = 0.1 })
  local paid, moved = { 0, 0 }, { 0, 0, 0, 0, 0 }
  for _ = 1, 5000 do
    for arm = 1, 2 do
      local state, reward = task:step({ 2, 0, 0 }, arm)
      equal({ state[2], state[3] }, { arm, reward })
      paid[arm], moved[state[1]] = paid[arm] + reward / 5000, moved[state[1]] + 1 / 10000
    end
  end
  for i, share in ipairs { 0.2, 0.7, 0.025, 0.9, 0.025, 0.025, 0.025 } do
    assert(math.abs((paid[i] or moved[i - 2]) - share) < (share < 0.1 and 0.007 or 0.025))
  end
end)

test("a plastic controller is the loop of act and learn, and forgets after each life", function()
  local task = homing {
    continuous = true,
    reset = function() return { 0.5, 0 } end,
    step = function(state, motors) return { motors[2], state[2] }, motors[1], false end,
  }
  local graph = dgca.graph.random(12, 0.4, { states = 3 })
  for _, modulator in ipairs { false, 7 } do
    local analyzer = controller {
      task = task,
      episodes = 4,
      life = 2,
      bias = "scattered",
      plasticity = { a = "scattered", d = 0.01, limit = 1 },
      modulator = modulator or nil,
    }
    local rewards, network = analyzer(graph).rewards, analyzer:network(graph)
    for episode = 1, 2 do
      local seen, total = 0.5, 0
      network:reset()
      for _ = 1, task.steps do
        network:step(seen)
        local motors = network:step(seen)
        network:learn(modulator and network:activity()[modulator] or motors[1])
        seen, total = motors[2], total + motors[1]
      end
      equal({ rewards[episode], rewards[episode + 2] }, { total, total })
    end
    assert(rewards[1] ~= rewards[2])
    local living = analyzer:network(graph)
    equal(analyzer(living, { episodes = 1 }).reward, rewards[1])
    equal(analyzer(living, { episodes = 1 }).reward, rewards[2])
    equal({ living:weights(), living:activity() }, { network:weights(), network:activity() })
    equal(analyzer(graph, { modulator = 13 }).ok, false)
  end
  raises("'modulator' needs 'plasticity'", controller, { modulator = 1 })
  raises("does not fit the task", controller(), dgca.network(graph))
end)

test("the tuned control with no hidden node is a linear policy that balances the pole", function()
  local linear = controller({ episodes = 4 }):tuned_control(0, 400)
  equal({ #linear.graph, linear.graph:edge_count() }, { 6, 8 })
  assert(linear.analyzer(linear.graph, { episodes = 50 }).reward > 400)
  equal(controller():tuned_control(3, 1, { recurrent = true }).graph:edge_count(), 8 + 12 + 6 + 9)
end)

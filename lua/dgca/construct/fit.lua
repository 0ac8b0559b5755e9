-- dgca.rule.fit: the plainest shape of rule that can make a development's choices, and its weights.
local dgca = require "dgca"
local lessons_for = require "dgca.construct.lessons"
local names = require "dgca.explain.names"

local check = require "dgca.internal.check"
local explain_engine = require "dgca.internal.explain"
---@class dgca.internal.construct
---@field train fun(values: number[], forbidden: integer[], options: table): number[]? See
---  src/bind/construct/train.c.
local construct_engine = require "dgca.internal.construct"
local limits = require "dgca.internal.limits"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"

local NEAR, FAR = { "self", "in", "out" }, { "self", "in", "out", "in2", "out2" }
local TRIES = 2 -- random starts for each number of hidden units

---@param runs dgca.Run|dgca.Run[]
---@return dgca.internal.Moment[]
---@return integer states The most that one of their rules has.
local function moments_of(runs)
  if type(runs) ~= "table" then runs = { check.type(runs, "runs", "dgca.Run") } end
  local moments, states = {}, 1
  for i, run in ipairs(check.list(runs, "runs")) do
    states = math.max(states, check.type(run, ("runs[%d]"):format(i), "dgca.Run").rule.states)
    for step = 1, run.steps do
      local name = (#runs > 1 and "step %d of run %d" or "step %d"):format(step, i)
      local moment = { graph = run:graph(step - 1), actions = run:actions(step), name = name }
      if #moment.graph > 0 then table.insert(moments, moment) end
    end
  end
  if #moments == 0 then check.fail "there is nothing to fit: no node has taken a step" end
  return moments, states
end

---@param moments dgca.internal.Moment[]
---@return string? problem Why simultaneous timing will not do.
local function child_with_new_state(moments)
  for _, moment in ipairs(moments) do
    for node, action in ipairs(moment.actions) do
      if action.child_state and action.child_state ~= moment.graph:state(node) then
        local text = "the child of node %d in %s does not take its parent's old state"
        return text:format(node, moment.name)
      end
    end
  end
  return nil
end

---@param shape dgca.RuleOptions
---@return dgca.Rule
local function blank(shape)
  return dgca.rule {
    states = shape.states,
    features = shape.features,
    timing = shape.timing,
    normalise = shape.normalise,
    rng = dgca.rng(0),
  }
end

---The first shape under which no two nodes see the same and choose differently.
---@param moments dgca.internal.Moment[]
---@param options dgca.FitOptions
---@return dgca.RuleOptions, dgca.internal.Lesson[]
local function find_shape(moments, options)
  local unfit, problems = child_with_new_state(moments), {}
  if unfit and options.timing == "simultaneous" then
    check.fail(unfit .. ", so timing cannot be simultaneous")
  end
  local timings = unfit and { "sequential" } or { "simultaneous", "sequential" }
  if options.timing then timings = { options.timing } end
  for _, features in ipairs(options.features and { options.features } or { NEAR, FAR }) do
    for _, timing in ipairs(timings) do
      local shape = { states = options.states, features = features, timing = timing }
      local lessons, problem = lessons_for(blank(shape), moments)
      if lessons then return shape, lessons end
      problems[timing] = problem
    end
  end
  error(check.fail("no local rule makes these choices: %s", problems[timings[1]]))
end

---@param shape dgca.RuleOptions
---@param lessons dgca.internal.Lesson[]
---@param network "state"|"action"
---@return fun(hidden: integer, rng?: dgca.Rng): number[]? train Gives weights that learn the lessons.
local function trainer(shape, lessons, network)
  local choices = network == "state" and { "state" } or { "action", table.unpack(names.groups) }
  local options = { action = names.fates, state = lists.counting(shape.states) }
  local groups = lists.map(choices, function(name) return #(options[name] or names.links) end)
  local values, forbidden, rule = {}, {}, blank(shape)
  for _, lesson in ipairs(lessons) do
    local _, seen = explain_engine.weigh(rule, lesson.sight)
    lists.append(values, seen)
    for _, name in ipairs(choices) do
      local demand = lesson.demands[name]
      for _, option in ipairs(options[name] or names.links) do
        local fits = true
        if demand then fits = demand.allowed[option] and option == (demand.taken or option) end
        forbidden[#forbidden + 1] = fits and 0 or 1
      end
    end
  end
  return function(hidden, rng)
    local settings = { groups = groups, inputs = #values // #lessons, hidden = hidden, rng = rng }
    return construct_engine.train(values, forbidden, settings)
  end
end

---@param train fun(hidden: integer, rng?: dgca.Rng): number[]?
---@param network string
---@param options dgca.FitOptions
---@return number[] weights, integer[] widths
local function with_hidden_units(train, network, options)
  local units, most = 0, assert(options.max_hidden)
  while units < most do
    units = math.min(most, math.max(2, 2 * units))
    for _ = 1, TRIES do
      local weights = train(units, options.rng)
      if weights then return weights, { units } end
    end
  end
  local text =
    "the %s network did not learn these choices with up to %d hidden units: raise 'max_hidden'"
  error(check.fail(text, network, most))
end

---Normalising changes what one layer can tell apart, so both ways are tried before any hidden unit.
---@param shape dgca.RuleOptions
---@param lessons dgca.internal.Lesson[]
---@param options dgca.FitOptions
---@return dgca.Rule
local function train_rule(shape, lessons, options)
  local function single_layers(normalise)
    shape.normalise = normalise
    local trainings, failures = {}, 0
    for i, network in ipairs { "state", "action" } do
      local train = trainer(shape, lessons, network)
      trainings[i] = { network = network, train = train, weights = train(0) }
      if not trainings[i].weights then failures = failures + 1 end
    end
    return trainings, failures
  end
  local trainings, failures = single_layers(options.normalise ~= false)
  if failures > 0 and options.normalise == nil then
    local plain, plain_failures = single_layers(false)
    shape.normalise = plain_failures > failures
    if not shape.normalise then trainings = plain end
  end
  local hidden = {} ---@type table<string, integer[]>
  for _, it in ipairs(trainings) do
    if not it.weights then
      it.weights, hidden[it.network] = with_hidden_units(it.train, it.network, options)
    end
  end
  shape.hidden, shape.weights = hidden, lists.append(trainings[1].weights, trainings[2].weights)
  return dgca.rule(shape)
end

---@param runs dgca.Run|dgca.Run[]
---@param options? dgca.FitOptions
---@return dgca.Rule
return function(runs, options)
  local moments, states = moments_of(runs)
  options = read_options(options, {
    { "states", check.integer, states, limits.MAX_STATES, default = states },
    "features",
    "normalise",
    "timing",
    { "max_hidden", check.integer, 0, limits.MAX_LAYER_WIDTH, default = 64 },
    { "rng", check.type, "dgca.Rng" },
  })
  blank(options) -- checks the others
  local shape, lessons = find_shape(moments, options)
  local rule = train_rule(shape, lessons, options)
  for _, moment in ipairs(moments) do
    if rule:step(moment.graph) ~= moment.graph:apply(moment.actions) then
      check.fail("the fitted rule does not repeat %s", moment.name)
    end
  end
  return rule
end

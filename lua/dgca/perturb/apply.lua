-- Applying a perturbation to a graph, once or in every way, and to a run.
local chooser = require "dgca.perturb.chooser"
local tree = require "dgca.perturb.tree"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"

local apply = {}

---@param perturbation any
---@param graph any
---@param options table
---@return integer? states
local function check_call(perturbation, graph, options)
  check.type(perturbation, "perturbation", "dgca.Perturbation")
  check.type(graph, "graph", "dgca.Graph")
  if options.states ~= nil then
    return check.integer(options.states, "states", 1, limits.MAX_STATES)
  end
end

---@param perturbation dgca.Perturbation
---@param graph dgca.Graph
---@param options any
---@return dgca.Graph
function apply.to_graph(perturbation, graph, options)
  options = check.options(options, { "rng", "states" })
  local states = check_call(perturbation, graph, options)
  local occasion = { choose = chooser.random(options.rng), states = states }
  return tree.apply(perturbation, graph, occasion, true)
end

---@param perturbation dgca.Perturbation
---@param graph dgca.Graph
---@param options any
---@return dgca.Graph[]
---@return number[]
function apply.ways(perturbation, graph, options)
  local states = check_call(perturbation, graph, check.options(options, { "states" }))
  local graphs, probabilities = {}, {}
  chooser.each_way(function(choose, probability)
    graphs[#graphs + 1] =
      tree.apply(perturbation, graph, { choose = choose, states = states }, true)
    probabilities[#graphs] = probability()
  end)
  return graphs, probabilities
end

---Raises if the schedule could never act, since the run would then pass for one that recovered.
---@param perturbation dgca.Perturbation
---@param run dgca.Run
local function check_schedule(perturbation, run)
  local first, last = tree.onset(perturbation), tree.horizon(perturbation, run.steps)
  if last < run.steps then
    local problem =
      "the schedule ends at step %d, but the run is at step %d; runner:start gives one at 0"
    check.fail(problem, last, run.steps)
  elseif first > run.runner.max_steps then
    check.fail("the schedule starts at step %d, but 'max_steps' is %d", first, run.runner.max_steps)
  end
end

---@param perturbation dgca.Perturbation
---@param run dgca.Run
---@param options any
---@return dgca.Run
function apply.to_run(perturbation, run, options)
  options = check.options(options, { "steps", "rng" })
  local first, choose = run.steps, chooser.random(options.rng)
  local steps = tree.horizon(perturbation, first) - first
  if options.steps ~= nil then steps = check.integer(options.steps, "steps", 0) end
  if run.class == "death" or run.class == "runaway" then return run end
  if options.steps == nil then check_schedule(perturbation, run) end
  local occasion = { choose = choose, states = run.rule.states }
  repeat
    occasion.step = run.steps
    local graph = run:graph()
    local changed = tree.apply(perturbation, graph, occasion, run.steps == first)
    if not rawequal(changed, graph) then run:replace(changed) end
  until run.steps - first >= steps or not run:step()
  return run
end

return apply

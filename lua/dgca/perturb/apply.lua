-- Applying a perturbation to a graph, once or in every way, and to a run.
local chooser = require "dgca.perturb.chooser"
local tree = require "dgca.perturb.tree"
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local read_options = require "dgca.support.options"

local STATES = { "states", check.integer, 1, limits.MAX_STATES }

local apply = {}

---@param perturbation dgca.Perturbation
---@param graph dgca.Graph
---@param options any
---@return dgca.Graph
function apply.to_graph(perturbation, graph, options)
  check.type(graph, "graph", "dgca.Graph")
  options = read_options(options, { "rng", STATES })
  local occasion = { choose = chooser.random(options.rng), states = options.states }
  return tree.apply(perturbation, graph, occasion, true)
end

---@param perturbation dgca.Perturbation
---@param graph dgca.Graph
---@param options any
---@return dgca.Graph[]
---@return number[]
function apply.ways(perturbation, graph, options)
  check.type(graph, "graph", "dgca.Graph")
  local states, graphs, probabilities = read_options(options, { STATES }).states, {}, {}
  chooser.each_way(function(choose, probability)
    graphs[#graphs + 1] =
      tree.apply(perturbation, graph, { choose = choose, states = states }, true)
    probabilities[#graphs] = probability()
  end)
  return graphs, probabilities
end

---Raises if the schedule could never act, since the run would then pass for one that recovered.
---@param run dgca.Run
---@param first integer
---@param last number
local function check_schedule(run, first, last)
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
  options = read_options(options, { { "steps", check.integer, 0 }, "rng" })
  local occasion = { choose = chooser.random(options.rng), states = run.rule.states }
  if run.class == "death" or run.class == "runaway" then return run end
  local start = run.steps
  local first, last = tree.span(perturbation, start)
  if not options.steps then check_schedule(run, first, last) end
  repeat
    occasion.step = run.steps
    local graph = run:graph()
    local changed = tree.apply(perturbation, graph, occasion, run.steps == start)
    if not rawequal(changed, graph) then run:replace(changed) end
  until run.steps - start >= (options.steps or last - start) or not run:step()
  return run
end

return apply

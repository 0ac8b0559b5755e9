-- Perturbs attractors and sees where development goes: the work behind both analyzers.
local chooser = require "dgca.perturb.chooser"
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.graph"
local lists = require "dgca.support.lists"
local tree = require "dgca.perturb.tree"

local OUTCOMES = { "same", "other", "death", "runaway", "slow" }

---The attractors met so far. Under one rule two cycles that share a graph-state are the same
---cycle, so any one phase identifies an attractor.
---@class dgca.internal.Atlas
---@field rule dgca.Rule
---@field runner dgca.Runner
---@field attractors dgca.Attractor[]
---@field rng? dgca.Rng
---@field phases dgca.internal.Archive Every graph-state of those cycles.
---@field owners integer[] The attractor of each.
---@field growth? dgca.Graph[] The graphs to perturb, in place of a cycle's.

---@param atlas dgca.internal.Atlas
---@param graph dgca.Graph
---@return integer? attractor The one that the graph is a phase of.
local function find(atlas, graph) return atlas.owners[atlas.phases:find(graph)] end

---@param atlas dgca.internal.Atlas
---@param run dgca.Run One that ended in an attractor.
---@return integer attractor
local function identify(atlas, run)
  local known = find(atlas, run:graph(run.transient))
  if known then return known end
  local index, cycle = #atlas.attractors + 1, {}
  for phase = 1, run.period do
    local graph = run:graph(run.transient + phase - 1)
    cycle[phase], atlas.owners[atlas.phases:add(graph)] = graph, index
  end
  atlas.attractors[index] = { graph = cycle[1], period = #cycle, cycle = cycle }
  return index
end

---@param run any
---@param runner? dgca.Runner
---@param rng? dgca.Rng
---@return dgca.internal.Atlas
local function start_atlas(run, runner, rng)
  local class = check.type(run, "run", "dgca.Run").class
  if class ~= "halting" and class ~= "static" then
    local problem = "the run must have reached an attractor, as class 'halting' or 'static'; %s"
    check.fail(problem, class and ("its class is '%s'"):format(class) or "call run:finish()")
  end
  runner = runner or run.runner
  local usual = run.rule:options().rewrite and "numbered" or "isomorphic"
  if runner.protect or runner.noise > 0 or (runner.compare or usual) == "numbered" then
    check.fail "attractors are compared by isomorphism alone: give a 'runner' with compare = \"isomorphic\" and no 'protect' or 'noise'"
  end
  local atlas = {
    rule = run.rule,
    runner = runner,
    rng = rng,
    attractors = {},
    phases = engine.new_archive(),
    owners = {},
  }
  identify(atlas, run)
  return atlas
end

---@param atlas dgca.internal.Atlas
---@param home integer
---@param graph dgca.Graph
---@return string outcome
---@return integer? attractor
---@return integer? steps Until it was reached.
local function develop(atlas, home, graph)
  local run = atlas.runner:run(atlas.rule, graph)
  local class = run.class --[[@as string]]
  if class == "halting" or class == "static" then
    local attractor = identify(atlas, run)
    return attractor == home and "same" or "other", attractor, run.transient
  end
  -- A run may be home without having had the time to go round once.
  if class ~= "slow" or find(atlas, run.final) ~= home then return class end
  local steps = 0
  while find(atlas, run:graph(steps)) ~= home do
    steps = steps + 1
  end
  return "same", home, steps
end

---@param times integer[]
---@param mean number Weighted by probability.
---@param settings dgca.TrialOptions
---@return dgca.Recovery?
local function recovery_of(times, mean, settings)
  if #times == 0 then return nil end
  local recovery =
    { times = times, mean = mean, low = mean, high = mean, max = lists.max(0, times) }
  if settings.trials ~= "all" then
    local low, high = dgca.stats.mean_interval(times, settings.confidence)
    recovery.low, recovery.high = math.max(low, 0), high
  end
  return recovery
end

---@param atlas dgca.internal.Atlas
---@param home integer
---@param settings dgca.TrialOptions
---@param try fun(graph: dgca.Graph, weight: number)
local function each_trial(atlas, home, settings, try)
  local cycle = atlas.growth or atlas.attractors[home].cycle
  local perturbation = settings.perturbation --[[@as dgca.Perturbation]]
  ---@param choose dgca.internal.Chooser
  ---@return dgca.Graph
  local function perturbed(choose)
    local phase = settings.phase or choose.subset(#cycle, 1)[1]
    local occasion = { choose = choose, states = atlas.rule.states }
    return tree.apply(perturbation, cycle[(phase - 1) % #cycle + 1], occasion, true)
  end
  if settings.trials == "all" then
    return chooser.each_way(function(choose, probability) try(perturbed(choose), probability()) end)
  end
  local choose = chooser.random(atlas.rng)
  for _ = 1, settings.trials do
    try(perturbed(choose), 1)
  end
end

---@param atlas dgca.internal.Atlas
---@param home integer
---@param settings dgca.TrialOptions
---@return dgca.Robustness
local function measure(atlas, home, settings)
  local result = { trials = 0, exact = settings.trials == "all", arrows = {} }
  local shares, arrows, times, total, total_time = {}, {}, {}, 0, 0
  local function new_share()
    shares[#shares + 1] = { count = 0, share = 0 } -- a sum of weights, until the end
    return shares[#shares]
  end
  local function tally(share, weight)
    share.count, share.share = share.count + 1, share.share + weight
  end
  for _, outcome in ipairs(OUTCOMES) do
    result[outcome] = new_share()
  end

  each_trial(atlas, home, settings, function(graph, weight)
    local outcome, attractor, steps = develop(atlas, home, graph)
    result.trials, total = result.trials + 1, total + weight
    tally(result[outcome], weight)
    if not attractor then return end
    if not arrows[attractor] then
      local arrow = new_share()
      arrow.from, arrow.to, arrow.example = home, attractor, graph
      arrows[attractor], result.arrows[#result.arrows + 1] = arrow, arrow
    end
    tally(arrows[attractor], weight)
    if attractor == home then
      times[#times + 1], total_time = steps, total_time + weight * steps
    end
  end)

  result.recovery = recovery_of(times, total_time / result.same.share, settings)
  for _, share in ipairs(shares) do
    share.share = share.share / total
    share.low, share.high = share.share, share.share
    if not result.exact then
      share.low, share.high = dgca.stats.share_interval(share.count, total, settings.confidence)
    end
  end
  table.sort(result.arrows, function(a, b) return a.to < b.to end)
  return result
end

local attractors = {}

---@param run any
---@param settings dgca.RobustnessOptions
---@param call { rng: dgca.Rng? }
---@return dgca.Robustness
function attractors.robustness(run, settings, call)
  local atlas = start_atlas(run, settings.runner, call.rng)
  if settings.during == "growth" then
    if run.transient < 2 then
      check.fail "the run has no graph between its seed and its attractor"
    end
    local function graph_at(step) return run:graph(step) end
    atlas.growth = lists.map(lists.counting(run.transient - 1), graph_at)
  end
  local result = measure(atlas, 1, settings)
  result.attractors = atlas.attractors
  return result
end

---@param run any
---@param settings dgca.AttractorOptions
---@param call { rng: dgca.Rng? }
---@return dgca.AttractorGraph
function attractors.attractors(run, settings, call)
  local atlas = start_atlas(run, settings.runner, call.rng)
  local found, arrows, edges, names, states = atlas.attractors, {}, {}, {}, {}
  for index, attractor in ipairs(found) do -- the list grows as it is gone through
    if index <= settings.max_attractors then
      attractor.robustness = measure(atlas, index, settings)
      for _, arrow in ipairs(attractor.robustness.arrows) do
        arrows[#arrows + 1], edges[#edges + 1] = arrow, { arrow.from, arrow.to }
      end
    end
    names[index] = ("%d: size %d, period %d"):format(index, #attractor.graph, attractor.period)
    states[index] = attractor.robustness and 1 or 2
  end
  return {
    attractors = found,
    arrows = arrows,
    graph = dgca.graph { states = states, edges = edges, names = names },
    complete = #found <= settings.max_attractors,
  }
end

return attractors

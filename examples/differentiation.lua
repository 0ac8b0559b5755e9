-- Evolves single rules that grow two kinds of graph: the three experiments of §9.3.
-- Topic: transitions
--
-- It then races the first two, to ask whether cycles as further aims speed the search.
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve rules whose cycles hold graph-states with different triad profiles",
  params = {
    trials = { default = 10, quick = 1, min = 1, about = "of each experiment" },
    races = { default = 100, quick = 2, min = 1, about = "for each method" },
    generations = { default = 30, quick = 6, min = 1 },
    population = { default = 100, min = 2 },
    shuffles = { default = 32, quick = 16, min = 2, about = "for a profile during a search" },
  },
  seed = 1,
}
local params, seed = ex.params, dgca.graph.single()
local runner = dgca.runner { max_nodes = 300, max_states = 300 }
local searching = dgca.analyzer.motifs { shuffles = params.shuffles, null = "degrees" }
local judging = dgca.analyzer.motifs { shuffles = 2000, null = "degrees" }
local ecoli, celegans = dgca.profiles.thesis.ecoli, dgca.profiles.thesis.celegans
local distance = dgca.mean_abs_difference
local THRESHOLD = 0.25 -- from E. coli to C. elegans

---A rule's cycles and, if it has two large graph-states on different ones, their profiles.
---@param rule dgca.Rule
---@param motifs dgca.MotifAnalyzer
---@return table
local function measure(rule, motifs)
  local transitions <close> = runner:explore(rule, seed)
  if not (transitions.complete and transitions.cycles_complete) then
    return { cycles = 0, mean_length = 0 }
  end
  local found = { cycles = transitions.cycle_count, mean_length = transitions.mean_cycle_length }
  local first, second = transitions:largest_pair()
  if not first then return found end
  local a, b = motifs(first).profile, motifs(second).profile
  if distance(b, ecoli) + distance(a, celegans) < distance(a, ecoli) + distance(b, celegans) then
    a, b = b, a -- each graph-state answers for one target only
  end
  found.profiles, found.difference = { a, b }, distance(a, b)
  found.ecoli, found.celegans = distance(a, ecoli), distance(b, celegans)
  found.error = (found.ecoli + found.celegans) / 2
  return found
end

-- A rule without a pair gets the worst score. A score of nil would be another method, "immigrants",
-- since the optimiser then fills empty places with random rules.
local methods = {
  difference = { goal = "max", score = function(found) return found.difference or 0 end },
  immigrants = { goal = "max", score = function(found) return found.difference end },
  cycles = {
    goal = { "max", "max", "max" },
    score = function(found) return { found.difference or 0, found.cycles, found.mean_length } end,
  },
  networks = {
    goal = { "min", "min", "max", "max" },
    score = function(found)
      return { found.ecoli or 1, found.celegans or 1, found.cycles, found.mean_length }
    end,
  },
}

---@param name string
---@param options table For `search:run`.
---@return dgca.Search
local function evolve(name, options)
  local method = methods[name]
  local search = dgca.optimiser[method.goal == "max" and "generational" or "nsga2"] {
    genome = dgca.rule { states = 3 },
    population = params.population,
    goal = method.goal,
  }
  search:run(function(rule)
    local found = measure(rule, searching)
    return method.score(found), found
  end, options)
  return search
end

---Whether the rule's pair lie in two groups that survive a doubling of `max_nodes`.
---@param rule dgca.Rule
---@return boolean
local function has_stable_pair(rule)
  local transitions, stable = runner:explore(rule, seed), {}
  for _, cells in ipairs(transitions:stable_types()) do
    stable[cells.group] = true
  end
  local states, _, _, i, j = transitions:states(), transitions:largest_pair()
  return states[i].group ~= states[j].group and stable[states[i].group] and stable[states[j].group]
    or false
end

-- Each trial's best rule is measured again, so that lucky shuffles flatter nothing.
local trials = dgca.sweep({ method = { "difference", "cycles", "networks" } }, function(point)
  local aim, sign = "difference", 1
  if point.method == "networks" then
    aim, sign = "error", -1
  end
  local points, best, best_value = { x = {}, y = {} }, nil, nil
  local function record(row, rules, _, data)
    for i, rule in ipairs(rules) do
      local value = data[i][aim]
      if value then
        points.x[#points.x + 1], points.y[#points.y + 1] = row.generation, value
        if not best or sign * value > sign * best_value then
          best, best_value = rule, value
        end
      end
    end
  end
  local search = evolve(point.method, { generations = params.generations, each = record })
  if not best then return {} end
  local found = measure(best, judging)
  found.rule, found.points, found.stable = best, points, has_stable_pair(best)
  found.value, found.merit = found[aim], sign * found[aim]
  found.front = point.method == "networks" and search:front() or nil
  return found
end, { replicates = params.trials })
ex:table("trials", trials, {
  columns = {
    "method",
    "replicate",
    "difference",
    "ecoli",
    "celegans",
    "cycles",
    "mean_length",
    "stable",
  },
})

local races = dgca.sweep({ method = { "difference", "cycles", "immigrants" } }, function(point)
  local passed
  local function has_passed(row, _, _, data)
    for _, found in ipairs(data) do
      if (found.difference or 0) > THRESHOLD then passed = row.generation end
    end
    return passed ~= nil
  end
  evolve(point.method, { generations = params.generations, stop = has_passed })
  return { generations = passed }
end, { replicates = params.races, progress = "races" })
local paces, tests =
  dgca.stats.compare(races, { value = "generations", censored = "high", by = "method" })
ex:table("races", paces, { columns = { "method", "censored", "median", "low", "high" } })
ex:table("race_tests", tests, { columns = { "a", "b", "effect", "p" } })

local bests = { difference = {}, cycles = {}, networks = {} }
for _, trial in ipairs(trials) do
  if trial.rule and trial.merit > (bests[trial.method].merit or -1) then
    bests[trial.method] = trial
  end
end
dgca.save(
  ex:path "best_rules.json",
  { difference = bests.difference.rule, cycles = bests.cycles.rule, networks = bests.networks.rule }
)
local best, median = ("best of %d"):format(params.trials), ("median of %d"):format(params.races)
ex:compare {
  {
    what = "1: generations to a difference of 0.25",
    thesis = 18,
    ours = paces[1].median,
    note = median,
  },
  {
    what = "2: generations to a difference of 0.25",
    thesis = 6,
    ours = paces[2].median,
    note = median,
  },
  { what = "2: profile difference", thesis = 0.43, ours = bests.cycles.difference, note = best },
  { what = "2: that rule's cycles", thesis = 70, ours = bests.cycles.cycles },
  { what = "2: their mean length", thesis = 35.8, ours = bests.cycles.mean_length },
  {
    what = "3: mean absolute error from E. coli",
    thesis = 0.06,
    ours = bests.networks.ecoli,
    note = best,
  },
  { what = "3: and from C. elegans", thesis = 0.10, ours = bests.networks.celegans },
}

for method, title in
  dgca.pairs {
    difference = "Maximising differentiation (Fig. 9.3)",
    cycles = "Maximising cycles and differentiation (Fig. 9.4)",
    networks = "Natural targets (Fig. 9.7)",
  }
do
  local natural = method == "networks"
  if bests[method].rule then
    dgca.plot.scatter(ex:path(method .. ".svg"), { bests[method].points }, {
      title = title,
      caption = "The best trial. Each point is a rule with two large graph-states on different cycles.",
      x_label = "generation",
      y_label = natural and "mean error from the two targets" or "profile difference",
      guides = {
        natural and { y = 0.08, name = "thesis" }
          or { y = THRESHOLD, name = "E. coli to C. elegans" },
      },
    })
  end
end
if bests.cycles.rule then
  local transitions = runner:explore(bests.cycles.rule, seed)
  local first, second, i, j = transitions:largest_pair()
  transitions:draw(ex:path "transitions.svg", {
    title = "Experiment 2's best rule (Fig. 9.5a)",
    caption = "Each circle is a graph-state, and each arrow a step. The two compared are marked.",
    highlight = { i, j },
  })
  dgca.plot.graphs(ex:path "cells.svg", { first, second }, {
    title = "Its two graph-states (Fig. 9.5b and c)",
    caption = "The largest two that share no cycle. Colours are states.",
    size = 360,
  })
  dgca.plot.profile(ex:path "profiles.svg", {
    { name = "nearer E. coli", y = bests.cycles.profiles[1] },
    { name = "nearer C. elegans", y = bests.cycles.profiles[2] },
  }, { title = "Their profiles (Fig. 9.6)", caption = "From 2,000 fresh shuffles." })
end
if bests.networks.rule then
  local front = {}
  for _, member in ipairs(bests.networks.front) do
    if member.data.profiles then front[#front + 1] = { member.data.ecoli, member.data.celegans } end
  end
  dgca.plot.scatter(ex:path "front.svg", front, {
    title = "The last front over all four objectives (Fig. 9.8)",
    caption = "Each point is a rule. One that is worse on both errors has more or longer cycles.",
    x_label = "error from E. coli",
    y_label = "error from C. elegans",
  })
  dgca.plot.profile(ex:path "targets.svg", {
    { name = "E. coli", y = ecoli, style = "dashed", colour = 1 },
    { name = "one graph-state", y = bests.networks.profiles[1], colour = 1 },
    { name = "C. elegans", y = celegans, style = "dashed", colour = 2 },
    { name = "the other", y = bests.networks.profiles[2], colour = 2 },
  }, { title = "One rule, two targets (Fig. 9.9)", caption = "From 2,000 fresh shuffles." })
end

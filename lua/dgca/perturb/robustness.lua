-- Robustness: what becomes of an attractor when it is perturbed.
local define = require "dgca.analyzer.define"
local dgca = require "dgca"
local values = require "dgca.perturb.values"
local check = require "dgca.internal.check"

---@class dgca.analyzer
local analyzer = dgca.analyzer

---@class dgca.TrialOptions
---@field perturbation? dgca.Perturbing Default: remove one node.
---@field trials? integer|"all" How many times to perturb, or "all" for every way. Default 100.
---@field phase? integer Perturb only this graph of the cycle, counting round from 1. Default: any.
---@field confidence? number Of the intervals. Default 0.95.
---@field runner? dgca.Runner The limits on recovery. Default: the run's.
---@field rng? dgca.Rng

---@class dgca.RobustnessOptions: dgca.TrialOptions
---@field during? "attractor"|"growth" Under "growth", the graphs to perturb are those after the seed
---  and before the attractor, and `phase` is a step. Default "attractor".

---@class dgca.AttractorOptions: dgca.TrialOptions
---@field max_attractors? integer How many to perturb. Default 100.

---@class dgca.Share
---@field count integer The trials that went this way.
---@field share number Their probability.
---@field low number Its confidence interval, which has no width if every way was tried.
---@field high number

---@class dgca.AttractorArrow: dgca.Share
---@field from integer An index into `attractors`.
---@field to integer
---@field example dgca.Graph The first perturbed graph that went this way.

---@class dgca.Recovery
---@field times integer[] For each trial that came back, the steps until it was on the cycle.
---@field mean number
---@field low number The mean's confidence interval.
---@field high number
---@field max integer

---@class dgca.Attractor
---@field graph dgca.Graph The first of its cycle.
---@field period integer
---@field cycle dgca.Graph[]
---@field robustness? dgca.Robustness In an attractor graph, for those that were perturbed.

---@class dgca.Robustness
---@field trials integer
---@field exact boolean Whether every way was tried.
---@field same dgca.Share Back to the same attractor, at any phase.
---@field other dgca.Share On to another attractor.
---@field death dgca.Share
---@field runaway dgca.Share
---@field slow dgca.Share Undecided within `max_steps`.
---@field recovery? dgca.Recovery Nil if none came back.
---@field arrows dgca.AttractorArrow[] One for each attractor reached.
---@field attractors? dgca.Attractor[] The run's own comes first.

---@class dgca.AttractorGraph
---@field attractors dgca.Attractor[] The run's own comes first.
---@field arrows dgca.AttractorArrow[]
---@field graph dgca.Graph A named node for each attractor: in state 1 if perturbed, or else 2.
---@field complete boolean Whether every attractor that was reached was perturbed too.

---What becomes of a run's attractor when it is perturbed.
---@class dgca.RobustnessAnalyzer: dgca.Analyzer
---@overload fun(run: dgca.Run, options?: { rng: dgca.Rng? }): dgca.Robustness

---Which attractors lead to which.
---@class dgca.AttractorAnalyzer: dgca.Analyzer
---@overload fun(run: dgca.Run, options?: { rng: dgca.Rng? }): dgca.AttractorGraph

---@param trials any
---@param name string
---@return integer|"all"
local function check_trials(trials, name)
  if type(trials) == "string" then return check.choice(trials, name, { "all" }) end
  return check.integer(trials, name, 1, 10000000)
end

---@param type string
---@param name string In `dgca.analyzer`, and in dgca.perturb.attractors.
---@param own dgca.internal.Option That of this analyzer alone.
---@return function make, function open
local function define_kind(type, name, own)
  return define {
    type = type,
    keys = {
      { "perturbation", values.as_perturbation, default = dgca.perturb.remove_nodes() },
      { "trials", check_trials, default = 100 },
      { "phase", check.integer, 1 },
      { "confidence", check.number, 0.5, 0.999999, default = 0.95 },
      { "runner", check.type, "dgca.Runner" },
      own,
    },
    measure = function(...) return require("dgca.perturb.attractors")[name](...) end,
    describe = function(settings)
      return ("%s analyzer: %s trials of %s"):format(name, settings.trials, settings.perturbation)
    end,
  }
end

local DURING = { "during", check.choice, { "attractor", "growth" }, default = "attractor" }
local MAX_ATTRACTORS = { "max_attractors", check.integer, 1, 1000000, default = 100 }
local robustness = define_kind("dgca.RobustnessAnalyzer", "robustness", DURING)
local attractors = define_kind("dgca.AttractorAnalyzer", "attractors", MAX_ATTRACTORS)

---An analyzer of a run that reached an attractor. It perturbs the attractor many times, or in every
---way, and reports the shares that come back, reach another attractor, die or run away.
---```lua
---local still = dgca.rule { decide = function() return "stay" end }
---local analyzer = dgca.analyzer.robustness { perturbation = dgca.perturb.rewire_edges() }
---local result = analyzer(dgca.runner():run(still, dgca.graph { edges = { { 1, 2 }, { 3, 3 } } }))
---print(result.same.share, result.other.share, result.other.low, result.other.high)
---```
---@param options? dgca.RobustnessOptions
---@return dgca.RobustnessAnalyzer
function analyzer.robustness(options) return robustness(options) end

---An analyzer that finds which attractors lead to which under a perturbation: it perturbs a run's
---attractor, then each that this leads to, and so on.
---```lua
---local still = dgca.rule { states = 2, decide = function() return "stay" end }
---local flips = dgca.analyzer.attractors { perturbation = dgca.perturb.change_states(), trials = "all" }
---for _, arrow in ipairs(flips(dgca.runner():run(still, dgca.graph.ring(3))).arrows) do
---  print(arrow.from, arrow.to, arrow.share)
---end
---```
---@param options? dgca.AttractorOptions
---@return dgca.AttractorAnalyzer
function analyzer.attractors(options) return attractors(options) end

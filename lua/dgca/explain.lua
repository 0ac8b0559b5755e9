-- Reading a rule: what it does in a run and why, and which of its weights matter.
local define = require "dgca.analyzer.define"
local dgca = require "dgca"
local check = require "dgca.internal.check"
local metatables = require "dgca.internal.types"
local types = require "dgca.support.types"

---Each part is loaded when first used.
---@param name string
---@return any
local function part(name) return (require("dgca.explain." .. name)) end

---What a rule sees of a node. A list has a count for each state, and is there if the rule reads it.
---@class dgca.Sight
---@field state integer The node's own.
---@field incoming? integer[]
---@field outgoing? integer[]
---@field incoming2? integer[] Walks of length two.
---@field outgoing2? integer[]

---A neighbourhood, and what nodes did there.
---@class dgca.ExplanationRow: dgca.Sight
---@field network? "action"|"state" Under sequential timing, where the two read different graphs.
---@field loop? boolean For a Lua function, which sees it.
---@field count integer How many times a node met it.
---@field first integer The first step at which one did.
---@field last integer
---@field action? dgca.Fate
---@field next_state? integer
---@field child_state? integer
---@field from_old? dgca.Link
---@field to_old? dgca.Link
---@field to_new? dgca.Link
---@field margin? number The least by which one of the rule's choices beat another.
---@field rival? string That other choice.
---@field overruled? true Noise, protection or the script made the nodes do this, and not the rule.

---What a rule did in a run. It prints as a table.
---@class dgca.Explanation
---@field rows dgca.ExplanationRow[] In the order in which they were first met.
local Explanation = {}

local new_explanation, contents_of
new_explanation, contents_of = types.define("dgca.Explanation", {
  immutable = true,
  methods = Explanation,
  shown = { "rows" },
  __tostring = function(self) return part("listing").text(contents_of(self).rows) end,
  __save = function(self) return { rows = self.rows } end,
  __load = function(saved)
    return new_explanation { rows = part("rows").checked(check.options(saved, { "rows" }).rows) }
  end,
})

---Writes every row as CSV, with a column for each count.
---```lua
---dgca.zoo.cube:run():explain():write "cube.csv"
---```
---@param path string
function Explanation:write(path) part("listing").write(contents_of(self).rows, path) end

---@class dgca.ExplanationDrawOptions: dgca.PictureOptions
---@field rows? integer How many. Default 30.

---Draws the most frequent rows.
---```lua
---dgca.zoo.cube:run():explain():draw("cube.svg", { title = "How the cube grows", rows = 20 })
---```
---@param path? string
---@param options? dgca.ExplanationDrawOptions
function Explanation:draw(path, options) part "drawing"(contents_of(self).rows, path, options) end

---@class dgca.Run
local Run = metatables["dgca.Run"].methods

---What the rule did, as a table: each neighbourhood met, how often, what nodes did there, and how
---near they came to another choice.
---```lua
---print(dgca.zoo.cube:run():explain { to = 3 })
---```
---@param options? { from?: integer, to?: integer } The steps to take in, from 1. Default: all.
---@return dgca.Explanation
function Run:explain(options) return new_explanation { rows = part("rows").of_run(self, options) } end

---One of a network's choices for one node.
---@class dgca.Choice
---@field name "action"|"state"|"child_state"|"from_old"|"to_old"|"to_new"
---@field sight dgca.Sight What it was made from.
---@field chosen string|integer
---@field rival string|integer The option with the next best score.
---@field margin number The difference of their scores. At 0 the earlier option wins.
---@field terms? { input: string, push: number }[] Without hidden layers: the parts of the margin, the
---  largest first.
---@field tips string[] Each neighbour more or fewer that would have changed the choice.

---@class dgca.Reason
---@field sight dgca.Sight
---@field action dgca.ActionTable What the node did.
---@field overruled boolean Whether that was not the rule's own choice.
---@field choices dgca.Choice[] The rule's own. Empty for a Lua function.
---@field text string All of this, to print.

---Why a node did what it did in a step.
---```lua
---print(dgca.zoo.cube:run():why(1, 2).text)
---```
---@param node integer Its number in the graph before the step.
---@param step integer From 1.
---@return dgca.Reason
function Run:why(node, step) return part("reason").of_run(self, node, step) end

---@class dgca.Parting
---@field step integer The first whose graphs differ.
---@field node integer A node of the graph before it, whose choice made them differ.
---@field reasons dgca.Reason[] Its reason under the run's rule, then under the other.
---@field text string All of this, to print.

---Where another rule, from the same seed, first grows a different graph. Nil if it never does
---within this run.
---```lua
---local run = dgca.zoo.cube:run()
---local parting = run:parting(run.rule:mutate { rate = 0.2 })
---print(parting and parting.text or "they develop alike")
---```
---@param other dgca.Rule
---@return dgca.Parting?
function Run:parting(other) return part "parting"(self, other) end

---The run's rule with zero for every weight that this development does not need. From other seeds,
---or past the run's limits, the two may differ.
---```lua
---local run = dgca.zoo.cube:run()
---local simple = run:simplify()
---assert(not run:parting(simple))
---print(simple:equations())
---```
---@return dgca.Rule
function Run:simplify() return part("neutrality").simplify(self) end

---@class dgca.Rule
local Rule = metatables["dgca.Rule"].methods

---What each weight joins, such as "in 2 -> divide", in the order of `weights()`.
---```lua
---print(dgca.rule():weight_names()[1])
---```
---@return string[]
function Rule:weight_names() return part("names").weights(self) end

---Each score as a sum of the inputs, one to a line, without the weights that are zero.
---```lua
---print(dgca.rule { states = 2, model = "v1" }:equations())
---```
---@return string
function Rule:equations() return part("names").equations(self) end

---@class dgca.NeutralityOptions: dgca.MutateOptions
---@field mutants? integer Default 1,000.
---@field samples? integer How many values from -1 to 1 each weight is tried at. Default 10; 0 for none.
---@field confidence? number Of the interval. Default 0.95.

---@class dgca.Neutrality
---@field share number Of the mutants, those that develop as the rule does.
---@field low number With `high`: Wilson's interval.
---@field high number
---@field partings integer[] For each step, how many mutants first differ there.
---@field sensitivity? number[] For each weight, the share of its samples that change the development.

---Measures how much of a rule can change without changing a run. Call it with the run.
---@class dgca.NeutralityAnalyzer: dgca.Analyzer
---@overload fun(run: dgca.Run, options?: { rng: dgca.Rng? }): dgca.Neutrality

local neutrality = define {
  type = "dgca.NeutralityAnalyzer",
  keys = { "mutants", "samples", "confidence", "mutation", "rate", "size" },
  settle = function(options) return part("neutrality").settle(options) end,
  measure = function(...) return part("neutrality").measure(...) end,
  describe = function(options) return ("neutrality analyzer: %d mutants"):format(options.mutants) end,
}

---@class dgca.analyzer
local analyzer = dgca.analyzer

---An analyzer of neutrality: the share of a rule's mutants that develop alike, and which weights
---matter.
---```lua
---local found = dgca.analyzer.neutrality { mutants = 200, rate = 0.02 }(dgca.zoo.cube:run())
---print(found.share, found.low, found.high, found.sensitivity[1])
---```
---@param options? dgca.NeutralityOptions
---@return dgca.NeutralityAnalyzer
function analyzer.neutrality(options) return neutrality(options) end

-- dgca.motifs.scorer: a graph's error from a target profile, measured only as well as it deserves.
local define = require "dgca.analyzer.define"
---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local types = require "dgca.support.types"

-- The error of n shuffles is uncertain by up to about 0.1 / sqrt(n). One several times that stands.
local CLEAR = 0.45
local REMEMBERED_EDGES = 500000

---@class dgca.ScorerOptions
---@field target? number[] In place of the first argument.
---@field shuffles? integer The most shuffles. Default 10,000.
---@field null? dgca.NullModel Default "degrees", as in the thesis.
---@field rng? dgca.Rng Default: a stream seeded by the graph, which makes the error repeatable.

---A graph's error from a target profile.
---@class dgca.ProfileScorer: dgca.Analyzer
---@overload fun(graph: dgca.Graph, options?: { rng: dgca.Rng? }): number

---@class dgca.internal.Scorer
---@field target number[]
---@field stages { shuffles: integer, analyzer: dgca.MotifAnalyzer }[]

---Recent graphs and their errors, by hash. It changes no result, so it is no part of the scorer.
---@alias dgca.internal.ScorerMemory { recent: table, older: table, size: integer }

---@type table<dgca.internal.Scorer, dgca.internal.ScorerMemory>
local memories = setmetatable({}, { __mode = "k" })

---@param options table
---@return dgca.ScorerOptions, dgca.internal.Scorer
local function settle(options)
  local target = check.list(options.target, "target")
  if #target ~= 13 then
    check.fail("'target' must have a number for each of the 13 triads, got %d", #target)
  end
  for i, share in ipairs(target) do
    check.number(share, ("target[%d]"):format(i), -1, 1)
  end
  types.fill(options, { shuffles = 10000, null = "degrees" })
  local full = dgca.analyzer.motifs({ shuffles = options.shuffles, null = options.null }):options()
  local stages = {}
  repeat
    local shuffles = math.min(full.shuffles, 10 << 2 * #stages)
    local quick = { shuffles = shuffles, swaps = 2, burn_in = 6, null = full.null }
    stages[#stages + 1] = { shuffles = shuffles, analyzer = dgca.analyzer.motifs(quick) }
  until shuffles == full.shuffles
  options.shuffles = full.shuffles
  return options, { target = target, stages = stages }
end

---@param scorer dgca.internal.Scorer
---@param graph dgca.Graph
---@param rng dgca.Rng
---@return number
local function error_of(scorer, graph, rng)
  local found = 0
  for _, stage in ipairs(scorer.stages) do
    found = dgca.mean_abs_difference(stage.analyzer(graph, { rng = rng }).profile, scorer.target)
    if found * math.sqrt(stage.shuffles) > CLEAR then break end
  end
  return found
end

---@param graph dgca.Graph
---@param scorer dgca.internal.Scorer
---@param call { rng: dgca.Rng? }
---@return number
local function measure(graph, scorer, call)
  check.type(graph, "graph", "dgca.Graph")
  if call.rng then return error_of(scorer, graph, call.rng) end
  -- States play no part, so a change of them must not buy a luckier measurement.
  graph = graph:with_states(1)
  local hash = graph:hash()
  local memory = memories[scorer] or { recent = {}, older = {}, size = 0 }
  local known = memory.recent[hash] or memory.older[hash]
  if not known or known.graph ~= graph then
    known = { graph = graph, error = error_of(scorer, graph, dgca.rng(tonumber(hash:sub(2), 16))) }
  end
  if memory.recent[hash] ~= known then
    memory.recent[hash], memory.size = known, memory.size + #graph + graph:edge_count() + 1
  end
  if memory.size > REMEMBERED_EDGES then
    memory = { recent = {}, older = memory.recent, size = 0 }
  end
  memories[scorer] = memory
  return known.error
end

local make = define {
  type = "dgca.ProfileScorer",
  keys = { "target", "shuffles", "null" },
  settle = settle,
  measure = measure,
  describe = function(options)
    return ("profile scorer: up to %d shuffles"):format(options.shuffles)
  end,
}

---A fitness for searches: call it with a graph for the mean absolute error from a target profile.
---It starts with 10 shuffles, and takes four times as many for as long as the error is too small to
---tell from their noise. So a poor graph costs little and a good one is measured well. The same
---graph always gets the same error, and recent graphs are remembered.
---```lua
---local error_of = dgca.motifs.scorer(dgca.profiles.ecoli)
---print(error_of(dgca.graph.price(100, 3)))
---```
---@param target number[]|dgca.ScorerOptions 13 numbers, or what a scorer's `options()` gave.
---@param options? dgca.ScorerOptions
---@return dgca.ProfileScorer
function dgca.motifs.scorer(target, options)
  if options == nil and type(target) == "table" and rawget(target, "target") then
    return make(target)
  end
  options = check.options(options, { "shuffles", "null", "rng" })
  return make { target = target, shuffles = options.shuffles, null = options.null, rng = options.rng }
end

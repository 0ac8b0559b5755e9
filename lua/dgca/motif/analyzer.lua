-- dgca.analyzer.motifs.
local define = require "dgca.analyzer.define"
local dgca = require "dgca"
local motif = require "dgca.internal.motif"

---@class dgca.analyzer
local analyzer = dgca.analyzer

---Compares a graph's subgraph counts with those of shuffled graphs.
---@class dgca.MotifAnalyzer: dgca.Analyzer
---@overload fun(graph: dgca.Graph, options?: { rng: dgca.Rng? }): dgca.Motifs

---@param options dgca.MotifOptions
---@return string
local function describe(options)
  local form = "shuffles = %d, swaps = %d, burn_in = %d, null = %q, size = %d"
  local text =
    form:format(options.shuffles, options.swaps, options.burn_in, options.null, options.size)
  if options.sampling then
    text = ("%s, sampling = { %s }"):format(text, table.concat(options.sampling, ", "))
  end
  return ("dgca.analyzer.motifs { %s }"):format(text)
end

local make = define {
  type = "dgca.MotifAnalyzer",
  keys = { "shuffles", "swaps", "burn_in", "null", "size", "sampling" },
  settle = motif.settle,
  measure = motif.profile,
  describe = describe,
}

---An analyzer of significance profiles. Call it with a graph, and with `{ rng = }` if you wish.
---```lua
---local motifs = dgca.analyzer.motifs { shuffles = 200 }
---local result = motifs(dgca.graph.price(100, 3))
---print(result.counts[7], result.mean[7], result.z[7])
---print(dgca.mean_abs_difference(result.profile, dgca.profiles.ecoli))
---```
---@param options? dgca.MotifOptions
---@return dgca.MotifAnalyzer
function analyzer.motifs(options) return make(options) end

-- Summaries of graphs, and how unlike a target a graph is.

---@class dgca
local dgca = require "dgca"
local define = require "dgca.analyzer.define"
local build = require "dgca.internal.build"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local metatables = require "dgca.internal.types"

---@class dgca.Graph
local Graph = metatables["dgca.Graph"].methods

---@alias dgca.Measure fun(graph: dgca.Graph): number|number[]

---Names and functions, as in `{ "cores", hubs = count_hubs }`. These give a number: "nodes", "edges",
---"loops", "connected" (the share of nodes in the largest component), "reciprocity", "assortativity"
---and "modularity" (of a search for communities, so it varies with the numbering). These give a list: "in_degree", "out_degree", "clustering", "betweenness",
---"closeness", "cores" and "spectrum". Degrees count loops.
---@alias dgca.Measures table<string|integer, string|dgca.Measure>

---@alias dgca.GraphSummary table<string|integer, any> What each measure gave, by its name.

---Several measures at once, as a plain table that can stand for the graph as a target.
---```lua
---local summary = dgca.graph.price(100, 3):summary { "edges", "cores" }
---print(summary.edges, summary.cores[1])
---```
---@param measures? dgca.Measures Default: all that have names.
---@return dgca.GraphSummary
function Graph:summary(measures)
  check.type(self, "graph", "dgca.Graph")
  local summary = {}
  for _, measure in ipairs(require "dgca.measure.named"(measures)) do
    summary[measure.key] = measure.of(self)
  end
  return summary
end

---Real networks to aim for.
---```lua
---print(dgca.measures.target("ecoli").edges)
---```
---@class dgca.measures
dgca.measures = {}

---The summary that a command line names: "celegans" or "ecoli", which are the networks of
---`dgca.profiles`, or else that of a graph file.
---```lua
---print(dgca.stats.median(dgca.measures.target("celegans").clustering))
---```
---@param name string
---@param options? table How to read the file, as for `dgca.graph.read`.
---@return dgca.GraphSummary
function dgca.measures.target(name, options)
  if options ~= nil then check.type(options, "options", "table") end
  if check.type(name, "name", "string"):find "[./]" then
    return dgca.graph.read(name, options):summary()
  end
  check.choice(name, "name", { "celegans", "ecoli" })
  return codec.decode(assert(build.bundled(("lua/dgca/measure/%s.json"):format(name))))
end

---@class dgca.DifferenceOptions
---@field target dgca.Graph|dgca.GraphSummary A summary needs `measures`.
---@field measures? dgca.Measures
---@field states? boolean Without `measures`: false compares only the edges.

---How unlike a target a graph is.
---@class dgca.DifferenceAnalyzer: dgca.Analyzer
---@overload fun(graph: dgca.Graph, options?: { rng: dgca.Rng? }): number
local Difference = {}

---@param options table
---@return dgca.DifferenceOptions, fun(graph: dgca.Graph): number, table
local function settle(options)
  if options.measures ~= nil then
    if options.states ~= nil then check.fail "give 'measures' or 'states', not both" end
    return options, require "dgca.measure.distributions"(options.target, options.measures)
  end
  if type(options.target) == "table" then
    check.fail "'target' must be a dgca.Graph, unless 'measures' says which of a summary's to compare"
  end
  check.type(options.target, "target", "dgca.Graph")
  options.states = options.states == nil or check.type(options.states, "states", "boolean")
  return options, require "dgca.measure.likeness"(options.target, options.states)
end

local make, open = define {
  type = "dgca.DifferenceAnalyzer",
  keys = { "target", "measures", "states" },
  settle = settle,
  methods = Difference --[[@as table]],
  measure = function(graph, compare) return (compare(check.type(graph, "graph", "dgca.Graph"))) end,
  describe = function(options)
    local is_summary = type(options.target) == "table"
    return ("difference analyzer: from a %s"):format(is_summary and "summary" or options.target)
  end,
}

---What makes up a graph's difference, by name and each from 0 to 1; and the difference itself.
---```lua
---local difference = dgca.analyzer.difference { target = dgca.graph.ring(12) }
---for name, share in pairs((difference:shares(dgca.graph.path(12)))) do print(name, share) end
---```
---@param graph dgca.Graph
---@return table<string|integer, number> shares
---@return number difference
function Difference:shares(graph)
  local difference, shares = open(self)(check.type(graph, "graph", "dgca.Graph"))
  return shares, difference
end

---@class dgca.analyzer
local analyzer = dgca.analyzer

---An analyzer of how unlike a target a graph is, from 0 to 1, for a search to minimise. By default it
---is 0 just for an isomorphic graph, and otherwise at least 0.01, by size, degrees, neighbourhoods,
---components and distances. With `measures` it is the largest of their gaps: between lists
---Kolmogorov and Smirnov's distance, and between numbers |a − b| / (|a| + |b|).
---```lua
---local exact = dgca.analyzer.difference { target = dgca.graph.ring(6) }
---print(exact(dgca.graph.ring(6)), exact(dgca.graph.ring(5)), exact(dgca.graph.single()))
---local worm = dgca.measures.target "celegans"
---local alike = dgca.analyzer.difference { target = worm, measures = { "nodes", "clustering" } }
---print(alike(dgca.graph.small_world(297, 7, 0.25)))
---```
---@param options dgca.DifferenceOptions
---@return dgca.DifferenceAnalyzer
function analyzer.difference(options) return make(options) end

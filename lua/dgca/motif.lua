-- Profiles and modules: real networks to aim for, and structure larger than a motif.

---@class dgca
local dgca = require "dgca"
local check = require "dgca.internal.check"
local metatables = require "dgca.internal.types"
local engine = require "dgca.internal.motif"
local types = require "dgca.support.types"
require "dgca.motif.analyzer"
require "dgca.motif.scorer"

local NETWORKS = { "celegans", "ecoli", "yeast" }

---@param profiles table
---@return table
local function strict(profiles)
  return setmetatable(profiles, {
    __index = function(_, name)
      local hint = check.suggest(tostring(name), NETWORKS)
      check.fail("there is no bundled profile '%s'%s", name, hint)
    end,
  })
end

-- stylua: ignore
local PROFILES = {
  ecoli = { -0.373, -0.61, -0.321, -0.008, -0.013, 0, 0.621, -0.001, 0, -0.001, 0, 0, 0 },
  yeast = { -0.426, -0.575, -0.401, -0.007, 0.116, 0, 0.557, -0.001, 0.042, -0.001, 0.042, 0, 0 },
  celegans = { -0.335, -0.257, -0.24, 0.108, 0.159, 0.187, 0.032, -0.156, 0.353, 0.592, 0.086, 0.323, 0.283 },
  thesis = {
    ecoli = { -0.613, -0.377, -0.313, -0.015, -0.01, 0, 0.62, -0.001, 0, -0.001, 0, 0, 0 },
    yeast = { -0.561, -0.453, -0.418, 0.121, -0.008, 0, 0.537, -0.001, 0, 0.04, 0.04, 0, 0 },
    celegans = { -0.341, -0.364, -0.23, 0.1, 0.145, 0.179, 0.001, -0.151, 0.367, 0.552, 0.079, 0.316, 0.259 },
  },
}

---Triad significance profiles of real networks, each a list of 13 numbers. `ecoli` and `yeast` are
---transcription networks, from regulator to gene, compiled in Uri Alon's laboratory (Shen-Orr et
---al. 2002; Milo et al. 2002). `celegans` is the neural network of White et al. (1986), as compiled
---by Watts and Strogatz and distributed by Mark Newman. Under `thesis` are the same three as the
---thesis published them, where the edges of the first two run from gene to regulator.
---```lua
---print(dgca.mean_abs_difference(dgca.profiles.ecoli, dgca.profiles.thesis.ecoli))
---```
---@type { ecoli: number[], yeast: number[], celegans: number[], thesis: table<string, number[]> }
dgca.profiles = strict(types.copy(PROFILES))
strict(dgca.profiles.thesis)

---The profile that a command line names: a bundled one such as "yeast" or "thesis.ecoli", or else
---that of a graph file, which is measured with 20,000 shuffles and is the same under any seed.
---```lua
---print(table.concat(dgca.motifs.target "thesis.celegans", " "))
---```
---@param name string
---@param options? table How to read the file, as for `dgca.graph.read`.
---@return number[]
function dgca.motifs.target(name, options)
  check.type(name, "name", "string")
  if options ~= nil then check.type(options, "options", "table") end
  local published = name:match "^thesis%.(%a+)$"
  if PROFILES.thesis[published] then return types.copy(PROFILES.thesis[published]) end
  if not name:find "[./]" then return types.copy(PROFILES[check.choice(name, "name", NETWORKS)]) end
  local analyzer = dgca.analyzer.motifs { shuffles = 20000, null = "degrees", rng = dgca.rng(0) }
  return analyzer(dgca.graph.read(name, options)).profile
end

---A cheap distance between two graphs, from 0 to 1: the share of one's triads that would have to be
---of another type for both to have the same mix. It needs no shuffles, and ignores size. A graph
---without triads is at 1 from any that has some.
---```lua
---print(dgca.motifs.distance(dgca.graph.price(100, 3), dgca.graph.price(200, 3)))
---print(dgca.motifs.distance(dgca.graph.price(100, 3), dgca.graph.ring(100)))
---```
---@param a dgca.Graph
---@param b dgca.Graph
---@return number
function dgca.motifs.distance(a, b)
  local ours = check.type(a, "a", "dgca.Graph"):triads()
  local theirs = check.type(b, "b", "dgca.Graph"):triads()
  local our_total, their_total, apart = 0.0, 0.0, 0
  for triad = 1, #ours do
    our_total, their_total = our_total + ours[triad], their_total + theirs[triad]
  end
  if our_total == 0 or their_total == 0 then return our_total == their_total and 0 or 1 end
  for triad = 1, #ours do
    apart = apart + math.abs(ours[triad] / our_total - theirs[triad] / their_total)
  end
  return math.min(1, apart / 2)
end

---@class dgca.MisfitOptions
---@field connected? number The share of the nodes that the largest component must hold. The thesis's
---  searches ask for 0.4, without which copies of one small piece win. Default 0, as in its survey.

---Why the thesis's searches would discard a graph, or nil if it has at least 100 nodes and a density
---from 0.003 to 0.03. Loops count toward the upper limit only, so it holds with or without them.
---```lua
---local ring = dgca.graph.ring(60)
---print(dgca.motifs.misfit(ring:union(ring), { connected = 1 }), dgca.motifs.misfit(ring))
---```
---@param graph dgca.Graph
---@param options? dgca.MisfitOptions
---@return "too small"|"too sparse"|"too dense"|"in pieces"|nil
function dgca.motifs.misfit(graph, options)
  local share = check.options(options, { "connected" }).connected
  share = share == nil and 0 or check.number(share, "connected", 0, 1)
  local size = #check.type(graph, "graph", "dgca.Graph")
  if size < 100 then return "too small" end
  if graph:density() > 0.03 then return "too dense" end
  local spare = graph:edge_count() - 0.003 * size * size
  if spare < size and spare < graph:summary({ "loops" }).loops then return "too sparse" end
  if share > 0 and #graph:largest_component() / size < share then return "in pieces" end
  return nil
end

---@class dgca.Graph
local Graph = metatables["dgca.Graph"].methods

---@class dgca.CommunityOptions
---@field resolution? number More than the default of 1 gives smaller communities.
---@field rng? dgca.Rng

---@class dgca.Communities
---@field members integer[][] Each community's nodes, in the order of their first nodes.
---@field membership integer[] Each node's community.
---@field modularity number

---Splits the graph into connected communities by the Leiden method, ignoring edges' directions.
---```lua
---local found = dgca.graph.ring(30):communities()
---print(#found.members, found.modularity)
---```
---@param options? dgca.CommunityOptions
---@return dgca.Communities
function Graph:communities(options)
  local membership = engine.leiden(check.type(self, "graph", "dgca.Graph"), options)
  local members = engine.cut_apart(self, membership):component_nodes()
  for community, nodes in ipairs(members) do
    for _, node in ipairs(nodes) do
      membership[node] = community
    end
  end
  local modularity = self:modularity(membership, { resolution = options and options.resolution })
  return { members = members, membership = membership, modularity = modularity }
end

---@class dgca.ModuleOptions: dgca.CommunityOptions
---@field membership? integer[] Each node's community, in place of those that Leiden finds.
---@field states? boolean False compares the communities' edges alone.
---@field tolerance? number How unlike the module's graph a copy may be, from 0 to 1, as
---  `dgca.analyzer.difference` measures it. Default 0: isomorphic.

---@class dgca.Module
---@field graph dgca.Graph The first copy, which is of the commonest variant.
---@field copies integer[][] Each copy's nodes.
---@field variants dgca.Graph[] The different graphs among the copies, the commonest first.

---The graph's communities grouped by isomorphism, or by likeness, with the most repeated first.
---```lua
---local triangle = dgca.graph.ring(3)
---local graph = triangle:union(triangle):add_edges { { 1, 4 } }
---for _, module in ipairs(graph:modules()) do print(#module.copies, module.graph) end
---```
---@param options? dgca.ModuleOptions
---@return dgca.Module[]
function Graph:modules(options) return require "dgca.motif.modules"(self, options) end

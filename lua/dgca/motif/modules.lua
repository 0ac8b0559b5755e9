-- Graph:modules: what repeats among a graph's communities.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.motif"
local graphs = require "dgca.internal.graph"
local lists = require "dgca.support.lists"
local read_options = require "dgca.support.options"

---@class dgca.internal.motif
---@field leiden fun(graph: dgca.Graph, options?: dgca.CommunityOptions): integer[]
---@field cut_apart fun(graph: dgca.Graph, membership: integer[]): dgca.Graph

---@param a dgca.Module
---@param b dgca.Module
---@return boolean
local function comes_first(a, b)
  if #a.copies ~= #b.copies then return #a.copies > #b.copies end
  if #a.graph ~= #b.graph then return #a.graph > #b.graph end
  return a.copies[1][1] < b.copies[1][1]
end

---@param apart dgca.Graph Each of its components is one community.
---@return dgca.Module[]
local function group(apart)
  local found, archive, members = {}, graphs.new_archive(), apart:component_nodes()
  for i, part in ipairs(apart:components()) do
    local kind = archive:add(part)
    found[kind] = found[kind] or { graph = part, copies = {}, variants = { part } }
    table.insert(found[kind].copies, members[i])
  end
  table.sort(found, comes_first)
  return found
end

---Each module, from the commonest, joins the nearest earlier one within the tolerance. Only a
---family's first graph is compared, so small differences cannot add up to a large one.
---@param exact dgca.Module[]
---@param tolerance number
---@return dgca.Module[]
local function merge_alike(exact, tolerance)
  local families = {}
  for _, module in ipairs(exact) do
    local difference = dgca.analyzer.difference { target = module.graph }
    local nearest, least = nil, math.huge
    for _, family in ipairs(families) do
      local found = difference(family.graph)
      if found <= tolerance and found < least then
        nearest, least = family, found
      end
    end
    if nearest then
      lists.append(nearest.copies, module.copies)
      table.insert(nearest.variants, module.graph)
    else
      families[#families + 1] = module
    end
  end
  table.sort(families, comes_first)
  return families
end

---@param graph dgca.Graph
---@param options? dgca.ModuleOptions
---@return dgca.Module[]
return function(graph, options)
  check.type(graph, "graph", "dgca.Graph")
  options = read_options(options, {
    "membership",
    { "states", check.type, "boolean", default = true },
    { "tolerance", check.number, 0, 1, default = 0 },
    "resolution",
    "rng",
  })
  if not options.states then graph = graph:with_states(1) end
  local membership = options.membership
  if membership == nil then
    membership = engine.leiden(graph, { resolution = options.resolution, rng = options.rng })
  elseif options.resolution ~= nil then
    check.fail "give 'membership' or 'resolution', not both"
  end
  local exact = group(engine.cut_apart(graph, membership))
  return options.tolerance > 0 and merge_alike(exact, options.tolerance) or exact
end

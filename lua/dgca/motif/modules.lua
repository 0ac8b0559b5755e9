-- Communities, and the modules that repeat among them.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local engine = require "dgca.internal.motif"

---@class dgca.internal.motif
---@field leiden fun(graph: dgca.Graph, options?: dgca.CommunityOptions): integer[]
---@field cut_apart fun(graph: dgca.Graph, membership: integer[]): dgca.Graph

local modules = {}

---@param graph dgca.Graph
---@param options? dgca.CommunityOptions
---@return dgca.Communities
function modules.communities(graph, options)
  check.type(graph, "graph", "dgca.Graph")
  local membership = engine.leiden(graph, options)
  local members = engine.cut_apart(graph, membership):component_nodes()
  for community, nodes in ipairs(members) do
    for _, node in ipairs(nodes) do
      membership[node] = community
    end
  end
  local modularity = graph:modularity(membership, { resolution = options and options.resolution })
  return { members = members, membership = membership, modularity = modularity }
end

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
  local found, by_hash, members = {}, {}, apart:component_nodes()
  ---@param part dgca.Graph
  ---@return dgca.Module
  local function module_of(part)
    local hash = part:hash()
    by_hash[hash] = by_hash[hash] or {}
    for _, module in ipairs(by_hash[hash]) do
      if module.graph:isomorphic(part) then return module end
    end
    found[#found + 1] = { graph = part, copies = {}, variants = { part } }
    table.insert(by_hash[hash], found[#found])
    return found[#found]
  end
  for i, part in ipairs(apart:components()) do
    table.insert(module_of(part).copies, members[i])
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
      table.move(module.copies, 1, #module.copies, #nearest.copies + 1, nearest.copies)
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
function modules.repeated(graph, options)
  check.type(graph, "graph", "dgca.Graph")
  options = check.options(options, { "membership", "states", "tolerance", "resolution", "rng" })
  local tolerance = options.tolerance == nil and 0
    or check.number(options.tolerance, "tolerance", 0, 1)
  if options.states ~= nil and not check.type(options.states, "states", "boolean") then
    graph = graph:with_states(1)
  end
  local membership = options.membership
  if membership == nil then
    membership = engine.leiden(graph, { resolution = options.resolution, rng = options.rng })
  elseif options.resolution ~= nil then
    check.fail "give 'membership' or 'resolution', not both"
  end
  local exact = group(engine.cut_apart(graph, membership))
  return tolerance > 0 and merge_alike(exact, tolerance) or exact
end

return modules

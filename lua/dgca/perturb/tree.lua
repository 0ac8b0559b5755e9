-- A perturbation is a tree: edits and functions at the leaves, joined by sequences and choices, and
-- gated by schedules. This module applies one.
local dgca = require "dgca"
local edits = require "dgca.perturb.edits"
local contents_of = require("dgca.perturb.values").contents_of
local check = require "dgca.internal.check"

local tree = {}

---@param rng dgca.Rng
---@return number
local function peek(rng) return rng:copy():uniform() end

---@param change fun(graph: dgca.Graph, rng: dgca.Rng): dgca.Graph
---@param graph dgca.Graph
---@param rng? dgca.Rng Nil when every way is being listed, which allows no chance.
---@return dgca.Graph
local function call(change, graph, rng)
  local result
  if rng then
    result = change(graph, rng)
  else
    local spare = dgca.random.copy()
    local before = peek(spare)
    result = change(graph, spare)
    if peek(spare) ~= before or peek(dgca.random.copy()) ~= before then
      check.fail "the ways of a function that draws random numbers cannot be listed: sample them"
    end
  end
  return check.type(result, "the perturbation's result", "dgca.Graph")
end

---@type table<string, fun(options: table, occasion: dgca.internal.Occasion): boolean>
local schedules = {}

---@param occasion dgca.internal.Occasion
---@return integer
local function step_of(occasion)
  return occasion.step
    or check.fail "a perturbation with 'at' or 'every' needs a run: use run:perturb"
end

function schedules.at(options, occasion)
  local step, low, high = step_of(occasion), 1, #options.steps
  while low < high do
    local middle = (low + high) // 2
    if options.steps[middle] < step then
      low = middle + 1
    else
      high = middle
    end
  end
  return options.steps[low] == step
end

function schedules.every(options, occasion)
  local step, first = step_of(occasion), options.first or options.period
  return step >= first and step <= (options.last or step) and (step - first) % options.period == 0
end

function schedules.with_probability(options, occasion)
  return occasion.choose.chance(options.probability)
end

---@param perturbation dgca.Perturbation
---@param graph dgca.Graph
---@param occasion dgca.internal.Occasion
---@param due boolean Whether a part with no schedule of its own acts now.
---@return dgca.Graph
function tree.apply(perturbation, graph, occasion, due)
  local held = contents_of(perturbation)
  local kind, options, parts = held.kind, held.options, held.parts
  if schedules[kind] then
    if not schedules[kind](options, occasion) then return graph end
    return tree.apply(parts[1], graph, occasion, true)
  elseif kind == "one_of" then
    return tree.apply(parts[occasion.choose.subset(#parts, 1)[1]], graph, occasion, due)
  elseif kind == "sequence" then
    for _, part in ipairs(parts) do
      graph = tree.apply(part, graph, occasion, due)
    end
    return graph
  elseif not due then
    return graph
  elseif kind == "custom" then
    return call(options.change, graph, occasion.choose.rng)
  end
  return edits[kind](graph, options, occasion)
end

---The first and the last step at which a perturbation can act.
---@param perturbation dgca.Perturbation
---@param unscheduled number The last step at which a part with no schedule of its own acts.
---@return integer first, number last
function tree.span(perturbation, unscheduled)
  local held = contents_of(perturbation)
  if schedules[held.kind] then
    local options = held.options
    local from, to = options.first or options.period or 0, options.last or math.huge
    if options.steps then
      from, to = options.steps[1], options.steps[#options.steps]
    end
    local first, last = tree.span(held.parts[1], to)
    return math.max(from, first), math.min(to, last)
  end
  if #held.parts == 0 then return 0, unscheduled end
  local first, last = math.maxinteger, 0
  for _, part in ipairs(held.parts) do
    local from, to = tree.span(part, unscheduled)
    first, last = math.min(first, from), math.max(last, to)
  end
  return first, last
end

return tree

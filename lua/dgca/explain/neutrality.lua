-- How much of a rule a development leaves free.
local dgca = require "dgca"
local engine = require "dgca.internal.explain"
local names = require "dgca.explain.names"
local replay = require "dgca.explain.replay"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"
local types = require "dgca.support.types"

local MAX_SAMPLED_WEIGHTS = 10000

local neutrality = {}

---@param options dgca.NeutralityOptions
---@param rng? dgca.Rng
---@return dgca.MutateOptions
local function mutation_of(options, rng)
  return { mutation = options.mutation, rate = options.rate, size = options.size, rng = rng }
end

---@param options dgca.NeutralityOptions
---@return dgca.NeutralityOptions
function neutrality.settle(options)
  types.fill(options, { mutants = 1000, samples = 10, confidence = 0.95 })
  options.mutants = check.integer(options.mutants, "mutants", 1, 10000000)
  options.samples = check.integer(options.samples, "samples", 0, 1000)
  -- Those who will use the other options check them.
  local rng = dgca.rng(0)
  dgca.rule({ states = 1, rng = rng }):mutate(mutation_of(options, rng))
  dgca.stats.share_interval(0, 1, options.confidence)
  return options
end

---@param rule dgca.Rule
---@param first_difference fun(rule: dgca.Rule): integer?
---@param samples integer Each stands in the middle of an equal part of -1 to 1.
---@return number[]
local function sensitivity_of(rule, first_difference, samples)
  local weights, shares = rule:weights(), {}
  for i, weight in ipairs(weights) do
    local changed = 0
    for sample = 1, samples do
      weights[i] = (2 * sample - 1) / samples - 1
      if first_difference(rule:with_weights(weights)) then changed = changed + 1 end
    end
    weights[i], shares[i] = weight, changed / samples
  end
  return shares
end

---@param run dgca.Run
---@param options dgca.NeutralityOptions
---@param call { rng: dgca.Rng? }
---@return dgca.Neutrality
function neutrality.measure(run, options, call)
  local first_difference, rule = replay(run), run.rule
  names.layers(rule) -- refuses a rule without weights
  if options.samples > 0 and #rule:weights() > MAX_SAMPLED_WEIGHTS then
    check.fail("a rule of over %d weights needs samples = 0", MAX_SAMPLED_WEIGHTS)
  end
  local mutation, partings, alike = mutation_of(options, call.rng), lists.filled(run.steps, 0), 0
  for _ = 1, options.mutants do
    local step = first_difference(rule:mutate(mutation))
    if step then
      partings[step] = partings[step] + 1
    else
      alike = alike + 1
    end
  end
  local found = { share = alike / options.mutants, partings = partings }
  found.low, found.high = dgca.stats.share_interval(alike, options.mutants, options.confidence)
  if options.samples > 0 then
    found.sensitivity = sensitivity_of(rule, first_difference, options.samples)
  end
  return found
end

---Zeroes whole ranges of the weights where it can, the smallest first, and halves those where it
---cannot. It ends when no single weight can go.
---@param run dgca.Run
---@return dgca.Rule
function neutrality.simplify(run)
  local first_difference, rule = replay(run), run.rule
  names.layers(rule) -- refuses a rule without weights
  local original, places = rule:weights(), {}
  local function size_at(place) return math.abs(original[place]) end

  local function zero(first, last)
    local simpler = engine.zeroed(rule, places, first, last)
    if not first_difference(simpler) then
      rule = simpler
    elseif first < last then
      zero(first, (first + last) // 2)
      zero((first + last) // 2 + 1, last)
    end
  end

  while true do
    local left = {}
    for place, weight in ipairs(rule:weights()) do
      if weight ~= 0 then left[#left + 1] = place end
    end
    if #left == #places or #left == 0 then return rule end
    places = lists.sorted_by(left, size_at)
    zero(1, #places)
  end
end

return neutrality

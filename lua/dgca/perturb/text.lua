-- A perturbation as the Lua that makes it, and back from what was saved.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local edits = require "dgca.perturb.edits"
local lists = require "dgca.support.lists"
local literal = require "dgca.support.literal"

local KINDS =
  lists.append(lists.keys(edits), { "sequence", "one_of", "at", "every", "with_probability" })

local text = {}

---@param perturbation dgca.Perturbation
---@return string
function text.describe(perturbation)
  local kind, options, parts = perturbation.kind, perturbation.options, perturbation.parts
  if kind == "at" then
    local steps = options.steps[2] and options.steps or options.steps[1]
    return ("%s:at(%s)"):format(parts[1], literal(steps))
  elseif kind == "every" then
    local has_range = options.first or options.last
    local range = has_range and ", " .. literal(options, { "first", "last" }) or ""
    return ("%s:every(%d%s)"):format(parts[1], options.period, range)
  elseif kind == "with_probability" then
    return ("%s:with_probability(%s)"):format(parts[1], literal(options.probability))
  elseif kind == "custom" then
    return "dgca.perturb.custom(function)"
  end
  local argument = literal(parts[1] and parts or options)
  return ("dgca.perturb.%s%s"):format(kind, argument == "{}" and "()" or " " .. argument)
end

---Goes through the public constructors, so that a file is checked as a script is.
---@param saved any
---@return dgca.Perturbation
function text.load(saved)
  saved = check.options(saved, { "kind", "options", "parts" })
  local kind = check.choice(saved.kind, "kind", KINDS)
  local options, parts =
    check.type(saved.options, "options", "table"), check.list(saved.parts, "parts")
  if kind == "sequence" or kind == "one_of" then return dgca.perturb[kind](parts) end
  if dgca.perturb[kind] then return dgca.perturb[kind](options) end
  local part = check.type(parts[1], "parts[1]", "dgca.Perturbation")
  if kind == "at" then return part:at(options.steps) end
  if kind == "with_probability" then return part:with_probability(options.probability) end
  return part:every(options.period, { first = options.first, last = options.last })
end

return text

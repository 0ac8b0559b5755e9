-- A perturbation as the Lua that makes it, and back from what was saved.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

local text = {}

---@param items string[]
---@return string
local function braced(items) return "{ " .. table.concat(items, ", ") .. " }" end

---@param options table
---@return string? text Nil if there are none.
local function fields(options)
  local items = {}
  for key, value in dgca.pairs(options) do
    items[#items + 1] = ("%s = %s"):format(key, value)
  end
  return #items > 0 and braced(items) or nil
end

---@param perturbation dgca.Perturbation
---@return string
function text.describe(perturbation)
  local kind, options = perturbation.kind, perturbation.options
  local parts = lists.map(perturbation.parts, text.describe)
  if kind == "at" then
    local steps = options.steps[2] and braced(options.steps) or options.steps[1]
    return ("%s:at(%s)"):format(parts[1], steps)
  elseif kind == "every" then
    local range = fields { first = options.first, last = options.last }
    return ("%s:every(%d%s)"):format(parts[1], options.period, range and ", " .. range or "")
  elseif kind == "with_probability" then
    return ("%s:with_probability(%s)"):format(parts[1], options.probability)
  elseif kind == "custom" then
    return "dgca.perturb.custom(function)"
  end
  local argument = #parts > 0 and braced(parts) or fields(options)
  return ("dgca.perturb.%s%s"):format(kind, argument and " " .. argument or "()")
end

local kinds = {
  "change_states",
  "add_edges",
  "remove_edges",
  "rewire_edges",
  "remove_nodes",
  "remove_region",
  "sequence",
  "one_of",
  "at",
  "every",
  "with_probability",
}

---Goes through the public constructors, so that a file is checked as a script is.
---@param saved any
---@return dgca.Perturbation
function text.load(saved)
  saved = check.options(saved, { "kind", "options", "parts" })
  local kind = check.choice(saved.kind, "kind", kinds)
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

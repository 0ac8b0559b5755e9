-- A rule prints as the line of Lua that rebuilds it exactly.
local literal = require "dgca.support.literal"
local metatables = require "dgca.internal.types"

-- The options in the order in which they print, each with the value that goes without saying.
local OPTIONS = {
  { "states" },
  { "inputs", "0" },
  { "model", '"v2"' },
  { "new_state", '"child"' },
  { "hidden", "{}" },
  { "features", '{ "self", "in", "out" }' },
  { "normalise", "true" },
  { "timing", '"simultaneous"' },
  { "decide" },
  { "rewrite" },
  { "weights" },
}

---@param rule dgca.Rule
---@return string
metatables["dgca.Rule"].__tostring = function(rule)
  local options, parts = rule:options(), {}
  local hidden = options.hidden
  if hidden and literal(hidden.state) == literal(hidden.action) then
    options.hidden = hidden.state
  end
  for _, option in ipairs(OPTIONS) do
    local text = literal(options[option[1]], { "state", "action" })
    if text ~= "nil" and text ~= option[2] then parts[#parts + 1] = option[1] .. " = " .. text end
  end
  return "dgca.rule { " .. table.concat(parts, ", ") .. " }"
end

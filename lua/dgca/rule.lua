-- A rule prints as the line of Lua that rebuilds it exactly.
local lists = require "dgca.support.lists"
local metatables = require "dgca.internal.types"

---The shortest decimal that reads back as the same number.
---@param number number
---@return string
local function exact(number)
  for digits = 15, 16 do
    local text = ("%." .. digits .. "g"):format(number)
    if tonumber(text) == number then return text == "-0" and "-0.0" or text end
  end
  return ("%.17g"):format(number)
end

---@param items any[]
---@param format fun(item: any): string
---@return string
local function list(items, format)
  return #items == 0 and "{}" or "{ " .. table.concat(lists.map(items, format), ", ") .. " }"
end

---@param text string
---@return string
local function quoted(text) return ("%q"):format(text) end

---@param rule dgca.Rule
---@return string
metatables["dgca.Rule"].__tostring = function(rule)
  local options = rule:options()
  local parts = { ("states = %d"):format(options.states) }
  ---@param key string
  ---@param text string
  ---@param default? string
  local function add(key, text, default)
    if text ~= default then parts[#parts + 1] = key .. " = " .. text end
  end
  add("inputs", tostring(rule.inputs), "0")
  if options.model == "v1" then
    add("model", '"v1"')
    add("new_state", quoted(options.new_state), '"child"')
  elseif options.model == "v2" then
    local state, action =
      list(options.hidden.state, tostring), list(options.hidden.action, tostring)
    local hidden = state == action and state
      or ("{ state = %s, action = %s }"):format(state, action)
    add("hidden", hidden, "{}")
    add("features", list(options.features, quoted), '{ "self", "in", "out" }')
    add("normalise", tostring(options.normalise), "true")
    add("timing", quoted(options.timing), '"simultaneous"')
  end
  add("decide", tostring(options.decide), "nil")
  add("rewrite", tostring(options.rewrite), "nil")
  add("weights", list(rule:weights(), exact), "{}")
  return "dgca.rule { " .. table.concat(parts, ", ") .. " }"
end

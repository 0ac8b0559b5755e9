-- The names of a network's inputs, outputs and weights.
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

local names = {
  fates = { "remove", "stay", "divide" },
  groups = { "from_old", "to_old", "to_new" },
  links = { "none", "self", "equivalent", "reversed" },
  -- A sight's lists, each with its feature.
  counts = {
    { "incoming", "in" },
    { "outgoing", "out" },
    { "incoming2", "in2" },
    { "outgoing2", "out2" },
  },
}

---@param prefix string
---@param count integer
---@param first? integer
---@return string[]
local function numbered(prefix, count, first)
  return lists.map(lists.counting(count, first), function(i) return prefix .. " " .. i end)
end

---@param options dgca.RuleOptions
---@return string[]
local function input_names(options)
  local list = {}
  for _, feature in ipairs(options.features or { "Lin", "Lout" }) do
    lists.append(list, numbered(feature, options.states))
  end
  return lists.append(list, numbered("input", options.inputs or 0))
end

---@param options dgca.RuleOptions
---@param network "state"|"action"
---@return string[]
local function output_names(options, network)
  if network == "state" then
    local fates = options.model == "v1" and { "remove", "divide" } or {}
    return lists.append(numbered("state", options.states), fates)
  end
  local list = lists.copy(names.fates)
  for _, group in ipairs(names.groups) do
    for _, link in ipairs(names.links) do
      list[#list + 1] = group .. " " .. link
    end
  end
  return list
end

---@class dgca.internal.NamedLayer: dgca.Layer
---@field inputs string[] The last is "bias".
---@field outputs string[]
---@field hidden boolean

---@param rule dgca.Rule
---@return dgca.internal.NamedLayer[]
function names.layers(rule)
  if check.type(rule, "rule", "dgca.Rule").model == "function" then
    check.fail "a rule that is a Lua function has no weights: dgca.rule.fit makes one that has"
  end
  local options, units = rule:options(), 0
  local layers = rule:layers() --[=[@as dgca.internal.NamedLayer[]]=]
  for i, layer in ipairs(layers) do
    local follows = i > 1 and layers[i - 1].network == layer.network
    layer.inputs = follows and lists.copy(layers[i - 1].outputs) or input_names(options)
    layer.inputs[layer.rows] = "bias"
    layer.hidden = i < #layers and layers[i + 1].network == layer.network
    if layer.hidden then
      layer.outputs, units = numbered("unit", layer.columns, units + 1), units + layer.columns
    else
      layer.outputs = output_names(options, layer.network)
    end
  end
  return layers
end

---@param rule dgca.Rule
---@return string[]
function names.weights(rule)
  local list = {}
  for _, layer in ipairs(names.layers(rule)) do
    for _, input in ipairs(layer.inputs) do
      for _, output in ipairs(layer.outputs) do
        list[#list + 1] = input .. " -> " .. output
      end
    end
  end
  return list
end

---@param rule dgca.Rule
---@return string
function names.equations(rule)
  local layers, weights, lines = names.layers(rule), rule:weights(), {}
  for _, layer in ipairs(layers) do
    for column, output in ipairs(layer.outputs) do
      local terms = {}
      for row, input in ipairs(layer.inputs) do
        local weight = weights[layer.first + (row - 1) * layer.columns + column - 1]
        local term = ("%s %.3g"):format(weight < 0 and "-" or "+", math.abs(weight))
        if row < layer.rows then term = ("%s [%s]"):format(term, input) end
        if weight ~= 0 then terms[#terms + 1] = term end
      end
      local sum = table.concat(terms, " "):gsub("^%+ ", ""):gsub("^%- ", "-")
      local line = (layer.hidden and "%s = tanh(%s)" or "%s = %s"):format(output, sum)
      if terms[1] then lines[#lines + 1] = line end
    end
  end
  lines[#lines + 1] = "Any other is 0, and a tie goes to the earlier option."
  return table.concat(lines, "\n")
end

return names

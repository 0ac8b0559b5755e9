-- How the grammar's objects print, and a network as a graph.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local counted = require "dgca.support.counted"
local kinds = require("dgca.grammar.processors").kinds

local describe = {}

---Such as "3 bits, real[8]".
---@param types string[]
---@return string
local function type_list(types)
  local parts, run = {}, 0
  for i, type in ipairs(types) do
    run = run + 1
    if types[i + 1] ~= type then
      parts[#parts + 1], run = run == 1 and type or counted(run, type), 0
    end
  end
  return parts[1] and table.concat(parts, ", ") or "nothing"
end

---@param ports { inputs: string[], outputs: string[] }
---@return string
local function signature(ports) return type_list(ports.inputs) .. " -> " .. type_list(ports.outputs) end

---@param processor dgca.Processor
---@return string
function describe.Processor(processor)
  local options = processor:options()
  local learning = options.rate and (", learning at %g"):format(options.rate) or ""
  return ("processor %s: %s%s"):format(options.name, signature(options), learning)
end

---@param grammar dgca.Grammar
---@return string
function describe.Grammar(grammar)
  return ("grammar: %s, %s"):format(counted(#grammar, "cell"), signature(grammar:ports()))
end

---@param network dgca.GrammarNetwork
---@return string
function describe.GrammarNetwork(network)
  local size = counted(#network, "processor") .. (network.has_loops and " with loops" or "")
  return ("network: %s, %s"):format(size, signature(network.grammar:ports()))
end

---@param task dgca.GrammarTask
---@return string
function describe.GrammarTask(task)
  return ("grammar task: %s, %s"):format(counted(#task, "pattern"), signature(task:ports()))
end

---@param evolution dgca.GrammarEvolution
---@return string
function describe.GrammarEvolution(evolution)
  local summary = evolution:summary()
  return ("grammar evolution: %s%s, %s in the pool"):format(
    counted(evolution.evaluations, "evaluation"),
    summary.best and (", best %.6g"):format(summary.best) or "",
    counted(summary.cells, "cell")
  )
end

---@param network dgca.GrammarNetwork
---@return dgca.Graph
---@return string[]
function describe.graph(network)
  local nodes = check.type(network, "network", "dgca.GrammarNetwork"):nodes()
  local names, state_of, others = { "input" }, { input = 1 }, {}
  for kind, place in next, kinds do
    if place <= kinds.resample then
      names[place + 1], state_of[kind] = kind, place + 1
    end
  end
  for _, node in ipairs(nodes) do
    if not state_of[node.name] then others[node.name] = true end
  end
  for name in dgca.pairs(others) do
    names[#names + 1], state_of[name] = name, #names + 1
  end
  local states, edges = {}, {}
  for number, node in ipairs(nodes) do
    states[number] = state_of[node.name]
    for _, source in ipairs(node.inputs) do
      edges[#edges + 1] = { source, number }
    end
  end
  return dgca.graph { states = states, edges = edges }, names
end

return describe

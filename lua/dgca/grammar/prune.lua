-- Takes the dormant parts out of a grammar. Its network stays the same at every depth.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

---Gives a name to each part that an output depends on, and has the references call it by that.
---@param cell dgca.Cell
local function name_live_parts(cell)
  local readers = { cell.graph_outputs }
  for _, references in ipairs(readers) do
    for i, reference in ipairs(references) do
      local number, port = tostring(reference):match "^c(%d+)(.*)"
      local part = cell.graph[tonumber(number)]
      if part and not part.as then
        part.as, readers[#readers + 1] = "part " .. number, part
      end
      if part then references[i] = part.as .. port end
    end
  end
end

---@param cell dgca.Cell
local function prune(cell)
  name_live_parts(cell)
  local kept = lists.filter(cell.graph, function(part) return part.as end)
  if kept[1] then
    cell.graph = kept
  elseif
    not cell.develop
    and table.concat(cell.graph_outputs, " ") == table.concat(cell.processor_outputs, " ")
  then
    cell.graph, cell.graph_outputs, cell.limit = nil, nil, nil
  else -- being replaced changes it, so it must keep a graph
    cell.graph = { { { kind = "constant" } } }
  end
end

---@param grammar dgca.Grammar
---@return dgca.Grammar
return function(grammar)
  local cells = check.type(grammar, "grammar", "dgca.Grammar"):cells()
  for _, cell in ipairs(cells) do
    if cell.graph then prune(cell) end
  end
  return dgca.grammar(cells)
end

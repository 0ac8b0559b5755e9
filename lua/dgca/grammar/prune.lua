-- Takes the dormant parts out of a grammar. Its network stays the same at every depth.
local dgca = require "dgca"
local check = require "dgca.internal.check"

---@param reference any
---@return integer? part
---@return string? port Such as ".2", or "".
local function part_of(reference)
  local digits, port = tostring(reference):match "^c(%d+)(.*)"
  return tonumber(digits), port
end

---@param cell dgca.Cell
---@return table<integer, boolean>
local function live_parts(cell)
  local live, waiting = {}, { cell.graph_outputs }
  while waiting[1] do
    for _, reference in ipairs(table.remove(waiting)) do
      local part = part_of(reference)
      if part and not live[part] then
        live[part], waiting[#waiting + 1] = true, cell.graph[part]
      end
    end
  end
  return live
end

---@param cell dgca.Cell
local function prune(cell)
  local live, kept, numbers = live_parts(cell), {}, {}
  for part, item in ipairs(cell.graph) do
    if live[part] then
      kept[#kept + 1], numbers[part] = item, #kept + 1
    end
  end
  local function renumber(references)
    for i, reference in ipairs(references) do
      local part, port = part_of(reference)
      if part then references[i] = "c" .. numbers[part] .. port end
    end
  end
  renumber(cell.graph_outputs)
  for _, item in ipairs(kept) do
    renumber(item)
  end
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

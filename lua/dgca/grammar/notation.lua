-- Reads cells as users write them, and settles what each item is. src/bind/grammar/notation.c then
-- reads the references.
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local codec = require "dgca.internal.codec"
local engine = require "dgca.internal.grammar"
local lists = require "dgca.support.lists"
local processors = require "dgca.grammar.processors"
local read_options = require "dgca.support.options"

local DEVELOPER = { "watch", { "above", check.number, needed = true }, { "below", check.number } }
local KEYS = {
  "name",
  "inputs",
  "outputs",
  "processors",
  "processor_outputs",
  "graph",
  "graph_outputs",
  "limit",
  "develop",
}

---@class dgca.internal.PreparedCell: dgca.Cell
---@field label string For messages.
---@field processors dgca.Processor[]
---@field links integer[] The number of each part's cell.
---@field items table[] The processors' and then the graph's, as they were given.
---@field names table<string, integer> Each item's place among those, by what references call it.

---@param list table
---@param allowed string
---@return string? description Of a key that is neither that one nor an index of the list.
local function stray_key(list, allowed)
  for key in next, list do
    local is_index = math.type(key) == "integer" and key >= 1 and key <= #list
    if key ~= allowed and not is_index then return check.describe(key) end
  end
end

---Makes zeros the processors of a cell that is given none.
---@param cell dgca.Cell
local function add_zeros(cell)
  local types = cell.outputs or 1
  if type(types) ~= "table" then
    types = lists.filled(check.integer(types, "outputs", 0, limits.MAX_PORTS), "bit")
  end
  cell.processors, cell.processor_outputs = {}, {}
  for i, type in ipairs(types) do
    cell.processors[i] = { { kind = "constant", outputs = { type } } }
    cell.processor_outputs[i] = "p" .. i
  end
end

---@param cell dgca.internal.PreparedCell Gains the items and their names.
---@param items any
---@param key string
---@param prefix string
local function add_items(cell, items, key, prefix)
  for i, item in ipairs(check.list(items, key)) do
    local stray = stray_key(check.type(item, ("%s[%d]"):format(key, i), "table"), "as")
    if stray then
      check.fail("%s%d has the key %s: it is a list, with an optional 'as'", prefix, i, stray)
    end
    table.insert(cell.items, item)
    cell.names[prefix .. i] = #cell.items
    if item.as ~= nil then
      local name = check.type(item.as, "as", "string")
      if cell.names[name] or name:find "^[pc]%d+$" or not name:find "^[^.]+$" then
        check.fail("'as' must be a new name with no dot, unlike p1 or c1, got %q", name)
      end
      cell.names[name] = #cell.items
    end
  end
end

---@param given any
---@return dgca.Developer
local function developer(given)
  local copy = read_options(check.type(given, "develop", "table"), DEVELOPER)
  if copy.below and copy.below > copy.above then
    check.fail("'below' must be at most 'above', which is %g, got %g", copy.above, copy.below)
  end
  if copy.watch == "error" then copy.watch = nil end
  return copy
end

---@param cell dgca.internal.PreparedCell As the user gave it, until now.
---@param number_of fun(head: any): integer
local function prepare(cell, number_of)
  if cell.processors == nil and not cell.graph then
    check.fail "a cell needs 'processors', a 'graph', or both"
  end
  if cell.processors == nil and cell.processor_outputs == nil then add_zeros(cell) end
  local graph = cell.graph or {}
  cell.items, cell.names = {}, {}
  add_items(cell, cell.processors, "processors", "p")
  add_items(cell, graph, "graph", "c")
  if #graph == 0 and (cell.graph_outputs or cell.limit or cell.develop) then
    check.fail "'develop', 'graph_outputs' and 'limit' need a 'graph'"
  end
  for _, key in ipairs { "processor_outputs", "graph_outputs" } do
    if cell[key] ~= nil then check.list(cell[key], key) end
  end
  if cell.develop ~= nil then cell.develop = developer(cell.develop) end
  cell.processors = lists.map(cell.processors, function(item) return processors.from(item[1]) end)
  cell.links = lists.map(graph, function(item) return number_of(item[1]) end)
end

---@param cells table[] Gains each distinct processor that is used as a part.
---@return fun(head: any): integer number_of The place there of what a part, or `start`, names.
local function numbering(cells)
  local count, numbers, names, terminals = #cells, {}, {}, {}
  for number, cell in ipairs(cells) do
    if cell.name ~= nil then
      names[#names + 1] = check.type(cell.name, "name", "string")
      numbers[cell.name] = numbers[cell.name] == nil and number
    end
  end
  return function(head)
    if head == nil then check.fail "an item must begin with a cell or a processor" end
    if type(head) == "number" then return check.integer(head, "cell", 1, count) end
    if numbers[head] == false then
      check.fail("two cells are named '%s': give the number of the one meant", head)
    end
    if not numbers[head] then
      local processor = processors.from(head, names)
      local key = processor:options().kind == "lua" and processor or codec.encode(processor)
      terminals[key] = terminals[key] or #cells + 1
      numbers[head], cells[terminals[key]] = terminals[key], processor
    end
    return numbers[head]
  end
end

---@param list any
---@return dgca.Grammar
return function(list)
  local stray = stray_key(check.type(list, "cells", "table"), "start")
  if stray then
    check.fail("a grammar is a list of cells and an optional 'start', but has the key %s", stray)
  end
  if #list == 0 then check.fail "a grammar needs at least one cell" end
  local cells = {}
  for number = 1, #list do
    local given, cell = check.options(check.type(list[number], "cell", "table"), KEYS), {}
    for _, key in ipairs(KEYS) do
      cell[key] = given[key]
    end
    cells[number] = cell
  end
  local number_of = numbering(cells)
  for number = 1, #list do
    local cell = cells[number]
    cell.label = cell.name and ("'%s'"):format(cell.name) or tostring(number)
    local ok, problem = pcall(prepare, cell, number_of)
    if not ok then check.fail("cell %s: %s", cell.label, check.reason(problem)) end
  end
  return engine.new_grammar(cells, number_of(list.start == nil and 1 or list.start))
end

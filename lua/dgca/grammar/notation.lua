-- Reads cells as users write them, and turns their names into the numbers that the engine checks.
local check = require "dgca.internal.check"
local limits = require "dgca.internal.limits"
local codec = require "dgca.internal.codec"
local engine = require "dgca.internal.grammar"
local processors = require "dgca.grammar.processors"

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

---A list of cells being read.
---@class dgca.GrammarReader
---@field given table[] The user's cells.
---@field cells table[] For the engine: those, and then a terminal for each processor used as a part.
---@field numbers table<any, integer|false> By name or processor; false if a name is used twice.
---@field terminals table<any, integer> By what the processor is, however it was written.
---@field names string[]

---@param ports any A count, or a list of types.
---@param key string
---@return integer
local function port_count(ports, key)
  return type(ports) == "table" and #ports or check.integer(ports or 1, key, 0, limits.MAX_PORTS)
end

---@param unit integer
---@param count integer
---@return integer[]
local function ports_of(unit, count)
  local references = {}
  for port = 1, count do
    references[2 * port - 1], references[2 * port] = unit, port
  end
  return references
end

---@param processor dgca.Processor
---@return table
local function terminal(processor)
  local ports = processor:options()
  local outputs = ports_of(1, #ports.outputs)
  return {
    inputs = ports.inputs,
    outputs = ports.outputs,
    processors = { processor },
    links = {},
    counts = { #ports.inputs },
    wires = ports_of(0, #ports.inputs),
    processor_outputs = outputs,
    graph_outputs = outputs,
  }
end

---The number of the cell that a part, or `start`, names.
---@param reader dgca.GrammarReader
---@param head any
---@return integer
local function cell_number(reader, head)
  if head == nil then check.fail "an item must begin with a cell or a processor" end
  if type(head) == "number" then return check.integer(head, "cell", 1, #reader.given) end
  if reader.numbers[head] == false then
    check.fail("two cells are named '%s': give the number of the one meant", head)
  end
  if not reader.numbers[head] then
    local processor = processors.from(head, reader.names)
    local key = processor:options().kind == "lua" and processor or codec.encode(processor)
    if not reader.terminals[key] then
      table.insert(reader.cells, terminal(processor))
      reader.terminals[key] = #reader.cells
    end
    reader.numbers[head] = reader.terminals[key]
  end
  return reader.numbers[head] --[[@as integer]]
end

---Zeros, for a cell that is given no processors of its own.
---@param outputs any
---@return table[] items
---@return string[] references
local function zeros(outputs)
  local items, references = {}, {}
  for i = 1, port_count(outputs, "outputs") do
    items[i] = { { kind = "constant", outputs = type(outputs) == "table" and { outputs[i] } or 1 } }
    references[i] = "p" .. i
  end
  return items, references
end

---Gives each item the names that references know it by.
---@param units table<string, integer>
---@param items any
---@param key string
---@param prefix string
---@param before integer How many units come before these.
local function name_units(units, items, key, prefix, before)
  for i = 1, #check.list(items, key) do
    local item = items[i]
    for field in next, check.type(item, ("%s[%d]"):format(key, i), "table") do
      if
        field ~= "as" and not (math.type(field) == "integer" and field >= 1 and field <= #item)
      then
        check.fail(
          "%s%d has the key %s: it is a list, with an optional 'as'",
          prefix,
          i,
          check.describe(field)
        )
      end
    end
    units[prefix .. i] = before + i
    if item.as ~= nil then
      local name = check.type(item.as, "as", "string")
      if units[name] or name:find "^[pc]%d+$" or not name:find "^[^.]+$" then
        check.fail("'as' must be a new name with no dot, unlike p1 or c1, got %q", name)
      end
      units[name] = before + i
    end
  end
end

---Appends a unit and a port for each reference in `list`, from `first` on.
---@param wires integer[]
---@param units table<string, integer>
---@param list any[]
---@param first integer
---@return integer[]
local function append_references(wires, units, list, first)
  for i = first, #list do
    local reference, unit, port = list[i], 0, list[i]
    if type(reference) ~= "number" then
      local name, digits = check.type(reference, "reference", "string"):match "^(.*)%.(%d+)$"
      unit, port = units[name or reference], tonumber(digits) or 1
    end
    if not unit then
      check.fail("%q is no input's number, processor (p1) or item of the graph (c1)", reference)
    end
    wires[#wires + 1], wires[#wires + 2] = unit, check.integer(port, "port", 1, limits.MAX_PORTS)
  end
  return wires
end

---By default, the outputs of the last unit.
---@param given any
---@param key string
---@param units table<string, integer>
---@param last integer
---@param count integer
---@return integer[]
local function outputs_of(given, key, units, last, count)
  if given == nil then return ports_of(last, count) end
  if #check.list(given, key) ~= count then
    check.fail("'%s' needs a reference for each of %d outputs, got %d", key, count, #given)
  end
  return append_references({}, units, given, 1)
end

---@param given any
---@param units table<string, integer>
---@return table
local function read_developer(given, units)
  check.options(check.type(given, "develop", "table"), { "watch", "above", "below" })
  local developer = { above = check.number(given.above, "above"), below = given.below }
  if given.below ~= nil and check.number(given.below, "below") > given.above then
    check.fail("'below' must be at most 'above', which is %g, got %g", given.above, given.below)
  end
  if given.watch ~= nil and given.watch ~= "error" then
    developer.signal = append_references({}, units, { given.watch }, 1)
  end
  return developer
end

---@param reader dgca.GrammarReader
---@param given dgca.Cell
---@param cell table Filled in.
local function read_cell(reader, given, cell)
  local own, own_outputs, graph = given.processors, given.processor_outputs, given.graph or {}
  if own == nil and own_outputs == nil and given.graph then
    own, own_outputs = zeros(given.outputs)
  end
  if own == nil and not given.graph then
    check.fail "a cell needs 'processors', a 'graph', or both"
  end
  ---@cast own table[]
  local units = {}
  name_units(units, own, "processors", "p", 0)
  name_units(units, graph, "graph", "c", #own)
  if #own == 0 then check.fail "'processors' must list at least one" end
  if #graph == 0 and (given.graph_outputs or given.limit or given.develop) then
    check.fail "'develop', 'graph_outputs' and 'limit' need a 'graph'"
  end
  if given.develop ~= nil then cell.develop = read_developer(given.develop, units) end
  cell.processors, cell.links, cell.counts, cell.wires = {}, {}, {}, {}
  for unit = 1, #own + #graph do
    local item = own[unit] or graph[unit - #own]
    if unit <= #own then
      cell.processors[unit] = processors.from(item[1])
    else
      cell.links[unit - #own] = cell_number(reader, item[1])
    end
    cell.counts[unit] = #item - 1
    append_references(cell.wires, units, item, 2)
  end
  local count = port_count(given.outputs, "outputs")
  cell.processor_outputs = outputs_of(own_outputs, "processor_outputs", units, #own, count)
  cell.graph_outputs = outputs_of(given.graph_outputs, "graph_outputs", units, #own + #graph, count)
end

---Puts the cell's name into any error from reading it.
---@param reader dgca.GrammarReader
---@param number integer
local function read_named(reader, number)
  local given = reader.given[number]
  local ok, problem = pcall(read_cell, reader, given, reader.cells[number])
  if ok then return end
  if type(problem) ~= "string" then error(problem, 0) end
  local label = type(given.name) == "string" and ("'%s'"):format(given.name) or number
  check.fail("cell %s: %s", label, (problem:gsub("^[^\n]-:%d+: ", "")))
end

---@param list any
---@return dgca.Grammar
return function(list)
  local reader = { given = {}, cells = {}, numbers = {}, terminals = {}, names = {} }
  for key in next, check.type(list, "cells", "table") do
    if key ~= "start" and not (math.type(key) == "integer" and key >= 1 and key <= #list) then
      check.fail(
        "a grammar is a list of cells and an optional 'start', but has the key %s",
        check.describe(key)
      )
    end
  end
  if #list == 0 then check.fail "a grammar needs at least one cell" end
  for number = 1, #list do
    local cell = check.options(check.type(list[number], "cell", "table"), KEYS)
    reader.given[number] = cell
    reader.cells[number] =
      { name = cell.name, inputs = cell.inputs, outputs = cell.outputs, limit = cell.limit }
    if cell.name ~= nil then
      reader.names[#reader.names + 1] = check.type(cell.name, "name", "string")
      reader.numbers[cell.name] = reader.numbers[cell.name] == nil and number
    end
  end
  for number = 1, #list do
    read_named(reader, number)
  end
  local start = cell_number(reader, list.start == nil and 1 or list.start)
  return engine.new_grammar(reader.cells, start)
end

-- Reading Lua 5.4's bytecode, where `ex.params.size` reads one field and `f(ex)` could read any.
local bytecode = {}

local GETUPVAL, SETUPVAL, GETTABUP, GETFIELD, SETTABUP, SELF = 9, 10, 11, 14, 15, 20
local JUMP, FORLOOP, TFORLOOP, CLOSURE = 56, 73, 77, 79
local HEADER_BYTES, INTEGER, FLOAT, STRING = 32, 3, 19, 4

---@class dgca.internal.Prototype
---@field line integer Where it begins.
---@field text string Its bytes, without its line numbers, its upvalues or its inner functions.
---@field upvalues string The bytes that say where the outer function has them.
---@field code integer[]
---@field constants table<integer, string> The strings, from 0.
---@field captured table<integer, integer> From 0: each upvalue that is one of the outer function's.
---@field inner dgca.internal.Prototype[]

---@param bytes string A stripped dump.
---@return dgca.internal.Prototype
function bytecode.parse(bytes)
  local at = HEADER_BYTES + 1
  local function count()
    local value = 0
    repeat
      local byte = bytes:byte(at)
      value, at = value << 7 | byte & 127, at + 1
    until byte > 127
    return value
  end

  local function read_constant()
    local kind, start = bytes:byte(at), at + 1
    at = start + ((kind == INTEGER or kind == FLOAT) and 8 or 0)
    if kind & 15 ~= STRING then return nil end
    local length = count() - 1
    at = at + length
    return bytes:sub(at - length, at - 1)
  end

  local function read_function()
    local _, line, _ = count(), count(), count() -- its source and its lines
    local start, found = at, { line = line, code = {}, constants = {}, captured = {}, inner = {} }
    at = at + 3
    for i = 1, count() do
      found.code[i], at = ("=I4"):unpack(bytes, at)
    end
    for i = 0, count() - 1 do
      found.constants[i] = read_constant()
    end
    found.text, start = bytes:sub(start, at - 1), at
    for i = 0, count() - 1 do
      local is_local, index = bytes:byte(at, at + 1)
      if is_local == 0 then found.captured[i] = index end
      at = at + 3
    end
    found.upvalues = bytes:sub(start, at - 1)
    for i = 1, count() do
      found.inner[i] = read_function()
    end
    at = at + 4 -- the debug information's empty lists
    return found
  end

  return read_function()
end

---@param instruction integer
---@return integer operation, integer a, integer b, integer c
local function fields(instruction)
  return instruction & 127, instruction >> 7 & 255, instruction >> 16 & 255, instruction >> 24
end

---Tells `found` of each use of an upvalue, with the keys that lead on from it. A value that the next
---instruction overwrites with one of its fields is used for nothing else.
---@param prototype dgca.internal.Prototype
---@param found fun(upvalue: integer, calls_method: boolean, keys: string[])
function bytecode.find_uses(prototype, found)
  local code, constants = prototype.code, prototype.constants
  for at, instruction in ipairs(code) do
    local operation, a, b, c = fields(instruction)
    if operation == SETUPVAL then found(b, false, {}) end
    if operation == SETTABUP then found(a, false, { constants[b] }) end
    if operation == GETUPVAL or operation == GETTABUP then
      local keys, later = { operation == GETTABUP and constants[c] or nil }, at
      repeat
        later = later + 1
        local following, to, from, key = fields(code[later])
        operation = to == a and from == a and following or 0
        if operation == GETFIELD then keys[#keys + 1] = constants[key] end
      until operation ~= GETFIELD
      found(b, operation == SELF, keys)
    end
  end
end

---@param instruction integer
---@return integer instructions How far back it may jump.
local function leap_back(instruction)
  local operation = instruction & 127
  if operation == FORLOOP or operation == TFORLOOP then return instruction >> 15 end
  return operation == JUMP and 0xffffff - (instruction >> 7) or 0
end

---The lines that each begin one function only, which the chunk makes once: itself, and in no loop.
---@param chunk dgca.internal.Prototype
---@return table<integer, boolean>
function bytecode.made_once(chunk)
  local is_once, loop_start = {}, math.huge
  for at = #chunk.code, 1, -1 do
    local instruction = chunk.code[at]
    loop_start = math.min(loop_start, at + 1 - leap_back(instruction))
    if instruction & 127 == CLOSURE then
      local line = chunk.inner[(instruction >> 15) + 1].line
      is_once[line] = is_once[line] == nil and at < loop_start
    end
  end
  local function rule_out_inner(outer)
    for _, inner in ipairs(outer.inner) do
      if outer ~= chunk then is_once[inner.line] = false end
      rule_out_inner(inner)
    end
  end
  rule_out_inner(chunk)
  return is_once
end

return bytecode

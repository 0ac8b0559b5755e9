-- For the reach: what a function is, and which variables outside itself its code names.
local bytecode = require "dgca.parallel.bytecode"
local c_function = require "dgca.parallel.c_functions"
local files = require "dgca.parallel.files"
local build = require "dgca.internal.build"
local pure = require "dgca.parallel.pure"
local dump, getinfo, getupvalue = string.dump, debug.getinfo, debug.getupvalue

local code = {}

---Whether messages should name it, an upvalue's number, whether a method is then called, and the keys
---that lead on from the upvalue.
---@alias dgca.Path { [1]: boolean, [2]: integer, [3]: boolean, [integer]: string }

---@param bytes string A stripped dump.
---@return string identity
---@return dgca.Path[]
local function identify(bytes)
  local texts, paths, seen = {}, {}, {}
  ---@param outermost fun(upvalue: integer): integer? Its number in the function that was dumped.
  local function add(prototype, outermost)
    local upvalues = texts[1] and prototype.upvalues or ""
    texts[#texts + 1] = #prototype.inner .. prototype.text .. upvalues
    bytecode.find_uses(prototype, function(upvalue, calls_method, keys)
      local number = outermost(upvalue)
      local text = ("%s %s %s"):format(number, calls_method, table.concat(keys, "\0"))
      if not number or seen[text] then return end
      seen[text], paths[#paths + 1] = true, { true, number, calls_method, table.unpack(keys) }
    end)
    for _, inner in ipairs(prototype.inner) do
      local captured = inner.captured
      add(inner, function(upvalue) return captured[upvalue] and outermost(captured[upvalue]) end)
    end
  end
  add(bytecode.parse(bytes), function(upvalue) return upvalue + 1 end)
  return table.concat(texts), paths
end

---Of the product's own closures, the globals and the caches (weak tables) change no result.
---@param closure function
---@param paths dgca.Path[]
---@return dgca.Path[]
local function own_paths(closure, paths)
  local kept = {}
  for _, path in ipairs(paths) do
    local name, value = files.unheard(getupvalue, closure, path[2])
    local is_cache = type(value) == "table" and (getmetatable(value) or {}).__mode
    path[1] = false
    if not is_cache and name ~= "_ENV" then kept[#kept + 1] = path end
  end
  return kept
end

local MOST_KNOWN = 10000
local known, known_count = {}, 0 ---@type table<string, { [1]: string, [2]: dgca.Path[] }>, integer

---@param closure function
---@param is_own boolean
---@return string, dgca.Path[]
local function read_code(closure, is_own)
  local bytes = dump(closure, true)
  local key = is_own and "own" .. bytes or bytes
  if known[key] then return known[key][1], known[key][2] end
  local identity, paths = identify(bytes)
  if is_own then paths = own_paths(closure, paths) end
  if known_count == MOST_KNOWN then
    known, known_count = {}, 0
  end
  known[key], known_count = { identity, paths }, known_count + 1
  return identity, paths
end

local OWN = "@[dgca]"
local made_once = {} ---@type table<string, table<integer, boolean>> By module.

---A function that one of the product's modules makes once is known by the build's digest, since modules
---keep nothing that a script can change. tests/lua/parallel/hidden_state_test.lua holds them to that.
---@param about debuginfo
---@return boolean
local function is_fixed(about)
  if not made_once[about.source] then
    local source = build.bundled("lua/dgca" .. about.source:sub(#OWN + 1)) or ""
    made_once[about.source] = bytecode.made_once(bytecode.parse(dump(assert(load(source)), true)))
  end
  return made_once[about.source][about.linedefined]
end

---Whether a function is Lua's or the product's.
---@param closure function
---@return boolean
function code.is_built_in(closure)
  local about = getinfo(closure, "S")
  if about.what == "C" then return not build.foreign_library(closure) end
  return about.source:sub(1, #OWN) == OWN
end

---@param value function|userdata
---@param is_vouched boolean Whether only functions that were declared pure lead to it.
---@return string? identity Nil if it cannot be inspected.
---@return dgca.Path[]? paths
---@return table? other Whatever else it can read.
---@return boolean? is_declared
function code.describe(value, is_vouched)
  if type(value) == "userdata" then
    return (is_vouched or pure.covers(value)) and "object" or nil
  end
  if value == require then return "require", nil, package.loaded end
  if value == load or value == loadfile or value == dofile then
    return "load", nil, package.loaded._G
  end
  local about, declared = getinfo(value, "S"), pure.files_of(value)
  local is_own = about.source:sub(1, #OWN) == OWN
  local identity, paths
  if about.what == "C" then
    identity, paths = c_function(value, is_vouched or declared ~= nil)
  elseif is_own and is_fixed(about) then
    identity = about.source .. about.linedefined
  else
    identity, paths = read_code(value, is_own)
  end
  return identity, paths, declared, declared ~= nil
end

---For a message: a variable, and where the function that names it was written.
---@param name string|dgca.Path As a reach gives it.
---@param closure? function
---@return string
function code.variable(name, closure)
  if type(name) == "string" then return name end
  assert(closure)
  local variable, about = files.unheard(getupvalue, closure, name[2]), getinfo(closure, "S")
  if variable == "_ENV" then variable = name[4] or variable end
  return ("'%s' (%s:%d)"):format(variable, about.short_src, about.linedefined)
end

return code

-- A function from C has no code to read. Lua's and the product's are known by their names. Any other
-- could do anything, so it is unknown, unless the script vouches for it.
local files = require "dgca.parallel.files"
local build = require "dgca.internal.build"
local disk = require "dgca.internal.disk"
local getinfo, getupvalue = debug.getinfo, debug.getupvalue

-- stylua: ignore
local LIBRARIES = { _G = 1, coroutine = 1, debug = 1, io = 1, math = 1, os = 1, package = 2, string = 1,
  table = 1, utf8 = 1, dgca = 3 } -- and how deep each goes

local names ---@type table<function, string>? The first in alphabetical order.

---@param holder any
---@param name string
---@param depth integer
local function learn(holder, name, depth)
  assert(names)
  if type(holder) == "function" and getinfo(holder, "S").what == "C" then
    if not names[holder] or name < names[holder] then names[holder] = name end
    learn(select(2, getupvalue(holder, 1)), name .. "()", 0)
  elseif type(holder) == "table" and depth > 0 then
    for key, value in next, holder do
      if key ~= "loaded" and (type(key) == "string" or name == "package.searchers") then
        learn(value, name .. "." .. key, depth - 1)
      end
    end
    learn(getmetatable(holder), name, 1)
  end
end

---@param closure function
---@return string?
local function name_of(closure)
  if names then return names[closure] end
  names = {}
  for library, depth in next, LIBRARIES do
    learn(package.loaded[library], library, depth)
  end
  for module, functions in next, package.loaded do
    if tostring(module):find "^dgca%.internal%." then learn(functions, module, 3) end
  end
  learn(getmetatable "", "strings", 1)
  return names[closure]
end

---@class dgca.internal.CFunction
---@field identity? string An iterator has none.
---@field is_foreign boolean
---@field upvalues dgca.Path[]

---@param closure function
---@return dgca.internal.CFunction
local function inspect(closure)
  local library, place = build.foreign_library(closure)
  local found = { is_foreign = library ~= nil, upvalues = {} }
  found.identity = library and ("%d %s"):format(place, disk.file_digest(library))
    or name_of(closure)
  while getupvalue(closure, #found.upvalues + 1) do
    found.upvalues[#found.upvalues + 1] = { false, #found.upvalues + 1, false }
    if io.type((select(2, getupvalue(closure, #found.upvalues)))) then found.identity = nil end
  end
  return found
end

local inspected = setmetatable({}, { __mode = "k" }) ---@type table<function, dgca.internal.CFunction>

---@param closure function
---@param is_vouched boolean
---@return string? identity, dgca.Path[]?
return function(closure, is_vouched)
  inspected[closure] = inspected[closure] or files.unheard(inspect, closure)
  local found = inspected[closure]
  if found.is_foreign and not is_vouched then return nil end
  return found.identity, found.upvalues
end

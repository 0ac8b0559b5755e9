-- What the script has vouched for with dgca.pure.
local files = require "dgca.parallel.files"
local build = require "dgca.internal.build"
local lists = require "dgca.support.lists"

local pure = {}

---Each declared function's files. A reach that has the function has its list.
---@type table<function, string[]>
local declared = setmetatable({}, { __mode = "k" })
local file_lists = setmetatable({}, { __mode = "k" }) ---@type table<string[], true> Those that are not empty.
local libraries = {} ---@type table<string, string[]> The same for C modules, by their own files.

---@param closure function
---@return string? path
local function library_of(closure)
  return debug.getinfo(closure, "S").what == "C" and build.foreign_library(closure) or nil
end

---@param value any
---@param paths string[]
---@param seen table<table, true>
local function declare(value, paths, seen)
  if type(value) == "function" then
    local library = library_of(value)
    if library then libraries[library] = paths end
    if library or not require("dgca.parallel.code").is_built_in(value) then
      declared[value] = paths
    end
  elseif type(value) == "userdata" then
    declare(getmetatable(value), paths, seen)
  elseif type(value) == "table" and not seen[value] then
    seen[value] = true
    for _, member in next, value do
      declare(member, paths, seen)
    end
    declare(getmetatable(value), paths, seen)
  end
end

---@param value function|table|userdata
---@param paths string[] Added to any that it was declared with before.
function pure.declare(value, paths)
  paths = lists.append({}, declared[value] or {}, paths)
  for _, path in ipairs(paths) do
    files.will_read { kind = "file", name = path, is_declared = true }
  end
  declare(value, paths, { [package.loaded] = true, [package.loaded._G] = true })
  if type(value) == "function" then declared[value] = paths end
  file_lists[paths] = paths[1] and true or nil
end

---@param closure function
---@return string[]? paths Nil if it has not been declared.
function pure.files_of(closure)
  return declared[closure] or next(libraries) and libraries[library_of(closure)] or nil
end

---Whether an object belongs to a C module that has been declared.
---@param object userdata
---@return boolean
function pure.covers(object)
  local metatable = getmetatable(object)
  for _, member in next, type(metatable) == "table" and metatable or {} do
    if type(member) == "function" and libraries[library_of(member)] then return true end
  end
  return false
end

---The files of the declared functions that a reach has.
---@param reach dgca.internal.Reach
---@return string[]
function pure.files_in(reach)
  local found = {}
  for paths in next, file_lists do
    if reach:has(paths) then lists.append(found, paths) end
  end
  return found
end

---Whether a declared function is under way. A tail call leaves no trace of its caller, so with a reach
---it will also do if the function under way is one that the work can call through no other.
---@param reach? dgca.internal.Reach
---@return boolean
function pure.is_running(reach)
  if not next(declared) and not next(libraries) then return false end
  for level = 2, math.maxinteger do
    local frame = debug.getinfo(level, "f")
    if not frame then break end
    if reach and reach:vouches_for(frame.func) then return true end
    if not reach and declared[frame.func] then return true end
  end
  return false
end

return pure

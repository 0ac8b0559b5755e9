-- A line on a function that has no annotations: one of Lua's own, or one of the user's.
local build = require "dgca.internal.build"

---@param path string Such as "table.sort".
---@return any
local function standard(path)
  local library, name = path:match "^(.+)%.(.+)$"
  return rawget(library and _ENV[library] or _G, name or path)
end

---@param subject function|string
---@return string?
return function(subject)
  local lines = assert(build.bundled "lua/dgca/manual/lua.txt")
  for name, params, words in lines:gmatch "([%w.]+)(%b()) ([^\n]*)" do
    if subject == name or subject == standard(name) then
      return name .. params .. "\n\n" .. words
    end
  end
  if type(subject) ~= "function" then return nil end
  local about, names = debug.getinfo(subject, "Su"), {}
  if about.what == "C" then
    return "A function written in C. Lua's own are in its reference manual, chapter 6."
  end
  for i = 1, about.nparams do
    names[i] = debug.getlocal(subject, i)
  end
  names[#names + 1] = about.isvararg and "..." or nil
  local params = table.concat(names, ", ")
  return ("function(%s), from %s:%d"):format(params, about.short_src, about.linedefined)
end

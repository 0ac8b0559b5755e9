-- Finding the script that a name on the command line stands for: a file, or a bundled example.
local build = require "dgca.internal.build"
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"

local script = {}

---The bundled examples' names, in order.
---@return string[]
function script.examples()
  local names = {}
  for _, path in ipairs(build.bundled()) do
    names[#names + 1] = path:match "^examples/([%w_]+)%.lua$"
  end
  return names
end

---@param path string
---@return boolean
local function is_file(path)
  local permitted, opened = pcall(io.open, path) -- the sandbox may refuse
  local file <close> = permitted and opened or nil
  return file ~= nil and select(2, file:read(0)) == nil -- a folder opens, but cannot be read
end

---The text of the example called `name`, unless a file has that name.
---@param name string
---@return string?
function script.example(name)
  local source = build.bundled("examples/" .. name .. ".lua")
  return source and not is_file(name) and source or nil
end

---The text that `dgca NAME` runs.
---@param name string
---@return string
function script.source(name) return script.example(name) or disk.read_file(name) end

---@param name string A script's.
---@return string
function script.folder(name) return name:match "^(.+)/" or name:match "^/" or "." end

---Compiles what `dgca NAME` runs, with the results of `load`. From now on `require` looks beside it.
---@param name string
---@return function?, string?
function script.load(name)
  local example = script.example(name)
  if example then return load(example, "@" .. name .. ".lua", "t") end
  require("dgca.parallel.files").script_folder = script.folder(name)
  local chunk, problem = loadfile(name)
  if problem and problem:find ":1: unexpected symbol near '<\\25[45]>'" then
    return nil, ("'%s' is saved as UTF-16: save it as UTF-8"):format(name)
  end
  if chunk or not name:find "^[%w_]+$" or is_file(name) then return chunk, problem end
  local hint = check.suggest(name, script.examples())
  return nil, ("there is no file or example '%s'%s"):format(name, hint)
end

return script

-- --sandbox: runs someone else's script within its own folder and its results folder.
local host = require "dgca.internal.host"
local orders = require "dgca.experiment.orders"
local script = require "dgca.experiment.script"

local sandbox = {}

---A script need not be an experiment, so its other words are its own business.
---@param words string[]
---@return string[]
local function about_the_folder(words)
  local kept = {}
  for i, word in ipairs(words) do
    local is_value = (words[i - 1] == "--out" or words[i - 1] == "--resume") and not word:find "^%-"
    local is_flag = word:find "^%-%-out%f[=\0]" or word:find "^%-%-resume%f[=\0]"
    kept[#kept + 1] = (is_flag or is_value) and word or nil
  end
  return kept
end

---@param readable string
---@param results string
function sandbox.confine(readable, results)
  orders.results_folder = results
  host.confine(readable, results)
  -- Lua's own versions of these open files, and accept bytecode, without asking the guarded ones.
  rawset(_G, "dofile", function(path) return assert(loadfile(path))() end)
  rawset(package, "searchers", { package.searchers[1], package.searchers[2] })
  rawset(os, "getenv", function() return nil end) -- the environment often holds secrets
  host.adopt_globals()
end

---The results folder is settled first, since the script could change its own arguments.
---@param name string
---@param words string[] What follows it.
function sandbox.confine_script(name, words)
  local is_bundled = script.example(name) ~= nil
  script.source(name) -- a missing script should leave no folder behind
  local results = require("dgca.parallel.files").once(
    require("dgca.experiment.folder").open,
    name,
    about_the_folder(words)
  )
  sandbox.confine(is_bundled and results or script.folder(name), results)
end

return sandbox

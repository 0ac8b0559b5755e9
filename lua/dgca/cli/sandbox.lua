-- --sandbox: runs someone else's script within its own folder and its results folder.
local internal = require "dgca.internal"

---@param folder string
---@return fun(name: string): function|string, string?
local function searcher(folder)
  return function(name)
    local path = ("%s/%s.lua"):format(folder, (name:gsub("%.", "/")))
    local file <close> = io.open(path)
    if not file then return ("no file '%s'"):format(path) end
    return assert(loadfile(path)), path
  end
end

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

---The results folder is settled first, since the script could change its own arguments.
---@param script string
---@param words string[] What follows its name.
return function(script, words)
  local is_bundled = require("dgca.cli.script").example(script) ~= nil
  require("dgca.cli.script").source(script) -- a missing script should leave no folder behind
  local results = require("dgca.parallel.files").once(
    require("dgca.experiment.folder").open,
    script,
    about_the_folder(words)
  )
  local readable = is_bundled and results or script:match "^(.*)/" or "."
  internal.results_folder = results
  internal.confine(readable == "" and "/" or readable, results)
  -- Lua's own versions of these open files, and accept bytecode, without asking the guarded ones.
  rawset(_G, "dofile", function(path) return assert(loadfile(path))() end)
  rawset(package, "searchers", { package.searchers[1], searcher(readable) })
  rawset(os, "getenv", function() return nil end) -- the environment often holds secrets
  internal.adopt_globals()
end

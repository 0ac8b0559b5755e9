-- Finding results folders, and which of them are replicates.
local dgca = require "dgca"
local folder = require "dgca.experiment.folder"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local lists = require "dgca.support.lists"

local DEEPEST = 16 -- a link may lead round in a circle

---@class dgca.internal.FoundRun
---@field path string
---@field seed integer
---@field manifest dgca.Manifest
---@field source? string
---@field files table<string, boolean> True for a folder.

---@class dgca.internal.Replicates
---@field manifest dgca.Manifest That of the first.
---@field runs dgca.internal.FoundRun[] By seed.

local runs = {}

---What is not the same in all of some runs, besides their seeds and parameters.
---@param list dgca.internal.FoundRun[]
---@return string[] phrases
function runs.differences(list)
  local first, differs = {}, {}
  local function compare(what, value)
    first[what] = first[what] or value
    differs[what] = differs[what] or first[what] ~= value or nil
  end
  for _, run in ipairs(list) do
    compare("the script", run.source or "")
    for _, note in ipairs(run.manifest.inputs or {}) do
      compare(("'%s'"):format(note.path), note.digest)
    end
  end
  return lists.map(
    lists.keys(differs),
    function(what) return what .. " was not the same in all of these runs" end
  )
end

---@param path string
---@param visit fun(run: dgca.internal.FoundRun)
---@param lost string[]
---@param depth integer
local function walk(path, visit, lost, depth)
  local files, manifest, source = disk.list_folder(path), folder.read(path)
  if manifest then
    return visit {
      path = path,
      seed = manifest.seed,
      manifest = manifest,
      source = source,
      files = files,
    }
  end
  for entry, is_folder in dgca.pairs(depth < DEEPEST and files or {}) do
    local logged = entry:match "^(seed%-%-?%d+)%.log$"
    if logged and not folder.read(path .. "/" .. logged) then
      table.insert(lost, path .. "/" .. logged)
    end
    if is_folder and entry ~= folder.COPIES then
      walk(path .. "/" .. entry, visit, lost, depth + 1)
    end
  end
end

---The runs under some folders, grouped by their script's name and their parameters.
---@param paths string[]
---@return dgca.internal.Replicates[]
---@return string? barren The first of `paths` that holds no run.
---@return string[] lost The folders of seeds that have a log but no manifest.
function runs.find(paths)
  local groups, by_key, seen, lost, count, barren = {}, {}, {}, {}, 0, nil
  local function add(run)
    local path, manifest = run.path, run.manifest
    local key = codec.encode { manifest.name, manifest.params }
    if not by_key[key] then
      by_key[key] = { manifest = manifest, runs = {} }
      groups[#groups + 1] = by_key[key]
    end
    local twin = seen[key .. manifest.seed]
    if twin then
      local problem =
        "'%s' and '%s' have the same seed and parameters, so they are one run: name only one"
      check.fail(problem, twin, path)
    end
    seen[key .. manifest.seed], count = path, count + 1
    table.insert(by_key[key].runs, run)
  end
  for _, path in ipairs(paths) do
    local before = count
    walk(folder.tidy(path), add, lost, 0)
    if count == before then barren = barren or path end
  end
  for _, group in ipairs(groups) do
    table.sort(group.runs, function(a, b) return a.seed < b.seed end)
  end
  return groups, barren, lost
end

return runs

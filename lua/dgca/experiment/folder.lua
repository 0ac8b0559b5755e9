-- The results folder: choosing it, making it, and the manifest of what was run in it.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local command = require "dgca.experiment.command"
local disk = require "dgca.internal.disk"
local lists = require "dgca.support.lists"
local params = require "dgca.experiment.params"

local folder =
  { MANIFEST = "experiment.json", SCRIPT = "script.lua", CHECKPOINTS = "checkpoints.bin" }
folder.COPIES = "script-inputs"
folder.OWN_FILES = {
  [folder.MANIFEST] = true,
  [folder.SCRIPT] = true,
  [folder.CHECKPOINTS] = true,
  [folder.CHECKPOINTS .. ".lock"] = true, -- where the file system has no locks
  [folder.COPIES] = true,
}
folder.KEYS = ".keys" -- after a table's file name: the list of its keys

local PARENT = "results"

---What experiment.json holds.
---@class dgca.Manifest
---@field name string
---@field script? string As it was typed.
---@field is_unfinished? true It is one of several seeds, and has yet to end well.
---@field about? string
---@field version string
---@field libraries? table<string, string> Their versions.
---@field reused? string The folder that it took work from.
---@field inputs? dgca.InputNote[]
---@field copies? string Where those are copied to, from this folder.
---@field seed integer
---@field params table<string, any>

---@param script? string
---@return string
function folder.name_of(script) return ((script or "session"):match("[^/]*$"):gsub("%.lua$", "")) end

---@param name string
---@return string
local function make_new(name)
  local stem = ("%s/%s-%s"):format(PARENT, name, os.date "%Y%m%d-%H%M%S")
  local path, number = stem, 1
  while not disk.make_folder(path) do
    number = number + 1
    path = ("%s-%d"):format(stem, number)
  end
  return path
end

---@param path string
---@return string
function folder.tidy(path) return path:match "^(.-[^/])/*$" or path end

---Whether this is a file that was being written when its process was killed.
---@param name string
---@return boolean
function folder.is_half_written(name) return name:find "%.%d+%.part$" ~= nil end

---Whether a path from a results folder leads to what dgca keeps for itself, there or in one inside it.
---@param name string
---@return boolean
function folder.is_own(name)
  return folder.OWN_FILES[name:match "[^/]*$"]
    or ("/" .. name):find("/" .. folder.COPIES .. "/", 1, true) ~= nil
end

---The files under a folder, by their paths from it.
---@param root string
---@return table<string, true>
function folder.files(root)
  local found = {}
  for entry, is_folder in next, disk.list_folder(root) do
    for name in next, is_folder and folder.files(root .. "/" .. entry) or {} do
      found[entry .. "/" .. name] = true
    end
    found[entry] = not is_folder or nil
  end
  return found
end

---@param name string
---@param verb "resume"|"reuse"
---@param except? string
---@return string
local function latest(name, verb, except)
  local found, newest = nil, ""
  for entry in next, disk.list_folder(PARENT) do
    local stem, stamp, number = entry:match "^(.*)%-(%d%d%d%d%d%d%d%d%-%d%d%d%d%d%d)%-?(%d*)$"
    local order = stem == name and stamp .. ("0"):rep(9 - #number) .. number
    if order and order > newest and PARENT .. "/" .. entry ~= except then
      found, newest = entry, order
    end
  end
  if not found then
    check.fail("%s/ has no run of %s to %s: name its folder", PARENT, name, verb)
  end
  return PARENT .. "/" .. found
end

---Whether a run can go on among these entries: one began, even if it was killed before its manifest.
---@param entries table<string, boolean>
---@return boolean
local function holds_run(entries)
  for entry in next, entries do
    if not entry:find(folder.CHECKPOINTS, 1, true) and not folder.is_half_written(entry) then
      return entries[folder.MANIFEST] ~= nil
    end
  end
  return true
end

---@param entries table<string, boolean>
---@return boolean
local function holds_seeds(entries)
  for entry in next, entries do
    if entry:find "^seed%-%-?%d" then return entries[folder.MANIFEST] == nil end
  end
  return next(entries) == nil
end

---@param path string
function folder.refuse_used(path)
  check.fail("'%s' is not empty: choose another --out, or add --resume to go on there", path)
end

---The folder that --reuse means.
---@param script? string
---@param given string|true
---@param own? string This run's folder, if it has been made.
---@return string
function folder.to_reuse(script, given, own)
  if type(given) == "string" then return folder.tidy(given) end
  return latest(folder.name_of(script), "reuse", own)
end

---Makes the results folder, or finds the one to resume, and returns its path. This is the only place
---that does. Mistakes raise a message for the user.
---@param script? string
---@param words string[] What follows the script's name.
---@param is_for_seeds? boolean Whether it is to hold a folder for each of several seeds.
---@return string
function folder.open(script, words, is_for_seeds)
  local parsed, name = command.parse(words), folder.name_of(script)
  local named = type(parsed.resume) == "string" and parsed.resume --[[@as string]]
  if named and parsed.out and parsed.out ~= named then
    check.fail "--resume goes on in the folder that it names: leave out --out"
  end
  local path = named or parsed.out or parsed.resume and latest(name, "resume")
  if not path then return make_new(name) end
  path = folder.tidy(path)
  local entries = disk.list_folder(path)
  local is_missing = named and not parsed.out and not next(entries)
  if not parsed.resume then
    if next(entries) then folder.refuse_used(path) end
  elseif is_for_seeds then
    if is_missing or not holds_seeds(entries) then
      check.fail("'%s' holds no seeds to resume", path)
    end
  elseif is_missing or not holds_run(entries) then
    check.fail("'%s' holds no run to resume; if it holds several, give their --seed too", path)
  end
  disk.make_folder(path)
  return path
end

---@param path string
---@return dgca.Manifest? manifest Nil if no run has begun there.
---@return string? source
function folder.read(path)
  local entries = disk.list_folder(path)
  if entries[folder.MANIFEST] == nil then return nil end
  local manifest = dgca.load(path .. "/" .. folder.MANIFEST)
  local has_params = type(manifest) == "table" and type(manifest.params) == "table"
  if not (has_params and math.type(manifest.seed)) then
    check.fail("%s/%s is not the manifest of an experiment", path, folder.MANIFEST)
  end
  if entries[folder.SCRIPT] == nil then return manifest end
  return manifest, disk.read_file(path .. "/" .. folder.SCRIPT)
end

---@param path string
---@param manifest dgca.Manifest
---@param source? string
function folder.write(path, manifest, source)
  dgca.save(path .. "/" .. folder.MANIFEST, manifest)
  if source then disk.write_file(path .. "/" .. folder.SCRIPT, source) end
end

---The number of the first line at which two texts differ, and that line in each.
---@param before string
---@param now string
---@return integer?, string?, string?
function folder.first_difference(before, now)
  if before == now then return nil end
  local old, new = (before .. "\n"):gmatch "([^\n]*)\n", (now .. "\n"):gmatch "([^\n]*)\n"
  local number, was, is = 1, old(), new()
  while was == is do
    number, was, is = number + 1, old(), new()
  end
  return number, was or "", is or ""
end

---Refuses a resume if this run is not the recorded one.
---@param path string
---@param before { manifest: dgca.Manifest, source: string? }
---@param now { manifest: dgca.Manifest, source: string? }
---@param obstacles string[] Phrases for what else has changed.
function folder.check_same_run(path, before, now, obstacles)
  local changes = {}
  local function compare(what, was, is)
    was, is = params.show(was), params.show(is)
    if was ~= is then changes[#changes + 1] = ("%s was %s and is now %s"):format(what, was, is) end
  end
  if before.source and now.source and before.source ~= now.source then
    local phrase = "line %d of the script was %q and is now %q"
    changes[1] = phrase:format(folder.first_difference(before.source, now.source))
  end
  compare("--seed", before.manifest.seed, now.manifest.seed)
  for name, value in dgca.pairs(now.manifest.params) do
    local was = before.manifest.params[name]
    if was ~= nil then compare(params.flag(name), was, value) end
  end
  local all = table.concat(lists.append(changes, obstacles), "; ")
  local advice = "'--reuse %s' starts a new folder with the work that is still valid"
  if all ~= "" then check.fail("cannot resume '%s': %s\n" .. advice, path, all, path) end
end

return folder

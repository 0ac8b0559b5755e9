-- For a replay: sends the script's reading to the copies that its folder holds.
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local inputs = require "dgca.experiment.inputs"
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"
local say = require "dgca.support.say"

local copies = {}

---The folder may be anyone's, so a copy counts only if it really lies among the copies.
---@param old string
---@param manifest dgca.Manifest
---@param name string
---@return string? path
local function find_copy(old, manifest, name)
  local place = tostring(manifest.copies):gsub("%.%./", "") == folder.COPIES and manifest.copies
  local parent = place and files.locate(old .. "/" .. place:sub(1, -#folder.COPIES - 1))
  local path = parent and ("%s/%s/%s"):format(parent:gsub("/$", ""), folder.COPIES, name)
  return path and files.locate(path) == path and path or nil
end

---@param note dgca.InputNote
---@param change string
---@param remedy string
local function warn_of(note, change, remedy)
  say("the recorded run read '%s', which %s: %s", note.path, change, remedy)
end

---@param note dgca.InputNote
---@return string
local function how_to_supply(note)
  if note.copy then
    return ("its copy was in '%s', in this folder or the one above"):format(folder.COPIES)
  end
  if note.kind == "variable" then return "set it as it was, if the results depend on it" end
  local start = note.path:find "^/" and "" or ", from this working directory"
  return "the folder has no copy, so put it at that path" .. start .. ", and use no sandbox"
end

---Gives the new folder the old one's copies, and says what else the script will need.
---@param old string
---@param new string
---@param manifest dgca.Manifest
---@return dgca.StandIns
function copies.gather(old, new, manifest)
  local found = { files = {}, modules = {} }
  local script_folder = files.tidy((manifest.script or ""):match "^.*/" or "")
  local function stand_in(path, copy)
    found.files[files.tidy(path)] = copy
    local beside = script_folder == "" and files.tidy(path)
      or files.within(files.tidy(path), script_folder)
    if beside then found.files[files.tidy(old .. "/" .. beside)] = copy end
  end
  for _, note in ipairs(check.list(manifest.inputs or {}, "inputs")) do
    check.type(check.type(note, "inputs", "table").path, "path", "string")
    local source = note.copy and find_copy(old, manifest, note.copy)
    local copy = ("%s/%s/%s"):format(new, folder.COPIES, note.copy or "none")
    local change = inputs.change(note)
    if source and disk.file_digest(source) ~= 0 then
      if disk.file_digest(source) ~= note.digest then
        warn_of(note, "has changed", "see " .. source)
      end
      disk.make_folder(copy:match "^(.*)/")
      disk.write_file(copy, disk.read_file(source))
      stand_in(note.path, copy)
      if note.module then found.modules[note.module] = copy end
      if change and note.is_declared then
        warn_of(note, change, "a command needs it there; take it from " .. source)
      end
    elseif note.kind == "file" and note.digest == 0 then
      stand_in(note.path, copy)
    elseif change then
      warn_of(note, change, how_to_supply(note))
    end
  end
  return found
end

---@param library table
---@param name string
local function redirect(library, name)
  local original = library[name]
  library[name] = function(path, ...)
    local mode = ...
    if type(path) == "string" and not (name == "open" and tostring(mode):find "[wa+]") then
      path = files.stand_in(path)
    end
    return original(path, ...)
  end
end

---This goes round the sandbox's own checks, which so judge the copy.
---@param found dgca.StandIns
function copies.use(found)
  if not next(found.files) then return end
  files.stand_ins = found
  for _, name in ipairs { "open", "lines", "input", "loadfile", "dofile" } do
    redirect(io[name] and io or _G, name)
  end
end

return copies

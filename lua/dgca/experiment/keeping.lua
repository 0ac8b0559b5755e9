-- Taking possession of a results folder: its lock, its manifest, its checkpoints and its old files.
local attempt = require "dgca.support.attempt"
local checkpoints = require "dgca.parallel.checkpoints"
local dgca = require "dgca"
local earlier = require "dgca.experiment.earlier"
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local inputs = require "dgca.experiment.inputs"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local orders = require "dgca.experiment.orders"
local say = require "dgca.support.say"

---@class dgca.Opening
---@field path string
---@field script? string
---@field source? string
---@field may_resume boolean
---@field replayed? string The folder that this one repeats.
---@field reused? string The folder that this one takes work from.
---@field follows_reused boolean Whether it takes the seed and parameters from there too.
---@field has_checkpoints boolean
---@field has_copies boolean
---@field manifest_from fun(before?: dgca.Manifest): dgca.Manifest

---@class dgca.Opened
---@field path string
---@field manifest dgca.Manifest
---@field checkpoints? dgca.CheckpointOptions

---@param path? string
---@return string? file
local function checkpoints_in(path)
  if not path or disk.list_folder(path)[folder.CHECKPOINTS] == nil then return nil end
  return path .. "/" .. folder.CHECKPOINTS
end

---@param reused string
local function report_reuse(reused)
  local taken = checkpoints.taken
  files.at_exit(function()
    local noun = taken.items == 1 and "item or evaluation" or "items or evaluations"
    say("took %d %s from %s", taken.items, noun, reused)
  end)
end

---@param opening dgca.Opening
---@param reused? string
---@return dgca.CheckpointOptions?
local function checkpoints_for(opening, reused)
  local replayed = opening.replayed
  local path = opening.path .. "/" .. folder.CHECKPOINTS ---@type string?
  if replayed then
    path = checkpoints_in(replayed)
    reused = (folder.read(replayed) or {}).reused -- it has what was remembered inside the items it gave
  end
  if not path then return nil end
  return {
    path = path,
    reused = attempt(checkpoints_in, reused),
    reserved = folder.OWN_FILES,
    run = 0,
    start = codec.text_digest(("%a %d"):format(dgca.clock(), os.time())),
    is_off = not (opening.has_checkpoints or replayed),
    is_replay = replayed ~= nil,
  }
end

---Nothing is written before the lock is held, so of two starts in one folder the second changes nothing.
---@param opening dgca.Opening
---@return dgca.Opened
return function(opening)
  local path, replayed = opening.path, opening.replayed
  local reused = opening.reused or (folder.read(path) or {}).reused
  local kept = checkpoints_for(opening, reused)
  local notes = checkpoints.open(kept)
  local before, old_source = folder.read(path)
  if before and not opening.may_resume then folder.refuse_used(path) end
  local earlier_run = replayed or opening.follows_reused and reused
  local model = before or earlier_run and folder.read(earlier_run) or nil
  local manifest = opening.manifest_from(model)
  manifest.reused, manifest.script = reused, opening.script
  manifest.is_unfinished = path == orders.seed_folder or nil
  manifest.copies = opening.has_copies and inputs.place_of_copies(path) or nil
  if before then
    local obstacles, has_other_variables = inputs.obstacles(notes)
    local now = { manifest = manifest, source = opening.source }
    folder.check_same_run(path, { manifest = before, source = old_source }, now, obstacles)
    manifest.version, manifest.libraries = before.version, before.libraries
    assert(kept).forgets_stops = has_other_variables
  end
  if model and (before or replayed) then
    manifest.inputs, manifest.copies = model.inputs, model.copies and manifest.copies
  end
  if replayed and model then manifest.script = model.script end
  if kept then -- at the prompt nobody knows what has been typed, so no other run is the same
    local given = codec.encode { manifest.params, manifest.seed }
    kept.run = opening.source and codec.text_digest(given .. opening.source) or kept.start
  end
  if opening.may_resume then earlier.set_aside(path) end
  folder.write(path, manifest, opening.source)
  files.folders[path] = files.locate(path)
  inputs.follow(path, manifest, opening.script)
  function files.on_output(written, mode)
    inputs.note_output(written, mode)
    earlier.drop_repeated(files.locate(written) or written)
  end
  for _, note in ipairs(replayed and not manifest.inputs and notes or {}) do
    local change = note.kind ~= "variable" and inputs.change(note)
    if change then say("the recorded run read '%s', which %s", note.path, change) end
  end
  if reused then report_reuse(reused) end
  local whither = before and "resuming" or "results in"
  io.stderr:write(("%s: seed %d, %s %s\n"):format(manifest.name, manifest.seed, whither, path))
  return { path = path, manifest = manifest, checkpoints = kept }
end

-- Taking possession of a results folder: its lock, its record, its checkpoints and its old files.
local checkpoints = require "dgca.parallel.checkpoints"
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local inputs = require "dgca.experiment.inputs"
local internal = require "dgca.internal"

---@class dgca.Opening
---@field path string
---@field script? string
---@field source? string
---@field may_resume boolean
---@field replayed? string The folder that this one repeats.
---@field reused? string The folder that this one takes work from.
---@field follows_reused boolean Whether it takes the seed and parameters from there too.
---@field has_checkpoints boolean
---@field record_from fun(before?: dgca.ExperimentRecord): dgca.ExperimentRecord

---@class dgca.Opened
---@field path string
---@field record dgca.ExperimentRecord
---@field checkpoints? dgca.CheckpointOptions

---@param path? string
---@return string? file
local function checkpoints_in(path)
  return path
      and internal.list_folder(path)[folder.CHECKPOINTS] ~= nil
      and path .. "/" .. folder.CHECKPOINTS
    or nil
end

---@param reused string
local function report_reuse(reused)
  local taken = checkpoints.taken
  files.at_exit(function()
    local count = taken.items
    io.stderr:write(
      ("dgca: took %d item%s or evaluation%s from %s\n"):format(
        count,
        count == 1 and "" or "s",
        count == 1 and "" or "s",
        reused
      )
    )
  end)
end

---@param opening dgca.Opening
---@param before dgca.ExperimentRecord
---@param old_source? string
---@param record dgca.ExperimentRecord
---@param notes dgca.InputNote[]
local function check_is_same_run(opening, before, old_source, record, notes)
  local changes = folder.changes(before, old_source, record, opening.source)
  for _, more in ipairs { inputs.changes(notes), inputs.appended(notes) } do
    table.move(more, 1, #more, #changes + 1, changes)
  end
  if #changes == 0 then return end
  local advice = ("'--reuse %s' starts a new folder with the work that is still valid"):format(
    opening.path
  )
  error(("cannot resume '%s': %s\n%s"):format(opening.path, table.concat(changes, "; "), advice), 0)
end

---Nothing is written before the lock is held, so of two starts in one folder the second changes nothing.
---@param opening dgca.Opening
---@return dgca.Opened
return function(opening)
  local path, replayed = opening.path, opening.replayed
  local reused = opening.reused or (folder.read(path) or {}).reused
  ---@type dgca.CheckpointOptions?
  local kept = {
    path = path .. "/" .. folder.CHECKPOINTS,
    reused = checkpoints_in(reused),
    is_off = not opening.has_checkpoints,
  }
  if replayed then
    kept = checkpoints_in(replayed) and { path = checkpoints_in(replayed), is_replay = true }
  end
  local notes = checkpoints.open(kept)
  local before, old_source = folder.read(path)
  if before and not opening.may_resume then folder.refuse_used(path) end
  local model = replayed or opening.follows_reused and reused
  local record = opening.record_from(before or model and folder.read(model) or nil)
  record.reused, record.script = reused, opening.script
  record.is_unfinished = path == internal.seed_folder or nil
  if before then
    check_is_same_run(opening, before, old_source, record, notes)
    record.version, record.libraries = before.version, before.libraries
  end
  local earlier = opening.may_resume and require "dgca.experiment.earlier"
  if earlier then earlier.protect(path) end
  folder.write(path, record, opening.source)
  files.folders[path] = true
  inputs.follow(notes, opening.script)
  function files.on_output(written, mode)
    inputs.note_output(written, mode)
    if package.loaded["dgca.experiment.earlier"] then
      require("dgca.experiment.earlier").will_write(written, mode)
    end
  end
  for _, change in ipairs(replayed and inputs.changes(notes) or {}) do
    io.stderr:write(("dgca: %s since the recorded run\n"):format(change))
  end
  if reused then report_reuse(reused) end
  io.stderr:write(
    ("%s: seed %d, %s %s\n"):format(
      record.name,
      record.seed,
      before and "resuming" or "results in",
      path
    )
  )
  return { path = path, record = record, checkpoints = kept }
end

-- What a run reads from outside its folder. Each input is noted by name and digest, so that a resume can
-- be refused once a file has changed. The script's own modules and data are copied too, for a replay.
local attempt = require "dgca.support.attempt"
local check = require "dgca.internal.check"
local checkpoints = require "dgca.parallel.checkpoints"
local files = require "dgca.parallel.files"
local folder = require "dgca.experiment.folder"
local disk = require "dgca.internal.disk"
local orders = require "dgca.experiment.orders"
local say = require "dgca.support.say"

local inputs = {}

local LARGEST_COPY, ALL_COPIES = 20e6, 200e6 -- bytes
local FEW = 64 -- inputs; with more, the manifest is brought up to date only at the end

---@class dgca.InputNote
---@field kind? dgca.InputKind Default "file".
---@field path string As the script spelt it; or a variable's name.
---@field digest? integer 0 if it was missing.
---@field module? string The name that it was required by.
---@field is_declared? boolean It was named to dgca.pure, so what reads it cannot be sent to a copy.
---@field copy? string Its name among the copies.
---@field is_appended_to? boolean It is no input, but a file outside the folder that the run added to.

---How an input differs now, if it does.
---@param note dgca.InputNote
---@return string?
function inputs.change(note)
  local digest = files.digest(note.kind or "file", note.path)
  if not note.digest or note.digest == digest then return nil end
  if digest == 0 then return note.kind == "variable" and "is not set" or "is missing" end
  return note.digest == 0 and "is new" or "has changed"
end

---What has been required in place of a module, if anything.
---@param note dgca.InputNote
---@return string?
local function shadowing(note)
  for _, input in ipairs(note.module and files.inputs or {}) do
    if input.module == note.module and files.digest("file", input.name) ~= note.digest then
      return ("has given way to '%s'"):format(input.name)
    end
  end
end

---@param notes dgca.InputNote[]
---@return string[] obstacles To a resume, each as a phrase.
---@return boolean has_other_variables
function inputs.obstacles(notes)
  local phrases, has_other_variables = {}, false
  for _, note in ipairs(notes) do
    local change = inputs.change(note) or shadowing(note)
    if note.is_appended_to then
      table.insert(phrases, ("it would append the same lines to '%s' again"):format(note.path))
    elseif change and note.kind == "variable" then
      has_other_variables = true -- a scheduler's always are, and each record checks those that it read
    elseif change then
      table.insert(phrases, ("'%s' %s"):format(note.path, change))
    end
  end
  return phrases, has_other_variables
end

---An experiment that is under way.
---@class dgca.internal.Ledger
---@field path string
---@field manifest dgca.Manifest
---@field noted table<string, true>
---@field is_behind? boolean Whether its manifest lacks some of its inputs.

---The copies of a script's experiments, which go in the folder of the outermost.
---@class dgca.internal.Store
---@field path string
---@field script_folder? string
---@field copied string[] By this process.
---@field room number Bytes.
---@field ledgers dgca.internal.Ledger[] From the outermost to the latest.

local store ---@type dgca.internal.Store?

---@param name string
---@return boolean
local function is_hidden(name) return ("/" .. name):gsub("/%.%.?%f[/\0]", "/"):find "/%." ~= nil end

---A file's name among the copies, if it may be copied: see docs/sharing.md.
---@param path string
---@return string?
local function name_for_copy(path)
  assert(store)
  local place = files.locate(path) or ""
  local name = files.within(place, files.locate "." or place)
  if not name and store.script_folder then
    name = files.within(place, files.locate(store.script_folder) or place)
    name = name and "beside-script/" .. name
  end
  if not name or is_hidden(name) or is_hidden(path:match "[^/]*$") then return nil end
  return name
end

---@param note dgca.InputNote
local function keep_copy(note)
  assert(store)
  local name, size = name_for_copy(note.path), disk.file_size(note.path)
  if not (name and size) or size > math.min(LARGEST_COPY, store.room) then return end
  local held = disk.file_digest(store.path .. "/" .. name)
  if held ~= 0 and held ~= note.digest then name = ("%s-%x"):format(name, note.digest) end
  local path, bytes = store.path .. "/" .. name, attempt(disk.read_file, note.path)
  if not bytes then return end -- the script will find that out for itself
  note.copy, store.room = name, store.room - size
  if held == note.digest then return end
  disk.make_folder(path:match "^(.*)/")
  disk.write_file(path, bytes)
  table.insert(store.copied, note.path)
end

---@param ledger dgca.internal.Ledger
local function catch_up(ledger)
  if ledger.is_behind then folder.write(ledger.path, ledger.manifest) end
  ledger.is_behind = false
end

---@param input dgca.Input
local function note_input(input)
  assert(store)
  local kind, name = input.kind, input.name
  if kind ~= "variable" and (files.is_result(name) or files.has_written(name)) then return end
  local digest, latest = files.digest(kind, name), store.ledgers[#store.ledgers]
  if latest.noted[kind .. name] or not digest then return end
  local note = {
    kind = kind,
    path = name,
    digest = digest,
    module = input.module,
    is_declared = input.is_declared,
  }
  checkpoints.note(note)
  if kind == "variable" and digest == 0 then return end
  if kind == "file" and digest ~= 0 and latest.manifest.copies then keep_copy(note) end
  for _, ledger in ipairs(store.ledgers) do
    if not ledger.noted[kind .. name] then
      ledger.noted[kind .. name], ledger.is_behind = true, true
      ledger.manifest.inputs = ledger.manifest.inputs or {}
      table.insert(ledger.manifest.inputs, note)
      if #ledger.manifest.inputs <= FEW then catch_up(ledger) end
    end
  end
end

---@param path string
---@param mode string
function inputs.note_output(path, mode)
  local copy, now = files.stand_in(path), disk.file_digest(path)
  if copy ~= path and now ~= 0 and now ~= disk.file_digest(copy) then
    local advice = "replay from another directory"
    check.fail("the replay would overwrite '%s', which has changed since the run: %s", path, advice)
  end
  if not mode:find "a" or files.has_written(path) then return end
  if not files.is_result(path) and not path:find "^/dev/" then
    checkpoints.note { path = path, is_appended_to = true }
  end
end

local function close_store()
  if not store then return end
  for _, ledger in ipairs(store.ledgers) do
    catch_up(ledger)
  end
  local copied = store.copied
  if copied[1] then
    local names = table.concat(copied, ", ", 1, math.min(#copied, 5))
    if #copied > 5 then names = ("%s and %d more"):format(names, #copied - 5) end
    say("copied %s to %s", names, store.path)
  end
  store, files.on_input = nil, nil
end

---Where an experiment's copies go, from its folder. The seeds of one run share theirs.
---@param path string
---@return string
function inputs.place_of_copies(path)
  local outer = store and store.ledgers[1]
  local inner = outer and files.within(path, outer.path)
  if inner then
    local up = ("../"):rep(select(2, inner:gsub("[^/]+", "")))
    return up .. (assert(outer).manifest.copies or folder.COPIES)
  end
  return (path == orders.seed_folder and "../" or "") .. folder.COPIES
end

---Notes what has been read so far, and from now on each new input.
---@param path string The experiment's folder.
---@param manifest dgca.Manifest
---@param script? string It has a copy of its own.
function inputs.follow(path, manifest, script)
  if store and not files.within(path, store.ledgers[1].path) then close_store() end
  if not store then
    local root = path == orders.seed_folder and path:match "^(.*)/" or path
    store = { path = root .. "/" .. folder.COPIES, copied = {}, room = ALL_COPIES, ledgers = {} }
    store.script_folder = script and (script:match "^(.*/)" or ".")
    files.at_exit(close_store)
  end
  local ledgers = store.ledgers
  while ledgers[1] and not files.within(path, ledgers[#ledgers].path) do
    catch_up(table.remove(ledgers))
  end
  local noted = { ["file" .. (script or "")] = true }
  for _, note in ipairs(manifest.inputs or {}) do
    noted[note.kind .. note.path] = true
  end
  table.insert(ledgers, { path = path, manifest = manifest, noted = noted })
  files.on_input = note_input
  for _, input in ipairs(files.inputs) do
    note_input(input)
  end
end

return inputs

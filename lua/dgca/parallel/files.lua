-- What this process has really read and written, for those who must know: the experiment, and under
-- MPI the other ranks.
local attempt = require "dgca.support.attempt"
local dgca = require "dgca"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"

local PATIENCE = 90 -- seconds for a file to reach another rank; NFS may cache its absence for 60

---A file's contents, the names in a folder, or an environment variable.
---@alias dgca.InputKind "file"|"folder"|"variable"

---@alias dgca.Input { kind: dgca.InputKind, name: string, module: string?, is_declared: boolean? }

---A replay's copies, by the tidy paths of the originals, and by the names of modules.
---@alias dgca.StandIns { files: table<string, string>, modules: table<string, string> }

---@class dgca.Files
---@field folder? string The latest experiment's.
---@field script_folder? string Where `require` looks first.
---@field has_unknown_input? boolean Whether it has heard from a command, or from standard input.
---@field stand_ins? dgca.StandIns
---@field on_input? fun(input: dgca.Input) Told once of each that the run has not written.
---@field on_output? fun(path: string, mode: string) Told before a file is opened to be written.
local files = {
  streams = { stdout = io.stdout, stderr = io.stderr },
  inputs = {}, ---@type dgca.Input[]
  readers = setmetatable({}, { __mode = "k" }), ---@type table<table<string, dgca.Input>, true> Each is told of all.
  temporary = {}, ---@type table<string, true> From os.tmpname.
  folders = {}, ---@type table<string, string> Of every experiment so far, with their real paths.
  is_deaf = false,
}

local mpi = host.cluster
local noted = {} ---@type table<string, true>
local written = {} ---@type table<string, true> By real path.
local others_may_be_reading = false

---@param was_deaf boolean
---@param ok boolean
local function hear_again(was_deaf, ok, ...)
  files.is_deaf = was_deaf
  if not ok then error((...), 0) end
  return ...
end

---Calls `work` with the hooks off: what it reads and writes is not the script's doing.
---@param work function
function files.unheard(work, ...)
  local was_deaf = files.is_deaf
  files.is_deaf = true
  return hear_again(was_deaf, pcall(work, ...))
end

---Calls `work` unheard and returns its results. Under MPI only the first rank does, and every rank
---gets its results or its error.
---@param work function
function files.once(work, ...)
  if not mpi then return files.unheard(work, ...) end
  local outcome = mpi.rank == 0 and table.pack(pcall(files.unheard, work, ...)) or nil
  if outcome and not outcome[1] then outcome[2] = tostring(outcome[2]) end
  outcome = codec.unpack(mpi.broadcast(codec.pack(outcome)))
  return hear_again(files.is_deaf, table.unpack(outcome, 1, outcome.n))
end

---@param path string
---@param folder string
---@return string? name The rest of the path, if it is inside the folder.
function files.within(path, folder)
  if folder == "/" then folder = "" end
  return path:sub(1, #folder + 1) == folder .. "/" and path:sub(#folder + 2) or nil
end

---The one path of a file, however it was spelt. It need not exist yet. A broken link has none.
---@param path string
---@return string?
function files.locate(path)
  local real = disk.real_path(path)
  if real ~= nil then return real or nil end
  local parent, name = path:match "^(.-)([^/]+)/*$"
  if not name or name == ".." then return nil end
  real = files.locate(parent == "" and "." or parent)
  if not real or name == "." then return real end
  return real:gsub("/$", "") .. "/" .. name
end

---Whether a path leads into the results folder of an experiment.
---@param path string
---@return boolean
function files.is_result(path)
  local place = files.locate(path) or ""
  for _, real in next, files.folders do
    if place == real or files.within(place, real) then return true end
  end
  return false
end

---@param path string
---@return boolean
function files.has_written(path) return written[files.locate(path) or path] ~= nil end

---A path without doubled slashes or single dots.
---@param path string
---@return string
function files.tidy(path)
  local parts = { path:match "^/" and "" }
  for part in path:gmatch "[^/]+" do
    if part ~= "." then table.insert(parts, part) end
  end
  return table.concat(parts, "/")
end

---The file to read when the script names this one.
---@param path string
---@return string
function files.stand_in(path)
  local copy = files.stand_ins and files.stand_ins.files[files.tidy(path)]
  return copy and not files.has_written(path) and copy or path
end

---Whether the path is that of a plain file, or of a new one in a folder that is there.
---@param path string
---@return boolean
function files.can_write(path)
  if disk.real_path(path) ~= nil then return disk.file_size(path) ~= nil end
  return disk.file_digest((path:match "^(.*/)" or "") .. ".") ~= 0
end

---@param path string
---@return string
local function listing(path)
  local names = {}
  for name, is_folder in dgca.pairs(disk.list_folder(path)) do
    names[#names + 1] = is_folder and name .. "/" or name
  end
  return table.concat(names, "\0")
end

---@param kind dgca.InputKind
---@param name string
---@return integer? digest 0 if it is missing, and nil for a device or a pipe.
function files.digest(kind, name)
  if kind == "file" then return disk.file_digest(name) end
  local text = attempt(files.unheard, kind == "folder" and listing or os.getenv, name)
  return text and codec.text_digest(text) or 0
end

---@param input dgca.Input
function files.tell_readers(input)
  for read in next, files.readers do
    read[input.kind .. input.name] = input
  end
end

---@param input dgca.Input
function files.note_input(input)
  local kind, name = input.kind, input.name
  files.tell_readers(input)
  if noted[kind .. name] then return end
  noted[kind .. name] = true
  if kind == "file" and (files.temporary[name] or files.has_written(name)) then return end
  files.inputs[#files.inputs + 1] = input
  if files.on_input then files.unheard(files.on_input, input) end
end

---Under MPI, waits until this rank sees a file as the first one does.
---@param path string
function files.await(path)
  others_may_be_reading = true
  local digest, start = files.once(disk.file_digest, path), dgca.clock()
  while disk.file_digest(path) ~= digest do
    if dgca.clock() - start > PATIENCE then
      local problem =
        "'%s' is still not the same here as on the first rank after %d seconds: MPI needs a shared file system"
      check.fail(problem, path, PATIENCE)
    end
    assert(mpi).pause()
  end
end

---@param input dgca.Input
function files.will_read(input)
  files.note_input(input)
  if mpi and input.kind == "file" and not files.temporary[input.name] then
    files.await(input.name)
  end
end

---Under MPI, waits until no rank can still be reading what is about to change.
function files.await_readers()
  if others_may_be_reading then assert(mpi).barrier() end
  others_may_be_reading = false
end

---Returns false if the write is another rank's to make.
---@param path string
---@param mode string As for io.open.
---@return boolean
function files.will_write(path, mode)
  if files.temporary[path] then return true end
  files.await_readers()
  if files.on_output then files.unheard(files.on_output, path, mode) end
  written[files.locate(path) or path] = true
  return not mpi or mpi.rank == 0
end

local last_tasks = {} ---@type fun(succeeded: boolean)[]

---@param task fun(succeeded: boolean) Called at os.exit, or else as Lua closes, when it is given false.
function files.at_exit(task)
  if not getmetatable(last_tasks) then
    setmetatable(last_tasks, { __gc = function() files.exit(false) end })
  end
  last_tasks[#last_tasks + 1] = task
end

---@param succeeded boolean
function files.exit(succeeded)
  while #last_tasks > 0 do
    files.unheard(table.remove(last_tasks), succeeded)
  end
end

return files

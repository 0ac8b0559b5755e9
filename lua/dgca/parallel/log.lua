-- A log of what some items read from outside the script, and of what they print and write.
local files = require "dgca.parallel.files"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"
local engine = require "dgca.internal.parallel"

local MOST_BYTES = 256 << 20

---Why some work cannot be recorded.
---@class dgca.Obstacle
---@field cause string What the function does, such as "calls os.exit".
---@field remedy string
---@field is_change? boolean It has changed something that it can reach.
---@field is_mismatch? boolean A record was made with another reach.

---A path inside the results folder is kept as a list of its name there, and so follows a reused run.
---@alias dgca.LoggedPath string|{ [1]: string }

---@class dgca.LoggedOutput
---@field [1] "stdout"|"stderr"|"warning"|"file"|"folder"
---@field [2] any[] Strings and numbers.
---@field [3] dgca.LoggedPath?

---What is left of a log in a record.
---@class dgca.Effects
---@field inputs { [1]: dgca.InputKind, [2]: dgca.LoggedPath, [3]: integer }[] With their digests.
---@field outputs dgca.LoggedOutput[]
---@field folder? string A results folder that no other will do for.
---@field unkept? dgca.Obstacle Why the record holds only for this run.

---@class dgca.Log
---@field reach dgca.internal.Reach What was there before the items.
---@field holds boolean Whether output is only logged, and not made.
---@field effects? dgca.Effects
---@field known table<string, true> The inputs so far. These three come with `effects`.
---@field written table<string, true> By real path.
---@field bytes integer
---@field temporary? table<string, true> Files from os.tmpname, which are the items' own business.
---@field folder? string A results folder whose path the items have been told.
---@field obstacle? dgca.Obstacle
local Log = {}
Log.__index = Log

---The logs that are open, the outermost first.
---@type dgca.Log[]
Log.open = {}

---@param reach dgca.internal.Reach
---@param holds boolean
---@return dgca.Log
function Log.begin(reach, holds)
  local log = setmetatable({ reach = reach, holds = holds }, Log)
  Log.open[#Log.open + 1] = log
  engine.listen_closely(true)
  return log
end

function Log.__close()
  Log.open[#Log.open] = nil
  engine.listen_closely(Log.open[1] or host.cluster)
end

---Whether this process is working for another, and holding back its output.
---@return boolean
function Log.are_held() return Log.open[1] ~= nil and Log.open[1].holds end

---Work whose output is held back is of no use after this, so it is stopped.
---@param cause string
---@param remedy? string
function Log:refuse(cause, remedy)
  self.obstacle = self.obstacle or { cause = cause, remedy = remedy or "Do that outside it" }
  if self.holds then error(cause, 0) end
end

---@return dgca.Effects
function Log:started()
  if not self.effects then
    self.effects, self.known, self.written, self.bytes = { inputs = {}, outputs = {} }, {}, {}, 0
  end
  return self.effects
end

---@param path? string
---@return boolean
function Log:is_temporary(path) return self.temporary ~= nil and self.temporary[path] ~= nil end

---@return boolean
function Log:has_written() return self.effects ~= nil and next(self.written) ~= nil end

---@param path string
---@return dgca.LoggedPath
function Log:portable(path)
  local name = self.folder and self.folder == files.folder and files.within(path, self.folder)
  return name and { name } or path
end

---@param kind dgca.InputKind
---@param name string
function Log:read(kind, name)
  if kind == "file" and self:is_temporary(name) then return end
  if kind ~= "variable" and self:has_written() then
    local place = files.locate(name)
    if kind == "folder" or not place or self.written[place] then
      return self:refuse(("reads back '%s'"):format(name), "Use the value that it wrote")
    end
  end
  local inputs = self:started().inputs
  if self.known[kind .. name] then return end
  local digest = files.digest(kind, name)
  if not digest then return self:refuse(("reads from the device or pipe '%s'"):format(name)) end
  self.known[kind .. name] = true
  inputs[#inputs + 1] = { kind, kind == "variable" and name or self:portable(name), digest }
end

---@param kind "stdout"|"stderr"|"warning"|"file"|"folder"
---@param path? string
---@param ... string|number
function Log:write(kind, path, ...)
  if self:is_temporary(path) or self.obstacle and not self.holds then return end
  local outputs = self:started().outputs
  if path then
    local place = files.locate(path)
    if not place then return self:refuse(("writes to '%s', which leads nowhere"):format(path)) end
    if kind == "file" then self.written[place] = true end
  end
  local output = outputs[#outputs]
  if not (output and output[1] == kind and kind:find "^std") then
    output = { kind, {}, path and self:portable(path) }
    outputs[#outputs + 1] = output
  end
  for _, piece in ipairs { ... } do
    table.insert(output[2], piece)
    self.bytes = self.bytes + 16 + (type(piece) == "string" and #piece or 0)
  end
  if self.bytes > MOST_BYTES then self:refuse "writes over 256 MB at a time" end
end

---@param folder string A results folder that the items have been told of.
---@param is_tied? boolean Whether they have its own path, and not only that of a file in it.
function Log.note_folder(folder, is_tied)
  for _, log in ipairs(Log.open) do
    if (log.folder or folder) ~= folder then log:refuse "uses two results folders" end
    log.folder = folder
    if is_tied then log:started().folder = folder end
  end
end

---@param obstacle dgca.Obstacle
function Log.note_unkept(obstacle)
  for _, log in ipairs(Log.open) do
    log:started().unkept = obstacle
  end
end

---@param path dgca.LoggedPath
---@return string
function Log.resolve(path)
  if type(path) == "string" then return path end
  return files.folder .. "/" .. path[1]
end

---What the items read and did, or nil if nothing. It is tied to their results folder if it names that.
---@param results string Packed.
---@return dgca.Effects?
function Log:finish(results)
  local folder = self.folder
  if not folder then return self.effects end
  local is_tied = folder ~= files.folder or results:find(folder .. "/", 1, true)
  for _, output in ipairs(self.effects and self.effects.outputs or {}) do
    is_tied = is_tied or table.concat(output[2]):find(folder .. "/", 1, true)
  end
  if is_tied then self:started().folder = folder end
  return self.effects
end

---Makes the output that a record holds. The experiment, and any log that is open, hear of it all in turn.
---@param effects dgca.Effects
function Log.perform(effects)
  if effects.folder then Log.note_folder(effects.folder, true) end
  if effects.unkept then Log.note_unkept(effects.unkept) end
  for _, input in ipairs(effects.inputs) do
    if type(input[2]) == "table" then Log.note_folder(files.folder) end
    for _, log in ipairs(Log.open) do
      log:read(input[1], Log.resolve(input[2]))
    end
    local tell = Log.are_held() and files.tell_readers or files.note_input
    tell { kind = input[1], name = Log.resolve(input[2]) }
  end
  for _, output in ipairs(effects.outputs) do
    local kind, pieces, path = output[1], output[2], output[3] and Log.resolve(output[3])
    if type(output[3]) == "table" then Log.note_folder(files.folder) end
    if kind == "file" then
      disk.write_file(assert(path), pieces[1])
    elseif kind == "folder" then
      disk.make_folder(assert(path))
    elseif kind == "warning" then
      warn(table.unpack(pieces))
    else
      local stream = files.streams[kind]
      for first = 1, #pieces, 200 do
        assert(stream:write(table.unpack(pieces, first, math.min(first + 199, #pieces))))
      end
      assert(stream:flush())
    end
  end
end

return Log

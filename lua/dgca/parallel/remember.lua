-- Values that hang on the clock or the machine, given back as they were in the recorded run.
local Log = require "dgca.parallel.log"
local checkpoints = require "dgca.parallel.checkpoints"
local codec = require "dgca.internal.codec"
local host = require "dgca.internal.host"

---Which value is meant.
---@class dgca.Occasion
---@field place integer Among the script's maps and searches.
---@field number integer Among the values of that place.
---@field series integer What release 2 knew it by.
---@field may_reuse? boolean Whether the reused run's value will do.
---@field is_stop? boolean

---@param value any
---@param occasion dgca.Occasion
---@param options dgca.CheckpointOptions
---@return string encoded
local function recorded(value, occasion, options)
  local header = checkpoints.HEADER:pack(occasion.place, occasion.number, checkpoints.VALUE)
  local entry, origin = checkpoints.find(occasion.place, occasion.number, 0)()
  local old = checkpoints.old_value(occasion.series)
  if origin == "reused" and not (occasion.may_reuse or options.is_replay) then entry = nil end
  if occasion.is_stop and options.forgets_stops then entry = nil end
  if entry and origin == "own" then return entry:sub(#header + 1) end
  if old then value = codec.unpack(old) end
  entry = entry or header .. codec.encode(value)
  checkpoints.add(entry, 0.001)
  return entry:sub(#header + 1)
end

---Returns `value`, or what it was in the recorded run; under MPI, what it is on the first rank.
---@generic T
---@param value T
---@param occasion dgca.Occasion
---@return T
return function(value, occasion)
  local mpi = not Log.are_held() and host.cluster or nil
  local options = not (mpi and mpi.rank > 0) and checkpoints.in_use()
  if not (options or mpi) then return value end
  local text = options and recorded(value, occasion, options) or codec.encode(value)
  return codec.decode(mpi and mpi.broadcast(text) or text)
end

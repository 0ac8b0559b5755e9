-- The rule: a record stands in for a stretch of work only if dgca knows all that the work read and did.
--
-- `make` gives a record only if the stretch changed nothing that it could reach, and did nothing that
-- its log cannot hold. `objection` lets one be used only if the function's reach, the items and the
-- logged inputs are all as they were. Workers, ranks, checkpoints and --reuse have no other way in.
local Log = require "dgca.parallel.log"
local Watch = require "dgca.parallel.watch"
local attempt = require "dgca.support.attempt"
local checkpoints = require "dgca.parallel.checkpoints"
local files = require "dgca.parallel.files"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local pure = require "dgca.parallel.pure"

local record = {}

---@class dgca.Record
---@field bytes string
---@field first integer
---@field last integer
---@field planned integer The last item that `items_digest` covers.
---@field digest integer The watch's.
---@field items_digest integer
---@field seconds number
---@field effects? dgca.Effects
---@field body integer Where the packed results begin.
---@field origin? "own"|"reused" Which checkpoints it came from.
---@field obstacle? dgca.Obstacle Another process gives this in place of all but `first` and `last`.

local LAYOUT = checkpoints.HEADER .. "jjI4I4ds4"

---@param batch dgca.Batch
---@param watch dgca.Watch
---@param reach dgca.internal.Reach With the items.
---@return dgca.Obstacle?
local function change_after(batch, watch, reach)
  local change = Watch.change_in(watch.reach)
  if change or reach == watch.reach or batch.owns_items then return change end
  return Watch.change_in(reach)
end

---@class dgca.Watched: dgca.Stretch
---@field planned integer
---@field reach dgca.internal.Reach With the items.
---@field log dgca.Log
---@field obstacle? dgca.Obstacle

---Evaluates a stretch as `Batch:evaluate` does, and then looks at all that it could reach.
---@param batch dgca.Batch
---@param watch dgca.Watch
---@param first integer
---@param last integer
---@param seconds number
---@param holds boolean Whether its output is held back.
---@return dgca.Watched
function record.observe(batch, watch, first, last, seconds, holds)
  local reach = watch:with_items(batch, first, last)
  local log <close> = Log.begin(reach, holds)
  local unknown = Watch.unknown_in(reach)
  for _, path in ipairs(pure.files_in(reach)) do
    log:read("file", path)
  end
  local stretch = { first = first, last = first, seconds = 0 }
  if not (holds and unknown) then stretch = batch:evaluate(first, last, seconds) end
  ---@cast stretch dgca.Watched
  stretch.reach, stretch.log, stretch.planned = reach, log, batch.items and last or stretch.last
  stretch.obstacle = unknown or change_after(batch, watch, reach) or log.obstacle
  if not stretch.obstacle and log.temporary and next(log.temporary) then
    stretch.obstacle = { cause = "leaves a file from os.tmpname", remedy = "Remove it" }
  end
  return stretch
end

---@param problem any
---@return dgca.Obstacle
local function uncopied(problem)
  return {
    cause = ("has a result that cannot be copied (%s)"):format(check.reason(problem)),
    remedy = "Return only what dgca.save takes",
  }
end

---A record's bytes, or else the obstacle. Results over the limit have neither.
---@param batch dgca.Batch
---@param watch dgca.Watch
---@param stretch dgca.Watched
---@param limit? number In bytes.
---@return string?, dgca.Obstacle?
function record.make(batch, watch, stretch, limit)
  if stretch.obstacle then return nil, stretch.obstacle end
  local reach, first = stretch.reach, stretch.first
  -- A job that owns its items lets them change, and then a result can only have a copy of one.
  local known = batch.owns_items and reach:changed() and watch.reach or reach
  local body, problem = attempt(codec.pack, { stretch.results, stretch.data }, limit, known)
  if not body then return nil, problem and uncopied(problem) end
  local effects = stretch.log:finish(body)
  local head = LAYOUT:pack(
    batch.key,
    batch:number(first),
    checkpoints.WORK,
    watch.digest,
    watch:digest_of(reach),
    stretch.last - first,
    stretch.planned - first,
    stretch.seconds,
    effects and codec.pack(effects) or ""
  )
  return head .. body
end

---@param batch dgca.Batch
---@param bytes string
---@return dgca.Record
function record.read(batch, bytes)
  local _, number, _, digest, items_digest, more, planned, seconds, effects, body =
    LAYOUT:unpack(bytes)
  local first = (number - batch.before - 1) // batch.stride + 1
  return {
    bytes = bytes,
    first = first,
    last = first + more,
    planned = first + planned,
    digest = digest,
    items_digest = items_digest,
    seconds = seconds,
    effects = effects ~= "" and codec.unpack(effects) or nil,
    body = body,
  }
end

---A checkpoint may be anyone's, so it writes only in the results folder, and not over the run's own files.
---@param effects? dgca.Effects
---@return dgca.Obstacle?
function record.unfit_to_keep(effects)
  if not effects or effects.unkept then return effects and effects.unkept end
  for _, output in ipairs(effects.outputs) do
    local path = output[3] and Log.resolve(output[3])
    if path and not checkpoints.may_write(path) then
      return {
        cause = ("writes '%s', outside the results folder"):format(path),
        remedy = "Take the path from ex:path",
      }
    end
  end
end

---@param effects dgca.Effects
---@return string? name
local function changed_input(effects)
  if effects.folder and not files.folders[effects.folder] then return effects.folder end
  for _, input in ipairs(effects.inputs) do
    local name = Log.resolve(input[2])
    if files.digest(input[1], name) ~= input[3] then return name end
  end
end

---Why a record cannot stand in as things now are; or nil, and the reach that its results refer to.
---@param batch dgca.Batch
---@param watch dgca.Watch
---@param found dgca.Record
---@param is_collective? boolean Under MPI: whether every rank asks, and takes the first one's word on inputs.
---@return dgca.Obstacle?, dgca.internal.Reach?
function record.objection(batch, watch, found, is_collective)
  if found.obstacle then return found.obstacle end
  local is_within = math.max(found.last, found.planned) <= batch.count
  local reach = is_within and watch:with_items(batch, found.first, found.planned) or watch.reach
  local is_same_work = is_within and found.digest == watch.digest
  if not is_same_work or found.items_digest ~= watch:digest_of(reach) then
    return {
      cause = "reaches something that is not the same in another process",
      remedy = "Give its tables no objects as keys, and pass clock times through ex:remember",
      is_mismatch = true,
    }
  end
  if not found.effects then return nil, reach end
  local input = (is_collective and files.once or files.unheard)(changed_input, found.effects)
  if input then
    local cause = ("reads '%s', which changes as the work goes on"):format(input)
    return { cause = cause, remedy = "Let no item read what another writes" }
  end
  return found.origin and record.unfit_to_keep(found.effects), reach
end

---The checkpoint for the batch's work from `first`, as things now stand.
---@param batch dgca.Batch
---@param watch dgca.Watch
---@param first integer
---@return dgca.Record?
function record.recall(batch, watch, first)
  for bytes, origin in checkpoints.find(batch.key, batch:number(first), watch.digest) do
    local found = record.read(batch, bytes)
    found.origin = origin
    if found.first == first and not record.objection(batch, watch, found) then return found end
  end
end

---Gives the batch its next results and makes their output, unless there is an objection.
---@param batch dgca.Batch
---@param watch dgca.Watch
---@param found dgca.Record
---@param is_collective? boolean
---@return dgca.Obstacle?
function record.use(batch, watch, found, is_collective)
  local objection, reach = record.objection(batch, watch, found, is_collective)
  if objection then return objection end
  local contents, problem = attempt(codec.unpack, found.bytes, reach, found.body)
  if not contents then return uncopied(problem) end
  if found.effects then Log.perform(found.effects) end
  batch:absorb(found.last, contents[1], contents[2])
end

return record

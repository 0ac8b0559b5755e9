-- A job: one function, applied to one batch of items after another.
--
-- A batch is filled in item order, as a plain loop would fill it. Each stretch of items is evaluated here
-- and now, or else a record stands in for it. record.lua alone says whether one may, so no choice that is
-- made in this file can change a result.
local Batch = require "dgca.parallel.batch"
local Log = require "dgca.parallel.log"
local Pace = require "dgca.parallel.pace"
local Progress = require "dgca.parallel.progress"
local advice = require "dgca.parallel.advice"
local checkpoints = require "dgca.parallel.checkpoints"
local dgca = require "dgca"
local check = require "dgca.internal.check"
local host = require "dgca.internal.host"
local scope = require "dgca.internal.scope"

-- A plain run has no need of these.
local Watch, record

local bulk_at = {} ---@type table<string, dgca.Obstacle> By site: a reach so large that it may go unwatched.

---@class dgca.JobOptions
---@field work function
---@field written_as? function The script's own function, if `work` wraps it.
---@field key integer Names the items' random streams.
---@field place? integer Among the script's maps and searches. Default: the next.
---@field stride? integer Between the numbers of its items.
---@field noun? string What messages call an item.
---@field label? string|false For the progress bar.
---@field expected number How many items there may be in all.
---@field standing? dgca.Standing
---@field when_idle? string Why workers might have little to do, and what to change.
---@field keeps_data? boolean Whether the function's second result is kept.
---@field owns_items? boolean Whether the script never sees the items again, so that they may be changed.
---@field lasting? boolean Whether the items can be packed, so that workers can serve batch after batch.
---@field keeps_nothing? boolean Its items run jobs of their own, which make the checkpoints.
---@field is_voiced? boolean Whether it gives advice. Default: unless it is inside an item.

---@class dgca.Job: dgca.JobOptions
---@field is_nested boolean A job inside an item is serial and quiet.
---@field is_recorded boolean
---@field workers integer
---@field site string Where the function was written.
---@field pace dgca.Pace
---@field progress? dgca.Progress
---@field watch? dgca.Watch
---@field is_unsure? boolean Whether any of the script has run since the watch last looked.
---@field pool? dgca.Pool
---@field obstacle? dgca.Obstacle The latest stretch's.
---@field delivered number Seconds of new work that have reached a batch.
---@field was_recalled boolean Whether the latest batch came all from checkpoints.
---@field unspoken? dgca.Loss A worker leaves this for the script's process to say.
local Job = {}
Job.__index = Job

---The options become the job.
---@param options dgca.JobOptions
---@return dgca.Job
function Job.start(options)
  local job, mpi = setmetatable(options --[[@as dgca.Job]], Job), host.cluster
  job.place, job.is_nested = job.place or scope.next_place(), scope.in_item() ~= nil
  if job.is_voiced == nil then job.is_voiced = not job.is_nested end
  local is_on_every_rank = mpi and job.is_nested and not Log.are_held()
  job.is_recorded = checkpoints.are_kept() and not (job.keeps_nothing or is_on_every_rank)
  job.progress = Progress.new(job.label, job.standing, job.is_nested)
  if job.is_nested and not job.is_recorded then return job end
  local about = debug.getinfo(job.written_as or job.work, "S")
  job.site, job.workers = about.short_src .. ":" .. about.linedefined, 1
  if not job.is_nested then job.workers = mpi and mpi.size or dgca.workers() end
  job.pace, job.delivered = Pace.new(job.site .. (job.noun or ""), job.expected), 0
  if job.workers > 1 and not mpi then job.pool = require("dgca.parallel.pool").new(job) end
  return job
end

---@param problem any
function Job:__close(problem)
  if self.progress then self.progress:close() end
  if self.pool then self.pool:stop() end
  if self.is_nested then return end
  if self.pace.spent > 0.01 then checkpoints.flush() end
  if check.is_interrupt(problem) and checkpoints.are_kept() then advice.interrupted() end
end

---Workers have the variables as they were, so they go too.
function Job:stop_watching()
  if self.pool then self.pool:stop() end
  self.watch = nil
end

---A watch that holds as things now stand, unless the function can reach something unknown.
---@return dgca.Watch?
function Job:sure_watch()
  if self.watch and self.is_unsure and not self.watch:holds() then self:stop_watching() end
  self.is_unsure = false
  if self.watch then return self.watch end
  Watch, record = require "dgca.parallel.watch", require "dgca.parallel.record"
  local watch = Watch.new(self)
  self.pace:note_walk(watch.size)
  bulk_at[self.site] = watch:bulk()
  local unknown = Watch.unknown_in(watch.reach)
  self.watch, self.obstacle = not unknown and watch or nil, unknown or self.obstacle
  return self.watch
end

---@param stretch dgca.Stretch|dgca.Record
---@param items? any[]
function Job:count_work(stretch, items)
  self.was_recalled = false
  self.pace:note(stretch, items)
end

---@param loss dgca.Loss
function Job:lose(loss)
  if not self.is_voiced then return end
  if Log.are_held() then
    loss.seconds, self.unspoken =
      loss.seconds + (self.unspoken and self.unspoken.seconds or 0), loss
  elseif advice.is_due(self.site, loss) then
    if self.progress then self.progress:hide() end
    advice.explain(self.site, loss)
  end
end

---Makes a checkpoint of a record.
---@param bytes? string Nil if it is too large.
---@param effects? dgca.Effects
---@param seconds number
function Job:keep(bytes, effects, seconds)
  if not (self.is_recorded and bytes and #bytes <= Pace.worth_keeping(seconds)) then return end
  local obstacle = record.unfit_to_keep(effects)
  if obstacle then return self:lose { obstacle = obstacle, seconds = seconds, is_unkept = true } end
  checkpoints.add(bytes, seconds)
end

---Evaluates the next items in this process, until `last` or until the time is up.
---@param batch dgca.Batch
---@param watch? dgca.Watch
---@param last integer
---@param seconds number
function Job:work_here(batch, watch, last, seconds)
  local stretch = watch and record.observe(batch, watch, batch.next, last, seconds, false)
    or batch:evaluate(batch.next, last, seconds)
  batch:check(stretch)
  self:count_work(stretch, self.pool and batch.items)
  self.delivered = self.delivered + stretch.seconds
  if watch then
    ---@cast stretch dgca.Watched
    local bytes, obstacle = nil, stretch.obstacle
    if self.is_recorded or self.obstacle then
      bytes, obstacle = record.make(batch, watch, stretch, Pace.worth_keeping(stretch.seconds))
    end
    self:keep(bytes, stretch.log.effects, stretch.seconds)
    self.obstacle = obstacle
    if obstacle and self.pool then self.pool:stop() end
    if obstacle and obstacle.is_change then self:stop_watching() end
  end
  self.is_unsure = not watch or self.obstacle ~= nil
  local obstacle = self.obstacle or not watch and self.is_recorded and bulk_at[self.site]
  if obstacle then
    self:lose {
      obstacle = obstacle,
      seconds = stretch.seconds,
      is_unkept = self.is_recorded,
      is_unshared = self.workers > 1,
    }
  end
  batch:absorb(stretch.last, stretch.results, stretch.data)
end

---Puts the checkpoints that begin from the next item to `last` among the batch's waiting work.
---@param batch dgca.Batch
---@param last integer
function Job:recall(batch, last)
  local starts, first = self.is_recorded and checkpoints.starts(batch.key), batch.next
  while starts and first <= last do
    local found = batch.waiting[first]
    if not found and starts[batch:number(first)] then
      found = record.recall(batch, self.watch, first)
    end
    batch.waiting[first], first = found, (found and found.last or first) + 1
  end
end

---Lets the waiting record stand in for the next items, or else returns the objection.
---@param batch dgca.Batch
---@param is_collective? boolean
---@return dgca.Obstacle?
function Job:use_waiting(batch, is_collective)
  local found = batch.waiting[batch.next]
  batch.waiting[batch.next] = nil
  local objection = record.use(batch, self.watch, found, is_collective)
  if objection then return objection end
  if not found.origin then self.delivered = self.delivered + found.seconds end
  if found.origin == "reused" then checkpoints.add(found.bytes, 0, found.last - found.first + 1) end
end

---The end of the next stretch here, which stops short of any work that is done already.
---@param batch dgca.Batch
---@param watch? dgca.Watch
---@param starts? table<integer, true>
---@return integer last, number seconds
function Job:next_stretch(batch, watch, starts)
  local may_be_done = starts or next(batch.waiting)
  local count, seconds = self.pace:stretch((watch or may_be_done) ~= nil)
  local last = math.min(batch.count, batch.next + count - 1)
  for i = batch.next + 1, may_be_done and last or 0 do
    if batch.waiting[i] or starts and starts[batch:number(i)] then return i - 1, seconds end
  end
  return last, seconds
end

---How many processes should share the rest of the batch, if more than this one.
---@param batch dgca.Batch
---@return integer?
function Job:sharers(batch)
  local pool, left = self.pool, batch:left()
  local count = math.min(self.workers, left)
  if not pool or count < 2 then return nil end
  return self.pace:should_share(left, count, pool.size < count, self.lasting) and count or nil
end

---Takes the batch on a little, while no worker is busy.
---@param batch dgca.Batch
function Job:advance(batch)
  local starts = self.is_recorded and checkpoints.starts(batch.key) or nil
  local has_record = batch.waiting[batch.next] or starts and starts[batch:number(batch.next)]
  local sharers, watch = self:sharers(batch), nil
  local has_use = sharers or self.is_recorded
  if has_record or has_use and self.pace:should_watch(batch:left(), self.watch ~= nil) then
    watch = self:sure_watch()
  end
  if watch and has_record then self:recall(batch, batch.next) end
  if watch and batch.waiting[batch.next] then
    local objection = self:use_waiting(batch)
    if not objection then return end
    self.obstacle = objection
  end
  batch.waiting[batch.next] = nil
  if watch and sharers and not self.obstacle and self:sharers(batch) then -- now that a look's cost is known
    self:recall(batch, batch.count)
    return self.pool:offer(batch, sharers)
  end
  self:work_here(batch, watch, self:next_stretch(batch, watch, starts))
end

---Takes the batch on a little, while workers are busy with it.
---@param batch dgca.Batch
function Job:attend(batch)
  local pool = assert(self.pool)
  local last = pool:claim()
  if last then return self:work_here(batch, self.watch, last, math.huge) end
  if not batch.waiting[batch.next] then
    self.obstacle = pool:receive(batch) or self.obstacle
    return
  end
  local objection = self:use_waiting(batch)
  if objection then
    self.obstacle = objection
    pool:stop()
  end
end

---@param count integer
---@param items? any[]
---@param before integer The number of the job's latest item.
---@return any[] results, any[]? data
function Job:evaluate(count, items, before)
  local batch = Batch.new(self, count, items, before)
  if count == 0 then return batch.results, batch.data end
  if not self.pace then
    local stretch = batch:evaluate(1, count, math.huge)
    batch:check(stretch)
    return stretch.results, stretch.data or batch.data
  end
  local start, spent = self.workers > 1 and dgca.clock(), self.pace.spent
  self.was_recalled, self.is_unsure = true, true
  if self.progress then self.progress:follow(batch, false) end
  while batch.next <= count do
    if self.workers > 1 and not self.pool then
      require "dgca.parallel.cluster"(self, batch)
    elseif self.pool and self.pool.busy > 0 then
      self:attend(batch)
    else
      self:advance(batch)
    end
    if self.progress then self.progress:follow(batch, self.was_recalled) end
  end
  if self.pool then self.pool:finish(batch) end
  if start and not self.was_recalled then
    advice.note_batch(self, start, self.pace.spent - spent)
  end
  return batch.results, batch.data
end

return Job

-- Workers on many machines. Under dgca-mpi every rank runs the whole script, so each has the function
-- and the items already. The first rank deals out ranges of items, and then sends everyone the records.
--
-- A stretch with an obstacle is evaluated by every rank alike. But a rank cannot take back a change to
-- its variables, as a discarded fork can, so that ends the job.
local answer = require "dgca.parallel.answer"
local checkpoints = require "dgca.parallel.checkpoints"
local codec = require "dgca.internal.codec"
local host = require "dgca.internal.host"
local record = require "dgca.parallel.record"
local types = require "dgca.support.types"
local mpi = assert(host.cluster)

local DEALER_WORKS = mpi.size <= 8 -- with more ranks, answering them at once is worth one core

---@param job dgca.Job
---@param batch dgca.Batch
---@param first integer
---@param last integer
---@return dgca.Answer
local function evaluate(job, batch, first, last)
  local contents, items = { is_last = true }, batch.items --[[@as any[] ]]
  local intact = batch.owns_items and types.copy(table.move(items, first, last, 1, {}))
  answer.add(contents, batch, job.watch, first, last, math.huge)
  if intact then table.move(intact, 1, #intact, first, items) end
  return contents
end

---A long message needs both its ends to attend, which would have a dealer that works and its ranks wait for
---each other. So records that no checkpoint is waiting for, as of islands, are sent when all are done.
---@param job dgca.Job
---@return boolean?
local function gathers_at_end(job) return DEALER_WORKS and job.keeps_nothing end

---The first rank's part in one round of sharing.
---@class dgca.Dealer
---@field job dgca.Job
---@field batch dgca.Batch
---@field ranks integer How many others take part.
---@field first integer The next item to deal.
---@field covered table<integer, true>
---@field owed table<integer, integer> How many ranges each rank has yet to answer.
---@field outstanding integer
---@field obstacle? dgca.Obstacle A change, if there is one.
local Dealer = {}
Dealer.__index = Dealer

---@return integer? first, integer? last
function Dealer:take()
  local count, first = self.batch.count, self.first
  while self.covered[first] do
    first = first + 1
  end
  if first > count or self.obstacle then return nil end
  local last = first + self.job.pace:deal(count - first + 1, mpi.size) - 1
  for i = first + 1, next(self.covered) and last or 0 do
    if self.covered[i] then last = math.min(last, i - 1) end
  end
  self.first = last + 1
  return first, last
end

---A dealer that works is slow to answer, so while items are plenty a rank holds a range in reserve.
---@param rank integer
function Dealer:deal(rank)
  local is_plenty = DEALER_WORKS and self.batch.count - self.first > 2 * mpi.size
  while (self.owed[rank] or 0) < (is_plenty and 2 or 1) do
    local first, last = self:take()
    if not first then return end
    mpi.order(rank, first, last --[[@as integer]])
    self.owed[rank], self.outstanding = (self.owed[rank] or 0) + 1, self.outstanding + 1
  end
end

---@param contents dgca.Answer
function Dealer:accept(contents)
  answer.accept(self.job, self.batch, contents)
  local obstacle = contents.refusal and contents.refusal.obstacle
  if obstacle and (obstacle.is_change or not self.obstacle) then self.obstacle = obstacle end
end

---@param wait boolean
---@return boolean has_received
function Dealer:receive(wait)
  local bytes, rank = mpi.receive(wait)
  if not bytes then return false end
  local contents = codec.unpack(bytes)
  self:accept(contents)
  if not contents.is_last then return true end
  self.owed[rank], self.outstanding = self.owed[rank] - 1, self.outstanding - 1
  self:deal(rank)
  return true
end

---A long item here answers the other ranks whenever it has checkpoints of its own to keep.
---@param first integer
---@param last integer
function Dealer:evaluate(first, last)
  local function relay(entries)
    checkpoints.relay = nil
    self:accept { nested = entries }
    repeat
    until not self:receive(false)
    checkpoints.relay = relay
    return true
  end
  checkpoints.relay = relay
  local contents = evaluate(self.job, self.batch, first, last)
  checkpoints.relay, contents.nested = nil, checkpoints.collect()
  self:accept(contents)
end

function Dealer:work()
  for rank = 1, self.ranks do
    self:deal(rank)
  end
  while true do
    local is_idle = DEALER_WORKS and not self:receive(false)
    local first, last
    if is_idle then
      first, last = self:take()
    end
    if first then
      self:evaluate(first, last --[[@as integer]])
    elseif is_idle or not DEALER_WORKS then
      if self.outstanding == 0 then return end
      self:receive(true)
    end
    if self.job.progress then self.job.progress:follow(self.batch, false) end
  end
end

---Only as many ranks as there are items are dealt to and dismissed.
---@param job dgca.Job
---@param batch dgca.Batch
---@param ranks integer
---@return dgca.Obstacle?
local function lead(job, batch, ranks)
  job:recall(batch, batch.count)
  local dealer = setmetatable({
    job = job,
    batch = batch,
    ranks = ranks,
    first = batch.next,
    covered = batch:covered() or {},
    owed = {},
    outstanding = 0,
  }, Dealer)
  dealer:work()
  for rank = 1, ranks do
    mpi.order(rank, 0, 0)
  end
  for _ = 1, gathers_at_end(job) and ranks or 0 do
    dealer:receive(true)
  end
  local outcome = { obstacle = dealer.obstacle }
  for first, found in next, batch.waiting do
    outcome[#outcome + 1], batch.waiting[first] = found.bytes, found.bytes and found
  end
  mpi.broadcast(codec.pack(outcome))
  return outcome.obstacle
end

---@param job dgca.Job
---@param batch dgca.Batch
---@param ranks integer
---@return dgca.Obstacle?
local function follow(job, batch, ranks)
  if mpi.rank <= ranks then
    function checkpoints.relay(entries)
      if not mpi.has_sent() then return false end
      mpi.send(answer.pack { nested = entries })
      return true
    end
    local held = {}
    for first, last in mpi.await_order do
      local contents = evaluate(job, batch, first, last)
      if gathers_at_end(job) then held[#held + 1] = table.remove(contents) end
      mpi.send(answer.pack(contents))
    end
    if gathers_at_end(job) then mpi.send(answer.pack(held)) end
    checkpoints.relay = nil
  end
  local outcome = codec.unpack(mpi.broadcast "")
  for _, bytes in ipairs(outcome) do
    local found = record.read(batch, bytes)
    batch.waiting[found.first] = found
  end
  return outcome.obstacle
end

---It is no error that a script could catch, since the ranks cannot go on together.
---@param job dgca.Job
---@param obstacle? dgca.Obstacle
local function fail_if_ranks_differ(job, obstacle)
  if obstacle and (obstacle.is_change or obstacle.is_mismatch) then
    local problem = "dgca: the function at %s %s, so under MPI the ranks would differ. %s\n"
    io.stderr:write(problem:format(job.site, obstacle.cause, obstacle.remedy))
    checkpoints.flush()
    os.exit(1)
  end
end

---Takes the batch on as far as records can, and returns what stopped it.
---@param job dgca.Job
---@param batch dgca.Batch
---@return dgca.Obstacle?
local function share(job, batch)
  if not job:sure_watch() then return job.obstacle end
  local whole = job.watch:with_items(batch, batch.next, batch.count)
  if select(4, job.watch.reach:summary()) or select(4, whole:summary()) then
    return { cause = "can reach a table whose keys are objects", remedy = "Use names or numbers" }
  end
  local take_part = mpi.rank == 0 and lead or follow
  local obstacle = take_part(job, batch, math.min(mpi.size - 1, batch:left()))
  fail_if_ranks_differ(job, obstacle)
  while batch.waiting[batch.next] do
    local objection = job:use_waiting(batch, true)
    fail_if_ranks_differ(job, objection)
    if objection then return objection end
  end
  return obstacle
end

---Every rank calls this with the same batch, and leaves with the same results or the same error.
---@param job dgca.Job
---@param batch dgca.Batch
return function(job, batch)
  local together = 1 -- items that every rank evaluates at an obstacle; more each time that it recurs
  while batch.next <= batch.count do
    job.obstacle = share(job, batch)
    if batch.next <= batch.count then
      batch.waiting = {}
      job:work_here(batch, nil, math.min(batch.count, batch.next + together - 1), math.huge)
      together = 4 * together
    end
  end
end

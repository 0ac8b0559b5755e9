-- Workers on this machine. A fork gives each the function with everything that it refers to. They
-- serve batch after batch for as long as the job's watch holds.
local Batch = require "dgca.parallel.batch"
local answer = require "dgca.parallel.answer"
local attempt = require "dgca.support.attempt"
local checkpoints = require "dgca.parallel.checkpoints"
local clock = require("dgca").clock
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local engine = require "dgca.internal.parallel"

local SEND = 0.02 -- seconds of work in an answer
local LARGE = 1 << 14 -- bytes in a record that is sent at once: large strings make the collector work
local ALL = (1 << 31) - 1

---What the workers are told of a batch.
---@class dgca.Offer
---@field items? any[]
---@field before integer
---@field covered table<integer, true> Items to pass over.
---@field division dgca.Division

---@param workers dgca.internal.Workers
---@param job dgca.Job
---@param batch dgca.Batch
---@param offer dgca.Offer
local function work_through(workers, job, batch, offer)
  local sending, sent_at, covered = {}, clock(), offer.covered
  for first, last, seconds in job.pace.claims(workers, offer.division) do
    while first <= last and not sending.refusal do
      local stop = next(covered) and first or last
      while stop < last and covered[stop + 1] == covered[first] do
        stop = stop + 1
      end
      if not covered[first] then
        stop = answer.add(sending, batch, job.watch, first, stop, seconds)
      end
      first = stop + 1
      local is_due = clock() - sent_at > SEND or #(sending[#sending] or "") > LARGE
      if is_due and not sending.refusal then
        workers:send(answer.pack(sending))
        sending, sent_at = {}, clock()
      end
    end
    if sending.refusal then
      workers:claim(ALL, ALL) -- the rest would be in vain
      break
    end
  end
  sending.is_last = true
  workers:send(answer.pack(sending))
end

---A worker's whole life. It has its first batch and offer from the fork.
---@param workers dgca.internal.Workers
---@param job dgca.Job
---@param batch dgca.Batch
---@param offer dgca.Offer
local function serve(workers, job, batch, offer)
  function checkpoints.relay(entries)
    workers:send(answer.pack { nested = entries })
    return true
  end
  local function serve_batch()
    local given = codec.unpack(workers:await(), job.watch.reach)
    if given then
      offer, batch = given, Batch.new(job, #given.items, given.items, given.before)
    end
    work_through(workers, job, batch, offer)
  end
  local ok, problem
  repeat
    ok, problem = pcall(serve_batch)
  until not ok
  local obstacle = { cause = ("fails in a worker (%s)"):format(problem), remedy = "Mend that" }
  local refusal = { first = 0, last = 0, obstacle = obstacle }
  workers:send(answer.pack { is_last = true, refusal = refusal })
  workers:await()
end

---@class dgca.Pool
---@field job dgca.Job
---@field workers? dgca.internal.Workers
---@field size integer How many of them can serve another batch.
---@field busy integer How many have yet to finish this one.
---@field own_claims? fun(): integer?, integer? While this process helps.
---@field offered_at? number Unless the workers had to be started.
---@field delivered number The job's, when the batch was offered.
local Pool = {}
Pool.__index = Pool

---@param job dgca.Job
---@return dgca.Pool
function Pool.new(job) return setmetatable({ job = job, size = 0, busy = 0 }, Pool) end

function Pool:note_time()
  if not self.offered_at then return end
  self.job.pace:note_shared(clock() - self.offered_at, self.job.delivered - self.delivered)
  self.offered_at = nil
end

function Pool:stop()
  local _ <close> = self.workers
  self:note_time()
  self.workers, self.size, self.busy, self.own_claims = nil, 0, 0, nil
end

---Sets workers going on the rest of the batch.
---@param batch dgca.Batch
---@param count integer
function Pool:offer(batch, count)
  local job, covered = self.job, batch:covered()
  self:note_time()
  local division, start = job.pace:division(batch, count), self.delivered and clock()
  local offer =
    { items = batch.items, before = batch.before, covered = covered or {}, division = division }
  division.helps = division.helps and not covered
  local helps = division.helps
  local bytes = job.lasting
    and self.size >= count
    and attempt(codec.pack, offer, nil, job.watch.reach)
  local woken = helps and count - 1 or count
  if bytes and self.workers:offer(woken, batch.next, batch.count, bytes, helps) then
    self.busy, self.own_claims = woken, helps and job.pace.claims(self.workers, division) or nil
  else
    self:stop()
    division.helps = false
    local function live(workers) serve(workers, job, batch, offer) end
    self.workers = engine.start_workers(count, live)
    self.size, self.busy = count, count
    self.workers:offer(count, batch.next, batch.count, codec.pack(nil), false)
  end
  self.offered_at, self.delivered = start, job.delivered
end

---The end of the next items, if this process helps and they are its to evaluate.
---@return integer? last
function Pool:claim()
  if not self.own_claims then return nil end
  local _, last = self.own_claims()
  if not last then self.own_claims = nil end
  return last
end

---Waits a moment for an answer, and takes it in. Returns why the worker gave up, if it did.
---@param batch dgca.Batch
---@return dgca.Obstacle?
function Pool:receive(batch)
  local bytes, death, first, last = self.workers:receive()
  if death and first then
    death = ("%s\nin %s"):format(death, batch:name(first, last --[[@as integer]]))
  end
  if death then check.fail(death) end
  if not bytes then return nil end
  local contents = codec.unpack(bytes) ---@type dgca.Answer
  answer.accept(self.job, batch, contents)
  if contents.is_last then self.busy = self.busy - 1 end
  if not contents.refusal then return nil end
  self.size = 0 -- that worker may have changed its variables
  return contents.refusal.obstacle
end

---Once the batch is full, hears the last of every worker.
---@param batch dgca.Batch
function Pool:finish(batch)
  while self.busy > 0 do
    self:receive(batch)
  end
  self.own_claims = nil
  self:note_time()
  if not self.job.lasting or self.size == 0 then self:stop() end
end

return Pool

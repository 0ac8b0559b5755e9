-- What a worker, or another rank, sends back for the items that it was given.
local checkpoints = require "dgca.parallel.checkpoints"
local check = require "dgca.internal.check"
local codec = require "dgca.internal.codec"
local record = require "dgca.parallel.record"

local answer = {}

---The bytes of records, as a list, and these.
---@class dgca.Answer
---@field [integer] string
---@field nested? { [1]: string, [2]: integer? }[] Checkpoints of the maps and searches inside the items.
---@field refusal? dgca.Record A stretch that must be evaluated by the script's own process.
---@field is_last? boolean The sender has finished what it was given.

---Evaluates a stretch with its output held back, and adds it to the answer.
---@param to dgca.Answer
---@param batch dgca.Batch
---@param watch dgca.Watch
---@param first integer
---@param last integer
---@param seconds number
---@return integer reached
function answer.add(to, batch, watch, first, last, seconds)
  local stretch = record.observe(batch, watch, first, last, seconds, true)
  if stretch.failure then
    if check.is_interrupt(stretch.failure[1]) then error(stretch.failure[1], 0) end
    stretch.obstacle = stretch.obstacle or { cause = "raises an error", remedy = "Mend that" }
  end
  local bytes, obstacle = record.make(batch, watch, stretch)
  to[#to + 1], to.refusal = bytes, obstacle and { first = first, last = first, obstacle = obstacle }
  return stretch.last
end

---@param contents dgca.Answer
---@return string
function answer.pack(contents)
  contents.nested = contents.nested or checkpoints.collect()
  return codec.pack(contents)
end

---Keeps what an answer holds: its records wait in the batch for their turn.
---@param job dgca.Job
---@param batch dgca.Batch
---@param contents dgca.Answer
function answer.accept(job, batch, contents)
  for _, nested in ipairs(contents.nested or {}) do
    checkpoints.add(nested[1], 0, nested[2])
  end
  if contents.nested then checkpoints.flush() end
  for _, bytes in ipairs(contents) do
    local found = record.read(batch, bytes)
    batch.waiting[found.first] = found
    job:count_work(found)
    job:keep(bytes, found.effects, found.seconds)
  end
  if contents.refusal then batch.waiting[contents.refusal.first] = contents.refusal end
end

return answer

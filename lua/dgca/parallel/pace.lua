-- Every decision that hangs on time: how long a stretch is, and whether watching or sharing would repay
-- its cost. These settle where and when work is done, and nothing else, so the tests put chance in
-- this module's place.
local attempt = require "dgca.support.attempt"
local dgca = require "dgca"
local codec = require "dgca.internal.codec"
local clock = dgca.clock

-- Seconds.
local FIRST_TURN, TURN = 0.001, 0.01 -- that this process works before it takes stock
local SHORTEST_CLAIM, CLAIM, SHORT_BATCH = 0.00004, 0.002, 0.01 -- for each process that shares
local FIELD = 3e-8 -- to look at one
local QUICK_LOOK, WALK = 0.00005, 0.00005 -- a look that is always worth it; to find a small reach
local FORK = 0.001 -- to start and end one worker
local FORK_PER_MEGABYTE = 0.0002 -- of memory in use: its pages are mapped, and copied when touched
local SMALLEST_ITEM, SMALLEST_BATCH = 0.000001, 0.0002 -- worth waking workers for
local WINDOW, FIRST_PAUSE, LONGEST_PAUSE = 0.03, 0.05, 5

local LOOKS = 20 -- the work that should pay for each look at the reach, and for each walk through it
local FEW = 32 -- items for each worker; with more, timing the first alone loses little
local MOST = (1 << 31) - 1

---What is known of the functions that are written at one place.
---@class dgca.Site
---@field look number Seconds.
---@field since_walk number Seconds of work since their reach was last found.
---@field is_light? boolean Whether the latest job was too small to share.

local sites = {} ---@type table<string, dgca.Site>

---@class dgca.Pace
---@field site dgca.Site
---@field expected number Items that the job may have.
---@field count integer Items so far.
---@field spent number
---@field sample? { stretch: any, items: any[]? } The latest that was evaluated here.
---@field per_item? number A running estimate.
---@field latest? number The latest measurement of it.
---@field transfer? number What an item and its result cost to pass, once measured.
---@field transfer_at? number The value of `spent` then.
---@field wall number These two cover the latest shared batches.
---@field work number
---@field pause number
---@field paused_until number
local Pace = {}
Pace.__index = Pace

---@param site string Where the job's function was written.
---@param expected number
---@return dgca.Pace
function Pace.new(site, expected)
  sites[site] = sites[site] or { look = 0, since_walk = math.huge }
  return setmetatable({
    site = sites[site],
    expected = expected,
    spent = 0,
    count = 0,
    wall = 0,
    work = 0,
    pause = FIRST_PAUSE,
    paused_until = 0,
  }, Pace)
end

---@param stretch dgca.Stretch|dgca.Record Work that has been done, here or elsewhere.
---@param items? any[] The batch's.
function Pace:note(stretch, items)
  local count, seconds = stretch.last - stretch.first + 1, stretch.seconds
  self.count, self.spent = self.count + count, self.spent + seconds
  self.site.since_walk, self.site.is_light = self.site.since_walk + seconds, self.spent < 10 * FORK
  -- One unlucky measurement must not keep a job on one core for good.
  if self.transfer and self.spent > 4 * self.transfer_at then self.transfer = nil end
  if stretch.results and not self.transfer then
    self.sample = { stretch = stretch, items = items }
  end
  -- Among tiny items one slow turn is likely the collector's, so it takes two in a row to be believed.
  local per_item, previous = seconds / count, self.latest
  self.latest = per_item
  if previous and previous < SMALLEST_ITEM then per_item = math.min(per_item, SMALLEST_ITEM) end
  local weight = self.per_item and math.min(1, 0.2 + seconds / 0.005) or 1
  self.per_item = weight * per_item + (1 - weight) * (self.per_item or 0)
end

---@param size integer Of a reach that has just been found.
function Pace:note_walk(size)
  self.site.look, self.site.since_walk = size * FIELD, 0
end

---Whether to watch the rest of a batch. Work that is quicker to do again than to check is not watched.
---@param left integer
---@param is_watching boolean
---@return boolean
function Pace:should_watch(left, is_watching)
  local site = self.site
  if not (self.per_item or site.is_light) then return true end
  local work = left * (self.per_item or 0)
  if is_watching then return work + QUICK_LOOK >= 2 * site.look or not self.per_item end
  return site.since_walk + work >= LOOKS * (WALK + 4 * site.look)
end

---@param seconds number
---@return integer count At least 1.
function Pace:items_in(seconds)
  return self.per_item and math.ceil(math.min(seconds / self.per_item, 1e8)) or 1
end

---The bounds of the next stretch in this process.
---@param is_watched boolean
---@return integer items, number seconds
function Pace:stretch(is_watched)
  local seconds = self.spent < TURN and FIRST_TURN or TURN
  if not is_watched then return MOST, seconds end
  seconds = math.max(seconds, LOOKS * self.site.look)
  return self:items_in(2 * seconds), seconds
end

---Results larger than this, for the time they took, are quicker to compute than to keep.
---@param seconds number
---@return number bytes
function Pace.worth_keeping(seconds) return (1 << 16) + 1e8 * seconds end

function Pace:measure_transfer()
  local stretch, items = self.sample.stretch, self.sample.items
  local count = math.min(stretch.last - stretch.first + 1, 200)
  local function some(list, first) return list and table.move(list, first, first + count - 1, 1, {}) end
  local passed = { some(stretch.results, 1), some(stretch.data, 1), some(items, stretch.first) }
  local start, limit = clock(), 10 * Pace.worth_keeping(count * self.per_item)
  local bytes, problem = attempt(codec.pack, passed, limit)
  if bytes then attempt(codec.unpack, bytes) end
  self.transfer = (bytes or problem) and (clock() - start) / count or math.huge
  self.transfer_at, self.sample = self.spent, nil
end

---Where short batches have been slower shared than alone, sharing rests for a while.
---@param wall number
---@param work number
function Pace:note_shared(wall, work)
  if work > WINDOW and wall < 1.1 * work then return end
  self.wall, self.work = self.wall + wall, self.work + work
  if self.wall < WINDOW then return end
  local lost = self.wall > self.work
  self.paused_until = lost and clock() + self.pause or 0
  self.pause = lost and math.min(2 * self.pause, LONGEST_PAUSE) or FIRST_PAUSE
  self.wall, self.work = 0, 0
end

---@param left integer Items in this batch.
---@param sharers integer
---@param must_fork boolean
---@param lasting? boolean Whether the workers would serve later batches too.
---@return boolean
function Pace:should_share(left, sharers, must_fork, lasting)
  local per_item = self.per_item
  if not per_item then return left < FEW * sharers and not self.site.is_light end
  local work = per_item * left
  if work < SMALLEST_BATCH + 4 * self.site.look or per_item <= SMALLEST_ITEM then return false end
  if clock() < self.paused_until then return false end
  if lasting then
    work = math.max(work, math.min(per_item * (self.expected - self.count), 2 * self.spent))
  end
  if must_fork then
    local megabytes = collectgarbage "count" / 1024 + dgca.memory_used()
    if work <= 4 * sharers * (FORK + FORK_PER_MEGABYTE * megabytes) then return false end
  end
  if self.sample then self:measure_transfer() end
  -- With copying and collecting, a result costs several times that, and few cores feel the sender's part too.
  return per_item > SMALLEST_ITEM + (2 + 5 / (sharers - 1)) * (self.transfer or 0)
end

---How workers are to divide a batch.
---@class dgca.Division
---@field least integer The fewest items to claim at a time.
---@field seconds number For a stretch.
---@field helps boolean Whether this process takes the place of one, so that none has to sleep and wake.

---@param batch dgca.Batch
---@param sharers integer
---@return dgca.Division
function Pace:division(batch, sharers)
  local left, looks = batch:left(), LOOKS * self.site.look
  return {
    least = math.min(self:items_in(SHORTEST_CLAIM + looks), math.ceil(left / sharers)),
    seconds = CLAIM + looks,
    helps = (self.per_item or math.huge) * left < SHORT_BATCH * sharers,
  }
end

---Iterates over the ranges that this process claims, each with the seconds for a stretch of it.
---@param workers dgca.internal.Workers
---@param division dgca.Division
---@return fun(): integer?, any, number
function Pace.claims(workers, division)
  local count, claimed_at
  return function()
    local now, most = clock(), division.least
    if count then
      most = math.ceil(math.min(4 * count, count * division.seconds / (now - claimed_at), MOST))
    end
    local first, last = workers:claim(division.least, most)
    count, claimed_at = first and last - first + 1, now
    return first, last, 10 * division.seconds
  end
end

---How many items to deal to a rank.
---@param left integer
---@param ranks integer
---@return integer
function Pace:deal(left, ranks)
  local most = self:items_in(2.5 * CLAIM + LOOKS * self.site.look)
  return math.max(1, math.min(most, left // (4 * ranks)))
end

return Pace

-- Never slow in silence: says once when work could not be shared or kept, or when workers stand idle.
local clock = require("dgca").clock
local files = require "dgca.parallel.files"

local advice = {}

local WORTH_SAYING, PATIENCE = 1, 3 -- seconds of lost work, and of idleness

---Work that an obstacle has kept from the workers or the checkpoints.
---@class dgca.Loss
---@field obstacle dgca.Obstacle
---@field seconds number
---@field is_unkept? boolean
---@field is_unshared? boolean

local lost = {} ---@type table<string, number> Seconds, by the place of the function.
local unkept ---@type { site: string, cause: string }? The latest.
local wall, busy, has_said_idle = 0, 0, false

---@param text string
local function say(text, ...) files.unheard(io.stderr.write, io.stderr, text:format(...), "\n") end

---Counts a loss, and returns whether the time has just come to explain it.
---@param site string
---@param loss dgca.Loss
---@return boolean
function advice.is_due(site, loss)
  if loss.is_unkept then unkept = { site = site, cause = loss.obstacle.cause } end
  local before = lost[site] or 0
  lost[site] = before + loss.seconds
  return before < WORTH_SAYING and lost[site] >= WORTH_SAYING
end

---@param site string
---@param loss dgca.Loss
function advice.explain(site, loss)
  local ways = { loss.is_unshared and "shared among workers" or nil }
  ways[#ways + 1] = loss.is_unkept and "kept for a resume" or nil
  local text = "dgca: the function at %s %s, so its work cannot be %s. %s."
  say(text, site, loss.obstacle.cause, table.concat(ways, " or "), loss.obstacle.remedy)
end

---@param job dgca.Job
---@param since number When its latest batch began.
---@param seconds number The work that went into that.
function advice.note_batch(job, since, seconds)
  if job.obstacle then return end
  wall, busy = wall + clock() - since, busy + seconds
  if has_said_idle or wall < PATIENCE or (busy / wall - 1) / (job.workers - 1) > 1 / 3 then
    return
  end
  has_said_idle = true
  local because = "dgca: only %.1f of %d workers are busy, because %s"
  say(because, math.max(1, busy / wall), job.workers, job.when_idle)
end

local said = {} ---@type table<string, true>

---Says something of a function, once for each place that one is written at.
---@param work function
---@param text string With %d for the count, and then %s for that place.
---@param count integer
function advice.say_once(work, text, count, ...)
  local about = debug.getinfo(work, "S")
  local site = about.short_src .. ":" .. about.linedefined
  if not said[site .. text] then say("dgca: " .. text, count, site, ...) end
  said[site .. text] = true
end

---After Ctrl-C.
function advice.interrupted()
  if not unkept then return say "\nThe work so far is kept: add --resume to go on from here." end
  local text = "\n--resume will repeat the work that could not be kept: the function at %s %s."
  say(text, unkept.site, unkept.cause)
end

return advice

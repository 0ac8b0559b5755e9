-- The progress bar: one line on a terminal, and otherwise a plain line now and then. Work that ends
-- within a second shows nothing.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local disk = require "dgca.internal.disk"
local host = require "dgca.internal.host"

local ON_TERMINAL = disk.is_terminal "stderr"
local WIDTH, BAR = 79, 16

---Whether a line can be drawn over, by a terminal or by a host that has set `host.show_progress`.
---@return boolean
local function is_live() return ON_TERMINAL or host.show_progress ~= nil end

---From the items done in this batch: those done in all, their share of the whole, and the best score.
---@alias dgca.Standing fun(done: integer): integer, number?, number?

---@class dgca.Progress
---@field label string
---@field standing dgca.Standing
---@field start number
---@field due number
---@field base? { time: number, done: integer, share: number } Rates count from here, not from a checkpoint.
---@field has_shown? boolean
---@field line? string What the terminal shows.
local Progress = {}
Progress.__index = Progress

---@param label any
---@param standing dgca.Standing
---@param is_quiet? boolean
---@return dgca.Progress?
function Progress.new(label, standing, is_quiet)
  if label and type(label) ~= "string" then
    check.fail("'progress' must be a label or false, got %s", check.describe(label))
  end
  if is_quiet or not label then return nil end
  local now = dgca.clock()
  return setmetatable({
    label = label:gsub("%c", " "),
    standing = standing,
    start = now,
    due = now + (is_live() and 1 or 10),
  }, Progress)
end

---@param seconds number
---@return string
local function duration(seconds)
  local whole = math.ceil(math.min(seconds, 1e9))
  if whole < 60 then return whole .. "s" end
  if whole < 3600 then return ("%dm%02ds"):format(whole // 60, whole % 60) end
  return ("%dh%02dm"):format(whole // 3600, whole // 60 % 60)
end

---@param rate number
---@return string
local function per_second(rate)
  if rate >= 1e4 then return ("%.0fk/s"):format(rate / 1e3) end
  return (rate >= 100 and "%.0f/s" or "%.2g/s"):format(rate)
end

---@param now number
---@param done integer
---@param share? number
---@param best? number
---@return string
function Progress:text(now, done, share, best)
  local base, parts = assert(self.base), { self.label }
  if share then
    local filled, bar = math.floor(share * BAR), ""
    if ON_TERMINAL and not host.show_progress then
      bar = ("[%s%s] "):format(("#"):rep(filled), ("-"):rep(BAR - filled))
    end
    parts[#parts + 1] = ("%s%d%%"):format(bar, math.floor(share * 100))
  end
  parts[#parts + 1] = ("%d at %s"):format(done, per_second((done - base.done) / (now - base.time)))
  if share and share > base.share then
    parts[#parts + 1] = duration((1 - share) * (now - base.time) / (share - base.share)) .. " left"
  end
  if best then parts[#parts + 1] = ("best %.5g"):format(best) end
  return table.concat(parts, "  ")
end

---Marks where new work begins.
---@param done integer
---@param share? number
function Progress:begin(done, share)
  self.base = { time = dgca.clock(), done = done, share = share or 0 }
end

---@param done integer
---@param share? number Of the whole, if that is known.
---@param best? number
function Progress:show(done, share, best)
  local now = dgca.clock()
  local text = self:text(now, done, share and math.min(share, 1), best)
  -- A log gets about ten lines each time that the run's age trebles.
  self.due = now + (is_live() and 0.1 or math.max(10, (now - self.start) / 10))
  io.stdout:flush()
  self.has_shown = true
  if host.show_progress then return host.show_progress(text, share and math.min(share, 1)) end
  self.line = ON_TERMINAL and text:sub(1, WIDTH) or nil
  io.stderr:write(self.line and self.line .. "\27[K\r" or text .. "\n")
end

---Shows how a batch stands, if that is due.
---@param batch dgca.Batch
---@param is_recalled boolean Whether all of it so far came from checkpoints.
function Progress:follow(batch, is_recalled)
  local done = batch.next - 1
  if is_recalled or not self.base then self:begin(self.standing(done)) end
  if dgca.clock() < self.due then return end
  for first, record in next, batch.waiting do
    done = done + record.last - first + 1
  end
  self:show(self.standing(done))
end

---Makes way for what the script prints.
function Progress:hide()
  if self.line then io.stderr:write "\27[K" end
end

function Progress:close()
  self:hide()
  if self.has_shown and host.show_progress then host.show_progress() end
end

function Progress:restore()
  if self.line then io.stderr:write(self.line .. "\r") end
end

return Progress

-- A batch: items to evaluate, and the results so far, which always arrive in order.
local clock = require("dgca").clock
local check = require "dgca.internal.check"
local scope = require "dgca.internal.scope"

---@class dgca.Batch
---@field work function
---@field key integer With an item's number, names its random stream.
---@field place integer The job's, among the script's maps and searches.
---@field before integer Item i has the number `before` + (i - 1) * `stride` + 1.
---@field stride integer
---@field noun? string What messages call an item. Without one, its errors pass as they are.
---@field items? any[]
---@field owns_items? boolean Whether the script never sees them again, so that they may be changed.
---@field count integer
---@field results any[]
---@field data? any[] Each item's second result, where the job keeps those.
---@field next integer The first item that has no result.
---@field waiting table<integer, dgca.Record> Work done elsewhere, by its first item, until its turn.
local Batch = {}
Batch.__index = Batch

---@param job dgca.JobOptions
---@param count integer
---@param items? any[]
---@param before integer
---@return dgca.Batch
function Batch.new(job, count, items, before)
  return setmetatable({
    work = job.work,
    key = job.key,
    place = job.place,
    noun = job.noun,
    before = before,
    stride = job.stride or 1,
    items = items,
    owns_items = job.owns_items,
    count = count,
    results = {},
    data = job.keeps_data and {} or nil,
    next = 1,
    waiting = {},
  }, Batch)
end

---@param index integer
---@return integer
function Batch:number(index) return self.before + (index - 1) * self.stride + 1 end

---@return integer
function Batch:left() return self.count - self.next + 1 end

---Consecutive items, evaluated in one go.
---@class dgca.Stretch
---@field first integer
---@field last integer
---@field results any[]
---@field data? any[]
---@field seconds number
---@field failure? { [1]: any, [2]: string } The last item's error, and its traceback.

local MANY = 16 -- items in one stretch

---Evaluates items from `first` until `last`, an error, or the time is up.
---@param first integer
---@param last integer
---@param seconds number
---@return dgca.Stretch
function Batch:evaluate(first, last, seconds)
  local results, data = {}, self.data and {}
  local start, processor_start = clock(), last - first > MANY and os.clock()
  local reached, failure = scope.evaluate(self, first, last, seconds, results, data)
  seconds = clock() - start
  -- Items this small wait for nothing, and time lost to other programs would make them look large.
  if processor_start and reached - first > MANY then seconds = os.clock() - processor_start end
  return {
    first = first,
    last = reached,
    results = results,
    data = data and next(data) and data or nil,
    seconds = seconds,
    failure = failure,
  }
end

local LONGEST = 6000 -- enough for a rule of the thesis's size, which prints as Lua that rebuilds it

---@param item any
---@return string
local function shown(item)
  if type(item) == "table" and not getmetatable(item) then
    local fields = {}
    for key, value in require("dgca").pairs(item) do
      local text = check.describe(value)
      if math.type(value) == "float" and tonumber(text) ~= value then
        text = ("%.17g"):format(value)
      end
      fields[#fields + 1] = key == #fields + 1 and text or ("%s = %s"):format(key, text)
      if #fields > LONGEST then break end
    end
    item = "{ " .. table.concat(fields, ", ") .. " }"
  end
  local text = select(2, pcall(tostring, item))
  return #text > LONGEST and text:sub(1, LONGEST) .. "..." or text
end

---Names items for a message.
---@param first integer
---@param last integer
---@return string
function Batch:name(first, last)
  local name = ("%s %d"):format(self.noun or "island", self:number(first))
  if last > first then return ("%s to %d"):format(name, self:number(last)) end
  if not self.noun then return name end
  return self.items and ("%s: %s"):format(name, shown(self.items[first])) or name
end

---Raises the error that ended a stretch, if one did. One that is not a string passes as it is.
---@param stretch dgca.Stretch
function Batch:check(stretch)
  if not stretch.failure then return end
  local problem, traceback = stretch.failure[1], stretch.failure[2]
  if type(problem) ~= "string" or not self.noun then error(problem, 0) end
  local frames = traceback:gsub("\n\t[^\n]*\n\t%[dgca%]/parallel/batch%.lua.*", "")
  error(("%s\n%s\nin %s"):format(problem, frames, self:name(stretch.last, stretch.last)), 0)
end

---Takes the results from `next` to `last`.
---@param last integer
---@param results any[]
---@param data? any[]
function Batch:absorb(last, results, data)
  local first = self.next
  if first == 1 and last == self.count then
    self.results, self.data = results, data or self.data
  else
    table.move(results, 1, last - first + 1, first, self.results)
    if data then table.move(data, 1, last - first + 1, first, self.data) end
  end
  self.next = last + 1
end

---The items whose work is waiting.
---@return table<integer, true>?
function Batch:covered()
  if not next(self.waiting) then return nil end
  local covered = {}
  for first, record in next, self.waiting do
    for i = first, record.last do
      covered[i] = true
    end
  end
  return covered
end

return Batch

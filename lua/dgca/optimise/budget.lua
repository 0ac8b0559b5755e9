-- A run's budgets, and how much of them is spent.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local scope = require "dgca.internal.scope"
local read_options = require "dgca.support.options"
local remember = require "dgca.parallel.remember"

local OPTIONS = {
  { "evaluations", check.integer, 0 },
  { "generations", check.integer, 0 },
  { "seconds", check.number, 0, math.huge },
  { "target", check.number, -math.huge, math.huge },
  { "stop", check.type, "function" },
  { "each", check.type, "function" },
  "progress",
  { "batch", check.type, "boolean" },
  { "rescore", check.type, "boolean" },
}

---@class dgca.Budget
---@field core dgca.internal.Core
---@field sign 1|-1 Of a gain in the score.
---@field options dgca.RunOptions
---@field evaluations integer Spent.
---@field first_generation integer
---@field start number
---@field best? number
---@field key integer The search's.
---@field place integer The run's, among the script's maps and searches.
---@field span integer The most generations that islands may run before the clock is read again.
---@field was_recalled? boolean Whether the latest batch came from checkpoints.
local Budget = {}
Budget.__index = Budget

---@return integer
function Budget:evaluations_left()
  return (self.options.evaluations or math.maxinteger) - self.evaluations
end

---@return integer spent
function Budget:generations() return select(2, self.core:counts()) - self.first_generation end

---@param evaluations integer
---@param was_recalled? boolean
function Budget:spend(evaluations, was_recalled)
  self.evaluations, self.was_recalled = self.evaluations + evaluations, was_recalled
end

local QUESTIONS = { seconds = 0, span = 1, stop = 2 }

---A resumed run is given the first run's answer. So is a reused run, about the clock, for as long as its
---work is taken.
---@generic T
---@param question "seconds"|"span"|"stop"
---@param answer T
---@return T
function Budget:remember(question, answer)
  local is_stop = question == "stop"
  return remember(answer, {
    place = self.place,
    number = 3 * self.evaluations + QUESTIONS[question],
    series = is_stop and ~self.key or self.key + QUESTIONS[question],
    may_reuse = not is_stop and self.was_recalled,
    is_stop = is_stop,
  })
end

---A resumed run's clock reads as the first run's did, and goes on from there.
---@return number
function Budget:seconds()
  local now = dgca.clock()
  local seconds = self:remember("seconds", now - self.start)
  self.start = now - seconds
  return seconds
end

---@param seconds number That the islands took for one generation.
function Budget:plan_span(seconds)
  if not self.options.seconds then return end
  local left = self.options.seconds - (dgca.clock() - self.start)
  self.span = self:remember("span", math.floor(math.max(1, math.min(left / seconds, 1e9))))
end

---@return "evaluations"|"generations"|nil
function Budget:exhausted()
  if self:evaluations_left() <= 0 then return "evaluations" end
  if self:generations() >= (self.options.generations or math.huge) then return "generations" end
end

---@return dgca.RunEnd?
function Budget:ended()
  local options, best, sign = self.options, self.best, self.sign
  if options.target and best and sign * best >= sign * options.target then return "target" end
  if self:exhausted() then return self:exhausted() end
  if options.seconds and self:seconds() >= options.seconds then return "seconds" end
end

---For the progress bar: the evaluations done, their share of the nearest budget, and the best score.
---@param in_batch integer
---@return integer, number?, number?
function Budget:standing(in_batch)
  local spent = {
    evaluations = self.evaluations + in_batch,
    generations = self:generations(),
    seconds = dgca.clock() - self.start,
  }
  local share
  for name, amount in next, spent do
    if self.options[name] then share = math.max(share or 0, amount / self.options[name]) end
  end
  return spent.evaluations, share, self.best
end

---@param core dgca.internal.Core
---@param given? dgca.RunOptions
---@param key integer
---@return dgca.Budget
return function(core, given, key)
  local options = read_options(given, OPTIONS)
  local amount = options.evaluations or options.generations or options.seconds
  if not (amount or options.target or options.stop) then
    check.fail "a run needs a budget: 'evaluations', 'generations', 'seconds', 'target' or 'stop'"
  end
  return setmetatable({
    core = core,
    place = scope.next_place(),
    span = options.seconds and 1 or math.maxinteger,
    sign = core:goal() == "max" and 1 or -1,
    key = key,
    options = options,
    evaluations = 0,
    first_generation = select(2, core:counts()),
    start = dgca.clock(),
    best = core:summary().best,
  }, Budget)
end

-- The run loop.
local Job = require "dgca.parallel.job"
local Yardstick = require "dgca.optimise.yardstick"
local advice = require "dgca.parallel.advice"
local check = require "dgca.internal.check"
local history = require "dgca.optimise.history"
local new_budget = require "dgca.optimise.budget"
local scoring = require "dgca.optimise.scoring"

---One call of `run`.
---@class dgca.internal.Run
---@field core dgca.internal.Core
---@field log dgca.SearchLog
---@field budget dgca.Budget
---@field job dgca.Job
---@field yardstick dgca.Yardstick
---@field item_size number The evaluations in each of the job's items.
---@field shown? { [1]: any[], [2]: any[], [3]: any[] } The genomes, scores and data since the last callback.
local Run = {}
Run.__index = Run

---Takes a search on, and spends the budget. At a meeting the target is checked, and the callbacks called.
---@alias dgca.internal.Step fun(run: dgca.internal.Run): rows: dgca.HistoryRow[], is_meeting: boolean

---@param genomes any[]
---@param scores any[]
---@param data? any[]
function Run:show(genomes, scores, data)
  local shown = self.shown
  self.shown = shown or { genomes, scores, data }
  if not shown then return end
  local first = #shown[1] + 1
  for i, list in ipairs { genomes, scores, data } do
    table.move(list, 1, #genomes, first, shown[i])
  end
end

---Once the script has had its turn, in which it may have changed the fitness.
function Run:check_yardstick()
  local holds = self.yardstick:resume()
  if not holds and self.budget.options.rescore ~= false then self.core:rescore() end
  if self.core:unscored() > 0 then self.budget.best = nil end
end

---@param row dgca.HistoryRow
---@return "stop"?
function Run:call_back(row)
  local options, progress, shown = self.budget.options, self.job.progress, self.shown
  if not shown then return nil end
  self.shown = nil
  self.yardstick:pause()
  if progress then progress:hide() end
  if options.each then options.each(row, table.unpack(shown)) end
  local stops = options.stop and options.stop(row, table.unpack(shown)) and true or false
  if progress then progress:restore() end
  return options.stop and self.budget:remember("stop", stops) and "stop" or nil
end

---@type dgca.internal.Step
local function evaluate_batch(run)
  local genomes, job = run.core:ask(run.budget:evaluations_left()), run.job
  local scores, data = scoring.evaluate(job, genomes, run.log.evaluations)
  local row = history.tell(run.core, scores, data)
  if not (job.owns_items or row.rescored) then run:show(genomes, scores, data) end
  run.budget:spend(#genomes, job.was_recalled)
  run.log.evaluations = run.log.evaluations + #genomes
  return { row }, true
end

---A change by the last callback is left for the next run to find, so that this one keeps its results.
---@param run dgca.internal.Run
---@param step dgca.internal.Step
---@return dgca.RunEnd
local function run_to_end(run, step)
  local budget = run.budget
  if not budget:is_spent() then run:check_yardstick() end
  local ended = budget:ended()
  while not ended do
    local rows, is_meeting = step(run)
    for _, row in ipairs(rows) do
      history.add(run.log, row)
    end
    local row = rows[#rows]
    if is_meeting then budget.best = row.best end
    ended = is_meeting and run:call_back(row) or budget:ended()
    if ended and not is_meeting then ended = run:call_back(row) or ended end
    if not ended and run.yardstick.is_scripts_turn then run:check_yardstick() end
  end
  return ended
end

---Runs a search until one of its budgets ends, and returns which.
---@param search dgca.Search
---@param record dgca.internal.SearchRecord
---@param fitness function
---@param options? dgca.RunOptions
---@return dgca.RunEnd
return function(search, record, fitness, options)
  local core, log = record.core, record.log
  local budget = new_budget(core, options, log.key)
  local work, step =
    scoring.job(record, check.type(fitness, "fitness", "function"), budget.options), evaluate_batch
  if record.has_islands then
    work, step = require "dgca.optimise.rounds"(core --[[@as dgca.internal.Islands]], work)
  end
  local run = setmetatable({ core = core, log = log, budget = budget, item_size = 1 }, Run)
  work.place, work.label = budget.place, budget.options.progress
  if work.label == nil then work.label = record.method end
  function work.standing(done) return budget:standing(math.floor(done * run.item_size)) end
  local job <close> = Job.start(work)
  local yardstick <close> = Yardstick.new(search, log, fitness)
  run.job, run.yardstick = job, yardstick
  local ended = run_to_end(run, step)
  if budget.evaluations > 0 and not history.has_viable(log) then
    advice.nothing_viable(fitness, (core:counts()))
  end
  return ended
end

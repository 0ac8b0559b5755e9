-- The run loop.
local Job = require "dgca.parallel.job"
local Yardstick = require "dgca.optimise.yardstick"
local advice = require "dgca.parallel.advice"
local check = require "dgca.internal.check"
local history = require "dgca.optimise.history"
local new_budget = require "dgca.optimise.budget"
local scoring = require "dgca.optimise.scoring"

---One call of `run`.
---@class dgca.internal.SearchRun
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
---@alias dgca.internal.Step fun(run: dgca.internal.SearchRun): rows: dgca.HistoryRow[], is_meeting: boolean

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

---Why the run ends here, if it does. If it is to go on and the script has changed the fitness, the old
---scores are dropped, and then they meet no target either. A run that ends keeps its scores.
---@return dgca.RunEnd?
function Run:ended()
  local budget, yardstick = self.budget, self.yardstick
  local ended = budget:ended()
  local may_go_on = not ended or ended == "target" and not budget:exhausted()
  if not (may_go_on and yardstick.is_scripts_turn) or yardstick:resume() then return ended end
  self.core:rescore()
  budget.best = nil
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
  local stops = options.stop and options.stop(row, table.unpack(shown))
  if progress then progress:restore() end
  if options.stop and self.budget:remember("stop", not not stops) then return "stop" end
end

---@type dgca.internal.Step
local function evaluate_batch(run)
  local genomes, job = run.core:ask(run.budget:evaluations_left()), run.job
  local scores, data = scoring.evaluate(job, genomes, run.log.evaluations)
  local row = history.tell(run.core, scores, data)
  if not (job.owns_items or row.rescored) then run:show(genomes, scores, data) end
  run.budget:spend(#genomes, job.was_recalled)
  run.log.evaluations = run.log.evaluations + #genomes
  return { row }, not row.rescored
end

---@param run dgca.internal.SearchRun
---@param step dgca.internal.Step
---@return dgca.RunEnd
local function run_to_end(run, step)
  local ended, has_bred = run:ended(), false
  while not ended do
    local rows, is_meeting = step(run)
    has_bred = has_bred or not rows[1].rescored
    for _, row in ipairs(rows) do
      history.add(run.log, row)
    end
    local row = rows[#rows]
    if is_meeting then
      run.budget.best = row.best
      ended = run:call_back(row) or run:ended()
    else
      ended = run:ended()
      if ended then ended = run:call_back(row) or ended end
    end
  end
  local fitness, evaluations = run.yardstick.fitness, run.budget.evaluations
  if evaluations > 0 and not history.has_viable(run.log) then
    advice.say_once(
      fitness,
      "nothing is viable after %d evaluations: the function at %s gives only nil, false or NaN. A misspelt field can do that.",
      (run.core:counts())
    )
  elseif ended == "evaluations" and evaluations > 0 and not has_bred then
    advice.say_once(
      fitness,
      "all %d evaluations went on scoring members again, since the function at %s has changed. Give the run more.",
      evaluations
    )
  end
  return ended
end

---Runs a search until one of its budgets ends, and returns which.
---@param search dgca.Search
---@param contents dgca.internal.SearchContents
---@param fitness function
---@param options? dgca.RunOptions
---@return dgca.RunEnd
return function(search, contents, fitness, options)
  local core, log = contents.core, contents.log
  local budget = new_budget(core, options, log.key)
  check.type(fitness, "fitness", "function")
  local work, step = scoring.job(contents, fitness, budget.options), evaluate_batch
  if contents.has_islands then
    work, step = require "dgca.optimise.rounds"(core --[[@as dgca.internal.Islands]], work)
  end
  local run = setmetatable({ core = core, log = log, budget = budget, item_size = 1 }, Run)
  work.place, work.label = budget.place, budget.options.progress
  if work.label == nil then work.label = contents.method end
  function work.standing(done) return budget:standing(math.floor(done * run.item_size)) end
  local job <close> = Job.start(work)
  local yardstick <close> = Yardstick.new(search, log, fitness, budget.options.rescore == false)
  run.job, run.yardstick = job, yardstick
  return run_to_end(run, step)
end

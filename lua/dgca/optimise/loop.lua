-- The run loop, and the log that it keeps.
local Job = require "dgca.parallel.job"
local dgca = require "dgca"
local check = require("dgca.internal").check
local new_budget = require "dgca.optimise.budget"

local loop = {}

---What the loop keeps between runs of one search. It is plain data, for the search to hold and save.
---@class dgca.SearchLog
---@field key integer Names the evaluations' random streams.
---@field evaluations integer
---@field rows integer
---@field columns table<string, number[]> The history, which takes a fifth of the room this way.

---@param rng? dgca.Rng
---@return dgca.SearchLog
function loop.new_log(rng)
  local key = rng and rng:integer(math.mininteger, math.maxinteger)
    or dgca.random.integer(math.mininteger, math.maxinteger)
  return { key = key, evaluations = 0, rows = 0, columns = {} }
end

---@param log any As it was loaded.
---@return dgca.SearchLog
function loop.checked_log(log)
  check.integer(check.type(log, "log", "table").key, "key")
  check.integer(log.evaluations, "evaluations", 0, math.maxinteger // 2)
  for _, column in next, check.type(log.columns, "columns", "table") do
    check.type(column, "column", "table")
  end
  check.integer(log.rows, "rows", 0, #(log.columns.generation or {}))
  return log
end

---@param log dgca.SearchLog
---@return dgca.HistoryRow[]
function loop.history(log)
  local rows = {}
  for i = 1, log.rows do
    rows[i] = {}
    for name, column in next, log.columns do
      rows[i][name] = column[i]
    end
  end
  return rows
end

---A generation that a budget cut in two keeps one row.
---@param log dgca.SearchLog
---@param row dgca.HistoryRow
function loop.record(log, row)
  local columns = log.columns
  if log.rows == 0 or columns.generation[log.rows] ~= row.generation then
    log.rows = log.rows + 1
  end
  for name, value in next, row do
    columns[name] = columns[name] or {}
    columns[name][log.rows] = value
  end
end

---One call of `run`.
---@class dgca.internal.Run
---@field core dgca.internal.Core
---@field log dgca.SearchLog
---@field budget dgca.Budget
---@field job dgca.Job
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

---@param row dgca.HistoryRow
---@return "stop"?
function Run:call_back(row)
  local options, progress, shown = self.budget.options, self.job.progress, self.shown
  if not shown then return nil end
  self.shown = nil
  if progress then progress:hide() end
  if options.each then options.each(row, table.unpack(shown)) end
  local stops = options.stop and options.stop(row, table.unpack(shown)) and true or false
  if progress then progress:restore() end
  return options.stop and self.budget:remember("stop", stops) and "stop" or nil
end

---@type dgca.internal.Step
local function evaluate_batch(run)
  local core, job = run.core, run.job
  local genomes = core:ask(run.budget:evaluations_left())
  local generation = select(2, core:counts()) + 1
  local scores, data = job:evaluate(#genomes, genomes, run.log.evaluations)
  core:tell(scores, data)
  if not job.owns_items then run:show(genomes, scores, data) end
  run.budget:spend(#genomes, job.was_recalled)
  local row = core:summary()
  row.generation, row.evaluations = generation, run.log.evaluations + #genomes
  return { row }, true
end

---@param record dgca.internal.SearchRecord
---@param fitness function
---@param budget dgca.Budget
---@return dgca.JobOptions, dgca.internal.Step
local function plan_work(record, fitness, budget)
  local scoring = {
    work = fitness,
    key = record.log.key,
    noun = "evaluation",
    expected = budget.options.evaluations or math.huge,
    keeps_data = true,
    owns_items = not (budget.options.each or budget.options.stop),
    lasting = record.has_plain_genomes,
    when_idle = "the search waits for each small batch: give it 'islands' or a larger population",
  }
  if not record.has_islands then return scoring, evaluate_batch end
  return require "dgca.optimise.rounds"(record.core --[[@as dgca.internal.Islands]], scoring)
end

---Runs a search until one of its budgets ends, and returns which.
---@param record dgca.internal.SearchRecord
---@param fitness function
---@param options? dgca.RunOptions
---@return dgca.RunEnd
function loop.run(record, fitness, options)
  local log, budget = record.log, new_budget(record.core, options, record.log.key)
  local run = setmetatable({ core = record.core, log = log, budget = budget, item_size = 1 }, Run)
  local work, step = plan_work(record, check.type(fitness, "fitness", "function"), budget)
  work.place, work.label = budget.place, budget.options.progress
  if work.label == nil then work.label = record.method end
  function work.standing(done) return budget:standing(math.floor(done * run.item_size)) end
  local job <close> = Job.start(work)
  run.job = job
  local ended = budget:ended()
  while not ended do
    local rows, is_meeting = step(run)
    for _, row in ipairs(rows) do
      loop.record(log, row)
    end
    local row = rows[#rows]
    log.evaluations = row.evaluations
    if is_meeting then budget.best = row.best end
    ended = is_meeting and run:call_back(row) or budget:ended()
    if ended and not is_meeting then ended = run:call_back(row) or ended end
  end
  return ended
end

return loop

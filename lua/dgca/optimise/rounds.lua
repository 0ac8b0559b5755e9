-- The step of the run loop for a search with islands: a round, in which each island is one item.
local dgca = require "dgca"
local scope = require "dgca.internal.scope"
local types = require "dgca.support.types"
local island = require "dgca.optimise.island"

---@param ring dgca.internal.Islands
---@param budget dgca.Budget
---@return integer
local function evaluations_left(ring, budget)
  local left, generations = budget:evaluations_left(), budget.options.generations
  local in_generation = ring.plan.size * ring.plan.count
  if not generations or generations > math.maxinteger // 4 // in_generation then return left end
  return math.min(left, (budget.first_generation + generations) * in_generation - ring:bred())
end

---@param ring dgca.internal.Islands
---@param shares integer[]
---@param is_rescoring boolean
---@return dgca.internal.IslandItem[] items, integer rows, integer evaluations
local function items_for(ring, shares, is_rescoring)
  local items, generation, evaluations = {}, select(2, ring:counts()), 0
  local last_row = generation + 1
  for i, held in ipairs(ring.islands) do
    items[i] = {
      number = i,
      state = ring:state_of(i),
      arrivals = held.arrivals,
      rescoring = is_rescoring and shares[i] or 0,
      bred = held.bred,
      last = held.bred + (is_rescoring and 0 or shares[i]),
      first_row = generation + 1,
    }
    last_row = math.max(last_row, -(-items[i].last // ring.plan.size))
    evaluations = evaluations + shares[i]
  end
  for _, item in ipairs(items) do
    item.last_row = last_row
  end
  return items, last_row - generation, evaluations
end

---@param run dgca.internal.SearchRun
---@param results dgca.internal.IslandResult[]
local function take_in(run, results)
  run.job.was_recalled = true
  for _, result in ipairs(results) do
    run.job.was_recalled = run.job.was_recalled and result.was_recalled
    if result.loss then run.job:lose(result.loss) end
    for _, batch in ipairs(result.batches or {}) do
      run:show(batch[1], batch[2], batch[3])
    end
  end
end

---Joins a column of each island's into the rows. A method's own figures are averaged, under names such
---as `island_front`, since their true totals would need the populations.
---@param rows dgca.HistoryRow[]
---@param name string
---@param results dgca.internal.IslandResult[]
---@param goals ("min"|"max")[]
local function join_column(rows, name, results, goals)
  local objective, totals, weights = name:match "^best(%d*)$", {}, {}
  local better = objective and math[goals[tonumber(objective) or 1]]
  for _, result in ipairs(results) do
    local shares = name == "mean" and result.columns.viable or {}
    for i, value in next, result.columns[name] or {} do
      local share = shares[i] or 1
      if better then
        totals[i] = better(totals[i] or value, value)
      else
        totals[i], weights[i] = (totals[i] or 0) + share * value, (weights[i] or 0) + share
      end
    end
  end
  local is_mean = not (better or name == "viable" or name == "evaluations")
  if is_mean and name ~= "mean" then name = "island_" .. name end
  for i, total in next, totals do
    rows[i][name] = is_mean and total / weights[i] or total
  end
end

---A round ends at a migration. Only a budget in seconds cuts it short, to a length that is remembered.
---@param ring dgca.internal.Islands
---@param run dgca.internal.SearchRun
---@return dgca.HistoryRow[] rows, boolean is_meeting
local function play(ring, run)
  local budget, plan, start = run.budget, ring.plan, dgca.clock()
  local before, generation = ring:counts()
  local left = ring:unscored() > 0 and budget:evaluations_left() or evaluations_left(ring, budget)
  local shares, is_rescoring = ring:share(left, budget.span)
  local items, row_count, spent = items_for(ring, shares, is_rescoring)
  run.item_size = spent / plan.count
  local results = run.job:evaluate(#items, items, before)
  take_in(run, results)
  local has_migrated = ring:advance(items, results)
  local rows, names = {}, {}
  for i = 1, row_count do
    rows[i] = { generation = generation + i, rescored = is_rescoring and spent or nil }
  end
  for _, result in ipairs(results) do
    types.fill(names, result.columns)
  end
  for name in next, names do
    join_column(rows, name, results, plan.goals)
  end
  budget:spend(spent, run.job.was_recalled)
  budget:plan_span((dgca.clock() - start) / spent * plan.size * plan.count)
  run.log.evaluations = before + spent
  return rows, not is_rescoring and (has_migrated or spent == left)
end

---@param ring dgca.internal.Islands
---@param work dgca.JobOptions For the evaluations.
---@return dgca.JobOptions job, dgca.internal.Step step
return function(ring, work)
  local plan = ring.plan
  work.is_voiced, work.expected = not scope.in_item(), plan.interval
  local job = {
    work = function(item) return island.evolve(plan, work, item) end,
    written_as = work.written_as,
    key = work.key,
    expected = math.huge,
    lasting = true,
    keeps_nothing = true,
    when_idle = "some islands take much longer than others: give the search several for each worker",
  }
  return job, function(run) return play(ring, run) end
end

-- An island's work until the next migration, as an item like any other: its state goes in and comes out.
local Job = require "dgca.parallel.job"
local codec = require "dgca.internal.codec"
local scoring = require "dgca.optimise.scoring"
local types = require "dgca.support.types"

local island = {}

---What all the islands of a search have in common.
---@class dgca.internal.IslandPlan
---@field make fun(island: integer): dgca.internal.Core A new core, to restore or to merge into.
---@field count integer Of islands.
---@field goals ("min"|"max")[]
---@field size integer An island's evaluations in a generation.
---@field interval integer And between migrations.
---@field migrants integer

---A core's state, packed so that whoever only passes it on need not read it. The script's own values are
---left out of that, since a copy would not be the same table.
---@alias dgca.internal.IslandState { bytes: string, data: table<integer, any>, own: table? }

---@param core dgca.internal.Core
---@return dgca.internal.IslandState
function island.state_of(core)
  local data = {}
  local state = core:state(data)
  local own = state.own
  state.own = nil
  return { bytes = codec.pack(state, nil, nil, true), data = data, own = own }
end

---@param plan dgca.internal.IslandPlan
---@param number integer
---@param given dgca.internal.IslandState It is left as it is.
---@return dgca.internal.Core
function island.core_of(plan, number, given)
  local core, state = plan.make(number), codec.unpack(given.bytes)
  state.own = types.copy(given.own)
  core:restore(state, given.data)
  return core
end

---Migrants, if the core has just come to a migration.
---@param plan dgca.internal.IslandPlan
---@param core dgca.internal.Core
---@param bred integer
---@return table?
function island.migrants_of(plan, core, bred)
  if bred % plan.interval == 0 then return core:emigrants(plan.migrants) end
end

---@class dgca.internal.IslandItem
---@field number integer
---@field state dgca.internal.IslandState
---@field arrivals? table Migrants that come first.
---@field rescoring integer How many members to score again.
---@field bred integer The island's other evaluations so far,
---@field last integer and at the end.
---@field first_row integer These two are generations.
---@field last_row integer

---@class dgca.internal.IslandResult
---@field state dgca.internal.IslandState
---@field leaving? table
---@field columns table<string, number[]> Its summaries, from `first_row`.
---@field batches? { [1]: any[], [2]: any[], [3]: any[] }[] Genomes, scores and data, for the callbacks.
---@field unscored integer
---@field was_recalled boolean
---@field loss? dgca.Loss

---@param columns table<string, number[]>
---@param row integer
---@param core dgca.internal.Core
local function add_row(columns, row, core)
  local summary = core:summary()
  summary.evaluations = core:counts()
  for name, value in next, summary do
    columns[name] = columns[name] or {}
    columns[name][row] = value
  end
end

---The islands take turns at the numbers of evaluations. No batch spans two generations.
---@param plan dgca.internal.IslandPlan
---@param work dgca.JobOptions For the evaluations.
---@param item dgca.internal.IslandItem
---@return dgca.internal.IslandResult
function island.evolve(plan, work, item)
  local core = island.core_of(plan, item.number, item.state)
  local job <close> = Job.start(types.fill({ stride = plan.count }, work))
  local result = { columns = {}, batches = not job.owns_items and {} or nil, was_recalled = true }
  if item.arrivals then core:receive(item.arrivals) end
  local function evaluate(limit)
    local genomes = core:ask(limit)
    local scores, data =
      scoring.evaluate(job, genomes, core:counts() * plan.count + item.number - 1)
    core:tell(scores, data)
    result.was_recalled = result.was_recalled and job.was_recalled
    return { genomes, scores, data }
  end
  if item.rescoring > 0 then evaluate(item.rescoring) end
  local bred = item.bred
  for row = item.first_row, item.last_row do
    while bred < math.min(item.last, row * plan.size) do
      local batch = evaluate(math.min(item.last, row * plan.size) - bred)
      bred = bred + #batch[1]
      if result.batches then table.insert(result.batches, batch) end
    end
    add_row(result.columns, row - item.first_row + 1, core)
  end
  if bred > item.bred then result.leaving = island.migrants_of(plan, core, bred) end
  result.state, result.unscored, result.loss = island.state_of(core), core:unscored(), job.unspoken
  return result
end

return island

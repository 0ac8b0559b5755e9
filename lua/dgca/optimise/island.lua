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
  return { bytes = codec.pack(state), data = data, own = own }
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
---@return table?
function island.migrants_of(plan, core)
  return core:counts() % plan.interval == 0 and core:emigrants(plan.migrants) or nil
end

---@class dgca.internal.IslandItem
---@field number integer
---@field state dgca.internal.IslandState
---@field arrivals? table Migrants that come first.
---@field last integer The island's evaluations at the end.
---@field first_row integer These two are generations.
---@field last_row integer

---@class dgca.internal.IslandResult
---@field state dgca.internal.IslandState
---@field leaving? table
---@field columns table<string, number[]> Its summaries, from `first_row`.
---@field batches? { [1]: any[], [2]: any[], [3]: any[] }[] Genomes, scores and data, for the callbacks.
---@field unscored integer
---@field is_new? boolean Whether it got as far as new genomes, and did not only score old ones again.
---@field was_recalled boolean
---@field loss? dgca.Loss

---@param columns table<string, number[]>
---@param row integer
---@param core dgca.internal.Core
---@param rescored? integer
local function add_row(columns, row, core, rescored)
  local summary = core:summary()
  summary.evaluations, summary.rescored = core:counts(), rescored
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
  local core, options = island.core_of(plan, item.number, item.state), { stride = plan.count }
  for key, value in next, work do
    options[key] = value
  end
  local job <close> = Job.start(options)
  local result = { columns = {}, batches = not job.owns_items and {} or nil, was_recalled = true }
  if item.arrivals then core:receive(item.arrivals) end
  result.is_new = core:unscored() == 0
  local first = core:counts()
  local done = first
  for row = item.first_row, item.last_row do
    local rescored
    while done < math.min(item.last, row * plan.size) do
      local genomes = core:ask(math.min(item.last, row * plan.size) - done)
      local scores, data = scoring.evaluate(job, genomes, done * plan.count + item.number - 1)
      local is_new = core:unscored() == 0
      core:tell(scores, data)
      if not is_new then rescored = (rescored or 0) + #genomes end
      result.is_new = is_new
      done, result.was_recalled = done + #genomes, result.was_recalled and job.was_recalled
      if result.batches and is_new then table.insert(result.batches, { genomes, scores, data }) end
    end
    add_row(result.columns, row - item.first_row + 1, core, rescored)
  end
  result.leaving = done > first and island.migrants_of(plan, core) or nil
  result.state, result.unscored, result.loss = island.state_of(core), core:unscored(), job.unspoken
  return result
end

return island

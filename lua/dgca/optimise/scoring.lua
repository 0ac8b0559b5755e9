-- The job that scores genomes: one at a time, or a whole batch as one item.
local check = require "dgca.internal.check"

local scoring = {}

---Nil is no score here, or a list that is too short would pass for one whose last genomes are not viable.
---@param fitness function
---@return function
local function checking(fitness)
  return function(genomes, first)
    local scores, data = fitness(genomes, first)
    local refusal = "with 'batch', the fitness must return a list of scores, got "
    if type(scores) ~= "table" then check.fail(refusal .. check.describe(scores)) end
    if #scores > #genomes then
      check.fail(refusal .. "%d scores for %d genomes", #scores, #genomes)
    end
    for i = 1, #genomes do
      if scores[i] == nil then
        check.fail(refusal .. "no score for genome %d of %d (false means not viable)", i, #genomes)
      end
    end
    return scores, data
  end
end

---@param contents dgca.internal.SearchContents
---@param fitness function
---@param options dgca.RunOptions
---@return dgca.JobOptions
function scoring.job(contents, fitness, options)
  return {
    work = options.batch and checking(fitness) or fitness,
    written_as = fitness,
    key = contents.log.key,
    noun = options.batch and "the batch from evaluation" or "evaluation",
    expected = options.evaluations or math.huge,
    keeps_data = true,
    owns_items = not (options.each or options.stop),
    lasting = contents.has_plain_genomes,
    when_idle = "the search waits for each batch: give it 'islands' or a larger population",
  }
end

---@param job dgca.Job
---@param genomes any[]
---@param before integer
---@return any[] scores, any[]? data
function scoring.evaluate(job, genomes, before)
  if job.work == job.written_as then return job:evaluate(#genomes, genomes, before) end
  local scores, data = job:evaluate(1, { genomes }, before)
  return scores[1], assert(data)[1] or {}
end

return scoring

-- Choosing among a search's leaders by measurements that the search never saw.
local dgca = require "dgca"
local check = require "dgca.internal.check"

local MAX_REPEATS = 1000000

---@param result any Whatever a fitness function may return.
---@return number? score On the first objective; nil if not viable.
local function score_of(result)
  if type(result) == "table" then result = result.score or result[1] end
  if result and type(result) ~= "number" then
    check.fail("'score' must be a number, or nil if not viable, got %s", check.describe(result))
  end
  if result and result == result then return result end
end

---@alias dgca.internal.Candidate { member: dgca.Member, scores: number[], sum: number }

---@param members dgca.Member[]
---@param measure function
---@param repeats integer
---@param progress any
---@return dgca.internal.Candidate[]
local function try(members, measure, repeats, progress)
  local genomes, candidates = {}, {}
  for i, member in ipairs(members) do
    candidates[i] = { member = member, scores = {}, sum = 0.0 }
    for _ = 1, repeats do
      genomes[#genomes + 1] = member.genome
    end
  end
  for i, result in ipairs(dgca.map(genomes, measure, { progress = progress })) do
    local candidate, score = candidates[(i - 1) // repeats + 1], score_of(result)
    if score then
      candidate.scores[#candidate.scores + 1], candidate.sum = score, candidate.sum + score
    end
  end
  return candidates
end

---The most often viable, and of those the best.
---@param candidates dgca.internal.Candidate[]
---@param sign 1|-1
---@return dgca.internal.Candidate?
local function choose(candidates, sign)
  local best = candidates[1]
  for _, candidate in ipairs(candidates) do
    local lead = #candidate.scores - #best.scores
    if lead > 0 or lead == 0 and sign * candidate.sum > sign * best.sum then best = candidate end
  end
  if best and best.scores[1] then return best end
end

---@param core dgca.internal.Core
---@param measure function
---@param given? dgca.WinnerOptions
---@return dgca.Winner?
return function(core, measure, given)
  check.type(measure, "measure", "function")
  local options = { leaders = 10, repeats = 20, confidence = 0.95, progress = "winner" }
  for key, value in next, check.options(given, { "leaders", "repeats", "confidence", "progress" }) do
    options[key] = value
  end
  local repeats = check.integer(options.repeats, "repeats", 1, MAX_REPEATS)
  check.number(options.confidence, "confidence", 0.001, 0.999999)
  local candidates = try(core:leaders(options.leaders), measure, repeats, options.progress)
  local candidate = choose(candidates, core:goal() == "max" and 1 or -1)
  if not candidate then return nil end
  -- The best of several means is too good on average, so the chosen one is measured afresh.
  if repeats > 1 then
    candidate = try({ candidate.member }, measure, repeats, options.progress)[1]
  end
  local member, count = candidate.member, #candidate.scores
  local winner = {
    genome = member.genome,
    evaluation = member.evaluation,
    data = member.data,
    searched = member.score,
    score = count > 0 and candidate.sum / count or nil,
    viable = count / repeats,
    candidates = #candidates,
  }
  if count > 1 and math.abs(candidate.sum) < math.huge then
    winner.low, winner.high = dgca.stats.mean_interval(candidate.scores, options.confidence)
  end
  return winner
end

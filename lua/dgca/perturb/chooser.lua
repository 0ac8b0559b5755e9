-- A perturbation makes all its choices through a chooser. One kind draws them at random and the
-- other goes through every way in turn, so each perturbation is written once and serves for both.
local dgca = require "dgca"
local check = require "dgca.internal.check"
local lists = require "dgca.support.lists"

local MAX_WAYS = 10000000

---@class dgca.internal.Chooser
---@field rng? dgca.Rng Nil when every way is being listed.
---@field subset fun(n: integer, count: integer): integer[] That many of 1..n, ascending.
---@field chance fun(probability: number): boolean

local chooser = {}

---@param rng? dgca.Rng Default: one split from the current stream.
---@return dgca.internal.Chooser
function chooser.random(rng)
  local stream = rng == nil and dgca.rng() or check.type(rng, "rng", "dgca.Rng")
  return {
    rng = stream,
    subset = function(n, count)
      local chosen = stream:sample(n, count)
      table.sort(chosen)
      return chosen
    end,
    chance = function(probability) return stream:chance(probability) end,
  }
end

---Moves to the next subset of 1..n in lexicographic order, if there is one.
---@param subset integer[]
---@param n integer
---@return boolean
local function advance(subset, n)
  local count = #subset
  for i = count, 1, -1 do
    if subset[i] < n - count + i then
      for j = count, i, -1 do
        subset[j] = subset[i] + 1 + j - i
      end
      return true
    end
  end
  return false
end

---@param n integer
---@param count integer
---@return number
local function binomial(n, count)
  local ways = 1
  for i = 1, math.min(count, n - count) do
    ways = ways * (n - i + 1.0) / i
  end
  return ways
end

---Calls `attempt` once for each sequence of choices that it can make, like an odometer whose
---wheels appear as they are asked for. `attempt` gets the chooser, and a function that gives the
---probability of the choices so far.
---@param attempt fun(choose: dgca.internal.Chooser, probability: fun(): number)
function chooser.each_way(attempt)
  local wheels, depth, done = {}, 0, 0
  local ways, probability = 1.0, 1.0

  ---@param n integer
  ---@param count integer
  ---@return integer[] subset
  ---@return number branches
  local function turn(n, count)
    depth = depth + 1
    if not wheels[depth] then
      wheels[depth] = { n = n, branches = binomial(n, count), subset = lists.counting(count) }
    end
    ways = ways * wheels[depth].branches
    if math.max(ways, done) > MAX_WAYS then
      check.fail("there are more than %d ways to perturb this graph: sample them", MAX_WAYS)
    end
    return wheels[depth].subset, wheels[depth].branches
  end

  local choose = {
    subset = function(n, count)
      local subset, branches = turn(n, count)
      probability = probability / branches
      return subset
    end,
    chance = function(p)
      if p == 0 or p == 1 then return p == 1 end
      local happens = turn(2, 1)[1] == 1
      probability = probability * (happens and p or 1 - p)
      return happens
    end,
  }
  local function so_far() return probability end

  repeat
    depth, ways, probability, done = 0, 1, 1, done + 1
    attempt(choose, so_far)
    while #wheels > 0 and not advance(wheels[#wheels].subset, wheels[#wheels].n) do
      wheels[#wheels] = nil
    end
  until #wheels == 0
end

return chooser

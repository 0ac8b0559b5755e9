-- Puts a seed in the place of the clock: every decision of lua/dgca/parallel/pace.lua is drawn by chance,
-- so a schedule can be run again. Load it with `-e 'dofile "chance.lua"(SEED, KILL)'`. The process is killed
-- at its decision number KILL.
local Pace = require "dgca.parallel.pace"
local Pool = require "dgca.parallel.pool"
local checkpoints = require "dgca.parallel.checkpoints"
local files = require "dgca.parallel.files"

return function(seed, kill)
  local rng = dgca.rng(seed)
  local longest, watching, sharing =
    rng:choice { 1, 2, 3, 8, 30 }, rng:uniform(0.7, 1.3), rng:uniform(0.3, 1.3)

  local function draw(most)
    kill = kill and kill - 1
    if kill == 0 then
      if rng:chance(0.8) then checkpoints.flush() end
      files.unheard(os.execute, "kill -9 $PPID")
    end
    return rng:integer(most)
  end

  function Pace.should_watch() return draw(100) <= 100 * watching end
  function Pace.should_share() return draw(100) <= 100 * sharing end
  function Pace.stretch() return draw(longest), rng:chance(0.1) and 0 or math.huge end
  function Pace.deal(_, left) return math.min(left, draw(longest)) end
  function Pace.worth_keeping() return math.huge end

  function Pace.division(_, batch, sharers)
    local helps, ranges, first = draw(3) == 1, {}, batch.next
    while first <= batch.count do
      local last = math.min(batch.count, first + draw(longest) - 1)
      ranges[#ranges + 1] = { first, last, rng:integer(helps and sharers - 1 or sharers) - 1 }
      first = last + 1
    end
    return {
      helps = helps,
      ranges = ranges,
      own = helps and draw(#ranges) or 0,
      seed = draw(1 << 30),
    }
  end

  -- The first ranges are the script's own process's if it helps.
  function Pace.claims(workers, division)
    local is_worker, number = pcall(workers.number, workers)
    if is_worker then
      rng, kill = dgca.rng(division.seed, number), nil
    end
    local at = is_worker and division.helps and division.own or 0
    return function()
      for i = at + 1, is_worker and #division.ranges or division.own do
        local range = division.ranges[i]
        at = i
        if not is_worker or range[3] == number then return range[1], range[2], math.huge end
      end
    end
  end

  -- Hearing every worker out leaves nothing to the order of their answers.
  local receive = Pool.receive
  function Pool.receive(pool, batch)
    local obstacle
    while pool.busy > 0 do
      obstacle = receive(pool, batch) or obstacle
    end
    return obstacle
  end
end

-- Maps and searches on one worker and on two, and their checkpoints.
local checkpoints = require "dgca.parallel.checkpoints"
local dgca = require "dgca"

local runner, seed = dgca.runner(), dgca.graph.ring(8, { states = { 1, 2, 3 } })
local function steps(rule) return runner:run(rule, seed).steps end

local jobs = {
  {
    "map of numbers",
    300000,
    function(size)
      dgca.map(size, function(i) return i + 1 end)
    end,
  },
  {
    "map of small tables",
    100000,
    function(size)
      dgca.map(size, function(i) return { i = i } end)
    end,
  },
  {
    "many tiny maps",
    10000,
    function(size)
      for _ = 1, size do
        dgca.map(10, function(i) return i + 1 end)
      end
    end,
  },
  {
    "map of grown graphs",
    2000,
    function(size)
      dgca.map(size, function() return runner:run(dgca.rule(), seed).final end)
    end,
  },
  {
    "map that reads a large table",
    200000,
    function(size)
      local numbers = dgca.map(size, math.sqrt)
      dgca.map(size, function(i) return numbers[i] * 2 end)
    end,
  },
  {
    "sweep",
    20000,
    function(size)
      dgca.sweep(
        { a = { 1, 2 } },
        function(point) return { b = point.a } end,
        { replicates = size // 2 }
      )
    end,
  },
  {
    "search with short batches",
    2000,
    function(size)
      dgca.optimiser.microbial({ genome = dgca.rule() }):run(steps, { evaluations = size })
    end,
  },
  {
    "search with a row in reach for each evaluation",
    10000,
    function(size)
      local rows = dgca.map(size, function(i) return { x = i } end)
      dgca.optimiser
        .microbial({ genome = dgca.rule() })
        :run(function(rule, i) return steps(rule) + rows[i].x end, { evaluations = size })
    end,
  },
  {
    "map that writes a log",
    20000,
    function(size)
      local log <close> = assert(io.tmpfile())
      dgca.map(size, function(i) log:write(i, ",", steps(dgca.rule()), "\n") end)
    end,
  },
  {
    "search with a free fitness",
    20000,
    function(size)
      dgca.optimiser
        .microbial({ genome = { size = 5 } })
        :run(function(x) return x[1] end, { evaluations = size })
    end,
  },
}

local function with_checkpoints(job, size)
  local path = os.tmpname()
  checkpoints.open { path = path, run = 0, start = 0, reserved = {} }
  job(size)
  checkpoints.open(nil)
  os.remove(path)
end

local function on_two_workers(job, size)
  local before = dgca.workers()
  dgca.workers(2)
  job(size)
  dgca.workers(before)
end

local ways = {
  { "", function(job, size) job(size) end },
  { ", -j 2", on_two_workers },
  { ", checkpoints", with_checkpoints },
}

local cases = {}
for _, job in ipairs(jobs) do
  for _, way in ipairs(ways) do
    cases[#cases + 1] = {
      name = job[1] .. way[1],
      size = job[2],
      prepare = function(size)
        return function() way[2](job[3], size) end
      end,
    }
  end
end
return cases

-- How islands scale. It times 16 islands on one process and on two. Then it runs 256 islands on two
-- workers, takes the CPU time of every part, and works out from those how long 64 cores would need.
-- Last, it measures what passing large archives costs.
-- Usage: tests/bench/run --islands [speedup] [simulation] [archives]
package.path = "tests/lua/?.lua"
local Job = require "dgca.parallel.job"
local codec = require "dgca.internal.codec"
local island = require "dgca.optimise.island"
local support = require "support"

local ISLANDS, CORES, MIGRATIONS = 256, 64, 20 -- of the simulated run
local MEASURED, GENERATIONS = 4, 50 -- migrations that are really run; and generations between them

local function even_fitness()
  local finish = os.clock() + 20e-6
  repeat
  until os.clock() >= finish
  return math.random()
end

local runner, seed = dgca.runner { max_steps = 100, max_nodes = 200 }, dgca.graph.single()
local function growth_fitness(rule)
  local run = runner:run(rule, seed)
  return run.class == "halting" and #run.final:components()[1] - run.final:edge_count() / 3
end

local function evolve(islands, fitness, generations, number)
  dgca.seed(number or 1)
  local search = dgca.optimiser.microbial { genome = dgca.rule { states = 3 }, islands = islands }
  search:run(fitness, { generations = generations, progress = false })
  return search:best()
end

if arg[1] == "one" then
  local start = dgca.clock()
  evolve(16, growth_fitness, 800, tonumber(arg[2]))
  return print(("seconds %f"):format(dgca.clock() - start))
end

local function speedup()
  local mpi = support.dgca .. "-mpi"
  local programs = { { "-j 1", support.dgca }, { "-j 2", support.dgca .. " -j 2" } }
  if io.open(mpi) then programs[3] = { "2 ranks", "tests/system/on_ranks 2 " .. mpi } end
  print "16 islands of real growth: the best wall time of three, for each seed"
  for number = 1, 5 do
    local best, line = {}, ("  seed %d"):format(number)
    for _ = 1, 3 do
      for i, program in ipairs(programs) do
        local output = support.shell(program[2] .. " tests/bench/islands.lua one " .. number)
        local seconds = tonumber(output:match "seconds (%S+)" or error(output, 0))
        best[i] = math.min(best[i] or seconds, seconds)
      end
    end
    for i, program in ipairs(programs) do
      line = ("%s   %s: %.2f s, %.2f times"):format(line, program[1], best[i], best[1] / best[i])
    end
    print(line)
  end
end

-- For each round: the CPU time of each island, and of a worker's reading the offer; this process's CPU
-- time since the last round, and the part of it that went on taking in results.
local function record(fitness)
  local rounds, mark, collecting = {}, os.clock(), 0
  local own_evolve, evaluate, attend = island.evolve, Job.evaluate, Job.attend
  function island.evolve(...)
    local start, result = os.clock(), own_evolve(...)
    result.seconds = os.clock() - start
    return result
  end
  function Job.attend(...)
    local start = os.clock()
    attend(...)
    collecting = collecting + os.clock() - start
  end
  function Job.evaluate(job, count, items, before)
    if not job.keeps_nothing then return evaluate(job, count, items, before) end
    local results = evaluate(job, count, items, before)
    local round = { serial = os.clock() - mark, collecting = collecting }
    for i, result in ipairs(results) do
      round[i] = result.seconds
    end
    local offer, start = codec.pack(items), os.clock()
    codec.unpack(offer)
    round.reading = os.clock() - start
    rounds[#rounds + 1], mark, collecting = round, os.clock(), 0
    return results
  end
  dgca.workers(2)
  evolve(ISLANDS, fitness, MEASURED * GENERATIONS)
  dgca.workers(1)
  island.evolve, Job.evaluate, Job.attend = own_evolve, evaluate, attend
  return rounds, os.clock() - mark
end

-- A round on many cores, in which the first that is free takes the next island. Under -j the first process
-- takes in each result when it is ready; under MPI, only once the busiest has finished.
local function simulate(round)
  local loads, work, endings, collected = {}, 0, {}, 0
  for i, seconds in ipairs(round) do
    local core = math.min(i, CORES)
    for other = 1, i > CORES and CORES or 0 do
      if loads[other] < loads[core] then core = other end
    end
    loads[core], work = (loads[core] or round.reading) + seconds, work + seconds
    endings[i] = loads[core]
  end
  table.sort(endings)
  for _, ending in ipairs(endings) do
    collected = math.max(collected, ending) + round.collecting / ISLANDS
  end
  return {
    work = work,
    serial = round.serial,
    busiest = math.max(table.unpack(loads)),
    mean = dgca.stats.mean(loads),
    overlapping = round.serial - round.collecting + collected,
  }
end

local function seconds_to_fork()
  local start = os.clock()
  local _ <close> = require("dgca.internal.parallel").start_workers(CORES, function() end)
  return os.clock() - start
end

local function simulation(name, fitness)
  local rounds, ending = record(fitness)
  local once = ending + seconds_to_fork()
  local total = { work = 0, serial = once, busiest = 0, mean = 0, overlapping = once }
  for i, round in ipairs(rounds) do
    local repeats = i > 1 and (MIGRATIONS - 1) / (#rounds - 1) or 1
    for key, seconds in pairs(simulate(round)) do
      total[key] = total[key] + repeats * seconds
    end
  end
  print(
    ("  %-8s %7.1f µs %12.3f%% %10.2f %10.0f%% %12.0f%%"):format(
      name,
      1e6 * total.work / (ISLANDS * 30 * GENERATIONS * MIGRATIONS),
      100 * total.serial / (total.work + total.serial),
      total.busiest / total.mean,
      100 * total.work / (CORES * total.overlapping),
      100 * total.work / (CORES * (total.serial + total.busiest))
    )
  )
end

-- The search's own CPU time for each evaluation, with one population and with four islands.
local function archives()
  local axis = { low = 0, high = 1, cells = 100 }
  local function point(rule) return { math.random(), rule and math.random() } end
  local searches = {
    { "novelty", {}, point },
    {
      "map_elites",
      { axes = { axis, axis } },
      function(rule) return { score = math.random(), behaviour = point(rule) } end,
    },
  }
  for _, search in ipairs(searches) do
    for _, each in ipairs { 25000, 250000 } do
      local line = ("  %-10s %6d evaluations each"):format(search[1], each)
      for _, islands in ipairs { 1, 4 } do
        local options, start = search[2], os.clock()
        options.genome, options.islands = dgca.rule { states = 3 }, islands
        dgca.optimiser
          [search[1]](options)
          :run(search[3], { evaluations = each * islands, progress = false })
        line = ("%s   %d: %.1f µs"):format(
          line,
          islands,
          1e6 * (os.clock() - start) / each / islands
        )
      end
      print(line)
    end
  end
end

local wanted = table.concat(arg, " ")
if wanted == "" or wanted:find "speedup" then speedup() end
if wanted == "" or wanted:find "simulation" then
  print(
    ("%d islands on %d cores for %d generations"):format(ISLANDS, CORES, MIGRATIONS * GENERATIONS)
  )
  print "  fitness  evaluation  serial share  imbalance  efficiency  if no overlap"
  simulation("even", even_fitness)
  simulation("growth", growth_fitness)
end
if wanted == "" or wanted:find "archives" then archives() end

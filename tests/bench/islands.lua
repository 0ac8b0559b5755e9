-- How islands scale. It times 16 islands on one process and on two. Then it runs 256 islands on two
-- workers, takes the CPU time of every part, and works out from those how long 64 cores would need.
-- Usage: tests/bench/run --islands [speedup] [simulation]
package.path = "tests/lua/?.lua"
local Pool = require "dgca.parallel.pool"
local support = require "support"
local voyage = require "dgca.optimise.voyage"

local ISLANDS, CORES, MIGRATIONS = 256, 64, 20 -- of the simulated run
local MEASURED, GENERATIONS = 2, 50 -- migrations that are really run; and generations between them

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

local function evolve(islands, fitness, generations)
  dgca.seed(1)
  local search = dgca.optimiser.microbial { genome = dgca.rule { states = 3 }, islands = islands }
  search:run(fitness, { generations = generations, progress = false })
  return search:best()
end

if arg[1] == "one" then
  local start = dgca.clock()
  evolve(16, even_fitness, 400)
  return print(("seconds %f"):format(dgca.clock() - start))
end

local function speedup()
  local mpi = support.dgca .. "-mpi"
  local programs = { { "-j 1", support.dgca }, { "-j 2", support.dgca .. " -j 2" } }
  if io.open(mpi) then programs[3] = { "2 ranks", "tests/system/on_ranks 2 " .. mpi } end
  for _ = 1, 3 do
    for _, program in ipairs(programs) do
      local output = support.shell(program[2] .. " tests/bench/islands.lua one")
      local seconds = tonumber(output:match "seconds (%S+)" or error(output, 0))
      program.best = math.min(program.best or seconds, seconds)
    end
  end
  print "16 islands, 20 µs for each evaluation: the best wall time of three"
  for _, program in ipairs(programs) do
    print(
      ("  %-8s %6.2f s  %.2f times"):format(
        program[1],
        program.best,
        programs[1].best / program.best
      )
    )
  end
end

-- For each round: this process's CPU time since the last, the part of it that went on taking in
-- reports, and when each voyage began and ended, by the CPU clock of its worker.
local function record(fitness)
  local rounds, mark, collecting = {}, os.clock(), 0
  local maker, make_all, collect = voyage.maker, voyage.make_all, Pool.collect
  function voyage.maker(...)
    local sail = maker(...)
    return function(order)
      local start, report = os.clock(), sail(order)
      report.start, report.finish = start, os.clock()
      return report
    end
  end
  function Pool.collect(...)
    local start = os.clock()
    collect(...)
    collecting = os.clock() - start
  end
  function voyage.make_all(...)
    local reports, round = make_all(...), {}
    for i, report in ipairs(reports) do
      round[i] = { start = report.start, finish = report.finish }
    end
    round.serial, round.collecting = os.clock() - mark, collecting
    rounds[#rounds + 1], mark = round, os.clock()
    return reports
  end
  -- Two cores would cut their long rounds short, to make checkpoints.
  require("dgca.parallel.checkpoints").remember = function() return GENERATIONS end
  dgca.workers(2)
  evolve(ISLANDS, fitness, (MEASURED + 1) * GENERATIONS)
  voyage.maker, voyage.make_all, Pool.collect = maker, make_all, collect
  return rounds, os.clock() - mark
end

-- A round on many cores. Each worker reads all the orders, as it did here, and makes its voyages in
-- turn. Under -j the first process takes in each report when it is ready, in order; under MPI, only
-- once the busiest has finished.
local function simulate(round, previous)
  local loads, work, collected = {}, 0, 0
  for i, timed in ipairs(round) do
    local core, following = (i - 1) % CORES + 1, round[i + 2]
    loads[core] = (loads[core] or 0) + (following and following.start or timed.finish) - timed.start
    work = work + timed.finish - timed.start
    collected = math.max(collected, loads[core]) + round.collecting / ISLANDS
  end
  local serial = round.serial + (previous and round[1].start - previous[ISLANDS - 1].finish or 0)
  return {
    work = work,
    serial = serial,
    busiest = math.max(table.unpack(loads)),
    mean = dgca.stats.mean(loads),
    overlapping = serial - round.collecting + collected,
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
    -- The first two rounds lead to the first migration, and the last brings the islands back.
    local repeats = i > 2 and i < #rounds and (MIGRATIONS - 2) / (#rounds - 3) or 1
    for key, seconds in pairs(simulate(round, rounds[i - 1])) do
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

-- Compares random search, novelty search and MAP-Elites (thesis chapter 5).
-- Topic: optimisers
--
-- It repeats Table 5.2, and then counts fixed voxels, with equal budgets and tuned mutation.
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Search for novel dynamics among v1 rules (thesis chapter 5)",
  params = {
    states = { default = { 2, 3, 4, 5, 6, 7, 8 }, quick = { 2, 8 }, min = 1, max = 256 },
    replicates = { default = 20, quick = 2, min = 1 },
    pilots = { default = 8, quick = 1, min = 1, about = "to tune with, for each mutation" },
    evaluations = { default = 1000, quick = 400, min = 1, about = "in each search" },
  },
}
local params, LIMIT, PARTS = ex.params, 256, 8
local runner = dgca.runner { max_steps = LIMIT, max_nodes = LIMIT }
local most_states = math.max(table.unpack(params.states))

---Every behaviour that one search meets, from the ring of Fig. 5.1.
---@param method "random"|"novelty"|"map_elites"
---@param states integer
---@param options table The optimiser's.
---@param behaviour fun(run: dgca.Run): integer[]
---@return integer[][] behaviours
---@return dgca.Run longest The run with the longest cycle.
local function explore(method, states, options, behaviour)
  local seed = dgca.graph.ring(8, { states = dgca.map(states, math.tointeger), loops = true })
  local axis, behaviours, longest = { low = 0, high = LIMIT, cells = PARTS }, {}, nil
  options.genome = dgca.rule { model = "v1", states = states }
  options.axes = method == "map_elites" and { axis, axis, axis } or nil
  dgca.optimiser[method](options):run(function(rule)
    local run = runner:run(rule, seed)
    local point = behaviour(run)
    if not longest or (run.period or 0) > (longest.period or 0) then longest = run end
    behaviours[#behaviours + 1] = point
    local scores = { random = 0, novelty = point, map_elites = { score = 0, behaviour = point } }
    return scores[method]
  end, { evaluations = params.evaluations })
  return behaviours, assert(longest)
end

---@param behaviours integer[][]
---@param part fun(value: integer, axis: integer): integer From 0 to PARTS.
---@return integer
local function count_voxels(behaviours, part)
  local filled, count = {}, 0
  for _, point in ipairs(behaviours) do
    local voxel = ("%d %d %d"):format(part(point[1], 1), part(point[2], 2), part(point[3], 3))
    count, filled[voxel] = count + (filled[voxel] and 0 or 1), true
  end
  return count
end

-- Table 5.2 counts only attractors. It scales each axis to its observed range, and rounds.

---Runs without an attractor share one point, which gives them no novelty.
---@param run dgca.Run
---@return integer[]
local function attractor(run)
  return run.period and { run.transient, run.period, run.max_size } or { 0, 0, 0 }
end

local table_5_2 = dgca.sweep(
  { method = { "random", "novelty" }, states = params.states },
  function(point)
    local options = point.method == "novelty" and { crossover = "rows", mutation_rate = 0.05 } or {}
    local points, low, high = {}, {}, {}
    for _, found in ipairs((explore(point.method, point.states, options, attractor))) do
      for axis, value in ipairs(found[2] > 0 and found or {}) do
        low[axis], high[axis] =
          math.min(low[axis] or value, value), math.max(high[axis] or 0, value)
      end
      points[#points + 1] = found[2] > 0 and found or nil
    end
    local function part(value, axis)
      return math.floor(PARTS * (value - low[axis]) / math.max(1, high[axis] - low[axis]) + 0.5)
    end
    local is_drawn = point.states == most_states and point.replicate == 1
    return { voxels = count_voxels(points, part), points = is_drawn and points or nil }
  end,
  { replicates = params.replicates, progress = "Table 5.2" }
)

local thesis = { -- its one run, by the number of states
  random = { false, 18, 29, 40, 34, 44, 30, 50 },
  novelty = { false, 20, 33, 42, 39, 45, 54, 57 },
}
local groups, tests = dgca.stats.compare(table_5_2, {
  value = "voxels",
  by = "method",
  within = "states",
  picture = ex:path "voxels.svg",
  chart = {
    title = "Voxels filled (Table 5.2)",
    caption = "Attractors only, with each axis scaled to the range that the search observed.",
  },
})
ex:compare(dgca.map(
  groups,
  function(row)
    return {
      what = ("voxels, %s search, %d states"):format(row.method, row.states),
      thesis = thesis[row.method][row.states] or nil,
      ours = row.median,
      note = ("median of %d; 95%%: %g to %g"):format(row.count, row.low, row.high),
    }
  end
))
ex:table("table_5_2_tests", tests, { columns = { "states", "a", "b", "p" } })

-- Fixed voxels hold every run, and let one search be compared with another.

---@param run dgca.Run
---@return integer[]
local function any_run(run) return { run.transient or run.steps, run.period or 0, run.max_size } end

---@param point { method: string, crossover: string?, mutation: string?, rate: number? }
---@return { voxels: integer, longest: dgca.Run }
local function fill(point)
  local options = { mutation = point.mutation, mutation_rate = point.rate }
  options.mutation_size = point.mutation == "gaussian" and 0.3 or nil
  options.crossover = point.crossover
  local behaviours, longest = explore(point.method, most_states, options, any_run)
  local function part(value) return math.min(value * PARTS // LIMIT, PARTS - 1) end
  return { voxels = count_voxels(behaviours, part), longest = longest }
end

local runs, tuned = dgca.tune({ method = { "random", "novelty", "map_elites" } }, fill, {
  settings = {
    crossover = { "none", "rows" },
    mutation = { "resample", "gaussian" },
    rate = { 0.002, 0.007, 0.02, 0.05 },
  },
  untuned = { method = "random" },
  value = "voxels",
  goal = "max",
  pilots = params.pilots,
  replicates = params.replicates,
})
ex:table("tuned", tuned, { columns = { "method", "crossover", "mutation", "rate" } })
groups, tests = dgca.stats.compare(runs, {
  value = "voxels",
  by = "method",
  picture = ex:path "fixed_voxels.svg",
  chart = {
    title = ("Fixed voxels filled in %d evaluations"):format(params.evaluations),
    caption = "Each axis is cut into 8 parts from 0 to 256. The tuning used other seeds.",
  },
})
ex:table("fixed_voxels", groups, { columns = { "method", "median", "low", "high" } })
ex:table("fixed_voxels_tests", tests, { columns = { "a", "b", "p" } })

for _, run in ipairs(table_5_2) do
  if run.points then
    local function axis(place)
      return dgca.map(run.points, function(point) return point[place] end)
    end
    dgca.plot.scatter(ex:path(run.method .. ".svg"), {
      { x = axis(1), y = axis(2), values = axis(3) },
      {
        name = "the limit on steps",
        x = { 0, LIMIT },
        y = { LIMIT, 0 },
        style = "dashed",
        colour = "grey",
      },
    }, {
      title = ("Attractors from %s search, %d states (Fig. 5.2)"):format(run.method, most_states),
      caption = "Each point is a rule. Past the dashed line, a run ends before its cycle closes.",
      x_label = "transient",
      y_label = "period",
      value_label = "greatest size",
      value_range = { 0, LIMIT },
    })
  end
end

local longest = runs[1].longest
for _, run in ipairs(runs) do
  if (run.longest.period or 0) > (longest.period or 0) then longest = run.longest end
end
dgca.save(ex:path "longest_cycle.json", longest.rule)
longest:draw(ex:path "longest_cycle.svg", {
  title = "The longest cycle found (as in Fig. 5.3)",
  caption = "Each row is a step, each cell a node, and each colour a state.",
})

-- Grows a given graph from one node: by the plan of §6.6, and by a rule that evolution finds.
-- Topic: reading
local dgca = require "dgca"

---@param ... integer Each edge as two digits.
---@return dgca.Graph
local function drawn(...)
  local edges = {}
  for i, digits in ipairs { ... } do
    edges[i] = { digits // 10, digits % 10 }
  end
  return dgca.graph { edges = edges }
end

local targets = {
  cube = drawn(12, 13, 15, 24, 26, 34, 37, 48, 56, 57, 68, 78),
  bowtie = drawn(12, 23, 31, 14, 45, 51),
  kautz = dgca.graph.kautz(2, 1),
  triangle = dgca.graph.ring(3),
  ring = dgca.graph.ring(12),
  tree = dgca.graph.tree(15, 2),
  grid = dgca.graph.lattice(5, 5),
}

local ex = dgca.experiment {
  about = "Plan the growth of a target graph, then evolve a rule that grows its edges and halts",
  params = {
    target = {
      default = "cube",
      about = "cube, bowtie, kautz, triangle, ring, tree, grid, or a graph file",
    },
    states = { default = 4, min = 1, max = 32 },
    evaluations = { default = 1000000, quick = 150000, min = 1 },
  },
  seed = 1,
}
local target = targets[ex.params.target] or dgca.graph.read(ex.params.target)

local plan = dgca.construct(target)
local planned = plan:run()
dgca.save(ex:path "plan.json", plan)

-- A rule needs states to work with, so only the edges are compared.
local difference = dgca.analyzer.difference { target = target, states = false }
local runner = dgca.runner { max_steps = 16 + #target, max_nodes = 4 * #target + 4 }
local search = dgca.optimiser.generational {
  genome = dgca.rule { states = ex.params.states },
  goal = "min",
  restart = 5000,
}
search:run(function(rule)
  local run = runner:run(rule, plan.seed)
  if run.class ~= "halting" and run.class ~= "static" then return nil end
  return difference(run.final) + (run.period > 1 and 0.005 or 0)
end, { evaluations = ex.params.evaluations, target = 0 })

local rule = search:best()
if not rule then error("no rule halted: give more --evaluations", 0) end
local evolved = runner:run(rule, plan.seed)
dgca.save(ex:path "best.json", evolved)

local rows = {}
for i, run in ipairs { planned, evolved } do
  rows[i] = {
    by = i == 1 and "plan" or "rule",
    difference = difference(run.final),
    steps = run.transient,
    period = run.period,
    max_size = run.max_size,
  }
end
ex:table("construction", rows, { columns = { "by", "difference", "steps", "period", "max_size" } })

---@param name string
---@param title string
---@param run dgca.Run
local function draw_steps(name, title, run)
  local graphs, labels = {}, {}
  for step = math.max(0, run.transient - 17), run.transient do
    graphs[#graphs + 1], labels[#labels + 1] = run:graph(step), ("step %d"):format(step)
  end
  dgca.plot.graphs(
    ex:path(name),
    graphs,
    { title = title, labels = labels, size = 150, columns = 6 }
  )
end
draw_steps("plan.svg", "Growth by a master node (Fig. 6.12)", planned)
draw_steps("rule.svg", "Growth by an evolved rule", evolved)
dgca.plot.history(
  ex:path "search.svg",
  search,
  { title = "Difference from the target", fields = { "best" } }
)

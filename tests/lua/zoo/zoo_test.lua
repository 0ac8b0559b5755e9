local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises
local zoo = dgca.zoo

local function by_size(graph)
  local parts = graph:components()
  table.sort(parts, function(a, b) return #a > #b end)
  return parts
end

-- A specimen's run, for longer than it was watched when it was found.
local function extended(specimen, steps)
  return dgca.runner({ max_steps = steps, max_nodes = 5000 }):run(specimen.rule, specimen.seed)
end

test("every specimen grows, the same each time, and names a bundled command", function()
  local count = 0
  for name, specimen in pairs(zoo) do
    count = count + 1
    local run = specimen:run()
    assert(run.steps > 0 and run.max_size > #specimen.seed, name)
    assert(specimen:grow() == run.final and specimen.name == name and #specimen.about > 0, name)
    assert(load("return " .. tostring(specimen.rule))() == specimen.rule, name)
    local example = assert(specimen.command:match "^dgca ([%w_]+) .*%-%-seed %d", name)
    assert(require("dgca.internal.build").bundled(("examples/%s.lua"):format(example)), name)
  end
  assert(count >= 12)
  raises("did you mean 'twins'", function() return zoo.twin end)
end)

test("twins are alike from the first step to the last", function()
  local run = zoo.twins:run()
  equal({ run.class, run.period }, { "halting", 1 })
  for step = 1, run.steps do
    local parts = run:graph(step):components()
    assert(#parts == 2 and parts[1]:isomorphic(parts[2]))
  end
end)

test("the gun's body repeats while single nodes pile up", function()
  local run = extended(zoo.gun, 400)
  local before = by_size(run:graph(16))
  for step = 23, 400, 7 do
    local parts = by_size(run:graph(step))
    assert(parts[1]:isomorphic(before[1]) and #parts > #before and #parts[2] == 1)
    before = parts
  end
end)

test("the gears' periods make the whole's", function()
  local run, periods = zoo.gears:run(), {}
  for i, part in ipairs(by_size(run.final)) do
    periods[i] = run.runner:run(run.rule, part).period
  end
  equal({ run.period, periods }, { 84, { 4, 7, 6 } })
end)

test("one sibling stands still while the other grows", function()
  local run = zoo.siblings:run()
  local early, late = by_size(run:graph(30)), by_size(run.final)
  assert(#early == 2 and #late == 2 and #late[1] > 2 * #early[1])
  assert(late[2]:isomorphic(early[2]) and run.rule:step(late[2]):isomorphic(late[2]))
end)

test("the carousel, the drifter and the bloom keep their times", function()
  local carousel, drifter, bloom = zoo.carousel:run(), zoo.drifter:run(), zoo.bloom:run()
  equal({ carousel.period, #carousel.final:components() }, { 64, 1 })
  equal({ drifter.transient, drifter.period }, { 121, 1 })
  equal({ bloom.class, bloom.max_size }, { "death", 154 })
end)

test("the hydra rests, and regrows any leaf without losing another node", function()
  local run = zoo.hydra:run()
  equal({ #run.final, #run.final:components() }, { 26, 1 })
  for _, choice in ipairs(run.rule:actions(run.final)) do
    equal(choice.action, "stay")
  end
  for leaf = 2, 26 do
    local healed = run.runner:run(run.rule, run.final:remove_nodes { leaf })
    assert(healed.final:isomorphic(run.final) and healed.transient <= 2)
    equal(healed:lineage().born[25], 0)
  end
  near(zoo.hydra.analyzer(run).same.share, 25 / 26, 1e-12)
end)

test("the embryo comes to its form after most wounds on the way", function()
  local run = zoo.embryo:run()
  assert(#run.final == 33 and run.rule:step(run.final) == run.final)
  assert(zoo.embryo.analyzer(run).same.share > 0.9)
end)

test("one changed state flips the toggle, and one flips it back", function()
  local options =
    { perturbation = dgca.perturb.change_states(), trials = "all", max_attractors = 2 }
  local found = dgca.analyzer.attractors(options)(zoo.toggle:run())
  local first, second = table.unpack(found.attractors)
  equal({ #first.graph, first.period, #second.graph, second.period }, { 17, 1, 8, 1 })
  assert(found.graph:has_edge(1, 2) and found.graph:has_edge(2, 1))
end)

test("the cube is a cube", function()
  local edges = {}
  for corner = 0, 7 do
    for _, axis in ipairs { 1, 2, 4 } do
      if corner & axis == 0 then edges[#edges + 1] = { corner + 1, corner + axis + 1 } end
    end
  end
  local difference =
    dgca.analyzer.difference { target = dgca.graph { edges = edges }, states = false }
  equal({ difference(zoo.cube:grow()), zoo.cube:run().period }, { 0, 1 })
end)

test("the bowtie is a bowtie", function()
  local target = dgca.graph.ring(3):add_nodes({ 1, 1 }):add_edges { { 1, 4 }, { 4, 5 }, { 5, 1 } }
  local difference = dgca.analyzer.difference { target = target, states = false }
  equal({ difference(zoo.bowtie:grow()), zoo.bowtie:run().period }, { 0, 1 })
end)

test("the ancestor's offspring breed faster only if they mutate", function()
  local function final_rate(mutation_rate)
    local world = dgca.world {
      rule = zoo.ancestor.rule,
      min_nodes = 4,
      max_nodes = 40,
      capacity = 100,
      mutation_rate = mutation_rate,
    }
    local history, sum = world:run(300):history(), 0
    for step = 251, 300 do
      sum = sum + history[step].birth_rate
    end
    return sum / 50
  end
  near(final_rate(0), 0.09, 0.02)
  assert(final_rate(0.02) > 0.3)
end)

test("the quickest command finds its specimen again", function()
  local folder = support.directory() .. "/results"
  local arguments = zoo.siblings.command:match "^dgca(.*)"
  local output, status = support.shell(support.dgca .. arguments .. " --out " .. folder)
  assert(status == 0, output)
  assert(dgca.load(folder .. "/siblings.json").rule == zoo.siblings.rule)
end)

test(
  "the worm is one piece with the real worm's distributions, and no loops pad its degrees",
  function()
    local graph = zoo.worm:grow()
    local summary = graph:summary { "connected", "loops" }
    assert(summary.connected == 1 and summary.loops <= 3 and math.abs(#graph / 297 - 1) <= 0.1)
    near(zoo.worm.analyzer(graph), 0.049, 0.001)
  end
)

-- Evolves grammars of neurons to classify noisy images, and lets one develop as its task changes.
-- Topic: grammars
local dgca = require "dgca"

local ex = dgca.experiment {
  about = "Evolve classifiers of noisy images, and follow a changing task with a developing network",
  params = {
    seeds = { default = 20, quick = 3, min = 1, about = "runs of each arm" },
    pilots = { default = 5, quick = 1, min = 1, about = "runs to tune with, for each setting" },
    evaluations = { default = 300, quick = 16, min = 1, about = "in each evolution" },
    images = { default = 100, quick = 30, min = 2, about = "to learn from, and to select by" },
    epochs = { default = 200, quick = 100, min = 10, about = "between changes of the task" },
  },
  seed = 1,
}
local params = ex.params

---Tunes each arm for the least error, then runs it on fresh seeds and reports `values`.
---@param name string
---@param arms { name: string, settings: table<string, any[]> }[]
---@param trial fun(point: table): table
---@param values string[]
---@return table[] runs
local function contest(name, arms, trial, values)
  local runs, chosen = {}, {}
  for i, arm in ipairs(arms) do
    local fresh, tuned = dgca.tune({ arm = { arm.name } }, trial, {
      settings = arm.settings,
      value = "error",
      goal = "min",
      pilots = params.pilots,
      replicates = params.seeds,
    })
    table.move(fresh, 1, #fresh, #runs + 1, runs)
    chosen[i] = tuned[1]
  end
  ex:table(name .. "_settings", chosen)
  for _, value in ipairs(values) do
    local title = name .. "_" .. value
    local groups, tests = dgca.stats.compare(
      runs,
      { value = value, censored = "high", by = "arm", picture = ex:path(title .. ".svg") }
    )
    ex:table(title, groups, { columns = { "arm", "count", "median", "low", "high" } })
    ex:table(title .. "_tests", tests, { columns = { "a", "b", "effect", "p" } })
  end
  return runs
end

-- Images of 16 by 16 pixels. Each arm adds one processor to the last, and neurons to read it.
local layers = {
  { kind = "resample", inputs = { "real[256]" }, outputs = { "real[16]" }, rows = { 16, 4 } },
  { kind = "compete", inputs = { "real[16]" }, outputs = { "real[8]" } },
}
local layer_counts = { pixels = 0, resample = 1, compete = 2 }

---A network learns from one set of images and is selected by another. The winner meets a third.
---@param point { arm: string, rate: number }
local function classify(point)
  local processors = table.move(layers, 1, layer_counts[point.arm], 1, {})
  local ports = { { "real", "real" }, { "real[256]" } }
  for i, layer in ipairs(processors) do
    ports[i + 2] = layer.outputs
  end
  for _, inputs in ipairs(ports) do
    table.insert(processors, { kind = "tanh", inputs = inputs, rate = point.rate })
    table.insert(processors, { kind = "threshold", inputs = inputs, rate = point.rate })
  end
  local training = dgca.grammar.images { count = params.images, epochs = 5 }
  local selection = dgca.grammar.images { count = params.images }
  local evolution = dgca.grammar.evolution {
    task = training,
    processors = processors,
    max_parts = 12,
    max_size = 12,
  }
  evolution:run(
    function(grammar) return (grammar:express():train(training):test(selection)) end,
    { evaluations = params.evaluations }
  )
  local network = evolution:best():express():train(training)
  return {
    error = network:test(dgca.grammar.images { count = 5 * params.images }),
    network = network,
  }
end

local rates = { 0.01, 0.1, 1, 10 }
local runs = contest("images", {
  { name = "pixels", settings = { rate = rates } },
  { name = "resample", settings = { rate = rates } },
  { name = "compete", settings = { rate = rates } },
}, classify, { "error" })
local winner = runs[1]
for _, run in ipairs(runs) do
  if run.error < winner.error then winner = run end
end
local graph, kinds = winner.network:graph()
graph:draw(ex:path "classifier.svg", { title = "The best classifier", state_names = kinds })
dgca.save(ex:path "classifier.json", winner.network)

---@param frequency number
---@return dgca.GrammarTask
local function wave(frequency)
  local patterns, labels, phase = {}, {}, dgca.random.uniform(0, 2 * math.pi)
  for i = 1, 60 do
    patterns[i] = dgca.random.uniform(-2, 2)
    labels[i] = math.sin(frequency * patterns[i] + phase)
  end
  return dgca.grammar.task { patterns = patterns, labels = labels }
end

---The cell is two hidden neurons and their sum. Its graph adds another such cell, as a correction.
---The task goes from a gentle wave to a steep one and back, twice, and is tested before each change.
---@param point { rate: number, limit: integer?, above: number? }
local function follow(point)
  local hidden = { kind = "tanh", inputs = 1, rate = point.rate }
  local stage = {
    name = "stage",
    inputs = { "real" },
    outputs = { "real" },
    processors = {
      { hidden, 1 },
      { hidden, 1 },
      { { kind = "sum", rate = point.rate }, "p1", "p2" },
    },
    graph = { { "stage", 1 }, { "sum", "p3", "c1" } },
    limit = point.limit or 6,
    develop = point.above and { above = point.above, below = point.above / 2 },
  }
  local network = dgca.grammar({ stage }):express()
  local errors, sizes = {}, {}
  for i, frequency in ipairs { 0.5, 3, 0.5, 3, 0.5 } do
    local seen, unseen = wave(frequency):split(2 / 3)
    errors[i], sizes[i] = network:train(seen, params.epochs):test(unseen), #network
  end
  return {
    error = dgca.stats.mean(errors),
    gentle_size = (sizes[3] + sizes[5]) / 2,
    steep_size = (sizes[2] + sizes[4]) / 2,
  }
end

rates = { 0.01, 0.03, 0.1 }
contest("waves", {
  { name = "fixed", settings = { rate = rates, limit = { 0, 2, 6 } } },
  { name = "developing", settings = { rate = rates, above = { 0.004, 0.016, 0.064 } } },
}, follow, { "error", "gentle_size", "steep_size" })

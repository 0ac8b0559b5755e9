-- The tasks' series, and the user's own.
local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

test("Mackey-Glass passes through its known values", function()
  local task = dgca.task.mackey_glass()
  equal({ task.washout, task.train, task.test, #task:inputs() }, { 100, 2000, 500, 2600 })
  for t, x in pairs { [0] = 1.2, [1000] = 0.96366797, [2000] = 1.18714762 } do
    local u = task:inputs()[t + 1]
    near(1 + math.log((1 + u) / (1 - u)) / 2, x, 1e-8)
  end
  equal(
    tostring(task),
    "task mackey_glass: 1 in, 1 out; washout 100, train 1 × 2000, validation 1 × 500, test 10 × 500"
  )
end)

test("skip starts later in the same series, and a saved task is the same", function()
  for _, name in ipairs { "mackey_glass", "narma", "oscillators", "lorenz" } do
    dgca.seed(5)
    local whole = dgca.task[name] { train = 50, test = 5 }
    dgca.seed(5)
    local later = dgca.task[name] { train = 50, test = 5, skip = 33 }
    equal({ later:inputs()[9], later:targets()[100] }, { whole:inputs()[42], whole:targets()[133] })
    local loaded = support.reloaded(later)
    equal(
      { tostring(loaded), loaded:inputs(), loaded:targets() },
      { tostring(later), later:inputs(), later:targets() }
    )
  end
end)

test("NARMA follows its equation at every step, even where it had to be drawn again", function()
  local function check(options, a, b, c, d)
    local task, order = dgca.task.narma(options), options.order
    local u, y, sum = task:inputs(), task:targets(), 0
    for t = 2, #y do
      sum = sum + y[t - 1] - (y[t - order - 1] or 0)
      local value = a * y[t - 1] + b * y[t - 1] * sum + c * (u[t - order + 1] or 0) * u[t] + d
      near(y[t], options.squash and 1 - 2 / (math.exp(2 * value) + 1) or value, 1e-9)
    end
    assert(dgca.stats.summary(y).max < 3)
  end
  check({ order = 10, train = 200000 }, 0.3, 0.05, 1.5, 0.1)
  check({ order = 20, squash = true }, 0.3, 0.05, 1.5, 0.01)
  check({ order = 30 }, 0.2, 0.04, 1.5, 0.001)
  check({ order = 5, constants = { 0.1, 0.02, 1, 0.3 } }, 0.1, 0.02, 1, 0.3)
end)

test("no order of NARMA saturates, and constants that would are refused", function()
  for _, order in ipairs { 2, 10, 11, 20, 24, 27, 29, 30, 31, 200 } do
    for seed = 30, 39 do
      local y = dgca.task.narma({ order = order, rng = dgca.rng(seed) }):targets()
      local last = dgca.stats.summary(table.move(y, #y - 499, #y, 1, {}))
      assert(last.mean < 0.5 and last.sd > 0.02, order)
    end
  end
  for _, squash in ipairs { true, false } do
    raises(
      "runs away or saturates",
      dgca.task.narma,
      { order = 40, constants = { 0.3, 0.05, 1.5, 0.1 }, squash = squash }
    )
  end
end)

test("a series that comes to rest is refused", function()
  raises("change its 'constants'", dgca.task.narma, { constants = { 0.3, 0, 0, 0.1 } })
  raises("change its 'delay'", dgca.task.mackey_glass, { delay = 2 })
  raises("change its 'frequencies'", dgca.task.oscillators, { frequencies = { 0 } })
  raises("never changes", dgca.task.series, { inputs = { 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 } })
end)

test("oscillators add sines", function()
  near(dgca.task.oscillators():inputs()[11], math.sin(2) + math.sin(3.11), 1e-14)
  near(dgca.task.oscillators({ frequencies = { 0.5 } }):targets()[1], math.sin(0.5), 1e-15)
end)

test("Lorenz has the attractor's mean height, and visits both wings", function()
  local x, z = {}, {}
  for t, point in ipairs(dgca.task.lorenz({ interval = 0.1 }):inputs()) do
    x[t], z[t] = point[1], 25 + 20 * point[3]
  end
  near(dgca.stats.mean(z), 23.55, 0.3)
  near(20 * dgca.stats.sd(x), 7.92, 0.2)
end)

test("the user's series is split by its length", function()
  local series = dgca.task.mackey_glass({ train = 401 }):inputs()
  local function split(options)
    options.inputs = series
    local task = dgca.task.series(options)
    return { task.washout, task.train, task.test }
  end
  equal(split {}, { 50, 750, 200 })
  equal(split { train = 900 }, { 50, 900, 50 })
  equal(split { test = 10, washout = 0, skip = 100 }, { 0, 890, 10 })
  equal(split { targets = series, ahead = 1 }, { 50, 750, 200 })
  equal(split { stretches = { test = 1 } }, { 50, 550, 200 })
  equal(split { stretches = { train = 2, validation = 3, test = 5 } }, { 50, 275, 50 })
end)

test("a file gives the same task as a list", function()
  local lines, inputs, targets = { "\239\187\191when;a;b;wanted" }, {}, {}
  for t = 1, 30 do
    lines[t + 1] = ("day %d;%d,5;%d;%d"):format(t, t, -t, t * t)
    inputs[t], targets[t] = { t + 0.5, -t }, t * t
  end
  local path = support.write(support.directory() .. "/series.csv", table.concat(lines, "\r\n"))
  local task = dgca.task.series { file = path, inputs = { "a", 3 }, targets = "wanted" }
  equal({ task:inputs(), task:targets() }, { inputs, targets })
  support.write(path, "a,b\n1,2\n3,NaN\n5,6\n")
  raises(
    "series.csv': line 3: column 'b' holds 'NaN'",
    dgca.task.series,
    { file = path, inputs = { 1, 2 } }
  )
  support.write(path, ",a\n0,2\n1,4\n")
  raises("series.csv' is too short", dgca.task.series, { file = path })
  raises("name the 'inputs' columns", dgca.task.series, { file = path, targets = "a" })
end)

test(
  "a task that gives its answer away is refused, and the honest one learns nothing of noise",
  function()
    local rows, path = {}, support.directory() .. "/noise.csv"
    for day = 1, 1000 do
      local level = dgca.random.normal()
      rows[day] =
        { day = day, level = level, feet = 3.28 * level + 7, tide = 1000 * math.sin(day / 9) }
    end
    dgca.csv.write(path, rows)
    local function nrmse(options)
      options.file = path
      local esn = dgca.analyzer.reservoir { task = dgca.task.series(options), standardise = true }
      return esn(dgca.graph.random(50, 0.06, { states = 3 })).nrmse
    end
    raises("name the 'inputs' columns", nrmse, {})
    raises("column 'day' only counts the steps", nrmse, { inputs = { "day", "level" } })
    raises("input column 'level'", nrmse, { inputs = { "day", "level" }, targets = "level" })
    raises("input column 'feet'", nrmse, { inputs = "feet", targets = "level" })
    assert(nrmse { inputs = { "day", "level" }, targets = "level", ahead = 1 } > 0.9)
    assert(nrmse { inputs = { "tide", "level" } } > 0.65) -- the large column does not hide the other
  end
)

test("a bad series is refused by name", function()
  local series = dgca.task.series
  raises("'inputs' is too short: it has 3 steps", series, { inputs = { 1, 2, 3 }, train = 100 })
  raises("'inputs' is too short", series, { inputs = {} })
  raises("'inputs[3]' must be a number", series, { inputs = { 1, 2, 0 / 0, 4, 5 } })
  raises("'inputs[3]' must be a number", series, { inputs = { 1, 2, 0 / 0, 4, 5, 6 }, skip = 1 })
  raises(
    "'targets[2][1]' must be a number",
    series,
    { inputs = { 1, 2 }, targets = { { 1 }, { math.huge } } }
  )
  raises(
    "'inputs[2]' must have 2 numbers, got 1",
    series,
    { inputs = { { 1, 2 }, { 1 }, { 3, 4 } } }
  )
  raises(
    "'inputs' has 3 steps, but 'targets' has 2",
    series,
    { inputs = { 1, 2, 3 }, targets = { 1, 2 } }
  )
  raises("'inputs' must be a list", series, {})
  raises("'train' must be a whole number from 1", dgca.task.mackey_glass, { train = 0.5 })
  raises("'delay' must be a number", dgca.task.mackey_glass, { delay = 0 })
  raises("not both", dgca.task.oscillators, { count = 1, frequencies = { 1 } })
end)

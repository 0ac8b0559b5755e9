local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function miss(point)
  if point.guess == 9 then return nil end
  return { miss = math.abs(point.aim - (point.guess or 0)), luck = math.random() }
end

local function tune(options, work)
  for key, value in pairs { settings = { guess = { 9, 1, 2, 3 } }, value = "miss", goal = "min" } do
    options[key] = options[key] or value
  end
  return dgca.tune({ aim = { 1, 3 } }, work or miss, options)
end

test("each arm gets its best setting, and a run with no value is the worst", function()
  local runs, chosen = tune { replicates = 2 }
  equal(chosen, { { aim = 1, guess = 1, median = 0 }, { aim = 3, guess = 3, median = 0 } })
  equal({ #runs, runs[4].aim, runs[4].guess, runs[4].replicate, runs[4].miss }, { 4, 3, 3, 2, 0 })
  equal(select(2, tune { goal = "max" })[1], { aim = 1, guess = 3, median = 2 })
end)

test("no run shares a pilot's seed, and workers change nothing", function()
  local seen = {}
  local runs = tune({}, function(point)
    local draw = math.random()
    assert(not seen[draw])
    seen[draw] = true
    return { miss = draw + point.guess }
  end)
  dgca.seed(1)
  dgca.workers(2)
  equal(tune({}, function(point) return { miss = math.random() + point.guess } end), runs)
  dgca.workers(1)
end)

test("an untuned arm has no pilots and no settings", function()
  local runs, chosen = tune { untuned = { aim = 1 }, replicates = 1 }
  equal({ #chosen, runs[1].guess, runs[1].miss, runs[2].guess }, { 1, nil, 1, 3 })
end)

test("mistakes are named", function()
  raises("no pilot returned a 'mis'", tune, { value = "mis" })
  raises("both an arm's name and a setting", tune, { settings = { aim = { 1 } } })
  raises("has no values", tune, { settings = { guess = {} } })
  raises("which 'arms' lacks", tune, { untuned = { aims = 1 } })
  raises("must be a table", tune, {}, function() return 1 end)
end)

test("where most pilots fail, the setting that fails least wins", function()
  local function seldom(point) return point.guess == 2 and point.replicate == 1 and { miss = 1 } end
  equal(select(2, tune({}, seldom))[1].guess, 2)
  raises("'untuned' has aim = 2", tune, { untuned = { aim = 2 } })
end)

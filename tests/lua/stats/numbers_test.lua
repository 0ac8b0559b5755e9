local support = require "support"
local test, equal, near, raises = support.test, support.equal, support.near, support.raises

test("one seed gives one sequence, to math.random too", function()
  dgca.seed(42)
  local first = { math.random(), math.random(10), dgca.random.normal() }
  math.randomseed(42)
  equal({ math.random(), math.random(10), dgca.random.normal() }, first)
  equal(dgca.seed(), 42)
end)

test("streams are separate, and can be copied and saved", function()
  local rng = dgca.rng(1, 5)
  assert(rng:copy():uniform() ~= dgca.rng(1, 6):uniform())
  assert(dgca.rng(1):uniform() ~= dgca.rng(1 + (1 << 32)):uniform())
  equal(support.reloaded(rng):gamma(2), rng:gamma(2))
end)

test("each distribution has its mean", function()
  for _, case in ipairs {
    { "uniform", 3, 2, 4 },
    { "integer", 3.5, 6 },
    { "normal", 2, 2, 1 },
    { "lognormal", math.exp(0.125), 0, 0.5 },
    { "exponential", 3, 3 },
    { "gamma", 6, 2, 3 },
    { "beta", 0.25, 1, 3 },
    { "poisson", 4, 4 },
    { "binomial", 3, 10, 0.3 },
    { "geometric", 4, 0.25 },
  } do
    local draws = {}
    for i = 1, 20000 do
      draws[i] = dgca.random[case[1]](table.unpack(case, 3))
    end
    near(dgca.stats.mean(draws), case[2], 0.03 * case[2])
  end
end)

test("a uniform draw keeps within its bounds", function()
  for _ = 1, 100 do
    assert(dgca.random.uniform(0.9, 0.9) == 0.9)
  end
end)

test("every order of a sample is as likely", function()
  local counts = {}
  for _ = 1, 12000 do
    local order = table.concat(dgca.random.sample(4, 2))
    counts[order] = (counts[order] or 0) + 1
  end
  for _, count in pairs(counts) do
    near(count, 1000, 120)
  end
end)

test("statistics of known lists", function()
  local summary = dgca.stats.summary { 5, 1, 4, 2, 3 }
  near(summary.sd, math.sqrt(2.5), 1e-12)
  equal({ summary.min, summary.q1, summary.median, summary.q3, summary.max }, { 1, 2, 3, 4, 5 })
  equal(dgca.stats.median { 1, 2, math.huge }, 2)
  equal(dgca.stats.median { 1, math.huge, math.huge, math.huge }, math.huge)
  equal(dgca.stats.mean { 1, math.huge, 2 }, math.huge)
  near(dgca.stats.spearman({ 1, 2, 3 }, { 1, 8, 27 }), 1, 1e-12)
  raises("'list' is empty", dgca.stats.mean, {})
  raises("got NaN", dgca.stats.mean, { 0 / 0 })
  raises("equally long", dgca.mean_abs_difference, { 1 }, { 1, 2 })
end)

test("pairs has a fixed order, and allows removal", function()
  local values, order = { 10, b = 1, a = 2, c = 3, [true] = 4, [0.5] = 5 }, {}
  for key in pairs(values) do
    order[#order + 1] = key
    values.b = nil
  end
  equal(order, { 0.5, 1, "a", "c", true })
end)

test("two thousand million trials have the binomial's variance", function()
  local draws = {}
  for i = 1, 10000 do
    draws[i] = dgca.random.binomial(2e9, 0.5)
  end
  support.near(dgca.stats.variance(draws) / 5e8, 1, 0.05)
end)

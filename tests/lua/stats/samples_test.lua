-- Tests of two samples, beside SciPy's figures and exact counts.
local support = require "support"
local test, equal, near = support.test, support.equal, support.near

local function steps(count, first, step)
  return dgca.map(count, function(i) return first + step * (i - 1) end)
end

test("Mann-Whitney is exact for a small sample against any other", function()
  near(
    dgca.stats.mann_whitney({ -1, -2, -3 }, steps(2000, 1, 1)).p * (2003 * 2002 * 2001 / 6),
    2,
    1e-9
  )
  near(dgca.stats.mann_whitney(steps(100001, 0, 1), steps(8, 15000.5, 10000)).p, 1, 1e-4)
  near(dgca.stats.mann_whitney(steps(5, 0.5, 150), steps(1200, 1, 1)).p, 0.05149731080102529, 1e-12)
end)

test("Kolmogorov-Smirnov, exact and in the limit", function()
  equal(dgca.stats.ks({ 1, 2, 2, math.huge }, { math.huge, 2, 1, 2 }), { d = 0, p = 1 })
  near(dgca.stats.ks({ 1e-12, 2e-12 }, { 3e-12, 4e-12, 5e-12 }).p, 0.2, 1e-12)
  local found = dgca.stats.ks(steps(300, 0.5, 1), steps(170, 90, 1.5))
  near(found.d, 0.3, 1e-12)
  near(found.p / 3.9404599168583555e-09, 1, 1e-9)
  near(dgca.stats.ks(steps(20000, 0.5, 1), steps(20000, 300, 1)).p, 0.02199, 2e-4)
end)

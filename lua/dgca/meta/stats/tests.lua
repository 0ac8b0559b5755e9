---@meta _
-- Tests of whether two samples differ. They use ranks, so infinities are allowed.

---@class dgca
local dgca = require "dgca"

---@class dgca.stats
dgca.stats = dgca.stats

---@class dgca.MannWhitney
---@field u number The pairs in which the value of `a` is the larger. A tie counts a half.
---@field p number Two-sided.
---@field effect number Vargha and Delaney's A: `u` as a share of all pairs. 0.5 is no difference.

---Mann and Whitney's test of two independent samples. As in SciPy, it is exact where a sample has up
---to 8 values and nothing ties, and otherwise normal, corrected for ties and continuity.
---```lua
---print(dgca.stats.mann_whitney({ 1, 4, 2, 3 }, { 5, 7, 6, 3.5 }).p)
---```
---@param a number[]
---@param b number[]
---@return dgca.MannWhitney
function dgca.stats.mann_whitney(a, b) end

---Wilcoxon's signed-rank test of paired samples. Equal pairs are left out. It is exact for up to 50
---others, and otherwise normal, corrected for ties.
---```lua
---print(dgca.stats.wilcoxon({ 3, 5, 4, 6, 8, 7 }, { 1, 4, 4, 3, 2, 3 }).p)
---```
---@param a number[]
---@param b number[]
---@return { w: number, p: number } # The smaller sum of ranks, and the two-sided p.
function dgca.stats.wilcoxon(a, b) end

---Kolmogorov and Smirnov's test of whether two samples have one distribution. Its p is exact for up to
---10^8 pairs of values. Ties make it too high, never too low.
---```lua
---print(dgca.stats.ks({ 1, 4, 2, 3 }, { 5, 7, 6, 3.5 }).d)
---```
---@param a number[]
---@param b number[]
---@return { d: number, p: number } # The largest gap between the cumulative distributions, and its p.
function dgca.stats.ks(a, b) end

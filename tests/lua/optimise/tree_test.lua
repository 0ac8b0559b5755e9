local support = require "support"
local test, equal = support.test, support.equal

local function evolved(method, islands)
  local search = dgca.optimiser[method] {
    genome = { size = 6 },
    population = 8,
    ancestry = true,
    islands = islands,
    migration = islands and 3,
  }
  search:run(function(x) return x[1] - x[2] end, { evaluations = 400 })
  return search
end

test("the population's lineage is all of its members' lines", function()
  for _, search in ipairs { evolved "microbial", evolved "cmaes", evolved("generational", 3) } do
    local expected, got = {}, {}
    for _, member in ipairs(search:population()) do
      for _, ancestor in ipairs(search:lineage(member.evaluation)) do
        expected[ancestor.evaluation] = true
      end
    end
    for _, member in ipairs(search:lineage "population") do
      assert(not got[member.evaluation] and (got[member.parents[1]] or not member.parents[1]))
      got[member.evaluation] = true
    end
    equal(got, expected)
  end
end)

test("the tree has a tip for each member", function()
  local search, lines, tips = evolved "microbial", dgca.plot.lines, {}
  rawset(dgca.plot, "lines", function(_, series)
    for i = 3, #series.x, 4 do
      if series.x[i] == search.evaluations then tips[series.y[i]] = true end
    end
  end)
  dgca.plot.lineage(nil, search, { tree = true })
  rawset(dgca.plot, "lines", lines)
  equal(#tips, 8)
end)

test("an ancestor's novelty is the same however the search was read or saved", function()
  local path, trees = support.directory() .. "/search.json", {}
  for i, look in ipairs {
    function(search) return search end,
    function(search) return search:population() and search end,
    function(search) return dgca.save(path, search) or dgca.load(path) end,
  } do
    local search =
      dgca.optimiser.novelty { genome = { size = 2 }, ancestry = true, rng = dgca.rng(1) }
    for _ = 1, 10 do
      search:tell(search:ask())
      search = look(search)
    end
    trees[i] = { search:lineage(), search:lineage "population" }
  end
  equal(trees[2], trees[1])
  equal(trees[3], trees[1])
end)

test("a member that is an ancestor too is scored again as one, after loading as before", function()
  local path, search = support.directory() .. "/search.json", evolved "generational"
  dgca.save(path, search)
  local loaded = dgca.load(path)
  for _, each in ipairs { search, loaded } do
    each:run(function(x) return x[1] + 10 end, { generations = 4 })
  end
  equal(loaded:lineage "population", search:lineage "population")
end)

local support = require "support"

local function profile(script, flags)
  local path = support.write(support.directory() .. "/s.lua", script)
  return support.shell(
    ("cd %s && %s --profile %s s.lua"):format(path:match ".*/", support.dgca, flags or "")
  )
end

-- Each part works for a set time, so that it is sampled on any machine.
local SCRIPT = [[
local function spin() local stop = os.clock() + 0.1 repeat for _ = 1, 1e4 do end until os.clock() > stop end
local analyzer, stop = dgca.analyzer.motifs(), os.clock() + 0.1
repeat analyzer(dgca.graph.ring(50)) until os.clock() > stop
dgca.optimiser.random({ genome = { size = 1 } }):run(function() spin() return 1 end, { evaluations = 1 })
]]

support.test("it names the script's functions and dgca's calls, on one screen", function()
  local output, status = profile(SCRIPT, "--sandbox")
  assert(
    status == 0 and output:find "spin %(.*s%.lua:1%)" and output:find "dgca.MotifAnalyzer",
    output
  )
  assert(select(2, output:gsub("\n", "")) <= 24)
end)

support.test("an analyzer that a fitness returns from is named, and not the search", function()
  local output = profile [[
    local ring = dgca.graph.ring(300)
    local difference = dgca.analyzer.difference { target = ring, measures = { "spectrum" } }
    local search = dgca.optimiser.random { genome = { size = 1 } }
    search:run(function() return difference(ring) end, { evaluations = 30 })
  ]]
  assert(output:find "dgca.DifferenceAnalyzer", output)
end)

support.test("a function that only dgca calls is not given dgca's name for it", function()
  local output = profile [[
    local function slow() local stop = os.clock() + 0.1 repeat until os.clock() > stop return 1 end
    dgca.analyzer.difference { target = dgca.graph.ring(5), measures = { slow = slow } }
  ]]
  assert(output:find " function %([^\n]*s%.lua:1%)", output)
end)

support.test("a script that fails, exits or is interrupted still has one", function()
  for _, ending in ipairs {
    "error 'oh'",
    "os.exit(3)",
    "io.popen('kill -INT $PPID'):close() while true do end",
  } do
    local output, status = profile(SCRIPT .. ending)
    assert(status ~= 0 and output:find "spin", output)
  end
end)

local support = require "support"
local test, equal, quote = support.test, support.equal, support.quote

local function run(arguments, before)
  return support.shell((before or "") .. support.dgca .. " " .. arguments)
end

local function fails(text, arguments)
  local output, status = run(arguments)
  assert(status ~= 0 and output:find(text, 1, true), output)
end

test("it takes lua's options and arguments", function()
  local folder = support.directory()
  support.write(folder .. "/answer.lua", "return 42")
  support.write(
    folder .. "/script.lua",
    "#!/usr/bin/env dgca\nprint(arg[0], arg[-1], x, answer, ...)"
  )
  local before = ("cd %s && LUA_PATH='./?.lua' LUA_INIT='x = 1' "):format(folder)
  equal(run("-l answer -- script.lua -e b", before), "script.lua\t--\t1\t42\t-e\tb\n")
  equal(run("-E -e 'print(x)'", before), "nil\n")
  equal(run("- a", "echo 'print(...)' | "), "a\n")
  equal(run("", "echo 'print(#dgca.graph.ring(3))' | "), "3\n")
  equal(run "-W -e 'warn \"careful\"'", "Lua warning: careful\n")
  assert(run("-v"):find(dgca.version, 1, true))
end)

test("--seed repeats a script, and without it each run differs", function()
  local script = "-e 'print(dgca.seed(), math.random(0))'"
  equal(run("--seed 7 " .. script), run("--seed=7 " .. script))
  assert(run(script) ~= run(script))
end)

test("a script's globals cannot break dgca, though its print is heeded", function()
  local script = [[
    local write, globals = io.write, _G
    for name in pairs(_G) do globals[name] = name == "dgca" and dgca or 1 end
    dgca.zoo.cube:grow():draw "cube.svg"
    dgca.save("rows.json", dgca.sweep({ a = { 1, 2 } }, function(point) return { b = point.a } end))
    dgca.help "max_steps"
    print = function() write "redirected " end
    dgca.graph.single():show()
    dgca.runner { max_node = #dgca.load "rows.json" }
  ]]
  for _, workers in ipairs { 1, 2 } do
    local output =
      run(("-j %d -e %s"):format(workers, quote(script)), ("cd %s && "):format(support.directory()))
    assert(output:find "max_steps.*redirected.*did you mean 'max_nodes'", output)
  end
end)

test("mistakes get a message and a failing status", function()
  fails("unknown option '--sed'", "--sed 1")
  fails("'--seed' needs a value", "--seed")
  fails("'seed' must be", "--seed x -e ''")
  fails("save it as UTF-8", support.write(support.directory() .. "/wide.lua", "\255\254x\0"))
  fails("cannot open missing.lua", "missing.lua")
  fails("did you mean 'quickstart'?", "quikstart")
  fails("(command line):1: unknown option 'max_node'", "-e 'dgca.runner { max_node = 1 }'")
  fails("cannot write to standard output", "-e 'print(1)' >/dev/full")
end)

test("Ctrl-C stops a Lua loop and a long call", function()
  for _, work in ipairs {
    "while true do end",
    "dgca.runner({ max_steps = 1e8 }):run(dgca.rule { decide = function() math.random() end }, dgca.graph.ring(99))",
    "local graph = dgca.graph.ring(3e6) while true do graph:hash() end",
  } do
    local interrupt = "io.popen 'sleep 0.2; kill -INT $PPID' "
    fails("interrupted", "-e " .. quote("held = " .. interrupt .. work))
  end
end)

test("bundled examples are listed, and run from anywhere", function()
  local listing = run "--examples"
  for _, name in ipairs(require("dgca.experiment.script").examples()) do
    assert(
      support.read("examples/" .. name .. ".lua"):find "^[^\n]*\n%-%- Topic: ",
      name .. " has no topic"
    )
    assert(
      listing:find("\n  " .. name .. " +%u[^\n]*[.?]\n"),
      name .. " needs a one-line summary, and a chapter as its topic"
    )
  end
  assert(listing:match("\nMotifs\n(.-)\n\n"):find "motif_survey")
  local output, status = run("quickstart", ("cd %s && "):format(support.directory()))
  assert(status == 0 and output:find "halting", output)
end)

test("the module works in stock Lua, with the same results", function()
  if support.sanitized then return end -- stock Lua has no sanitizer runtime
  local script =
    quote "local dgca = require 'dgca' dgca.seed(3) print(dgca.runner():run(dgca.rule(), dgca.graph.ring(8)))"
  local module = ("LUA_CPATH=%s/?.so "):format(quote(support.program:match "(.*)/"))
  equal(support.shell(module .. "lua5.4 -e " .. script), (run("-e " .. script)))
end)

test("--new writes a template that runs, and never overwrites a file", function()
  local before = ("cd %s && "):format(support.directory())
  equal(select(2, run("--new mine.lua", before)), 0)
  assert(run("--new mine.lua", before):find "there already")
  local output, status = run("mine.lua --evaluations 1000 --seed 1", before)
  assert(status == 0 and output:find "halting", output)
end)

test("table.sort leaves the equal items of a long list in their order", function()
  for _, count in ipairs { 101, 128, 1000 } do
    local rows = dgca.map(
      count,
      function(i) return { key = math.min(i, count - i) // 3, place = i } end
    )
    table.sort(rows, function(a, b) return a.key < b.key end)
    for i = 2, count do
      local a, b = rows[i - 1], rows[i]
      assert(a.key < b.key or a.key == b.key and a.place < b.place)
    end
  end
end)

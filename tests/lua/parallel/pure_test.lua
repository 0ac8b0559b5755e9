-- What keeps work from the workers and the checkpoints, how dgca says so, and dgca.pure.
local support = require "support"
local test, equal, quote = support.test, support.equal, support.quote

local modules = (os.getenv "DGCA_BUILD" or "build") .. "/tests/?.so"

---Returns a function that runs dgca beside the script, and gives its output.
local function workplace(script)
  local folder = support.directory()
  support.write(folder .. "/s.lua", script)
  return function(words)
    local command = "cd %s && LUA_CPATH=%s %s %s"
    return (support.shell(command:format(quote(folder), quote(modules), support.dgca, words)))
  end,
    folder
end

local function has(output, text) assert(output:find(text, 1, true), output) end

test(
  "a C module's work is kept only if it is declared, and its objects only within one script",
  function()
    local script = [[
    dgca.experiment()
    local foreign = %s(require "foreign")
    local scale = foreign.scaler(%d)
    print(dgca.map(3, function(i) return scale(i) end)[3])
    print(dgca.map(2, function(i) return foreign.scaler(i)(5) end)[2])]]
    local run, folder = workplace(script:format("", 2))
    run "s.lua --out a"
    has(run "s.lua --reuse a --out b", "6\n10\ndgca: took 0 items")
    support.write(folder .. "/s.lua", script:format("dgca.pure", 2))
    run "s.lua --out c -j 2"
    has(run "s.lua --reuse c --out d", "6\n10\ndgca: took 5 items")
    support.write(folder .. "/s.lua", script:format("dgca.pure", 3))
    has(run "s.lua --reuse c --out e", "9\n10\ndgca: took 2 items")
  end
)

test("a declared function vouches for the commands that only it leads to", function()
  local run, folder = workplace [[
    dgca.experiment()
    local function ask(line) return io.popen(line):read "n" end
    local score = dgca.pure(function() return ask "sh score.sh" end, { files = { "score.sh" } })
    print(dgca.map(2, function() return score() end)[1])
    print(dgca.map(3, function() return score() + ask "sh other.sh" end)[1])]]
  support.write(folder .. "/score.sh", "echo 1")
  support.write(folder .. "/other.sh", "echo 10")
  run "s.lua --out a"
  support.write(folder .. "/other.sh", "echo 20")
  has(run "s.lua --reuse a --out b", "1\n21\ndgca: took 2 items")
  support.write(folder .. "/score.sh", "echo 2")
  has(run "s.lua --reuse a --out c", "2\n22\ndgca: took 0 items")
  has(run "s.lua --resume a", "'score.sh' has changed")
  support.raises(
    "'files' must name files that can be read",
    dgca.pure,
    print,
    { files = { "nowhere" } }
  )
  equal(dgca.pure(has), has)
end)

test("a function that reaches every global is still resumed", function()
  local run = workplace [[
    dgca.experiment()
    WEIGHT = 2
    print(dgca.map(3, function(i)
      for _ = 1, 1e7 do end -- longer than a look at so large a reach, or it would not be kept
      return load "return WEIGHT"() * i
    end)[3])]]
  run "s.lua --out a"
  has(run "s.lua --reuse a --out b -j 2", "6\ndgca: took 3 items")
end)

test(
  "a second of lost work is explained once, with the variable, its place and the remedy",
  function()
    local run = workplace [[
    dgca.experiment()
    local count = 0
    local function tally() count = count + 1 end
    dgca.map(5, function() tally() os.execute "sleep 0.3" end)]]
    local output = run "s.lua"
    local text =
      "dgca: the function at s.lua:4 changes 'count' (s.lua:3), so its work cannot be kept for a resume. Return"
    has(output, text)
    equal(select(2, output:gsub("cannot be", "")), 1)
  end
)

test("a checkpoint writes nowhere but in the results folder", function()
  local engine = require "dgca.internal.parallel"
  local run, folder = workplace [[
    local ex = dgca.experiment()
    dgca.map(1, function() dgca.save(ex:path "aaaaaaaaaa", 1) end)]]
  run "s.lua --out a --seed 1"
  for number, name in ipairs { "../escaped", "script.lua", "bbbbbbbbbb" } do
    local forged = ("%s/forged%d"):format(folder, number)
    support.shell(("cp -r %s/a %s && rm %s/checkpoints.bin"):format(folder, forged, forged))
    do
      local from <close> = engine.open_journal(folder .. "/a/checkpoints.bin", false)
      local to <close> = engine.open_journal(forged .. "/checkpoints.bin", true)
      for entry in from.next, from do
        to:append((entry:gsub("aaaaaaaaaa", name)))
      end
    end
    has(
      run(("s.lua --reuse %s --out new%d"):format(forged, number)),
      number == 3 and "took 1" or "took 0"
    )
  end
  assert(not io.open(folder .. "/escaped"))
  equal(support.read(folder .. "/new2/script.lua"), support.read(folder .. "/s.lua"))
end)

test("a resume forgets what 'stop' said if a variable that the run read has changed", function()
  local run = workplace [[
    dgca.experiment()
    local search, goal = dgca.optimiser.random { genome = { size = 1 } }, tonumber(os.getenv "GOAL")
    search:run(function(x) return x[1] end, { stop = function(row) return row.generation == goal end })
    print(search.generations)]]
  has(run(("-v; GOAL=2 %s s.lua --out a"):format(support.dgca)), "\n2\n")
  has(run(("-v; GOAL=5 %s s.lua --resume a"):format(support.dgca)), "\n5\n")
end)

test("a reuse names each parameter that is not the script's default", function()
  local run = workplace "dgca.experiment { params = { size = 1, rate = 0.5, name = 'a' } }"
  run "s.lua --size 3 --out a"
  has(run "s.lua --reuse a --out b --rate 0.25", "--size 3 (default 1) from a")
end)

test("an object that a command's answer went into is not taken for the same", function()
  local run, folder = workplace [[
    dgca.experiment()
    local scale = dgca.pure(require "foreign").scaler(io.popen("cat factor"):read "n")
    print(dgca.map(2, function(i) return scale(i) end)[2])]]
  support.write(folder .. "/factor", "2")
  run "s.lua --out a"
  support.write(folder .. "/factor", "3")
  has(run "s.lua --reuse a --out b", "6\ndgca: took 0 items")
end)

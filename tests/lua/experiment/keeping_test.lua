-- What a resume, a reuse and a replay take from an earlier run, and what they refuse.
local support = require "support"
local test, equal = support.test, support.equal

-- `worked` counts the evaluations that really happen, through another program. That is an effect, so it lies.
-- It lingers, since work that is quicker to do again than to check is not kept.
local PRELUDE = [[
local ex = dgca.experiment { params = { budget = 8, scale = 1 } }
local worked = dgca.pure(function(value, line) return os.execute((line or "sleep 0.01") .. "; printf . >>worked") and value end)
]]

---Returns a function that runs dgca beside the script, and gives its output, status and evaluations.
local function workplace(script)
  local folder = support.directory()
  support.write(folder .. "/s.lua", PRELUDE .. script)
  return function(words)
    support.write(folder .. "/worked", "")
    local output, status =
      support.shell(("cd %s; unset LUA_PATH; exec 2>&1; %s %s"):format(folder, support.dgca, words))
    return output, status, #support.read(folder .. "/worked")
  end,
    folder
end

local function edit(path, old, new) support.write(path, (support.read(path):gsub(old, new))) end

local function expect(text, status, worked, output, got_status, got_worked)
  assert(output:find(text, 1, true), ("expected %q in: %s"):format(text, output))
  equal({ got_status, got_worked }, { status, worked })
end

local SEARCH = [[
local search = dgca.optimiser.generational { genome = { size = 2 }, population = 4 }
search:run(function(x) return worked(x[1] * ex.params.scale) end, { evaluations = ex.params.budget })
ex:table("best", { { score = select(2, search:best()) } }, { print = false })
]]

test("a reuse takes what is still valid, says how much, and leaves the old folder alone", function()
  local run, folder = workplace(SEARCH .. "slip()")
  expect("slip", 1, 8, run "s.lua --scale 2")
  local function listing()
    return support.shell(("cd %s/results && cksum $(ls -d * | head -1)/*"):format(folder))
  end
  local before = listing()
  support.write(folder .. "/s.lua", "-- every line has moved\n" .. PRELUDE .. SEARCH)
  expect("took 8 items or evaluations from results/s-", 0, 0, run "s.lua --reuse")
  expect("took 8", 0, 4, run "s.lua --reuse --budget 12 --out more")
  expect("took 0", 0, 8, run "s.lua --reuse --scale 3 --out scaled")
  local seed = dgca.load(folder .. "/more/experiment.json").seed
  run("s.lua --budget 12 --scale 2 --out fresh --seed " .. seed)
  equal(support.read(folder .. "/more/best.csv"), support.read(folder .. "/fresh/best.csv"))
  equal(listing(), before)
  expect("'nowhere' holds no run to reuse", 2, 0, run "s.lua --reuse nowhere")
end)

test(
  "a changed module or data file stops a resume, and a reuse computes what it affects",
  function()
    local run, folder = workplace [[
    local double = require "double"
    print(dgca.map(2, function(i) return worked(double(i)) end)[2])
    print(dgca.map(3, function(i) return worked(i + io.open("data"):read "n") end)[3])
  ]]
    support.write(folder .. "/double.lua", "return function(x) return 2 * x end")
    support.write(folder .. "/data", "10")
    expect("4\n13\n", 0, 5, run "s.lua --out a -j 2")
    expect("4\n13\n", 0, 0, run "s.lua --resume a")
    support.write(folder .. "/data", "20")
    expect(
      "cannot resume 'a': 'data' has changed\n'--reuse a' starts",
      2,
      0,
      run "s.lua --resume a"
    )
    expect("4\n23\n", 0, 3, run "s.lua --reuse a --out b")
    edit(folder .. "/double.lua", "2", "3")
    expect("double.lua' has changed", 2, 0, run "s.lua --resume b")
    expect("6\n23\n", 0, 2, run "s.lua --reuse b --out c")
  end
)

test("the work inside an unfinished item is kept, by workers too", function()
  local run = workplace [[
    dgca.map(2, dgca.pure(function()
      dgca.map(3, function() return worked(true, "sleep 0.03") end)
      if os.getenv "FAIL" then os.execute "sleep 0.2; kill -9 $(cat pid) 2>&-" end
    end))
  ]]
  local killed = ("-v; FAIL=1 sh -c 'echo $$ >pid; exec \"$0\" s.lua --out out%%d -j %%d' %s"):format(
    support.dgca
  )
  for workers = 1, 2 do
    local _, status, worked = run(killed:format(workers, workers))
    equal({ status, worked }, { 137, 3 * workers })
    local _, _, again = run(("s.lua --resume out%d -j %d"):format(workers, workers))
    assert(again <= 6 - 2 * workers, again)
  end
end)

test("only the stretches that change something are computed again", function()
  local run = workplace [[
    local finds = {}
    dgca.map(6, function(i) finds[#finds + 1] = worked(true, "sleep 0.02") and i == 3 and i or nil end)
    print("finds", #finds)
  ]]
  expect("finds\t1", 0, 6, run "s.lua --out a")
  expect("finds\t1", 0, 1, run "s.lua --resume a")
end)

test("Ctrl-C says what is not kept", function()
  local run = workplace [[
    local count = 0
    dgca.map(1000, function(i)
      count = count + 1
      if i == 30 then io.popen("kill -INT $PPID"):close() end
      for _ = 1, 3e5 do end
    end)
  ]]
  local output = run "s.lua"
  assert(
    output:find "will repeat the work that could not be kept: the function at s.lua:4 changes 'count'"
      and not output:find "is kept",
    output
  )
end)

test("a result that names its folder is not taken into another", function()
  local run, folder = workplace [[
    dgca.map(1, function() dgca.save(ex:path "one.json", worked(1)) end)
    print(dgca.map(2, function() return worked(ex:path "x") end)[1])
  ]]
  run "s.lua --out first"
  expect("second/x\n", 0, 2, run "s.lua --reuse first --out second")
  equal(dgca.load(folder .. "/second/one.json"), 1)
end)

test("an earlier result is not overwritten by a different one, nor appended to twice", function()
  local run, folder = workplace [[
    io.open(ex:path "mood.txt", "w"):write(os.getenv "MOOD" or "glad"):close()
    if ex.params.scale == 2 then io.open("all.txt", "a"):write "line\n" end
  ]]
  run "s.lua --out a"
  support.write(folder .. "/a/x.csv.123.part", "")
  expect(
    "which is kept as 'a/mood.txt.earlier-1'",
    0,
    0,
    run(("-v; MOOD=sad %s s.lua --resume a"):format(support.dgca))
  )
  equal(support.read(folder .. "/a/mood.txt.earlier-1"), "glad")
  assert(not io.open(folder .. "/a/x.csv.123.part"))
  run "s.lua --out b --scale 2"
  expect("it would append the same lines to 'all.txt' again", 2, 0, run "s.lua --resume b")
end)

test("two experiments in one script keep their work apart", function()
  local run, folder = workplace [[
    for sign = -1, 1, 2 do
      local own = dgca.experiment { params = { budget = 8, scale = 1 } }
      dgca.save(own:path "x.json", dgca.map(1, function() return worked(sign) end))
    end
  ]]
  expect("results in a/experiment-3", 0, 2, run "s.lua --out a")
  expect("resuming a/experiment-3", 0, 0, run "s.lua --resume a")
  expect("took 1 item", 0, 0, run "s.lua --reuse a --out b")
  equal(
    { dgca.load(folder .. "/b/experiment-2/x.json"), dgca.load(folder .. "/b/experiment-3/x.json") },
    { { -1 }, { 1 } }
  )
  expect("The results are the same: 2 files", 0, 2, run "--replay a")
end)

test("of two starts with one --out, the refused one changes nothing", function()
  local run, folder = workplace "dgca.save(ex:path 'seed.json', ex.seed)"
  for trial = 1, 5 do
    local start = ("s.lua --out out%d --seed "):format(trial)
    local output = run(("%s1 & %s %s2; wait"):format(start, support.dgca, start))
    equal(select(2, output:gsub("results in", "")), 1)
    local out = ("%s/out%d/"):format(folder, trial)
    equal(dgca.load(out .. "experiment.json").seed, dgca.load(out .. "seed.json"))
  end
end)

test("an unfinished folder of release 1 finishes, with what it remembered", function()
  local folder = support.directory()
  local command =
    "cp -r tests/data/saved/experiment %s && cd %s/experiment && rm found.json && %s script.lua --resume ."
  local output, status = support.shell(command:format(folder, folder, support.dgca))
  assert(status == 0, output)
  equal(
    dgca.load(folder .. "/experiment/found.json"),
    dgca.load "tests/data/saved/experiment/found.json"
  )
end)

test("a replay compares after os.exit, saved values by value, and pictures apart", function()
  local run, folder = workplace [[
    dgca.save(ex:path "x.json", { 0.1 })
    dgca.graph.ring(3):draw(ex:path "ring.svg")
    os.exit(0)
  ]]
  run "s.lua --out a"
  edit(folder .. "/a/x.json", "%[.*%]", "[ 1e-1 ]")
  edit(folder .. "/a/ring.svg", "<svg", "<svg ")
  edit(folder .. "/a/experiment.json", '"GSL":"', '"GSL":"0.')
  expect(
    "the same: 1 file.\nThese pictures differ:\n  ring.svg\nGSL was 0.",
    0,
    0,
    run "--replay a"
  )
  edit(folder .. "/a/x.json", "1e%-1", "0.2")
  expect("x.json differs from line 1", 1, 0, run "--replay a")
end)

-- Reports of several seeds and conditions, made from the command line.
local support = require "support"
local test, equal = support.test, support.equal

-- Gives a function that runs dgca beside the script, and one that reads a page's rows and words.
local function workshop(script)
  local folder = support.directory()
  support.write(folder .. "/s.lua", script)
  local function run(words)
    return support.shell(("cd %s && %s %s"):format(folder, support.dgca, words))
  end
  local function page(path)
    local body = support.read(folder .. "/" .. path):match "<body>.*"
    return (body:gsub("</t[dh]>", "|"):gsub("%b<>", ""))
  end
  return run, page, folder
end

local function holds(text, ...)
  for _, part in ipairs { ... } do
    assert(text:find(part, 1, true), ("no %q in:\n%s"):format(part, text))
  end
end

test("rows are matched by their keys, in whatever order they come", function()
  local run, page = workshop [[
    local ex = dgca.experiment()
    local rows = dgca.sweep({ size = { 2, 5 } }, function(point)
      return { score = 100 * point.size + 10 * ex.seed + point.replicate }
    end, { replicates = 3 })
    table.sort(rows, function(a, b) return a.score * (-1) ^ ex.seed < b.score * (-1) ^ ex.seed end)
    ex:table("swept", rows)
    local pair = { { way = "up", x = ex.seed }, { way = "down", x = -ex.seed } }
    if ex.seed == 2 then pair = { pair[2], pair[1] } end
    ex:table("told", pair, { keys = { "way" } })
    ex:table("untold", pair)
    ex:table("repeated", dgca.sweep({ size = { 7 } }, function() return { { step = 1 }, { step = 9 } } end))
  ]]
  holds(run "s.lua --seed 1..3 --out runs", "size  replicate  score")
  holds(
    page "runs/report.html",
    "size|score|seeds|",
    "2|222 (212 to 232)|3|",
    "5|522 (512 to 532)|3|"
  )
  holds(page "runs/report.html", "up|2 (1 to 3)|3|", "down|-2 (-3 to -1)|3|")
  holds(page "runs/report.html", "shown apart", "2|down|-2|\n2|up|2|", "3|7|1|1|\n3|7|1|9|")
  holds(run "--replay runs/seed-2", "The results are the same: 4 files")
end)

test("missing values are counted, and p-values only listed", function()
  local run, page, folder = workshop [[
    local ex = dgca.experiment { params = { transient = 50 } }
    local transient = ex.seed > 1 and ex.seed or nil
    ex:table("only", { { transient = transient } })
    ex:table("mixed", { { found = ex.seed > 1, p = ex.seed / 10, score = ex.seed > 2 and ex.seed } })
    ex:compare { { what = "p of the difference", ours = ex.seed / 100 } }
  ]]
  run "s.lua --seed 1..4 --out runs"
  holds(page "runs/report.html", "3 (2 to 4) in 3 of 4|", "0.01; 0.02; 0.03; 0.04|")
  holds(
    page "runs/report.html",
    "false in 1 of 4; true in 3 of 4|0.1; 0.2; 0.3; 0.4|3.5 (3 to 4) in 2 of 4; false in 2"
  )
  local rows = dgca.collate(folder .. "/runs", "only")
  equal({ #rows, rows[1].transient, rows[1].run_transient }, { 4, nil, 50 })
end)

test("a seed that fails is named and left out, also later, until it is resumed", function()
  local run, page, folder = workshop [[
    assert(dgca.seed() ~= 5)
    local ex = dgca.experiment()
    ex:table("t", { { score = 11 * ex.seed } })
    assert(ex.seed ~= 1 or os.remove "mended")
  ]]
  equal(select(2, run "s.lua --seed 1..5 -j 1 --out runs"), 1)
  for _ = 1, 2 do
    holds(page "runs/report.html", "33 (22 to 44)|3|", "left out: 1\n", "runs/seed-5")
    run "--report runs"
  end
  support.write(folder .. "/mended", "")
  equal(select(2, run "s.lua --seed 1..4 -j 1 --resume runs"), 0)
  holds(page "runs/report.html", "27.5 (11 to 44)|4|")
  os.remove(folder .. "/runs/seed-2/t.csv")
  run "--report runs"
  holds(page "runs/report.html", "33 (11 to 44)|3|", "may have failed: runs/seed-2")
end)

test("conditions are set side by side, with the tests of stats.compare", function()
  local run, page, folder = workshop [[
    local ex = dgca.experiment { params = { states = 3, label = "it's", sizes = { 1, 2 }, on = true } }
    ex:table("t", { { score = ex.params.states + ex.seed / 10, time = ex.seed > 1 and ex.seed or nil } })
    dgca.graph.ring(3):draw(ex:path "ring.svg")
  ]]
  run "s.lua --seed 1..6 --states 10 --out runs/a"
  run "s.lua --seed 1..6 --states 3 --out runs/b"
  holds(run "--report runs", "runs/report.html")
  local groups, tests =
    dgca.stats.compare(dgca.collate(folder .. "/runs", "t"), { value = "score", by = "states" })
  local text = page "runs/report.html"
  holds(
    text,
    ("states|score|time|seeds|\n3|3.35 (%.4g to %.4g)|"):format(groups[2].low, groups[2].high)
  )
  holds(text, ("states = 3|states = 10|%.4g|0|states = 10|"):format(tests[1].p), "Not tested")
  holds(text, "score: a dot for each seed", "ring.svg (seed 1 alone with states = 10)")
  local command = text:match "\ndgca (s%.lua[^\n]*)":gsub("&#39;", "'")
  equal(select(2, run(command .. " --out again")), 0)
  equal(
    support.read(folder .. "/again/seed-6/t.csv"),
    support.read(folder .. "/runs/b/seed-6/t.csv")
  )
end)

test("a report tests truths, says what it did not test, and repeats --no-copy", function()
  local run, page = workshop [[
    local ex = dgca.experiment { params = { easy = true } }
    local found = ex.params.easy or ex.seed == 1
    ex:table("t", { { found = found, once = found and 5 or nil, way = "w" .. ex.seed, same = "s" } })
  ]]
  run "s.lua --seed 1..6 --out runs/a --no-copy"
  run "s.lua --seed 1..6 --easy=false --out runs/b"
  run "--report runs"
  local text = page "runs/report.html"
  local p = dgca.stats.mann_whitney({ 1, 0, 0, 0, 0, 0 }, { 1, 1, 1, 1, 1, 1 }).p
  holds(text, ("found||easy = false|easy = true|%.4g|"):format(p), "found: a dot for each seed")
  holds(text, "once||||||Not tested, as 5 of 12", "way||||||Not tested, as it holds no numbers")
  holds(text, "--easy=true --no-copy\n", "--easy=false\n")
  assert(not text:find "\nsame|")
end)

test("experiments inside an experiment are gathered, as is the template's", function()
  local run, page = workshop [[
    local outer = dgca.experiment()
    dgca.experiment { arguments = { "--out", outer:path "inner", "--seed=" .. outer.seed } }
      :table("t", { { x = outer.seed } })
  ]]
  run "s.lua --seed 1..3 --out runs"
  holds(page "runs/report.html", "inner\n", "2 (1 to 3)|3|")
  run "--new new.lua"
  run "new.lua --seed 1..2 --evaluations 500 --out new"
  holds(page "new/report.html", "nodes|score|steps|seeds|")
end)

test("a folder that is damaged or another's is refused, and nothing in it changes", function()
  local run, _, folder =
    workshop [[dgca.experiment { params = { n = 1 } }:table("t", { { x = 1 } })]]
  run "s.lua --seed 1..2 --out all/runs"
  support.write(folder .. "/other.lua", "dgca.experiment()")
  local function refused(words, message)
    local state = ("cd %s; find all | sort; find all -type f | sort | xargs cksum"):format(folder)
    local before, output, status = support.shell(state), run(words)
    assert(status ~= 0 and not output:find "traceback", output)
    holds(output, message)
    equal(support.shell(state), before)
  end
  refused("other.lua --seed 1..3 --resume all/runs", "of the script was")
  refused("s.lua --seed 1..2 --n 2 --resume all/runs", "--n was 1 and is now 2")
  refused("s.lua --seed 1..2 --resume all", "holds no seeds to resume")
  refused("s.lua --seed 1..2 --resume all/none", "holds no seeds to resume")
  refused("--report all/none", "is not a results folder")
  support.write(folder .. "/all/runs/seed-2/experiment.json", '{ "name": "s", "se')
  for _, words in ipairs {
    "--report all",
    "s.lua --seed 1..2 --resume all/runs",
    "--replay all/runs/seed-2",
  } do
    refused(words, "seed-2/experiment.json")
  end
end)

test("keys must be in every row", function()
  local ex = dgca.experiment { arguments = { "--out", support.directory() } }
  support.raises(
    "row 2 has no value for the key 'a'",
    ex.table,
    ex,
    "t",
    { { a = 1 }, {} },
    { keys = { "a" } }
  )
end)

test("conditions are told apart in full, and so are their failed seeds", function()
  local run, page = workshop [[
    local ex = dgca.experiment { params = { rate = 0.5 } }
    assert(ex.seed ~= 2 or ex.params.rate == 0.100001)
    ex:table("t", { { x = ex.seed, word = "w" .. ex.seed } })
  ]]
  run "s.lua --seed 1..3 --rate 0.100001 --out runs/a"
  run "s.lua --seed 1..3 --rate 0.100002 --out runs/b"
  local warning =
    "These seeds with rate = 0.100002 failed or have not finished, and are left out: 2"
  holds(run "--report runs", warning)
  holds(page "runs/report.html", warning, "\n0.100001|", "\n0.100002|")
  assert(not page("runs/report.html"):find "censored")
end)

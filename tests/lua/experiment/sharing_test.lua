-- A results folder is the whole experiment, and holds nothing private.
local support = require "support"
local test, equal, quote = support.test, support.equal, support.quote

local function workplace(files)
  local root = support.directory()
  support.shell(("cd %s && mkdir -p paper/data paper/lib elsewhere colleague"):format(quote(root)))
  for name, text in pairs(files) do
    support.write(root .. "/" .. name, text)
  end
  return function(folder, line)
    local command = 'cd %s/%s && unset LUA_PATH && dgca() { %s "$@"; } && %s'
    return support.shell(command:format(quote(root), folder, support.dgca, line))
  end,
    root
end

local function expect(text, status, output, got)
  assert(output:find(text, 1, true) and got == status, ("status %d: %s"):format(got, output))
end

local PAPER = {
  ["paper/lib/init.lua"] = "return { scale = require 'lib.scale' }",
  ["paper/lib/scale.lua"] = "return 7",
  ["paper/data/net.csv"] = "source,target\na,b\nb,c\n",
  ["paper/data/numbers.txt"] = "5\n",
  ["paper/s.lua"] = [[
    local lib = require "lib"
    local ex = dgca.experiment()
    local here = arg[0]:match "^(.*/)" or ""
    local optional = io.open(here .. "settings.txt")
    local sizes = dgca.map(2, function(i) return i * #dgca.graph.read(here .. "data/net.csv") end)
    ex:table("t", { { x = lib.scale * sizes[2] + io.lines(here .. "data/numbers.txt", "n")() + (optional and 1 or 0) } })
  ]],
}

test("a module beside the script comes before one in the working directory", function()
  local run = workplace {
    ["paper/helper.lua"] = "return 'beside'",
    ["elsewhere/helper.lua"] = "return 'here'",
    ["elsewhere/other.lua"] = "return 'other'",
    ["paper/s.lua"] = "print((require 'helper'), pcall(require, 'other'))",
  }
  expect("beside\ttrue\tother", 0, run("elsewhere", "dgca ../paper/s.lua"))
  expect("beside\tfalse", 0, run("elsewhere", "dgca --sandbox ../paper/s.lua"))
end)

test("a folder replays with nothing else, wherever the script was run from", function()
  for _, start in ipairs {
    { "paper", "s.lua" },
    { ".", "paper/s.lua" },
    { "elsewhere", "../paper/s.lua -j 2" },
  } do
    local run, root = workplace(PAPER)
    expect(
      "dgca: copied ",
      0,
      run(start[1], ("dgca %s --out %s/colleague/sent"):format(start[2], quote(root)))
    )
    run(".", "rm -r paper && touch colleague/settings.txt")
    expect("The results are the same: 1 file", 0, run("colleague", "dgca --replay sent"))
    expect(
      "The results are the same",
      0,
      run("colleague", "rm -r results; dgca --sandbox --replay sent")
    )
    expect(
      "The results are the same",
      0,
      run("colleague", "rm -r sent; dgca -j 2 --replay results/*")
    )
  end
end)

test("the seeds of one run share one copy", function()
  local run = workplace(PAPER)
  run("paper", "dgca s.lua --seed 1..3 --out ../colleague/sent && rm -r ../paper")
  equal(run("colleague", "find . -name net.csv"), "./sent/script-inputs/data/net.csv\n")
  expect("The results are the same", 0, run("colleague", "dgca --sandbox --replay sent/seed-2"))
end)

test(
  "nothing hidden, outside, large or from the environment is copied, and a replay asks for it",
  function()
    local run, root = workplace {
      ["paper/.token"] = "SECRET",
      ["elsewhere/key.txt"] = "SECRET",
      ["paper/large.txt"] = "SECRET" .. (" "):rep(20e6),
      ["paper/s.lua"] = [[
      local ex = dgca.experiment()
      local length = dgca.map(1, function() return #(os.getenv "PASSWORD" or "") end)[1]
      for _, path in ipairs { ".token", "../elsewhere/key.txt", "link.txt", "large.txt" } do
        length = length + #assert(io.open(path)):read(6)
      end
      ex:table("t", { { length = length } })]],
    }
    run(
      "paper",
      "ln -s ../elsewhere/key.txt link.txt && PASSWORD=SECRET dgca s.lua --out ../colleague/sent"
    )
    equal(run("colleague", "grep -rl SECRET ."), "")
    equal(#dgca.load(root .. "/colleague/sent/experiment.json").inputs, 5)
    local output = run("colleague", "dgca --replay sent")
    expect(
      "read '.token', which is missing: the folder has no copy, so put it at that path",
      0,
      output,
      0
    )
    expect("read 'PASSWORD', which is not set", 0, output, 0)
    expect(
      "The results are the same",
      0,
      run("paper", "PASSWORD=SECRET dgca --replay ../colleague/sent")
    )
  end
)

test("copying can be turned off, and stays off on a resume", function()
  local run = workplace(PAPER)
  run("paper", "dgca s.lua --out a --no-copy && dgca s.lua --resume a")
  equal(run("paper", "ls a"), "checkpoints.bin\nexperiment.json\nscript.lua\nt.csv\n")
  expect("'data/net.csv' is missing", 2, run("paper", "rm data/net.csv; dgca s.lua --resume a"))
end)

test("a stranger's folder cannot make a replay fetch other files", function()
  local run, root = workplace(PAPER)
  support.write(root .. "/colleague/private.txt", "SECRET")
  run("paper", "dgca s.lua --out ../colleague/sent")
  run("colleague", "ln -sf ../../../private.txt sent/script-inputs/data/numbers.txt")
  run(
    "colleague",
    [[sed -i 's|"copy":"data/net.csv"|"copy":"../../private.txt"|' sent/experiment.json]]
  )
  expect("is missing", 1, run("colleague", "dgca --sandbox --replay sent"))
  equal(run("colleague", "grep -rl SECRET results"), "")
end)

test("a replay does not roll a live file back", function()
  local run =
    workplace { ["paper/s.lua"] = "dgca.experiment() dgca.save('n.json', dgca.load 'n.json' + 1)" }
  run("paper", "dgca -e 'dgca.save(\"n.json\", 1)' && dgca s.lua --out a && dgca s.lua --out b")
  expect("would overwrite 'n.json'", 1, run("paper", "dgca --replay a"))
  expect("3\n", 0, run("paper", "dgca -e 'print(dgca.load \"n.json\")'"))
end)

test("runs on different data are not pooled in silence, nor one that failed", function()
  local run = workplace(PAPER)
  run(
    "paper",
    "dgca s.lua --seed 1..2 --out all/a && echo 6 >data/numbers.txt && dgca s.lua --seed 3 --out all/b"
  )
  expect(
    "cannot resume 'all/a': 'data/numbers.txt' has changed",
    2,
    run("paper", "dgca s.lua --seed 1..4 --resume all/a")
  )
  local collate = [[dgca -e 'dgca.collate("all", "t")']]
  expect("'data/numbers.txt' was not the same", 0, run("paper", collate))
  expect("was not the same", 0, run("paper", "dgca --report all"))
  expect("was not the same", 0, run("paper", "cat all/report.html"))
  run("paper", "echo 'error()' >>s.lua; dgca s.lua --seed 5..6 --out all/c")
  expect("has not finished", 1, run("paper", collate))
end)

test("a run is not resumed once another file stands in a module's place", function()
  local run = workplace(PAPER)
  run("paper", "dgca s.lua --out a && echo 'return { scale = 8 }' >lib.lua")
  expect("has given way to", 2, run("paper", "dgca s.lua --resume a"))
end)

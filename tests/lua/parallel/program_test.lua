-- dgca.program. The programs are shell scripts, so that the tests need no Python.
local support = require "support"
local test, equal, raises = support.test, support.equal, support.raises

local function shell(script) return dgca.program { "sh", "-c", script } end
local function has(output, text) assert(output:find(text, 1, true), output) end

---Returns a function that runs a shell command beside the script, in which `dgca` is ours.
local function workplace(script, program)
  local folder = support.directory()
  support.write(folder .. "/s.lua", script)
  support.write(folder .. "/score.sh", program)
  return function(command)
    local line = 'dgca() { %s "$@"; }; cd %s && %s'
    return (support.shell(line:format(support.dgca, folder, command)))
  end,
    folder
end

local function times(factor) return ("while read n; do echo $((n * %d)); done\n"):format(factor) end

test("values go out and come back, however long", function()
  local echo = dgca.program { "cat" }
  for _, value in ipairs {
    1,
    0.1,
    math.huge,
    false,
    "a\nb",
    { a = { 1, 2 } },
    dgca.rule(),
    ("x"):rep(1e6),
  } do
    equal(echo(value), value)
  end
  equal(echo(nil), nil)
end)

test("it is started once, and its words meet no shell", function()
  local count = dgca.program {
    "sh",
    "-c",
    'while read n; do i=$((i + 1)); echo "[$i, \\"$0\\"]"; done',
    "$HOME; *",
  }
  count()
  equal(count(), { 2, "$HOME; *" })
end)

test(
  "a program may compute for long",
  function() equal(shell "read n; while [ $n -gt 0 ]; do n=$((n - 1)); done; echo 7"(200000), 7) end
)

test("a failure gives its name and its last words", function()
  local dies = shell "read n; echo $n; read n; echo first >&2; echo out of cheese >&2; exit 3"
  equal(dies(1), 1)
  raises("'sh' ended with status 3, and no answer. Its last words: out of cheese", dies, 2)
  equal(dies(4), 4) -- it has been started again
  raises("died of signal 9", shell "kill -9 $$", ("x"):rep(1e6))
  raises("ended with status 0", shell "sleep 100 & exit", 1)
  raises('answered "hello", which is not JSON', shell "read n; echo hello; read n", 1)
  raises("more than one line", shell "read n; printf '1\\n2\\n'; read n", 1)
  raises("cannot start no-such-program", dgca.program { "no-such-program" }, 1)
  local path = support.write(support.directory() .. "/score.sh", "exit 1")
  raises(("'sh %s' ended"):format(path), dgca.program { "sh", path, "--key=secret" }, 1)
  raises("must list a program", dgca.program, {})
  raises("'command' must be", dgca.program, "python3 score.py")
end)

test("only a declared program's work is kept, until its files change", function()
  local script = [[dgca.experiment()
    local score = dgca.program { "sh", "score.sh" }
    print(dgca.map(3, %s)[3])]]
  local run, folder = workplace(script:format "score", times(2))
  has(run "dgca s.lua --out plain && dgca s.lua --reuse plain --out again", "6\ndgca: took 0 items")
  for i, work in ipairs { "dgca.pure(score)", "dgca.pure(function(i) return score(i) end)" } do
    support.write(folder .. "/s.lua", script:format(work))
    support.write(folder .. "/score.sh", times(2))
    has(
      run(("dgca s.lua -j 2 --out a%d && dgca s.lua --reuse a%d --out b%d"):format(i, i, i)),
      "6\ndgca: took 3 items"
    )
    support.write(folder .. "/score.sh", times(3))
    has(run(("dgca s.lua --reuse a%d --out c%d"):format(i, i)), "9\ndgca: took 0 items")
  end
end)

test("a line too many is noticed at the next call, however late it comes", function()
  local chatty = shell "while read n; do echo 0; sleep 0.05; echo $n; done"
  raises("more than one line", function() return chatty(1), chatty(2) end)
end)

test("a file that another hand changes stops the script", function()
  local run = workplace(
    'local score = dgca.pure(dgca.program { "sh", "score.sh" }) print(score(1), score(2))',
    "while read n; do echo '#' >> score.sh; echo $n; done; exit\n"
  )
  has(run "dgca s.lua", "has been changed while the script runs")
end)

test("each worker starts its own", function()
  local ask = dgca.pure(shell "while read n; do sleep 0.02; echo [$n, $$]; done")
  local first, seen = ask(0)[2], {}
  dgca.workers(2)
  for i, answer in ipairs(dgca.map(40, ask)) do
    equal(answer[1], i)
    seen[answer[2]] = true
  end
  dgca.workers(1)
  seen[first] = nil
  assert(next(seen))
  equal(ask(0)[2], first)
end)

test("a declared program follows its file, and so does a search", function()
  local path =
    support.write(support.directory() .. "/score.sh", "while read x; do echo 1; done; exit")
  local score = dgca.pure(dgca.program { "sh", path })
  local search = dgca.optimiser.generational { genome = { size = 1 }, population = 4 }
  search:run(score, { evaluations = 8 })
  support.write(path, "while read x; do echo -1; done")
  search:run(score, { evaluations = 8 })
  equal(select(2, search:best()), -1)
end)

test("a replay runs the copies", function()
  for _, words in ipairs { '"sh", "score.sh"', '"./score.sh"' } do
    local script = 'dgca.experiment():table("t", { { n = dgca.program { %s } (21) } })'
    local run = workplace(script:format(words), "#!/bin/sh\n" .. times(2))
    has(run "chmod +x score.sh && dgca s.lua --out a", "copied")
    has(run "rm score.sh && dgca --replay a && echo matched", "matched")
  end
end)

test("the sandbox refuses it", function()
  local run = workplace('dgca.program { "sh", "score.sh" } (1)', "touch escaped")
  has(run "dgca --sandbox s.lua; ls escaped || echo safe", "sandbox cannot start a program")
  has(run "ls escaped || echo safe", "safe")
end)

test("nothing that it started outlasts Ctrl-C or a kill", function()
  for _, signal in ipairs { "INT", "KILL" } do
    -- The sleeper holds the pipe to `cat`, which so ends only once it has gone.
    local run = workplace(
      'dgca.program { "sh", "score.sh" } (1)',
      ("read n; sleep 1000 & kill -%s $PPID; wait"):format(signal)
    )
    has(run "dgca s.lua 9>&1 | timeout 60 cat && echo gone", "gone")
  end
end)

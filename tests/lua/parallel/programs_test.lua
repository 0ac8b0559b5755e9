-- Every way of running a program gives what its plain run gives. The arguments are the numbers of the
-- first and last programs, which also seed their schedules. With
-- DGCA_LAUNCHER="tests/system/on_ranks 3 build/dgca-mpi" they run under MPI instead.
local programs = require "parallel.programs"
local support = require "support"
local quote = support.quote

local launcher = os.getenv "DGCA_LAUNCHER"
local root = support.shell("pwd"):match "[^\n]+"
local modules = (os.getenv "DGCA_BUILD" or root .. "/build") .. "/tests/?.so"
local CHANCE = ("dofile %q"):format(root .. "/tests/lua/parallel/chance.lua")

local COMMAND = [[cd %s && rm -rf zoo outside.json && export DGCA_ZOO=zoo BONUS=1 LUA_CPATH=%s &&
{ %s %s -e %s s.lua %s 2>errors; echo status $?; cat outside.json; cd %s && find . -type f ! -name checkpoints.bin \
! -name experiment.json ! -name script.lua ! -path './script-inputs/*' | sort | xargs -r tail -v -n +1; } 2>/dev/null]]

local function try(folder, number)
  local rng, edit = dgca.rng(number, 1), {}

  -- What a run printed, and the files that it left.
  local function outcome(program, prelude, words, into)
    words = ("%s %s"):format(words, edit.after or "")
    local before = edit.before or ""
    return (
      support.shell(
        COMMAND:format(quote(folder), quote(modules), before, program, quote(prelude), words, into)
      )
    )
  end

  local function plain(into)
    return outcome(support.dgca, "PLAIN = true", "--seed 1 --out " .. into, into)
  end

  local function by_chance(words, into, kill)
    local prelude = ("%s(%d, %s)"):format(CHANCE, rng:integer(1 << 30), kill)
    words = ("%s -j %d"):format(words, rng:integer(3))
    return outcome(launcher or support.dgca, prelude, words, into), prelude .. " " .. words
  end

  local expected = plain "plain"
  assert(expected:find "status 0", expected .. support.read(folder .. "/errors"))

  local function same(words, into)
    local got, how = by_chance(words, into)
    local errors = support.read(folder .. "/errors")
    local is_refused = launcher and (got .. errors):find "under MPI"
    if got == expected or is_refused and not errors:find "not the same in another" then return end
    -- The favourites are files outside the folder that the script has read and then changed.
    if errors:find "cannot resume[^\n]*'zoo" then return end
    local text = "program %d with %s gave\n%s\n%s\nand not\n%s\nfrom\n%s"
    error(text:format(number, how, got, errors, expected, support.read(folder .. "/s.lua")))
  end

  same("--seed 1 --out a", "a")
  if not launcher then
    by_chance("--seed 1 --out b", "b", rng:integer(rng:choice { 10, 40, 150 }))
  end
  same("--seed 1 --out b --resume", "b")
  edit = rng:choice(programs.EDITS)
  for _, other in ipairs(programs.EDITS) do
    local is_felt = other.if_it_has and support.read(folder .. "/s.lua"):find(other.if_it_has)
    if is_felt and rng:integer(4) > 1 then edit = other end
  end
  if edit[1] then
    local path = folder .. "/" .. edit[1]
    support.write(path, (support.read(path):gsub(edit[2], edit[3])))
  end
  expected = plain "edited"
  same(("--reuse %s --out c"):format(rng:choice { "a", "b" }), "c")
end

local first, last =
  tonumber(arg[1] or 1), tonumber(arg[2] or arg[1] or support.sanitized and 64 or 256)
for start = first, last, 32 do
  local finish = math.min(last, start + 31)
  support.test(("programs %d to %d give the same in every mode"):format(start, finish), function()
    for number = start, finish do
      local folder = support.directory()
      for name, text in pairs(programs.FILES) do
        support.write(folder .. "/" .. name, text)
      end
      support.write(folder .. "/s.lua", programs.write(number))
      try(folder, number)
    end
  end)
end

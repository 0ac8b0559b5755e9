local support = require "support"

local function command(name, size, arguments)
  return {
    name = name,
    size = size,
    prepare = function(count)
      local folder = support.directory()
      local line = ("cd %s && %s; status=$?; rm -rf %s; exit $status"):format(
        folder,
        arguments(count),
        folder
      )
      return function()
        local output, status = support.shell(line)
        assert(status == 0, output)
      end
    end,
  }
end

local function quickstart(program)
  return function(count) return ("%s quickstart --evaluations %d"):format(program, count) end
end

-- Items of a third of a millisecond.
local function profiles(program)
  local script = "local ring, motifs = dgca.graph.ring(100), dgca.analyzer.motifs { shuffles = 300 } "
    .. "dgca.map(%d, function() return motifs(ring).norm end)"
  return function(count) return ("%s -e %s"):format(program, support.quote(script:format(count))) end
end

local cases = {
  command(
    "starts",
    10,
    function(count) return ("for i in $(seq %d); do %s -e ''; done"):format(count, support.dgca) end
  ),
  command(
    "lines through the REPL",
    500,
    function(count)
      return ("yes 'local g = dgca.graph.ring(9) print(#g)' | head -n %d | %s -i"):format(
        count,
        support.dgca
      )
    end
  ),
  command(
    "first calls of help",
    2,
    function(count)
      return ("for i in $(seq %d); do %s -e 'help(dgca.rule)'; done"):format(count, support.dgca)
    end
  ),
  command("seeds of two conditions, and their report", 5, function(count)
    local line = 'dgca() { %s "$@"; } && dgca --new s.lua && for n in 2 3; do '
      .. "dgca s.lua --seed 1..%d --evaluations 500 --states $n --out runs/$n; done && dgca --report runs"
    return line:format(support.dgca, count)
  end),
  command("the quickstart", 5000, quickstart(support.dgca)),
  command("the quickstart, -j 2", 5000, quickstart(support.dgca .. " -j 2")),
  command("the quickstart, in the sandbox", 5000, quickstart(support.dgca .. " --sandbox")),
  command("the quickstart, with --profile", 5000, quickstart(support.dgca .. " --profile")),
  command("a map of profiles", 200, profiles(support.dgca)),
  command("a map of profiles, -j 2", 200, profiles(support.dgca .. " -j 2")),
}

local mpi = support.dgca .. "-mpi"
if select(2, support.shell("test -x " .. mpi)) == 0 then
  local launcher = support.shell("realpath tests/system/on_ranks"):match "[^\n]+"
  local program = ("%s 2 %s"):format(launcher, mpi)
  cases[#cases + 1] = command("a map of profiles, 2 MPI ranks", 200, profiles(program))
  cases[#cases + 1] = command("the quickstart, 2 MPI ranks", 5000, quickstart(program))
end
return cases

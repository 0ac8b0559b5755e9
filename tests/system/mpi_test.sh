#!/usr/bin/env bash
# dgca-mpi under Open MPI, on this machine alone.
set -euo pipefail
[[ -x $DGCA_BUILD/dgca-mpi ]] && mpirun --version 2>/dev/null | grep -q 'Open MPI' || exit 77
script=$PWD/tests/data/long_experiment.lua launcher=$PWD/tests/system/on_ranks root=$PWD
cd "$(mktemp -d)"
trap '(($? == 0)) || cat log; rm -rf "$PWD"' EXIT
mkdir tmp
export TMPDIR=$PWD/tmp
export ASAN_OPTIONS=detect_leaks=0 # Open MPI keeps memory to the end

on_ranks() { timeout 120 "$launcher" "$1" "$DGCA_BUILD/dgca-mpi" "${@:2}" >log 2>&1; }

# Checks that the log has the text on exactly one line.
once() {
  [[ $(grep -cF -- "$1" log) == 1 ]] && echo "ok: $1" && return
  echo "FAILED: expected once: $1"
  exit 1
}

timeout 120 "$launcher" 1 true >log 2>&1 # which may skip the test
"$DGCA" "$script" --seed 7 --out alone --delay 0.0002 >log 2>&1
for ranks in 1 3 9; do # past 8, the first rank only deals
  on_ranks $ranks "$script" --seed 7 --out "ranks$ranks" --delay 0.0002
  once finished
  cmp alone/results.json "ranks$ranks/results.json"
done

islands='local s = dgca.optimiser.microbial { genome = dgca.rule(), islands = 4, migration = 2 }
  s:run(function(rule) return rule:weights()[1] end, { generations = 7 }) print(select(2, s:best()))'
on_ranks 2 --seed 1 -e "$islands"
once "$("$DGCA" --seed 1 -e "$islands")"

SLURM_MEM_PER_NODE=400 on_ranks 2 -e 'print("limit " .. dgca.memory_limit())'
once "limit 150"

truncate --size=$(($(stat -c %s ranks3/checkpoints.bin) / 2)) ranks3/checkpoints.bin
on_ranks 2 "$script" --resume ranks3
cmp alone/results.json ranks3/results.json
on_ranks 3 "$script" --out timed --seconds 0.1
"$DGCA" --replay timed >log 2>&1
once "The results are the same"

cat >ranks.lua <<'LUA'
local ex = dgca.experiment()
local function process() return io.open("/proc/self/stat"):read "n" end
local log = ex:path "log.txt"
assert(io.open(log, "a")):write("once\n"):close()
local ranks = dgca.map(3, function(i)
  local start = dgca.clock() -- a rank that answered at once would be dealt a second item
  repeat until dgca.clock() - start > 0.5
  return print("item " .. i) or dgca.save(log .. i, i) or process()
end)
table.sort(ranks)
print("apart " .. tostring(ranks[1] < ranks[2] and ranks[2] < ranks[3]) .. ", read back " .. dgca.load(log .. 2))
print(pcall(dgca.map, 6, function(i) return i == 5 and error "no luck" end))
print("closure " .. dgca.map(4, function(i) return function() return i end end)[3]())
local count = 0
print(pcall(dgca.map, 3, function() count = count + 1 end))
dgca.map(6, function(i) return i == 2 and os.exit(7) end)
LUA
on_ranks 3 ranks.lua --out ranks && exit 1
for text in "apart true, read back 2" "in item 5" "closure 3" "changes 'count' (ranks.lua:15), so under MPI"; do once "$text"; done
[[ $(grep '^item' log | xargs) == "item 1 item 2 item 3" && $(cat ranks/log.txt) == once ]]

on_ranks 2 -e 'local own = io.open("/proc/self/stat"):read "n" dgca.map(9, function() return own end)' && exit 1
grep -q "not the same in another process" log
on_ranks 3 -e 'dgca.map(2, function() os.execute "echo once >>commands" end)'
[[ $(wc -l <commands) == 2 ]]
on_ranks 2 -e 'dgca.map(2, function() return io.popen("echo"):read "a" end)' && exit 1
once "declare its function with dgca.pure"
on_ranks 2 -e 'dgca.map(2, dgca.program { "cat" })' && exit 1
once "every rank would start 'cat'"
on_ranks 3 -e 'print("got " .. dgca.map(40, dgca.pure(dgca.program { "cat" }))[40])'
once "got 40"

# The second rank has a folder of its own, to which the file comes late.
mkdir late
(until [[ -e shared.json ]]; do sleep 0.05; done && sleep 0.5 && cp shared.json late/part && mv late/{part,shared.json}) &
# shellcheck disable=SC2016 # each rank's shell expands it
timeout 120 "$launcher" 2 sh -c '[ "$OMPI_COMM_WORLD_RANK" = 0 ] || cd late; exec "$@"' - "$DGCA_BUILD/dgca-mpi" \
  -e 'dgca.save("shared.json", 41) local n = dgca.load "shared.json" print("got " .. dgca.map(4, function() return n + 1 end)[4])' >log 2>&1
once "got 42"

on_ranks 3 -e 'local n = 0 print(pcall(dgca.map, 9, function() n = n + 1 end))' && exit 1
once "the ranks would differ"
on_ranks 2 ranks.lua --wrong && exit 1
once "unknown option '--wrong'"
on_ranks 2 -e 'assert(require("dgca.internal.host").cluster.rank == 0, "only here") dgca.map(2, math.sqrt)' && exit 1
once "rank 1: dgca: (command line):1: only here"
timeout 120 "$launcher" 1 env OMPI_COMM_WORLD_SIZE=4 "$DGCA_BUILD/dgca-mpi" -v >log 2>&1 && exit 1
once "4 copies were started, but MPI has not connected them"

(cd "$root" && DGCA_LAUNCHER="timeout 120 '$launcher' 3 '$DGCA_BUILD/dgca-mpi'" LUA_PATH='tests/lua/?.lua' \
  "$DGCA" tests/lua/parallel/programs_test.lua 1 12) >log 2>&1
[[ -z $(find tmp -name 'dgca*') ]]

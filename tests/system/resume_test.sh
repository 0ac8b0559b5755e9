#!/usr/bin/env bash
# Stops an experiment at seeded moments, in each way, and checks what --resume ends with.
set -euo pipefail
set -m # or background jobs would ignore Ctrl-C
script=$PWD/tests/data/long_experiment.lua
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
RANDOM=1
signals=(KILL INT TERM KILL)

fail() {
  echo "FAILED: $1"
  cat log
  exit 1
}

# Runs until the experiment finishes, stopping it a little later each time.
run_with_stops() {
  for ((stops = 0; ; stops++)); do
    "$DGCA" "$script" -j $((1 + RANDOM % 3)) --resume "$@" >log 2>&1 &
    sleep "$((20 + 15 * stops + RANDOM % 150))e-3"
    kill -s "${signals[RANDOM % 4]}" $! 2>/dev/null || true
    wait $! 2>/dev/null && return
    if grep -v interrupted log | grep -q '^dgca:\|^long_experiment: [^s]'; then fail "an error"; fi
  done
}

"$DGCA" "$script" --seed 7 --out unbroken --delay 0.0005 >log 2>&1
for trial in 1 2; do
  run_with_stops --out "broken$trial" --seed 7 --delay 0.0005
  ((stops > 0)) || fail "it was never stopped"
  cmp unbroken/results.json "broken$trial/results.json" || fail "the results differ"
  echo "ok: the same results after $stops stops"
done

# With a budget in seconds, the unbroken run is the one that makes the recorded decisions.
run_with_stops --out timed --seconds 0.5 --delay 0.0001
cp timed/results.json first.json
"$DGCA" "$script" --resume timed >log 2>&1
cmp first.json timed/results.json || fail "a finished run resumes to other results"
"$DGCA" --replay timed >log 2>&1 || fail "the replay differs"
echo "ok: a budget in seconds, after $stops stops"

# shellcheck disable=SC2016 # Lua's own shell expands it
"$DGCA" -e 'dgca.experiment { arguments = { "--out", "held" } }
  dgca.map(2, dgca.pure(function() os.execute "echo $PPID" while true do end end))' \
  -j 2 >workers 2>log &
for _ in {1..1000}; do [[ $(wc -l <workers) == 2 ]] || sleep 0.02; done
if "$DGCA" -e 'dgca.experiment { arguments = { "--resume", "held" } }' 2>log; then fail "two runs shared a folder"; fi
grep -q "another process is still running" log || fail "no word of the other run"
kill -KILL $!
is_alive() { grep -qs '^State:.[^Z]' "/proc/$1/status"; }
while read -r worker; do
  for _ in {1..200}; do is_alive "$worker" && sleep 0.05; done
  if is_alive "$worker"; then
    kill -KILL "$worker"
    fail "a worker outlived its parent"
  fi
done <workers
echo "ok: one run to a folder, and no worker outlives it"

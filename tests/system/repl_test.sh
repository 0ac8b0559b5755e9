#!/usr/bin/env bash
# The REPL, typed at through a real terminal.
set -euo pipefail
command -v tmux >/dev/null || exit 77
home=$(mktemp -d)
terminal() { LC_ALL=C.UTF-8 tmux -u -S "$home/socket" "$@"; }
trap 'terminal kill-server; rm -rf "$home"' EXIT
keys() { terminal send-keys "$@"; }
enter() { keys -l -- "$1" && keys Enter; }

# Waits for a pattern to appear on the screen.
expect() {
  for _ in {1..400}; do
    terminal capture-pane -p | grep -E -- "$1" >/dev/null && return
    sleep 0.05
  done
  echo "The screen never showed: $1"
  terminal capture-pane -p
  exit 1
}

terminal -f /dev/null new-session -d -x 110 -y 200 \
  "export HOME=$home; '$DGCA'; echo status \$?; '$DGCA'; sleep 60"
expect '^>'

enter '6 * 7' && expect '^42$'
enter '_ + 1' && expect '^43$'
enter '{ name = "a", 1.5, graph = dgca.graph.ring(3) }'
expect '^\{ 1.5, graph = graph: 3 nodes, 3 edges, name = "a" \}$'
enter 'dgca.graph.ring(500):states()' && expect '470 more'
enter 'dgca.rule()' && expect '180 weights'

echo "Input may span lines, and pasted locals stay shared with their closures."
enter 'for i = 1, 2 do' && expect '^>>'
enter 'print("turn " .. i) end' && expect '^turn 2$'
terminal set-buffer $'local count, step <const> = 100, 5\nlocal function bump()\n  count = count + step\nend\n'
terminal paste-buffer -p && keys Enter
enter 'bump() bump()'
enter '"count " .. count + step' && expect '^count 115$'

echo "Tab completes globals, locals, fields and methods."
keys 'local ring = dgc' Tab '.graph.rin' Tab '(777)' Enter
keys 'rin' Tab ':edge_c' Tab '()' Enter && expect '^777$'
enter 'run = dgca.runner():run(dgca.rule { decide = function() return "divide" end }, dgca.graph.single())'
keys 'run.cla' Tab Enter && expect '^runaway$'
keys 'runs = { run }' Enter 'runs[1].max_s' Tab ' + 0.5' Enter && expect '^[0-9]+\.5$'
keys 'dgca.runner {' Enter 'max_no' Tab ' = 4567 }' Enter && expect '^>> max_nodes = 4567'
enter 'run' && expect '▁▂▄█$'
enter 'help(run.step)' && expect '^Run:step'

echo "Errors, a refused size and Ctrl-C all lead back to the prompt."
enter 'dgca.runner { max_node = 1 }' && expect "did you mean 'max_nodes'"
enter 'run.draw "a.svg"' && expect "^dgca: stdin:[0-9]+: .*called with ':'"
enter 'help' && expect 'The topics'
enter 'dgca.graph.random(1e5, 0.09)' && expect 'memory limit'
enter 'print("loop" .. "ing") while true do pcall(os.execute, "sleep 1") end' && expect '^looping$'
keys C-c && expect 'interrupted'
keys 'half typed' && expect 'half typed'
keys C-c && expect 'half typed\^C'
enter '"still " .. #ring' && expect '^still 777$'

echo "A pasted script shows its last value, and an error in it loses no earlier local."
terminal set-buffer $'local dear = 4321\nmisspelt()\n'
terminal paste-buffer -p && keys Enter && expect '^dgca: stdin:[0-9]+: .*misspelt' && expect '^    misspelt\(\)$'
terminal set-buffer $'local more = dear + 1\nmath.abs(\n  more)'
terminal paste-buffer -p && keys Enter && expect '^4322$'

echo "A line is edited rightly after a resize."
terminal resize-window -x 40
enter '"narrow" .. "ed"' && expect '^narrowed$'
keys -l "10000000 + 20000000 + 30000000 + 40000000 + 50000000"
expect '50000000$' && keys C-a 9 Enter
expect '^> 910000000 \+ 20000000 \+ 30000000 \+ 4000$' && expect '^1050000000$'
terminal resize-window -x 110

echo "History outlives the process."
enter '"from " .. "before"' && expect '^from before$'
keys C-d && expect '^status 0$'
enter '"second " .. "start"' && expect '^second start$'
keys Up Up ' .. " again"' Enter && expect '^from before again$'

echo "Ctrl-Z leaves a working shell, and after fg the line is there to edit."
terminal new-window "HOME=$home PS1='shell> ' bash --norc"
enter "'$DGCA'" && expect '^>'
keys -l '5550 + ' && expect '^> 5550 \+'
keys C-z && expect 'Stopped'
enter 'expr 600 + 6' && expect '^606$'
keys C-l && enter fg && expect '^> 5550 \+'
keys 5 C-a 1 && expect '^> 15550 \+ 5$'
keys Enter && expect '^15555$'
enter exit && expect '^shell>$'

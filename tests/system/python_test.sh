#!/usr/bin/env bash
# Runs the code of docs/python.md, which checks its own results.
set -euo pipefail
python=/usr/bin/python3
$python -c 'import networkx, pandas, scipy' || exit 77
page=$PWD/docs/python.md
blocks() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$page"; }
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

blocks lua >export.lua
blocks "python score.py" >score.py
blocks "lua evolve.lua" >evolve.lua
PATH=/usr/bin:$PATH "$DGCA_BUILD/dgca" --seed 1 evolve.lua
blocks python >page.py
grep -q assert page.py
PATH=$DGCA_BUILD:$PATH $python page.py

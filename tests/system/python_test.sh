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
blocks py >score.py
blocks python >page.py
grep -q assert page.py
PATH=$DGCA_BUILD:/usr/bin:$PATH $python page.py

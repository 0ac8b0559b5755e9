#!/usr/bin/env bash
# dgca-kernel under jupyter_kernel_test and Jupyter's client, and the tour under nbclient.
set -euo pipefail
python=/usr/bin/python3
[[ -x $DGCA-kernel ]] && $python -c 'import jupyter_kernel_test, nbclient, nbconvert' || exit 77
repository=$PWD
export HOME
HOME=$(mktemp -d)
trap 'rm -rf "$HOME"' EXIT
unset "${!JUPYTER_@}" XDG_DATA_HOME
cd "$HOME"

"$DGCA-kernel" --install
$python "$repository/tests/system/notebook/kernel.py" "$@"

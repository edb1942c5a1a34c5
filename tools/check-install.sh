#!/bin/sh
# Installs the program outside the checkout, from a wheel and from a git URL, and self-checks both.
# Nothing is pinned here, so this tries the newest version of every library.
set -eu
python=$(cd "$(dirname "$1")" && pwd)/python
checkout=$(pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export QT_QPA_PLATFORM=offscreen

"$python" -m build --outdir "$scratch/dist" . >"$scratch/build.log" 2>&1 || { cat "$scratch/build.log"; exit 1; }
cd "$scratch"
"$python" -m venv venv
venv/bin/pip install --quiet dist/*.whl
venv/bin/pip freeze | grep -iE '^(pyside6|numpy)'
venv/bin/chalkgrid --self-check wheel.png

venv/bin/pip uninstall --quiet --yes chalkgrid
venv/bin/pip install --quiet --no-deps "git+file://$checkout"
venv/bin/python -m chalkgrid --self-check git.png

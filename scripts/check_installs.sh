#!/usr/bin/env bash
# A wheel, and an install from a git URL, must each play the demo from another folder.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
uv="$root/.venv/bin/uv"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$uv" build --quiet --out-dir dist "$root"
for source in dist/*.whl "git+file://$root"; do
  rm -rf env
  "$uv" venv --quiet --python "$root/.venv/bin/python" env
  "$uv" pip install --quiet --python env/bin/python "$source"
  env/bin/quacks-mcp demo | tail -n 2
  env/bin/python -c 'from quacks_mcp.server.prompts import prompt_text; assert prompt_text("teach")'
  QUACKS_HOME="$scratch/home" env/bin/quacks-mcp tournament master steady --games 2 --workers 1 --json >/dev/null
done

# `make check-compiled` leaves the compiled wheel, which must need nothing but installing.
"$uv" pip install --quiet --reinstall-package quacks-mcp --python env/bin/python "$root"/build/wheel/*.whl
HOME="$scratch" QUACKS_HOME="$scratch/home" env/bin/quacks-mcp doctor | grep "The engine is compiled"
env/bin/quacks-mcp demo | tail -n 2

# So must the bundle, which brings an environment of its own.
cd "$root"
.venv/bin/pytest --quiet tests/clients/check_bundle.py

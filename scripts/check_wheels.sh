#!/usr/bin/env bash
# The dependencies, and the bundle's pinned ones, must install from wheels alone on every system that we name.
# After changing the dependencies, run this with --pin, which brings bundle/requirements.txt up to date.
set -euo pipefail
cd "$(dirname "$0")/.."
resolve() { .venv/bin/uv pip compile --quiet --no-header --no-annotate --no-python-downloads "$@"; }

if [ "${1-}" = --pin ]; then
  resolve pyproject.toml --universal --python-version 3.11 --output-file bundle/requirements.txt >/dev/null
fi
for system in x86_64-pc-windows-msvc x86_64-apple-darwin aarch64-apple-darwin x86_64-unknown-linux-gnu; do
  for python in 3.11 3.14; do
    echo "Wheels for Python $python on $system"
    target=(--python-platform "$system" --python-version "$python")
    # In two steps, because an installer takes the newest version even where only an older one has a wheel.
    resolve pyproject.toml "${target[@]}" | resolve - --only-binary :all: "${target[@]}" >/dev/null
    resolve pyproject.toml bundle/requirements.txt --only-binary :all: "${target[@]}" >/dev/null
  done
done

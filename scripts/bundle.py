"""Build the one-click bundle for Claude Desktop: python scripts/bundle.py [FOLDER], by default dist/.

It holds the wheel's files and the exact version of every dependency, so the host's uv has nothing to
build or to choose. scripts/check_wheels.sh keeps that list.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import anyio
from hatchling.builders.wheel import WheelBuilder

from quacks_mcp import __version__
from quacks_mcp.server import build_server

ROOT = Path(__file__).resolve().parent.parent
PACKER = ROOT / "tests/clients/node_modules/@anthropic-ai/mcpb/dist/cli/cli.js"
PYTHONS = ">=3.11,<3.15"  # those for which the pinned versions have wheels


def stage(folder: Path, scratch: str) -> None:
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=scratch, versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "src")
    shutil.copy(ROOT / "bundle/server.py", folder / "src")
    shutil.copy(ROOT / "bundle/icon.png", folder)
    shutil.copy(ROOT / "LICENSE", folder)

    pins = (ROOT / "bundle/requirements.txt").read_text(encoding="utf-8").splitlines()
    needs = {
        "name": "quacks-bundle",
        "version": __version__,
        "requires-python": PYTHONS,
        "dependencies": pins,
    }
    lines = [f"{key} = {json.dumps(value)}" for key, value in needs.items()]
    (folder / "pyproject.toml").write_text("\n".join(["[project]", *lines, ""]), encoding="utf-8")

    manifest = json.loads((ROOT / "bundle/manifest.json").read_text(encoding="utf-8"))
    tools = [{"name": tool.name, "description": tool.title} for tool in anyio.run(build_server().list_tools)]
    manifest |= {"version": __version__, "tools": tools}
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def main() -> None:
    node = shutil.which("node", path=os.pathsep.join([str(ROOT / ".node_cache/bin"), *os.get_exec_path()]))
    if node is None or not PACKER.exists():
        sys.exit("The bundle is packed by mcpb, which needs Node. Run .ci/install-clients first.")
    bundle = Path(sys.argv[1] if sys.argv[1:] else ROOT / "dist").resolve() / "quacks-mcp.mcpb"
    bundle.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "bundle")
        stage(folder, scratch)
        packed = subprocess.run([node, PACKER, "pack", folder, bundle], capture_output=True, text=True)
    if packed.returncode:
        sys.exit(packed.stdout + packed.stderr)
    print(f"{bundle} ({bundle.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()

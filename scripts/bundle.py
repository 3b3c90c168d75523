"""Build the one-click bundle for Claude Desktop: python scripts/bundle.py [FOLDER], by default dist/.

It holds the wheel's files and a list of dependencies, so the host's uv has nothing to build.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import zipfile
from pathlib import Path

import anyio
from hatchling.builders.wheel import WheelBuilder

from quacks_mcp import __version__
from quacks_mcp.server import build_server

ROOT = Path(__file__).resolve().parent.parent
PACKER = ROOT / "tests/clients/node_modules/@anthropic-ai/mcpb/dist/cli/cli.js"


def stage(folder: Path, project: dict, scratch: str) -> None:
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=scratch, versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "src")
    shutil.copy(ROOT / "bundle/server.py", folder / "src")
    shutil.copy(ROOT / "bundle/icon.png", folder)
    shutil.copy(ROOT / "LICENSE", folder)

    needs = {"name": "quacks-bundle", "version": __version__}
    needs |= {key: project[key] for key in ("requires-python", "dependencies")}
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
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    bundle = Path(sys.argv[1] if sys.argv[1:] else ROOT / "dist").resolve() / "quacks-mcp.mcpb"
    bundle.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "bundle")
        stage(folder, project, scratch)
        packed = subprocess.run([node, PACKER, "pack", folder, bundle], capture_output=True, text=True)
    if packed.returncode:
        sys.exit(packed.stdout + packed.stderr)
    print(f"{bundle} ({bundle.stat().st_size // 1000} kB)")


if __name__ == "__main__":
    main()

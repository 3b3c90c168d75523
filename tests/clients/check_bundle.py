"""Run by scripts/check_installs.sh, with the other installs."""

import json
import os
import subprocess
import sys

import pytest
import uv
from mcp import Client, StdioServerParameters

from outside_tools import ROOT, node, npm_package, run_checker
from player import Player


@pytest.mark.anyio
async def test_the_bundle_is_valid_and_plays_a_game_from_an_environment_of_its_own(tmp_path):
    node(), npm_package("@anthropic-ai/mcpb")
    subprocess.run([sys.executable, ROOT / "scripts" / "bundle.py", tmp_path], check=True)
    folder = tmp_path / "Claude Extensions" / "quacks"
    run_checker("mcpb", "unpack", tmp_path / "quacks-mcp.mcpb", folder)
    assert "passes" in run_checker("mcpb", "validate", folder / "manifest.json")

    manifest = json.loads((folder / "manifest.json").read_text())
    start = manifest["server"]["mcp_config"]
    assert start["command"] == "uv"
    server = StdioServerParameters(
        command=uv.find_uv_bin(),
        args=[argument.replace("${__dirname}", str(folder)) for argument in start["args"]],
        env={name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "VIRTUAL_ENV")}
        | {
            "UV_PYTHON": os.path.realpath(sys.executable),
            "UV_PYTHON_DOWNLOADS": "never",
            "PYTHONSAFEPATH": "1",
        },
        cwd="/",
    )
    async with Client(server) as client:
        assert [tool.name for tool in (await client.list_tools()).tools] == [
            tool["name"] for tool in manifest["tools"]
        ]
        assert (await client.get_prompt("play")).messages
        assert "<svg" in (await client.read_resource("ui://quacks/board.html")).contents[0].text
        player = Player(client)
        await player.new_game(seed="1")
        assert (await player.call("advise"))["advice"]  # from a worker process, with the trained weights
        assert (await player.finish())["result"]["winners"]
    installed = {path.stem for path in folder.glob(".venv/**/site-packages/*.dist-info")}
    pins = (ROOT / "bundle/requirements.txt").read_text().splitlines()
    assert installed
    assert installed <= {pin.split()[0].replace("-", "_").replace("==", "-") for pin in pins}

"""Other people's clients and checkers, against the real server."""

import json
import os
import re
import subprocess
import sys

import pytest

from outside_tools import ROOT, missing, npm_package, run_checker, run_node

EXAMPLE = ROOT / "examples" / "typescript"
# The others ask for the suite's own tools and prompts by name, need sessions or logging, or pass on any server.
SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "resources-list",
    "prompts-list",
    "completion-complete",
    "dns-rebinding-protection",
]


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    npm_package("@modelcontextprotocol/conformance")
    command = [sys.executable, "-m", "quacks_mcp", "serve", "--http", "--port", "0"]
    environment = os.environ | {"QUACKS_HOME": str(tmp_path_factory.mktemp("served"))}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http://\S+/mcp", line)))
        finally:
            server.terminate()
            server.communicate()


@pytest.fixture(scope="module")
def conformance(url, tmp_path_factory):
    """One run of the whole suite is far quicker than one for each scenario. Those that do not apply fail."""
    return run_checker(
        "conformance", "server", "--url", url, cwd=tmp_path_factory.mktemp("report"), check=False
    )


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_server_conforms(conformance, scenario):
    assert re.search(rf" {scenario}: [1-9]\d* passed, 0 failed", conformance), conformance


def test_the_typescript_example_plays_a_whole_game():
    npm_package("@modelcontextprotocol/client", EXAMPLE)
    *story, last = run_node("play.ts", sys.executable, "-m", "quacks_mcp", cwd=EXAMPLE).splitlines()
    result = json.loads(last)
    assert "Round 9." in story
    assert set(result["scores"]) == {"TypeScript", "Steady"}
    assert result["scores"][result["winners"][0]] == max(result["scores"].values()) > 0


def test_the_inspectors_strict_listing_finds_no_error(tmp_path, home):
    config = tmp_path / "servers.json"
    entry = {"command": sys.executable, "args": ["-m", "quacks_mcp"], "env": {"QUACKS_HOME": str(home)}}
    config.write_text(json.dumps({"mcpServers": {"quacks": entry}}))
    options = ["--config", config, "--server", "quacks", "--method", "tools/list", "--strict"]
    listing = json.loads(run_checker("mcp-inspector", "--cli", *options, env={"HOME": str(tmp_path)}))
    assert {"new_game", "draw_chip", "show_board"} <= {tool["name"] for tool in listing["tools"]}


@pytest.mark.parametrize(("ci", "outcome"), [("", pytest.skip.Exception), ("true", pytest.fail.Exception)])
def test_a_missing_tool_skips_with_the_remedy_but_fails_in_ci(monkeypatch, ci, outcome):
    monkeypatch.setenv("CI", ci)
    with pytest.raises((pytest.skip.Exception, pytest.fail.Exception), match="install-clients") as raised:
        missing("Chromium")
    assert raised.type is outcome

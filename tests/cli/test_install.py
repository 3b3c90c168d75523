import codecs
import json
import stat
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quacks_mcp.cli.host_config import HostConfig
from quacks_mcp.cli.hosts import HOSTS, Machine

OTHERS = {"theme": "Dämmerung", "mcpServers": {"files": {"command": "npx", "env": {"KEY": "a//b,}"}}}}
DESKTOP = "Claude/claude_desktop_config.json"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "config.json"


@pytest.mark.parametrize(
    ("host", "platform", "place"),
    [
        ("claude-desktop", "darwin", f"Library/Application Support/{DESKTOP}"),
        ("claude-desktop", "win32", f"AppData/Roaming/{DESKTOP}"),
        ("claude-desktop", "linux", f".config/{DESKTOP}"),
        ("vscode", "darwin", "Library/Application Support/Code/User/mcp.json"),
        ("vscode", "win32", "AppData/Roaming/Code/User/mcp.json"),
        ("vscode", "linux", ".config/Code/User/mcp.json"),
        *[("cursor", platform, ".cursor/mcp.json") for platform in ("darwin", "win32", "linux")],
        *[("claude-code", platform, ".claude.json") for platform in ("darwin", "win32", "linux")],
    ],
)
def test_each_host_gets_its_entry_in_its_own_place(run, user, monkeypatch, host, platform, place):
    monkeypatch.setattr(Machine, "here", lambda: Machine(platform, user, {}))
    run("install", host)
    entry = json.loads((user / place).read_text())["servers" if host == "vscode" else "mcpServers"]["quacks"]
    assert entry["command"] == sys.executable
    assert entry.get("type") == ("stdio" if host in ("vscode", "claude-code") else None)


@pytest.mark.parametrize(
    ("host", "platform", "variable", "place"),
    [
        ("claude-desktop", "win32", "APPDATA", DESKTOP),
        ("claude-desktop", "linux", "XDG_CONFIG_HOME", DESKTOP),
        ("claude-code", "darwin", "CLAUDE_CONFIG_DIR", ".claude.json"),
    ],
)
def test_a_moved_settings_folder_is_followed(user, host, platform, variable, place):
    assert HOSTS[host].locate(Machine(platform, user, {variable: "/moved"})) == Path("/moved", place)


def test_the_packaged_windows_build_gets_the_file_that_it_reads(user):
    def located():
        return HOSTS["claude-desktop"].locate(Machine("win32", user, {}))

    package = user / "AppData/Local/Packages/Claude_abc123"
    own, classic = package / "LocalCache/Roaming" / DESKTOP, user / "AppData/Roaming" / DESKTOP
    package.mkdir(parents=True)
    assert located() == own
    for path in (classic, own):
        path.parent.mkdir(parents=True)
        path.touch()
        assert located() == path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_rest_is_kept_and_backed_up_and_a_repeat_changes_nothing(run, file, encoding):
    before = json.dumps(OTHERS, indent=2, ensure_ascii=False).encode(encoding)
    file.write_bytes(before)
    run("install", "Claude Desktop", "--config", file)
    after = file.read_bytes()
    data = json.loads(after.decode("utf-8"))
    assert data["mcpServers"].pop("quacks")["args"][-1] == "quacks_mcp"
    assert data == OTHERS
    assert "Nothing was changed" in run("install", "claude-desktop", "--config", file)
    assert file.read_bytes() == after
    assert [copy.read_bytes() for copy in file.parent.glob("*config.json?*")] == [before]


def test_comments_tabs_and_windows_line_ends_survive(run, file):
    lines = [
        "// mine",
        "{",
        '\t"servers": { /* "quacks": 1 */',
        '\t\t"a": {"url": "x://y"}, // last',
        "\t},",
        "}",
    ]
    file.write_bytes("\r\n".join(lines).encode())
    run("install", "vscode", "--config", file)
    after = file.read_bytes().decode()
    start, end = after.index('\r\n\t\t"quacks": {'), after.index("\r\n\t\t},") + len("\r\n\t\t},")
    assert after[:start] + after[end:] == "\r\n".join(lines)
    assert "\n" not in after.replace("\r\n", "")


def test_an_old_entry_is_mended_with_the_users_additions_and_no_backup_is_overwritten(run, file):
    for command in ("/first/python", "/second/python"):
        file.write_text(json.dumps({"mcpServers": {"quacks": {"command": command, "env": {"MINE": "1"}}}}))
        run("install", "cursor", "--config", file)
    entry = json.loads(file.read_text())["mcpServers"]["quacks"]
    assert (entry["command"], entry["env"]["MINE"]) == (sys.executable, "1")
    assert "/first/" in Path(f"{file}.backup").read_text()
    assert "/second/" in Path(f"{file}.backup2").read_text()


@pytest.mark.parametrize(
    "content", [b"", b" \r\n", codecs.BOM_UTF8, b"{}", b'{"mcpServers": null}', b"// none yet"]
)
def test_a_file_with_nothing_in_it_is_filled(run, file, content):
    file.write_bytes(content)
    run("install", "cursor", "--config", file)
    assert list(json.loads(file.read_text().removeprefix("// none yet"))["mcpServers"]) == ["quacks"]


@pytest.mark.parametrize(
    ("host", "content", "line"),
    [
        ("claude-desktop", b'{\n "a": 1\n "b": 2\n}', 3),
        ("claude-desktop", b'{\n // Desktop cannot read this\n "a": 1}', 2),
        ("claude-desktop", b'{\n "path": "C:\\Users\\me"}', 2),
        ("claude-desktop", b'{\n\n "mcpServers": []}', 3),
        ("claude-desktop", b"\n[]", 2),
        ("claude-desktop", b'{\n "name": "Zo\xeb"}', 2),
        ("vscode", b'/* one\ntwo */ {\n "servers": {,}}', 3),
        ("vscode", b"{}\n/* never closed", 2),
    ],
)
def test_a_file_that_cannot_be_read_is_untouched_and_its_line_is_named(run, file, host, content, line):
    file.write_bytes(content)
    said = run("install", host, "--config", file, code=1)
    assert f"line {line}" in said
    assert '"quacks"' in said
    assert file.read_bytes() == content
    assert list(file.parent.glob("*config.json?*")) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_link_stays_a_link_and_nothing_becomes_more_readable(run, file, tmp_path):
    real = tmp_path / "dotfiles.json"
    real.write_text("{}")
    real.chmod(0o640)
    file.symlink_to(real)
    run("install", "cursor", "--config", file)
    assert file.is_symlink()
    assert "quacks" in real.read_text()
    assert [stat.S_IMODE(path.stat().st_mode) for path in (real, Path(f"{file}.backup"))] == [0o640, 0o600]


def test_a_wrong_host_or_path_is_refused_in_words(run, file, tmp_path):
    assert "claude-desktop, claude-code, cursor, vscode" in run("install", "emacs", code=1)
    assert "should be a file" in run("install", "cursor", "--config", tmp_path, code=1)
    file.touch()
    assert "Cannot change" in run("install", "cursor", "--config", file / "below.json", code=1)


WORDS = st.sampled_from(["servers", "quacks", "a", '"', "\\", "//", "/*", ",}", "é"])
VALUES = st.recursive(
    st.none() | st.integers() | WORDS, lambda v: st.lists(v) | st.dictionaries(WORDS, v), max_leaves=5
)


@settings(max_examples=60)
@given(st.dictionaries(WORDS, VALUES), st.dictionaries(WORDS, VALUES), st.sampled_from([None, 0, 4, "\t"]))
def test_any_json_gains_the_entry_and_nothing_else(tmp_path_factory, outer, servers, indent):
    path = tmp_path_factory.getbasetemp() / "any.json"
    path.write_text(json.dumps(outer | {"servers": servers}, indent=indent))
    text = HostConfig(path, comments=True).text_with("servers", "quacks", {"command": "x"})
    assert json.loads(text) == outer | {"servers": servers | {"quacks": {"command": "x"}}}

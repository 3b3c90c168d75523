"""The programs that can start this server, and where each keeps its list of servers."""

import os
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quacks_mcp.tables.errors import Refused

ENTRY_NAME = "quacks"


@dataclass(frozen=True)
class Machine:
    platform: str
    home: Path
    environment: Mapping[str, str]

    @staticmethod
    def here() -> "Machine":
        return Machine(sys.platform, Path.home(), os.environ)

    def folder(self, variable: str, *under_home: str) -> Path:
        return Path(self.environment.get(variable) or self.home.joinpath(*under_home))

    def settings(self) -> Path:
        """Where desktop programs keep theirs."""
        if self.platform == "darwin":
            return self.home / "Library" / "Application Support"
        if self.platform == "win32":
            return self.folder("APPDATA", "AppData", "Roaming")
        return self.folder("XDG_CONFIG_HOME", ".config")


def _claude_desktop(machine: Machine) -> Path:
    name = Path("Claude", "claude_desktop_config.json")
    places = [machine.settings() / name]
    if machine.platform == "win32":
        # The packaged (MSIX) build reads its own copy in preference, when there is one.
        packages = machine.folder("LOCALAPPDATA", "AppData", "Local") / "Packages"
        places[:0] = [
            package / "LocalCache" / "Roaming" / name for package in sorted(packages.glob("Claude_*"))
        ]
    return next((place for place in places if place.exists()), places[0])


@dataclass(frozen=True)
class Host:
    title: str
    locate: Callable[[Machine], Path]
    restart: str
    section: str = "mcpServers"
    typed: bool = False  # its entries say "type": "stdio"
    comments: bool = False  # it reads JSON with comments and trailing commas


HOSTS = {
    "claude-desktop": Host(
        "Claude Desktop",
        _claude_desktop,
        "Quit Claude Desktop (closing its window is not enough) and open it again",
    ),
    "claude-code": Host(
        "Claude Code",
        lambda machine: machine.folder("CLAUDE_CONFIG_DIR") / ".claude.json",
        "Start Claude Code again",
        typed=True,
    ),
    "cursor": Host(
        "Cursor", lambda machine: machine.home / ".cursor" / "mcp.json", "Restart Cursor", comments=True
    ),
    "vscode": Host(
        "VS Code",
        lambda machine: machine.settings() / "Code" / "User" / "mcp.json",
        "Restart VS Code",
        section="servers",
        typed=True,
        comments=True,
    ),
}


def host_named(name: str) -> Host:
    host = HOSTS.get("-".join(name.lower().replace("_", " ").split()).replace("vs-code", "vscode"))
    if host is None:
        raise Refused(f"{name[:40]!r} is not a host that I can set up. Use {', '.join(HOSTS)}.")
    return host


def entry_for(host: Host | None = None, earlier: object = None) -> dict[str, Any]:
    """How to start this very installation from any folder, with no PATH. The user's own additions stay."""
    entry = dict(earlier) if isinstance(earlier, dict) and "command" in earlier else {}
    if host is not None and host.typed:
        entry["type"] = "stdio"
    # Resolving the link would leave the virtual environment. -P keeps the host's folder off the import path.
    entry |= {"command": os.path.abspath(sys.executable), "args": ["-P", "-m", "quacks_mcp"]}
    if home := os.environ.get("QUACKS_HOME"):
        others = entry["env"] if isinstance(entry.get("env"), dict) else {}
        entry["env"] = others | {"QUACKS_HOME": os.path.abspath(os.path.expanduser(home))}
    return entry

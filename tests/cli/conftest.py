import pytest
from typer.testing import CliRunner

from quacks_mcp.cli.app import build_app


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    """No test reads or writes a real host's file."""
    folder = tmp_path / "Zoë Smith"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    for name in ("XDG_CONFIG_HOME", "APPDATA", "LOCALAPPDATA", "CLAUDE_CONFIG_DIR"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def run():
    app = build_app()

    def run(*arguments, code=0):
        result = CliRunner().invoke(app, [str(argument) for argument in arguments], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run

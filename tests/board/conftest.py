import pytest

from quacks_mcp.server import app


@pytest.fixture(autouse=True)
def no_prompts(monkeypatch):
    """The board has no use for them, and their schemas are most of the cost of building a server."""
    monkeypatch.setattr(app, "add_prompts", lambda server: None)

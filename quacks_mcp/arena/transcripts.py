"""What an agent said in one game, without the secrets of its environment."""

from __future__ import annotations

import json
import os
import re
from typing import Final

from quacks_mcp.arena.plan import Contestant

TRANSCRIPT_FORMAT: Final = "quacks-transcript"
TRANSCRIPT_VERSION: Final = 1
_SHORTEST_SECRET: Final = 8  # a shorter value is a placeholder, and would match ordinary words


def write_transcript(contestant: Contestant, **content: object) -> str:
    head = {"format": TRANSCRIPT_FORMAT, "version": TRANSCRIPT_VERSION, "agent": contestant.agent}
    return redact(json.dumps(head | content, indent=1)) + "\n"


def redact(text: str) -> str:
    """A provider may repeat a key in an error, and a program may print one."""
    for name, value in os.environ.items():
        if len(value) >= _SHORTEST_SECRET and re.search(r"(KEY|TOKEN|SECRET|PASSWORD)(_|$)", name.upper()):
            text = text.replace(value, f"[{name}]")
    return text

"""What an agent said in one game, without the secrets of its environment."""

from __future__ import annotations

import json
from typing import Final

from quacks_mcp.arena.entrants.redaction import redact_data
from quacks_mcp.arena.plan import Contestant

TRANSCRIPT_FORMAT: Final = "quacks-transcript"
TRANSCRIPT_VERSION: Final = 1


def write_transcript(contestant: Contestant, **content: object) -> str:
    head = {"format": TRANSCRIPT_FORMAT, "version": TRANSCRIPT_VERSION, "agent": contestant.agent}
    return json.dumps(redact_data(head | content), indent=1) + "\n"

"""Keeps the environment's secrets out of what is saved: a provider or a bot may repeat a key in an error."""

from __future__ import annotations

import os
import re
from typing import Final

_SHORTEST_SECRET: Final = 8  # a shorter value is a placeholder, and would match ordinary words


def redact(text: str) -> str:
    return _blank(text, _secrets())


def redact_data(data: object) -> object:
    """Every text in it, before JSON's escapes can disguise a secret."""
    secrets = _secrets()

    def walk(item: object) -> object:
        if isinstance(item, dict):
            return {walk(key): walk(value) for key, value in item.items()}
        if isinstance(item, list):
            return [walk(value) for value in item]
        return _blank(item, secrets) if isinstance(item, str) else item

    return walk(data)


def _secrets() -> dict[str, str]:
    return {
        name: value
        for name, value in os.environ.items()
        if len(value) >= _SHORTEST_SECRET and re.search(r"(KEY|TOKEN|SECRET|PASSWORD)(_|$)", name.upper())
    }


def _blank(text: str, secrets: dict[str, str]) -> str:
    for name, value in secrets.items():
        text = text.replace(value, f"[{name}]")
    return text

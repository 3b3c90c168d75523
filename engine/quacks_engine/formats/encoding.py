"""From a file's bytes to its text."""

from __future__ import annotations

import json


def decode(raw: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark. Raises `UnicodeError`, in a user's words."""
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise UnicodeError(f"line {line} is not UTF-8. Save the file as UTF-8") from error

"""Logs go to stderr, and never hold a seat key."""

import logging
import re

from quacks_mcp.tables.names import KEY_LENGTH

# The SDK logs resources' addresses, and a traceback can quote anything.
_KEY = re.compile(rf"(?<![a-z0-9])[a-kmnp-z2-9]{{{KEY_LENGTH}}}(?![a-z0-9])", re.IGNORECASE)


class _WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("[seat key]", super().format(record))


def log_to_stderr(level: int) -> None:
    """Ours from `level` up, and libraries' warnings."""
    handler = logging.StreamHandler()
    handler.setFormatter(_WithoutKeys("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("quacks_mcp").setLevel(level)

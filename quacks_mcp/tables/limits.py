"""What one caller can ask of the server. Each is far above real use; docs/hosting.md lists them."""

from quacks_engine.formats.record import LARGEST_RECORD

LARGEST_REQUEST = 1_000_000  # bytes, on either transport
MOST_GAMES = 200_000  # stored, for each caller
MOST_OPEN_GAMES = 1_000  # unfinished, for each caller
OPEN_DAYS = 7  # older unfinished games do not count, so that lost keys never lock anyone out
MOST_CALLS = 10_000  # in one game
LARGEST_STEPS = LARGEST_RECORD - 10_000  # bytes; the rest is room for the record's heading
MOST_WAITS = 2_000  # waiting calls and listeners
MOST_WAITS_A_GAME = 50
MOST_LISTENERS = 1_000  # the SDK itself stops at 1,024, and names no limit
MOST_URIS = 400  # for one listener
MOST_THOUGHTS = 200  # advice and reviews, running or queued

"""Seeded chance. Each seat, round and purpose has its own stream, so nothing else can change a draw."""

from __future__ import annotations

import secrets
import struct
from hashlib import blake2b
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.game import Game
from quacks_engine.steps.step import CHANCE, Outcome
from quacks_engine.text.refusals import IllegalMove, Reason

Stream = tuple[int, int, str]  # round, seat and purpose

_BLOCK: Final = 16  # numbers in one digest
_unpack: Final = struct.Struct(f"<{_BLOCK}I").unpack


class Dealer:
    """Supplies outcomes from a seed, which is 128 bits from the system unless one is given.

    `Dealer(dealer.seed, dealer.counters())` carries on where `dealer` is.
    """

    def __init__(self, seed: str | int | None = None, counters: dict[str, int] | None = None) -> None:
        self.seed: Final = secrets.token_hex(16) if seed is None else str(seed)
        self._secret = self.seed.encode("utf-8", "surrogatepass")
        self._round = -1
        self._hashed = {_stream_named(label): used for label, used in (counters or {}).items()}
        self._waiting: dict[Stream, list[int]] = {}  # hashed but not yet used, the next one last

    def counters(self) -> dict[str, int]:
        """How far this round's streams have been read. Earlier rounds' are never read again."""
        return {
            "/".join([str(part) for part in stream]): hashed - len(self._waiting.get(stream, ()))
            for stream, hashed in self._hashed.items()
        }

    def outcome(self, game: Game, seat: int) -> Outcome:
        """The next outcome for the chance step of this seat, or of `TABLE`."""
        step = game.pending(seat)
        if step is None or step.kind != CHANCE:
            raise IllegalMove(Reason.NO_CHANCE)
        faces = game.faces(seat)
        if not faces:
            return self.draw(game.players[seat].brew, game.round, step.name)
        stream = (game.round, seat, step.name)
        numbers = self._waiting.get(stream) or self._hash(stream)
        return faces[numbers.pop() % len(faces)]

    def draw(self, brew: Brew, round_: int, purpose: str = "draw") -> Chip:
        """The next chip out of this bag."""
        stream = (round_, brew.seat, purpose)
        numbers = self._waiting.get(stream) or self._hash(stream)
        if brew.shown:
            counts, pick = brew.unseen(), numbers.pop() % (brew.size - len(brew.shown))
        else:
            counts, pick = brew.bag, numbers.pop() % brew.size
        index = 0
        while (pick := pick - counts[index]) >= 0:
            index += 1
        return KNOWN_CHIPS[index]

    def _hash(self, stream: Stream) -> list[int]:
        """Make a stream's next numbers."""
        round_, seat, purpose = stream
        if round_ != self._round:
            self._hashed = {other: hashed for other, hashed in self._hashed.items() if other[0] == round_}
            self._waiting = {}
            self._round = round_
        hashed = self._hashed.get(stream, 0)
        block = hashed // _BLOCK
        digest = blake2b(f"{round_}/{seat}/{purpose}/{block}/".encode() + self._secret).digest()
        numbers: list[int] = list(_unpack(digest)[hashed % _BLOCK :])
        numbers.reverse()
        self._hashed[stream] = (block + 1) * _BLOCK
        self._waiting[stream] = numbers
        return numbers


def _stream_named(label: str) -> Stream:
    round_, seat, purpose = label.split("/")
    return int(round_), int(seat), purpose

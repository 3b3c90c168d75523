"""Seeded chance. Each seat, round and purpose has its own stream, so nothing else can change a draw."""

from __future__ import annotations

import secrets
import struct
from hashlib import blake2b
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import CHIPS, Chip
from quacks_engine.game import Game
from quacks_engine.refusals import IllegalMove, Reason
from quacks_engine.step import Outcome

_BLOCK: Final = 16  # numbers in one digest
_unpack: Final = struct.Struct(f"<{_BLOCK}I").unpack


class _Stream:
    def __init__(self, label: str, used: int) -> None:
        self.label = label
        self.used = used
        self.block: tuple[int, ...] = ()


class Dealer:
    """Supplies outcomes from a seed, which is 128 bits from the system unless one is given.

    `Dealer(dealer.seed, dealer.counters())` carries on where `dealer` is.
    """

    def __init__(self, seed: str | int | None = None, counters: dict[str, int] | None = None) -> None:
        self.seed: Final = secrets.token_hex(16) if seed is None else str(seed)
        self._saved = counters or {}
        self._round = -1
        self._streams: dict[tuple[int, str], _Stream] = {}

    def counters(self) -> dict[str, int]:
        """How far this round's streams have been read. Earlier rounds' are never read again."""
        return self._saved | {stream.label: stream.used for stream in self._streams.values()}

    def outcome(self, game: Game, seat: int) -> Outcome:
        """The next outcome for the chance step of this seat, or of `TABLE`."""
        step, outcomes = game.pending(seat), game.outcomes(seat)
        if step is None or not outcomes:
            raise IllegalMove(Reason.NO_CHANCE)
        pick = self._number(seat, game.round, step.name) % sum([pair[1] for pair in outcomes])
        for outcome, weight in outcomes:
            pick -= weight
            if pick < 0:
                return outcome
        raise AssertionError("the weights were just summed")

    def draw(self, brew: Brew, round_: int) -> Chip:
        """The same as `outcome` at a plain draw, without listing the bag."""
        pick = self._number(brew.seat, round_, "draw") % brew.size
        index = 0
        for count in brew.bag:
            pick -= count
            if pick < 0:
                break
            index += 1
        return CHIPS[index]

    def _number(self, seat: int, round_: int, purpose: str) -> int:
        if round_ != self._round:
            self._saved = {key: n for key, n in self._saved.items() if key.startswith(f"{round_}/")}
            self._streams = {}
            self._round = round_
        stream = self._streams.get((seat, purpose))
        if stream is None:
            label = f"{round_}/{seat}/{purpose}"
            stream = self._streams[seat, purpose] = _Stream(label, self._saved.get(label, 0))
        place = stream.used % _BLOCK
        if not place or not stream.block:
            message = f"{stream.label}/{stream.used // _BLOCK}/{self.seed}"
            stream.block = _unpack(blake2b(message.encode("utf-8", "surrogatepass")).digest())
        stream.used += 1
        return stream.block[place]

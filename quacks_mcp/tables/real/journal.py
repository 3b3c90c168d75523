"""Everything told since some moment, so that a fact which comes late can be played at its proper place."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any
from zlib import crc32

from quacks_engine import Game, load, save
from quacks_engine.formats.record import write_entry
from quacks_engine.game import Entry
from quacks_mcp.tables.real.corrections import Correction, correct
from quacks_mcp.tables.real.followed import late_key
from quacks_mcp.tables.real.follower import Follower
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.lots import FACT_OF_KIND
from quacks_mcp.tables.real.moment import before_card
from quacks_mcp.tables.real.told import FLASK_USED, Told

_LONGEST = 40_000  # characters; a talkative game takes a fifth of that, and every call stores them all
_TAKE_BACK = "take back "


def take_back(count: int) -> list[str]:
    """As a stored step: that so many of those before it are no longer part of the record."""
    return [f"{_TAKE_BACK}{count}"] if count else []


def join_steps(stored: list[str]) -> list[str]:
    """A record's steps, without those that a late fact replaced."""
    steps: list[str] = []
    for step in stored:
        if step.startswith(_TAKE_BACK):
            del steps[-int(step.removeprefix(_TAKE_BACK)) :]
        else:
            steps.append(step)
    return steps


def _is_of(entry: dict[str, Any], seat: int, round_: int) -> bool:
    return "told" in entry and (entry["seat"], entry["told"].get("round")) == (seat, round_)


def _round_of(key: str) -> int:
    return int(key.split()[0])


def _is_before(game: Game, round_: int) -> bool:
    """Whether that round's card is still to come."""
    return game.round < round_ or (game.round == round_ and before_card(game))


@lru_cache(maxsize=64)
def _played(facts: str) -> list[Follower]:
    """The game at a round's start, once all the facts before it have been replayed."""
    return []


@dataclass
class Journal:
    game: dict[str, Any]  # as saved, at that moment
    heard: dict[str, Any]
    entries: list[dict[str, Any]] = field(default_factory=list)
    late: dict[str, dict[str, Any]] = field(default_factory=dict)  # by `late_key`
    # After each call, how many steps the record has had since that moment, and their checksum.
    marks: list[list[int]] = field(default_factory=list)
    waiting: int = 0  # the round in which some late facts wait for a card or an explosion

    @staticmethod
    def begin(follower: Follower) -> "Journal":
        """What was assumed before now can no longer be played again, though its doubts remain."""
        for each in follower.heard.assumed:
            is_set_outright = each.fact in FACT_OF_KIND.values() or (
                each.fact in ("card", "scores", "rival_spaces") and each.round == follower.game.round
            )
            each.was = each.was or each.fact
            each.fact, each.instead = each.fact if is_set_outright else "", ""
        return Journal(save(follower.game), deepcopy(follower.heard.to_data()))

    def is_full(self) -> bool:
        return len(json.dumps([self.entries, self.late])) > _LONGEST

    def add_told(self, seat: int, told: Told) -> None:
        self.entries.append({"seat": seat, "told": told.copy().to_data()})

    def add_correction(self, seat: int, round_: int, facts: Correction) -> None:
        self.entries.append({"seat": seat, "round": round_, "set": facts.to_data()})

    def with_set_up(self, seat: int, facts: Correction) -> "Journal":
        """As if these had been set before all else."""
        place = next(
            (place for place, entry in enumerate(self.entries) if entry.get("round") != 0), len(self.entries)
        )
        entry = {"seat": seat, "round": 0, "set": facts.to_data()}
        return replace(self, entries=[*self.entries[:place], entry, *self.entries[place:]])

    def told_before(self, seat: int, round_: int, fact: str) -> Any:
        """What the seat last said of this in that round, or None."""
        said = [entry["told"] for entry in self.entries if _is_of(entry, seat, round_)]
        said.append(self.late.get(late_key(round_, seat, True), {}))
        return next((told[fact] for told in reversed(said) if fact in told), None)

    def without(self, seat: int, round_: int, fact: str) -> "Journal":
        def cut(told: dict[str, Any]) -> dict[str, Any]:
            return {name: value for name, value in told.items() if name != fact}

        entries = [
            each | {"told": cut(each["told"])} if _is_of(each, seat, round_) else each
            for each in self.entries
        ]
        key = late_key(round_, seat, True)
        return replace(self, entries=entries, late=self.late | {key: cut(self.late.get(key, {}))})

    def with_flask(self, seat: int, round_: int) -> "Journal":
        """As if the flask had been told with the seat's last chips."""
        entries = deepcopy(self.entries)
        draws = [each["told"] for each in entries if _is_of(each, seat, round_) and "chips" in each["told"]]
        for told in draws[-1:]:
            told["chips"].append(FLASK_USED)
        return replace(self, entries=entries)

    def with_late(self, key: str, told: Told) -> "Journal":
        opening = key.replace("closing", "opening")
        if told.option and self.late.get(opening, {}).get("presses"):
            key = opening  # to keep their order
        known = Told(**self.late.get(key, {}))
        if known.bought is not None and told.bought is not None:
            told = told.copy()
            known.bought_next = [*known.bought_next, told.take("bought").bought or []]
        known.add(told)
        known.round = _round_of(key)
        return replace(self, entries=self.entries.copy(), late=self.late | {key: known.to_data()})

    def mark(self, recorded: Sequence[Entry]) -> None:
        count, checksum = self.marks[-1] if self.marks else (0, 0)
        for entry in recorded:
            checksum = crc32(write_entry(entry).encode(), checksum)
        if recorded:
            self.marks = [*self.marks, [count + len(recorded), checksum]]

    def part_from(self, replayed: Sequence[Entry]) -> tuple[int, int]:
        """How many of the record's steps a replay shares, and how many follow those. The rest are unmarked."""
        checksums = [0]
        for entry in replayed:
            checksums.append(crc32(write_entry(entry).encode(), checksums[-1]))
        recorded = self.marks[-1][0] if self.marks else 0
        self.marks = [mark for mark in self.marks if checksums[mark[0] : mark[0] + 1] == mark[1:]]
        shared = self.marks[-1][0] if self.marks else 0
        return shared, recorded - shared

    def replay(self, new: str = "") -> Follower:
        """The game as it would be had every fact come in time. Its `late` holds those that found no step.

        What was bought or spent is taken on trust, unless it has the key `new`.
        """
        rounds = [entry.get("told", entry).get("round", 0) for entry in self.entries]
        starts = {
            place: _played(self._before(place, round_, new))
            for place, round_ in enumerate(rounds)
            if place and round_ > max(rounds[:place])
        }
        if first := max([place for place in starts if starts[place]], default=0):
            follower = starts[first][0].copy()
            follower.speaker = self.entries[first - 1]["seat"]
        else:
            follower = Follower(game := load(self.game), Heard.from_data(deepcopy(self.heard), game))
        untouched = [key for key in self.late if not first or _round_of(key) >= rounds[first]]
        follower.late |= {key: Told(**self.late[key]).copy() for key in untouched}
        follower.replaying, follower.checked = True, follower.late.get(new)
        for place, entry in enumerate(self.entries[first:], first):
            if place in starts and _is_before(follower.game, rounds[place]):
                starts[place][:] = [kept := follower.copy()]
                kept.late = {key: told for key, told in kept.late.items() if _round_of(key) < rounds[place]}
            if "told" in entry:
                follower.take(entry["seat"], Told(**entry["told"]))
            else:
                follower.catch_up(entry["round"])
                correct(follower, entry["seat"], Correction(**entry["set"]))
            follower.drop_unused()
        follower.use_all_late()
        follower.replaying = False
        follower.remarks.clear()
        follower.notices.clear()
        return follower

    def _before(self, place: int, round_: int, new: str) -> str:
        late = {key: (told, key == new) for key, told in self.late.items() if _round_of(key) < round_}
        return json.dumps([self.game, self.heard, self.entries[:place], late, round_])

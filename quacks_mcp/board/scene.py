"""What a board is drawn from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from quacks_engine import Event, PlayerView, View
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_mcp.tables.real.needs import TableNeed

Data = dict[str, Any]  # for the page


@dataclass(frozen=True)
class Passed:
    """A question that is still open, though the scene shows what follows its usual answer."""

    view: View
    events: Sequence[Event]  # those that follow


@dataclass(frozen=True)
class AtTable:
    """What only a game with the real box has."""

    need: TableNeed | None = None  # what must be said before the game goes on
    doubt: str = ""  # why the odds may be off
    assumed: Sequence[str] = ()
    notices: Sequence[str] = ()
    estimates: Mapping[int, int] = field(default_factory=dict)  # by seat, for scores that have aged
    unnamed: Sequence[str] = ()  # the pools from which the table drew something that it has yet to name
    guessed: Sequence[str] = ()  # those that it went on without naming
    passed: Passed | None = None
    rats_guessed: bool = False  # from estimated scores


@dataclass(frozen=True)
class Scene:
    """One seat's view and what everyone at its table knows. Nothing hidden can be reached from a board."""

    view: View
    title: str = ""
    step: int = 0  # moves this seat has made
    drawing_on: bool = False  # a standing order will go on drawing after the open choice
    odds: bool = True  # whether computed chances may be shown
    hints: bool = False  # whether advice may be asked for
    playable: bool = True  # false once a bot has taken over the seat
    abandoned: bool = False
    real_table: AtTable | None = None  # chips are drawn by hand and reported
    awaited: Sequence[str] = ()  # the other people and agents who have a decision open
    again: Mapping[str, object] | None = None  # what `new_game` needs for another game like this one
    easier: Mapping[str, object] | None = None  # the same with weaker bots, after a heavy loss
    practice: Mapping[str, Any] | None = None  # where it began, and a puzzle's verdict
    warning: Mapping[str, Any] | None = None  # the tutor's, about a move that has been held back

    @property
    def need(self) -> TableNeed | None:
        return self.real_table.need if self.real_table else None

    @property
    def over(self) -> bool:
        return self.abandoned or (self.view.phase == "over" and self.need is None)

    @property
    def heading(self) -> str:
        if self.over:
            return "Game abandoned" if self.abandoned else "Game over"
        return f"Round {self.view.round} of {LAST_ROUND}"

    @property
    def players(self) -> list[PlayerView]:
        """This seat, then its rivals clockwise."""
        return [self.view, *self.view.rivals]

    @property
    def names(self) -> list[str]:
        """By seat."""
        return [player.name for player in sorted(self.players, key=lambda player: player.seat)]

    def estimate(self, player: PlayerView) -> int | None:
        """A friend's likely score, if the one reported is out of date."""
        return self.real_table.estimates.get(player.seat) if self.real_table else None

    def score_in_words(self, player: PlayerView) -> str:
        estimate = self.estimate(player)
        return plural(player.score, "point") if estimate is None else f"about {plural(estimate, 'point')}"

    def standings(self) -> list[tuple[int, PlayerView]]:
        """Places and players, the winner first."""
        ranks = self.view.game().ranks()
        return sorted([(ranks[player.seat], player) for player in self.players], key=lambda pair: pair[0])

    def risk(self) -> float | None:
        """The chance that this seat's next chip explodes its pot, while that matters and may be shown."""
        view = self.view
        return view.explode_chance if self.odds and view.status in ("brewing", "committed") else None


def pieces(player: PlayerView) -> list[tuple[str, int]]:
    """What lies in a pot, bottom first: the name of each piece's drawing, and its space."""
    start = player.brew().start
    stone = [("rat", start)] if player.rats and start > player.droplet else []
    chips = [(chip.name, space) for chip, space in zip(player.pot, player.spaces, strict=True)]
    return [("droplet", player.droplet), *stone, *chips]


def percent(chance: float) -> str:
    """Rounded, but never to a certainty that is not one."""
    return f"{min(99, max(1, round(100 * chance))) if 0 < chance < 1 else round(100 * chance)}%"

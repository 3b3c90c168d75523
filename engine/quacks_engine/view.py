"""Read-only windows on a game. They follow it as it moves on, and show nothing that is hidden."""

from __future__ import annotations

from typing import cast

from quacks_engine import resolver
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.brew import Brew
from quacks_engine.chips import WHITES, Chip, by_chip
from quacks_engine.content import Content
from quacks_engine.effect import NO_CARD, Book, Card, Effect
from quacks_engine.game import Game
from quacks_engine.moves import Move
from quacks_engine.options import Options
from quacks_engine.phases import PHASES
from quacks_engine.player import Player
from quacks_engine.rewards import Option
from quacks_engine.round_rules import rules_of
from quacks_engine.shop import Buy, affordable, ruby_price
from quacks_engine.steps.brewing import TURN
from quacks_engine.steps.step import PASSING
from quacks_engine.track import LAST_SPACE, TRACK, Space


class PlayerView:
    """What everyone can see of one seat."""

    def __init__(self, player: Player) -> None:
        self._player = player

    @property
    def seat(self) -> int:
        return self._player.seat

    @property
    def name(self) -> str:
        return self._player.name

    @property
    def followed(self) -> bool:
        """False for a friend at a real table, whose other facts are only as good as what was reported."""
        return self._player.followed

    @property
    def score(self) -> int:
        return self._player.score + self._player.brew.points

    @property
    def rubies(self) -> int:
        return self._player.rubies + self._player.brew.rubies

    @property
    def coins(self) -> int:
        """To spend in step E."""
        return self._player.coins

    @property
    def droplet(self) -> int:
        return self._player.droplet

    @property
    def tubes(self) -> int:
        """Test tubes filled."""
        return self._player.tubes

    @property
    def rats(self) -> int:
        return self._player.rats

    @property
    def flask(self) -> bool:
        return self._player.brew.flask

    @property
    def bag(self) -> dict[Chip, int]:
        return by_chip(self._player.brew.bag)

    @property
    def owned(self) -> dict[Chip, int]:
        """All but those kept beside the pot from an earlier round."""
        return by_chip(self._player.brew.owned())

    @property
    def pot(self) -> tuple[Chip, ...]:
        return tuple(self._player.brew.pot)

    @property
    def spaces(self) -> tuple[int, ...]:
        """Where each chip of `pot` lies."""
        return tuple(self._player.brew.spaces)

    @property
    def aside(self) -> tuple[Chip, ...]:
        """Beside the pot, from this round or an earlier one."""
        return self._player.brew.aside + self._player.brew.kept

    @property
    def bowl(self) -> tuple[Chip, ...]:
        return self._player.brew.bowl

    @property
    def held(self) -> dict[str, tuple[Chip, ...]]:
        """Other chips outside the bag, by what they are called, such as starters."""
        return {EFFECTS[name].pile: pile for name, pile in self._player.brew.held.items()}

    @property
    def counters(self) -> dict[str, int | list[str]]:
        """What this game's effects keep count of, by name, such as essence or the pennies still held."""
        brew = self._player.brew
        return {
            counter.name: counter.show(brew.have(counter))
            for effect in rules_of(self._player).effects
            for counter in effect.counters
            if brew.have(counter) or not counter.quiet
        }

    @property
    def own_effects(self) -> dict[str, Effect]:
        """Those that hold for this seat alone, by kind: its patient."""
        return {effect.kind: effect for effect in rules_of(self._player).setup.own}

    @property
    def shown(self) -> tuple[Chip, ...]:
        """Drawn for a book or card to look at. They still count as in the bag."""
        return self._player.brew.shown

    @property
    def white(self) -> int:
        return self._player.brew.white

    @property
    def limit(self) -> int:
        return self._player.brew.limit

    @property
    def exploded(self) -> bool:
        return self._player.brew.exploded

    @property
    def explode_chance(self) -> float:
        """That of the next chip drawn, and 0 if there will be none."""
        chance = self._player.brew.explode_chance()
        return chance if not chance or self._draws_on() else 0.0

    @property
    def doom_chance(self) -> float:
        """That the pot must explode after the next chip, counting whites that wait to be placed beside it."""
        brew = self._player.brew
        room = brew.limit - brew.white - sum([chip.white for chip in brew.aside])
        if room == brew.limit - brew.white or brew.exploded:
            return self.explode_chance
        if room < 0:
            return 1.0
        return sum([brew.bag[chip.index] for chip in WHITES if chip.white > room]) / max(brew.size, 1)

    @property
    def covered(self) -> bool:
        """Whether the pot's explosion, or one by the next chip, leaves both points and coins."""
        return self.cover is not None

    @property
    def cover(self) -> Effect | None:
        """What makes it `covered`. Its `cover_words` say so."""
        brew = self._player.brew
        if brew.exploded:
            return cast("Effect | None", brew.cover())
        if not brew.rules.draw_counters or not self._draws_on():
            return None
        twin = brew.copy()
        for effect in twin.rules.draw_counters:
            effect.on_draw(twin)
        return cast("Effect | None", twin.cover())

    def _draws_on(self) -> bool:
        brew = self._player.brew
        return (not brew.drawn or (bool(brew.steps) and brew.steps[0] is TURN)) and brew.can_draw()

    @property
    def space(self) -> Space:
        """The scoring space if this seat stopped now."""
        return TRACK[self._player.space()]

    @property
    def status(self) -> str:
        """One of brewing, committed (to a secret stir), stopped and exploded."""
        brew = self._player.brew
        if self._player.stir is not None:
            return "committed"
        if brew.exploded:
            return "exploded"
        return "stopped" if brew.drawn and not brew.is_brewing() else "brewing"

    def owns(self, chip: Chip) -> int:
        return self._player.brew.owned()[chip.index]

    def brew(self) -> Brew:
        """A copy of the seat's brew, to search with."""
        twin = self._player.brew.copy()
        if twin.steps and twin.steps[-1].kind == PASSING:
            twin.settle()
        return twin


class View(PlayerView):
    """All that one seat knows: its own facts, its open decision, its rivals and the table."""

    def __init__(self, game: Game, seat: int) -> None:
        super().__init__(game.player(seat))
        self._game = game
        self._expanded = game.rules.expanded

    @property
    def expanded(self) -> bool:
        """Whether any expansion is in play."""
        return self._expanded

    @property
    def round(self) -> int:
        return self._game.round

    @property
    def phase(self) -> str:
        return "over" if self._game.over else PHASES[self._game.phase].name

    @property
    def start_player(self) -> int:
        return self._game.first

    @property
    def stirring(self) -> bool:
        return self._game.stirring

    @property
    def settings(self) -> Options:
        return self._game.options

    @property
    def content(self) -> Content:
        return self._game.content

    @property
    def drawn(self) -> list[Effect]:
        """What was drawn by lot or named for the whole table: the witches, and the patients on offer."""
        return list(self._game.rules.setup.drawn)

    @property
    def books(self) -> dict[str, Book]:
        """By colour."""
        return self._game.rules.books.copy()

    @property
    def card(self) -> Card | None:
        card = self._game.rules.card
        return None if card is NO_CARD else card

    @property
    def cards_seen(self) -> tuple[str, ...]:
        return self._game.cards_seen

    @property
    def supply(self) -> dict[Chip, int]:
        """What is left in the box. It means nothing under the house rule `unlimited_supply`."""
        return {chip: max(0, self._game.supply.counts[chip.index]) for chip in self._game.content.chips}

    @property
    def rivals(self) -> list[PlayerView]:
        """Clockwise from this seat."""
        players, seat = self._game.players, self._player.seat
        return [PlayerView(player) for player in players[seat + 1 :] + players[:seat]]

    @property
    def lead(self) -> int:
        """Points ahead of the best rival; negative when behind."""
        own = best = 0
        for player in self._game.players:
            score = player.score + player.brew.points
            if player is self._player:
                own = score
            elif score > best:
                best = score
        return own - best

    @property
    def kind(self) -> str:
        """The open decision: brew, choice, buy or rubies. Otherwise chance, question or empty."""
        step = self._player.pending()
        return "" if step is None else step.kind

    @property
    def step(self) -> str:
        """The open step more exactly. A choice is a choice, brew_choice, offer or permit."""
        step = self._player.pending()
        return "" if step is None else step.name

    @property
    def source(self) -> Effect | None:
        """The book, card or rule behind the open step."""
        step = self._player.pending()
        return resolver.source_of(step) if step is not None and step.source.id else None

    @property
    def options(self) -> list[Option]:
        """The answers to an open choice."""
        return resolver.options(self._player)

    @property
    def optional(self) -> list[Option]:
        """What the seat may do now besides its open decision. `choose` takes one."""
        return resolver.optional(self._player)

    def offered_by(self, action: str) -> Effect | None:
        """The effect behind an optional action."""
        return resolver.actor(self._player, action)

    @property
    def most_chips(self) -> int:
        """How many the open `buy` allows."""
        step = self._player.pending()
        return step.most() if isinstance(step, Buy) else 0

    @property
    def ruby_price(self) -> int:
        """Of a droplet step, a test tube or a refill."""
        return ruby_price(self._player)

    @property
    def prices(self) -> dict[Chip, int]:
        """What can be bought now."""
        return affordable(self._player)

    @property
    def price_list(self) -> dict[Chip, int]:
        """What every chip costs with this game's books, whether or not it can be bought now."""
        return self._game.rules.prices.copy()

    @property
    def can_draw(self) -> bool:
        """Whether `DRAW` is legal now."""
        brew = self._player.brew
        if len(brew.steps) != 1 or brew.steps[0] is not TURN or self._player.stir is not None:
            return False
        # The usual case is spelt out, since bots ask at every move.
        return (brew.position < LAST_SPACE and brew.size > 0 and not brew.exploded) or brew.can_draw()

    @property
    def can_stop(self) -> bool:
        """Whether `STOP` is legal now."""
        return self._player.pending() is TURN and self._player.brew.drawn

    @property
    def can_flask(self) -> bool:
        """Whether `FLASK` is legal now."""
        return self._player.brew.can_flask() and self._player.pending() is TURN

    def legal_moves(self) -> list[Move]:
        return self._game.legal_moves(self._player.seat)

    def game(self) -> Game:
        """A copy of the game to search with, as if nobody had yet committed to the current stir."""
        twin = self._game.copy(history=False)
        for player in twin.players:
            player.withdraw_stir()
        return twin

"""Scenes with The Alchemists. `play` runs a test alone and with The Herb Witches; `both` only with them."""

import pytest

import scenes
from quacks_engine import DRAW, TABLE, chip_named


class Boxes:
    """The functions of `scenes` with these expansions. A seat's `essence` and `pennies` can be given by name."""

    def __init__(self, *expansions):
        self.expansions = expansions
        self.has_witches = "herb_witches" in expansions

    def _options(self, given):
        books = given.pop("books", "1")
        if "alchemists" in self.expansions and "locoweed" not in books:
            books += " locoweed:7"
        return {**given, "books": books, "expansions": self.expansions}

    def brew(self, script="", **given):
        counters = {name: given.pop(name) for name in ("essence", "pennies") if name in given}
        return scenes.brew(script, counters=counters, **self._options(given))

    def table(self, *seats, **given):
        return scenes.table(*seats, **self._options(given))

    def begin(self, round=3, card=None, books="1", witches=(), **facts):
        """One seat that is about to brew. Its rival has one chip, and will win the die with it."""
        facts = scenes.seat(counters={"essence": facts.pop("essence")}, **facts)
        given = {"round": round, "card": card, "books": books, "witches": witches}
        rival = scenes.seat(droplet=40, bag="white1", flask=False)
        return self.table(facts, rival, phase="before_brewing", idle=[1], **given)[0]

    def reveal(self, card, *seats, **given):
        return scenes.reveal(card, *seats, **self._options(given))

    def glass(self, patient, space, pot="white1", **given):
        """A seat that has reached this space of the flask, and settles there."""
        return self.settle(
            self.brew(patient=patient, essence=space, pot=pot, phase="glasses", **given), space
        )

    @staticmethod
    def rival_brews(you):
        you.game.play(1, DRAW)
        you.game.deal(1, chip_named("white1"))
        return you

    @staticmethod
    def settle(you, space):
        if you.source is not None and you.source.id == "essence":
            you.do(f">space_{space}")
        assert you.counters["essence"] == space
        return you

    @staticmethod
    def next_round(you, card=None):
        """Buys nothing and spends nothing until the round is over."""
        while you.kind in ("buy", "rubies"):
            {"buy": you.buy, "rubies": you.spend}[you.kind]()
        if card:
            you.game.deal(TABLE, card)
        return you._let_idle_seats_pass()


ALONE, BOTH = Boxes("alchemists"), Boxes("alchemists", "herb_witches")


@pytest.fixture(params=[ALONE, BOTH], ids=["alone", "with witches"])
def play(request):
    return request.param


@pytest.fixture(params=[Boxes("alchemist_cards"), ALONE, BOTH], ids=["cards only", "alone", "with witches"])
def any_game(request):
    return request.param


@pytest.fixture
def alone():
    return ALONE


@pytest.fixture
def both():
    return BOTH


@pytest.fixture
def home():
    """The engine stores nothing, so these many tests need no folder each."""

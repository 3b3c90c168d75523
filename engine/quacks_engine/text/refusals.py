"""Why input is refused. Each refusal carries a `Reason` and its facts, and is worded only here."""

from __future__ import annotations

from enum import Enum
from functools import partial

ECHO_LIMIT = 40


class Reason(Enum):
    GAME_OVER = "The game is over."
    NO_SUCH_SEAT = "There is no seat {seat}: seats are numbered 0 to {last}."
    NOT_YOUR_MOVE = "There is nothing for you to decide right now."
    ALREADY_COMMITTED = "You have committed to this stir already. It is revealed when everyone has."
    WRONG_MOVE = "You cannot {move} now: {open}."
    MUST_DRAW = "You must draw at least one chip before you stop."
    CANNOT_DRAW = "You cannot draw: {why}."
    FLASK_EMPTY = "Your flask is empty. It can be refilled for 2 rubies at the end of a round."
    FLASK_NEEDS_WHITE = "The flask only puts back a white chip that you have just placed."
    FLASK_AFTER_EXPLOSION = (
        "The flask cannot put back the white chip that exploded the pot "
        "(unless a game is started with the house rule flask_after_explosion)."
    )
    NO_SUCH_OPTION = "{option} is not an option. Choose one of: {options}."
    TOO_MANY_CHIPS = "You can buy at most two chips a round."
    ONLY_ONE_CHIP = "These coins buy only one chip."
    NOT_IN_GAME = "This game has no {chip}. It takes {takes}."
    SAME_COLOUR = "The two chips that you buy must differ in colour."
    NOT_FOR_SALE = "White chips are never sold."
    NOT_OPEN = "No {colour} chips are sold until round {round}."
    SOLD_OUT = "{chip} is sold out."
    TOO_DEAR = "That costs {cost} coins and you have {coins}."
    NEGATIVE_COUNT = "A number of steps cannot be negative."
    TOO_FEW_RUBIES = "That costs {cost} rubies and you have {rubies}."
    FLASK_FULL = "Your flask is full already."
    NO_TUBES = "This game is played without test tubes."
    TUBES_END = "Only {left} test tubes are left."
    DROPLET_END = "The droplet can move only {left} more spaces."
    LAST_ROUND_RUBIES = "In the last round rubies buy only test tube steps; the rest become points."
    NO_CHANCE = "Nothing is being drawn, rolled or turned for that seat."
    IMPOSSIBLE_OUTCOME = "{outcome} cannot come up here. Possible: {possible}."
    NO_QUESTION = "No question is open for that seat."
    IMPOSSIBLE_ANSWER = "The answer must be a whole number from 0 to {most}."

    UNKNOWN_CHIP = "{text} is not a chip. Write a colour and a value, such as white2 or orange1."
    NO_SUCH_VALUE = "There is no {chip}: {colour} comes in {values}."
    AMBIGUOUS = "{text} could mean {readings}. Say which."
    TOO_LONG = "That is too long: at most {limit} {unit}."
    UNKNOWN_MOVE = (
        "{text} is not a move. Write draw, stop, flask, choose OPTION, buy CHIP CHIP, "
        "or rubies droplet:N tubes:N flask."
    )
    NOT_A_MOVE = (
        "{text} is not a Move. Take one from legal_moves(), or use DRAW, STOP, FLASK, choose(id), "
        "buy(*chips) or spend_rubies()."
    )
    BOT_COUNT = "This game has {seats} seats, but {count} bots are given. Give None for a person's seat."
    UNKNOWN_BOOKS = (
        "Cannot read the books {text}. Give a set from 1 to 4, random, or a mix such as "
        "'green:2 red:4' (green, blue, red, yellow and purple have sets). The expansion herb_witches adds "
        "sets 5 and 6, with black and locoweed books, and alchemists adds locoweed:7 to locoweed:10."
    )
    REPEATED_BOOK = "{colour} is given two books. Name each colour once."
    UNKNOWN_HOUSE_RULE = "{text} is not a house rule. They are: {rules}."
    UNKNOWN_CARD = "{text} is not a fortune card.{hint}"
    UNKNOWN_NAME = "{text} is not {kind}.{hint}"
    NEEDS_EXPANSION = (
        "{name} comes with an expansion that is not in this game. Add {expansion} to expansions."
    )
    IMPOSSIBLE_MIX = "These do not go together: {why}."
    UNKNOWN_SPACE = "{text} is not a space. Give it as printed, such as '17 coins, 4 points' or 'second 17'."
    SEAT_COUNT = "A game has 2 to {most} seats, not {count}.{hint}"
    NOBODY_FOLLOWED = "At least one seat must be followed."
    BAD_NAME = "{text} cannot be a name: use one line of plain text, 1 to 40 characters."
    REPEATED_NAME = "Two seats are called {text}. Names must differ."

    IMPOSSIBLE_POSITION = "That position is impossible: {why}."
    BAD_RECORD = "This is not a usable game record: {why}."
    BAD_STEP = "The record fails at step {number} ({entry}): {why}"
    NOT_DEALT = "The record's seed gives {dealt} here."
    NEWER_FORMAT = (
        "This {what} has version {found}, and this program reads up to {known}. Upgrade quacks-mcp."
    )
    BAD_SNAPSHOT = "This saved game is damaged: {why}."


class Refusal(ValueError):
    """Input that the engine will not take. Nothing has changed."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason.value.format(**facts))
        self.reason = reason
        self.facts = facts

    def __reduce__(self) -> tuple[object, ...]:
        """So that one raised in a worker process reaches its parent."""
        return partial(type(self), self.reason, **self.facts), ()


class IllegalMove(Refusal):
    """Understood, but against the rules here."""


class Malformed(Refusal):
    """Not understood."""


class Ambiguous(Refusal):
    """Understood in more than one way."""


def echo(text: object) -> str:
    """A short, quoted, one-line piece of someone's input, for a message."""
    whole = str(text)
    piece = "".join([c if c.isprintable() else " " for c in whole[:ECHO_LIMIT]])
    return f"'{piece}{'...' if len(whole) > ECHO_LIMIT else ''}'"

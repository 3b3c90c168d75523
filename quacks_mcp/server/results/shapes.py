"""The shapes of structured results. Later versions may add fields."""

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict


class Decision(TypedDict):
    kind: Literal["brew", "choice", "buy", "rubies", "report"]
    tools: list[str]
    question: NotRequired[str]
    options: NotRequired[dict[str, Any]]
    optional: NotRequired[dict[str, str]]
    coins: NotRequired[int]
    prices: NotRequired[dict[str, Any]]


class Outcome(TypedDict):
    winners: list[str]
    scores: dict[str, int]
    tie_break: NotRequired[str]
    seed: NotRequired[str]


class You(TypedDict):
    name: str
    score: int
    rubies: int
    droplet: int
    rats: int
    flask: bool
    bag: dict[str, Any]
    pot: list[str]
    white: int
    limit: int
    exploded: bool
    covered: NotRequired[bool]
    cover: NotRequired[str]
    note: NotRequired[str]
    doubt: NotRequired[str]
    explode_chance: NotRequired[float]
    doom_chance: NotRequired[float]
    space: dict[str, Any]
    tubes: NotRequired[int]
    aside: NotRequired[list[str]]
    owned: NotRequired[dict[str, Any]]
    bowl: NotRequired[list[str]]
    held: NotRequired[dict[str, Any]]


class State(TypedDict):
    game: str
    seat: str
    step: int
    round: int
    status: Literal["your_move", "waiting", "over"]
    fortune: NotRequired[str]
    events: list[str]
    last_round: NotRequired[dict[str, Any]]
    scores: NotRequired[dict[str, Any]]
    you: You
    rivals: list[dict[str, Any]]
    decision: NotRequired[Decision]
    waiting_for: NotRequired[list[str]]
    committed: NotRequired[bool]
    others_to: NotRequired[dict[str, str]]
    result: NotRequired[Outcome]
    assumed: NotRequired[list[str]]
    hint: NotRequired[str]
    warning: NotRequired[str]
    practice: NotRequired[str]
    puzzle: NotRequired[str]
    verdict: NotRequired[dict[str, Any]]
    repeated: NotRequired[bool]
    books: NotRequired[list[str]]
    in_play: NotRequired[dict[str, str]]
    tubes_pay: NotRequired[str]
    settings: NotRequired[dict[str, Any]]
    guest_seats: NotRequired[dict[str, str]]
    log: NotRequired[list[str]]
    record: NotRequired[dict[str, Any]]


class Answer(TypedDict):
    answer: str


class ListedGame(TypedDict):
    game: str
    status: Literal["your_move", "waiting", "over", "damaged"]
    seat: NotRequired[str]
    guest_seats: NotRequired[dict[str, str]]
    mode: NotRequired[str]
    round: NotRequired[int]
    scores: NotRequired[dict[str, int]]


class Games(TypedDict):
    games: list[ListedGame]
    more: bool
    note: NotRequired[str]

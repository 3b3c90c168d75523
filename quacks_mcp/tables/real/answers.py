"""From what a person can see at a glance to the answers that the rules need, and what to ask when it is missing."""

from dataclasses import dataclass, field

from quacks_engine import Game, View
from quacks_engine.chips import BLACK
from quacks_engine.steps import questions
from quacks_engine.text.words import plural, title_of
from quacks_engine.track import rats_due
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import awaits_card
from quacks_mcp.tables.real.told import NO_ROLL, Told
from quacks_mcp.tables.table import Need

_DIE = "die (1 point, 2 points, ruby, droplet or orange)"
_LOWEST = {
    questions.FEWEST_RUBIES: "Do you have the fewest rubies (ties count)?",
    questions.FEWEST_POINTS: "Do you have the fewest points (ties count)?",
    questions.LOWEST_DRAW: "Everyone draws 5 chips. Is your sum the lowest (ties count)?",
}
_FACT_FOR = dict.fromkeys(_LOWEST, "lowest") | {
    questions.RATS_DUE: "rats",
    questions.ROLLS: "die",
    questions.BLACK_REWARD: "neighbour_blacks",
    questions.NEIGHBOUR_EXPLODED: "neighbour_exploded",
}
_FACT_OF_STEP = {"roll": "die", "peek": "offered", "draw": "chips", "turn": "then_stop", "buy": "bought"}


@dataclass
class TableNeed(Need):
    """`question` is for an assistant and `plain` for people. `about` holds the seats that it concerns."""

    plain: str = ""
    about: list[int] = field(default_factory=list)


def question_of(view: View) -> str:
    return view.source.question if view.source and view.kind == "question" else ""


def fact_wanted(view: View) -> str:
    """The fact that settles the seat's open step."""
    if view.kind == "question":
        return _FACT_FOR[question_of(view)]
    return "option" if view.kind == "choice" else _FACT_OF_STEP.get(view.step, "spent")


def answer_from(told: Told, game: Game, heard: Heard, seat: int) -> int | None:
    """The answer to the seat's open question, if these facts give one. The fact is then used up."""
    view = View(game, seat)
    question, fact = question_of(view), fact_wanted(view)
    if question == questions.ROLLS:
        if told.die[:1] == [NO_ROLL]:
            del told.die[0]
            return 0
        return 1 if told.die else None
    if question == questions.BLACK_REWARD and told.neighbour_blacks is not None:
        blacks, told.neighbour_blacks = _beside(game, seat, told.neighbour_blacks), None
        return questions.black_reward(view.brew().count(BLACK), blacks)
    if told.gives(fact):
        return int(getattr(told.take(fact), fact))
    return None if heard.unscored(game) else _from_scores(view, [player.score for player in game.players])


def _from_scores(view: View, scores: list[int]) -> int | None:
    if question_of(view) == questions.RATS_DUE:
        return rats_due(view.score, max(scores))
    return int(view.score == min(scores)) if question_of(view) == questions.FEWEST_POINTS else None


def likeliest_answer(game: Game, heard: Heard, seat: int) -> tuple[int, str, str]:
    """For a question that was skipped: an answer, what was not reported, and the assumption in words."""
    view, estimates = View(game, seat), heard.estimates(game)
    question = question_of(view)
    scores = [estimates[p.seat].score if p.seat in estimates else p.score for p in game.players]
    answer = _from_scores(view, scores) or 0
    if question == questions.RATS_DUE:
        return answer, "rats", f"you had {plural(answer, 'rat')}, by estimated scores"
    if question == questions.ROLLS:
        return 0, "die", "you did not roll the die"
    if question == questions.NEIGHBOUR_EXPLODED:
        name = game.players[seat - 1].name
        return 0, "neighbour's pot", f"{name} did not explode"
    if question == questions.BLACK_REWARD:
        own, beside = view.brew().count(BLACK), _neighbours(game, seat)
        blacks = [
            each.brew().count(BLACK)
            if each.followed
            else sum([each.owns(c) for c in each.owned if c.colour == BLACK])
            for each in beside
        ]
        counts = " and ".join([f"{each.name} {count}" for each, count in zip(beside, blacks, strict=True)])
        return questions.black_reward(own, blacks), "black chips", f"black chips in the pots were {counts}"
    assert view.source is not None
    return answer, view.source.title, f"you were {'' if answer else 'not '}lowest for {view.source.title}"


def _neighbours(game: Game, seat: int) -> list[View]:
    return [View(game, other) for other in questions.neighbours(seat, len(game.players))]


def _beside(game: Game, seat: int, told: list[int]) -> list[int]:
    """Both neighbours' black chips. Those of a followed neighbour need not be told."""
    beside = _neighbours(game, seat)
    if len(told) == len(beside):
        return told
    known = [other.brew().count(BLACK) for other in beside if other.followed]
    if told == [0]:  # "no black chips"
        return known + [0] * (len(beside) - len(known))
    if len(told) + len(known) != len(beside):
        names = " and ".join([other.name for other in beside if not other.followed])
        raise Refused(f"neighbour_blacks needs one number for each of: {names}.")
    return told + known


def need_of(game: Game, heard: Heard, seat: int) -> TableNeed | None:
    """What the rules would next like to know from this seat."""
    if game.over:
        return _final_need(game, heard)
    unscored, view = heard.unscored(game), View(game, seat)
    scores = f"scores for {_names(game, unscored)} (or your own count of rats)"
    if awaits_card(game):
        ask = "Which fortune card was turned?"
        give = f"With it, give {scores}." if game.round > 1 and unscored else "Give card."
        return TableNeed(["card"], f"{ask} {give}", plain=ask)
    if view.kind not in ("chance", "question") or (view.source is None and view.step != "roll"):
        return None
    if view.step == "peek":
        return _looking_need(view)
    question = question_of(view)
    if question == questions.RATS_DUE:
        plain = f"What are the scores of {_names(game, unscored)}?"
        return TableNeed(["scores"], f"For the rats, give {scores}.", plain=plain, about=unscored)
    if question in _LOWEST and view.source:
        return _asking("lowest", f"{view.source.title}: {_LOWEST[question]}")
    if question == questions.NEIGHBOUR_EXPLODED:
        before = game.players[seat - 1]
        return _asking("neighbour_exploded", f"Did {before.name} explode?", [before.seat])
    return _evaluation_need(game, heard, view)


def _asking(fact: str, plain: str, about: list[int] | None = None) -> TableNeed:
    return TableNeed([fact], f"{plain} Give {fact}.", plain=plain, about=about or [])


def is_offer(view: View) -> bool:
    """Whether the seat is looking at chips of which it may place one."""
    return view.step == "peek" and "offer" in [step.name for step in view.brew().steps[-2:]]


def _looking_need(view: View) -> TableNeed:
    brew = view.brew()
    assert view.source is not None
    left = min(brew.steps[-1].count, brew.size) - len(brew.shown)
    plain = f"{title_of(view.source)}: draw {plural(left, 'chip')} to look at"
    ask = f"{plain}, and give offered."
    if is_offer(view):
        return TableNeed(
            ["offered"], f"{ask} Or just choose the chip that you placed, or none.", True, f"{plain}."
        )
    return TableNeed(["offered"], ask, plain=f"{plain}.")


def _evaluation_need(game: Game, heard: Heard, view: View) -> TableNeed:
    """The die and the neighbours' black chips are asked together, to save a message."""
    about = [other.seat for other in _neighbours(game, view.seat) if not other.followed]
    blacks = f"Give neighbour_blacks: the black chips in the pot of {_names(game, about)}."
    if question_of(view) == questions.BLACK_REWARD:
        plain = f"How many black chips are in the pot of {_names(game, about)}?"
        return TableNeed(["neighbour_blacks"], blacks, plain=plain, about=about)
    if question_of(view) != questions.ROLLS:
        return TableNeed(["die"], f"Roll, and give {_DIE}.", plain="Roll the die. What does it show?")
    plain = "Is yours the furthest unexploded pot (ties count)? If so roll"
    die = f"{plain}, and give {_DIE}; if not, die none."
    if about and view.brew().count(BLACK) and heard.seats[view.seat].neighbour_blacks is None:
        return TableNeed(
            ["die", "neighbour_blacks"], f"{die} {blacks}", plain=f"{plain} the die.", about=about
        )
    return TableNeed(["die"], die, plain=f"{plain} the die.")


def _names(game: Game, seats: list[int]) -> str:
    return " and ".join([game.players[seat].name for seat in seats])


def _final_need(game: Game, heard: Heard) -> TableNeed | None:
    skipped = [each.fact for each in heard.assumed]
    if missing := heard.unscored(game):
        scores = f"the final scores of {_names(game, missing)}, coins and rubies included"
        need = TableNeed(["scores"], f"Give {scores}.", plain=f"What are {scores}?", about=missing)
        return None if "scores" in skipped else need
    views = [View(game, player.seat) for player in game.players]
    tied = [view for view in views if view.score == max([other.score for other in views])]
    unplaced = [view.seat for view in tied if not view.followed and not view.brew().position]
    if len(tied) == 1 or not unplaced or "rival_spaces" in skipped:
        return None
    rule, names = "A tie goes to the further space in round 9.", _names(game, unplaced)
    ask = f"{rule} Give rival_spaces for {names}."
    return TableNeed(["rival_spaces"], ask, plain=f"{rule} Where did {names} end?", about=unplaced)

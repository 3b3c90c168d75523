"""From what a person can see at a glance to the answers that the rules need."""

from quacks_engine import Game, View
from quacks_engine.books.black import BlackReward, black_reward
from quacks_engine.cards.instant import FewestPoints, FewestRubies, LowestDraw
from quacks_engine.cards.lasting import NeighbourExploded
from quacks_engine.chips import BLACK
from quacks_engine.evaluation import DIE_RACE, RATS
from quacks_engine.steps import questions
from quacks_engine.steps.questions import NO_QUESTION, Question
from quacks_engine.text.amounts import plural
from quacks_engine.text.words import title_of
from quacks_engine.track import rats_due
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import friends_of, names_of
from quacks_mcp.tables.real.told import NO_ROLL, Told

RATS_DUE, ROLLS, BLACK_REWARD = RATS.question, DIE_RACE.question, BlackReward().name
FEWEST_RUBIES, FEWEST_POINTS, LOWEST_DRAW = FewestRubies().name, FewestPoints().name, LowestDraw().name
NEIGHBOUR_EXPLODED = NeighbourExploded().name

# The questions that have an argument of `report` to themselves, by name and by what they read.
_FACT_FOR = {
    FEWEST_RUBIES: "lowest",
    FEWEST_POINTS: "lowest",
    LOWEST_DRAW: "lowest",
    RATS_DUE: "rats",
    ROLLS: "die",
    BLACK_REWARD: "neighbour_blacks",
    NEIGHBOUR_EXPLODED: "neighbour_exploded",
}
_FACT_READ = {"exploded": "exploded", BLACK: "neighbour_blacks"}
_FACT_OF_STEP = {"roll": "die", "peek": "offered", "draw": "chips", "turn": "then_stop", "buy": "bought"}


def _asks(view: View) -> Question:
    return view.source.asks if view.source and view.kind == "question" else NO_QUESTION


def question_of(view: View) -> str:
    return _asks(view).name


def fact_for(question: Question) -> str:
    return _FACT_FOR.get(question.name) or _FACT_READ.get(question.reads, "answer")


def fact_wanted(view: View) -> str:
    """The fact that settles the seat's open step."""
    if view.kind == "question":
        return fact_for(_asks(view))
    return "option" if view.kind == "choice" else _FACT_OF_STEP.get(view.step, "spent")


def is_offer(view: View) -> bool:
    """Whether the seat is looking at chips of which it may place one."""
    return view.step == "peek" and "offer" in [step.name for step in view.brew().steps[-2:]]


def left_to_see(view: View) -> int:
    """How many more chips the seat is to draw and look at."""
    brew = view.brew()
    return min(brew.steps[-1].count, brew.size) - len(brew.shown) if view.step == "peek" else 0


def asked_about(game: Game, seat: int, asks: Question) -> list[View]:
    about = questions.neighbours if asks.name in (BLACK_REWARD, NEIGHBOUR_EXPLODED) else asks.about
    seats = about(seat, len(game.players))[: 1 if asks.name == NEIGHBOUR_EXPLODED else None]
    return [View(game, other) for other in seats]


def _about(game: Game, view: View) -> list[View]:
    return asked_about(game, view.seat, _asks(view))


def unknown_seats(game: Game, view: View) -> list[int]:
    """The friends whom the open question is about. That one has exploded is not asked twice."""
    known = fact_wanted(view) in ("exploded", "neighbour_exploded")
    return [each.seat for each in _about(game, view) if not each.followed and not (known and each.exploded)]


def answer_from(told: Told, game: Game, heard: Heard, seat: int) -> int | None:
    """The answer to the seat's open question, if these facts give one. The fact is then used up."""
    view = View(game, seat)
    question, fact = question_of(view), fact_wanted(view)
    if question in told.answers:
        return told.answers.pop(question)
    if question == ROLLS:
        if told.die[:1] == [NO_ROLL]:
            del told.die[0]
            return 0
        return 1 if told.die else 0 if is_furthest(game, seat) is False else None
    if fact == "neighbour_blacks" and told.neighbour_blacks is not None:
        blacks, told.neighbour_blacks = _beside(game, view, told.neighbour_blacks), None
        return _from_blacks(view, blacks)
    if fact == "exploded" or (fact == "neighbour_exploded" and told.neighbour_exploded is None):
        return _from_explosions(told, game, view)
    if fact != "answer" and told.gives(fact):
        return int(getattr(told.take(fact), fact))
    return None if heard.unscored(game) else _from_scores(view, [player.score for player in game.players])


def is_furthest(game: Game, seat: int) -> bool | None:
    """As far as friends' spaces tell. One with the same coins may have been taken for its twin."""
    own, friends = View(game, seat).space, [View(game, other) for other in friends_of(game)]
    coins = [each.space.coins if each.brew().position else own.coins for each in friends if not each.exploded]
    return False if max(coins, default=0) > own.coins else None if own.coins in coins else True


def _from_explosions(told: Told, game: Game, view: View) -> int | None:
    """One bit for each seat asked about. The names stay, since a card and the essence may both ask."""
    if told.exploded is None and unknown_seats(game, view):
        return None
    named = told.exploded or ()
    exploded = [each.exploded or (each.name in named and not each.followed) for each in _about(game, view)]
    return sum([did << place for place, did in enumerate(exploded)])


def _from_blacks(view: View, blacks: list[int]) -> int:
    if question_of(view) == BLACK_REWARD:
        return black_reward(view.brew().count(BLACK), blacks)
    return min(sum(blacks), _asks(view).most)


def _from_scores(view: View, scores: list[int]) -> int | None:
    if question_of(view) == RATS_DUE:
        return rats_due(view.score, max(scores))
    return int(view.score == min(scores)) if question_of(view) == FEWEST_POINTS else None


def likeliest_answer(game: Game, heard: Heard, seat: int) -> tuple[int, str, str]:
    """For a question that was skipped: an answer, what was not reported, and the assumption in words."""
    view, estimates = View(game, seat), heard.estimates(game)
    fact, asks = fact_wanted(view), _asks(view)
    scores = [estimates[p.seat].score if p.seat in estimates else p.score for p in game.players]
    answer = _from_scores(view, scores) or 0
    if fact == "rats":
        return answer, "rats", f"you had {plural(answer, 'rat')}, by estimated scores"
    if fact == "die":
        return 0, "die", "you did not roll the die"
    if fact in ("exploded", "neighbour_exploded"):
        unknown = unknown_seats(game, view)
        did = [game.players[other].name for other in unknown[:1] if heard.seats[seat].neighbour_exploded]
        text = f"{did[0]} alone exploded" if did else f"{names_of(game, unknown)} did not explode"
        return _from_explosions(Told(exploded=did), game, view) or 0, "neighbour's pot", text
    if fact == "neighbour_blacks":
        beside = _about(game, view)
        blacks = [
            each.brew().count(BLACK)
            if each.followed
            else sum([each.owns(c) for c in each.owned if c.colour == BLACK])
            for each in beside
        ]
        counts = " and ".join([f"{each.name} {count}" for each, count in zip(beside, blacks, strict=True)])
        return _from_blacks(view, blacks), "black chips", f"black chips in the pots were {counts}"
    assert view.source is not None
    if fact == "answer":
        title = title_of(view.source)
        return 0, title, f"the answer for {title} was '{(asks.answers or ['no'])[0]}'"
    return answer, view.source.title, f"you were {'' if answer else 'not '}lowest for {view.source.title}"


def _beside(game: Game, view: View, told: list[int]) -> list[int]:
    """The black chips of the neighbours asked about. Those of a followed neighbour need not be told."""
    beside = _about(game, view)
    if len(told) == len(beside):
        return told
    known = [other.brew().count(BLACK) for other in beside if other.followed]
    if told == [0] or (len(told) > len(beside) and len({*told}) == 1):  # "no black chips", "one each"
        return known + told[:1] * (len(beside) - len(known))
    if len(told) + len(known) != len(beside):
        names = " and ".join([other.name for other in beside if not other.followed])
        raise Refused(f"neighbour_blacks needs one number for each of: {names}.")
    return told + known

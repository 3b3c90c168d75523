"""From what a person can see at a glance to the answers that the rules need, and what to ask when it is missing."""

from quacks_engine import TABLE, Game
from quacks_engine.chips import BLACK
from quacks_engine.steps import questions
from quacks_engine.steps.brewing import Offer, Peek
from quacks_engine.text.words import plural, title_of
from quacks_engine.track import rats_due
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.table import Need

_DIE = "die (1 point, 2 points, ruby, droplet or orange)"
_LOWEST = {
    questions.FEWEST_RUBIES: "Do you have the fewest rubies (ties count)?",
    questions.FEWEST_POINTS: "Do you have the fewest points (ties count)?",
    questions.LOWEST_DRAW: "Everyone draws 5 chips. Is your sum the lowest (ties count)?",
}


def friends_of(game: Game) -> list[int]:
    return [player.seat for player in game.players if not player.followed]


def unscored(game: Game, heard: Heard) -> list[str]:
    return [game.players[seat].name for seat in friends_of(game) if seat not in heard.scored]


def answer_from(heard: Heard, game: Game, seat: int, question: str) -> int | None:
    """The answer, if what was heard gives one. The fact is then used up."""
    own, player = heard.seats[seat], game.players[seat]
    scores = None if unscored(game, heard) else [other.score for other in game.players]
    answer: int | None
    if question == questions.RATS_DUE:
        answer, own.rats = own.rats, None
        return rats_due(player.score, max(scores)) if answer is None and scores else answer
    if question == questions.ROLLS:
        answer, own.rolls = own.rolls, None
    elif question == questions.NEIGHBOUR_EXPLODED:
        answer, own.neighbour_exploded = own.neighbour_exploded, None
    elif question == questions.BLACK_REWARD:
        told, own.neighbour_blacks = own.neighbour_blacks, None
        answer = (
            None
            if told is None
            else questions.black_reward(player.brew.count(BLACK), _beside(game, seat, told))
        )
    else:
        answer, own.lowest = own.lowest, None
        if answer is None and scores and question == questions.FEWEST_POINTS:
            answer = player.score == min(scores)
    return None if answer is None else int(answer)


def _beside(game: Game, seat: int, told: list[int]) -> list[int]:
    """Both neighbours' black chips. Those of a followed neighbour need not be told."""
    beside = [game.players[other] for other in questions.neighbours(seat, len(game.players))]
    if len(told) == len(beside):
        return told
    known = [other.brew.count(BLACK) for other in beside if other.followed]
    if len(told) + len(known) != len(beside):
        names = " and ".join([other.name for other in beside if not other.followed])
        raise Refused(f"neighbour_blacks needs one number for each of: {names}.")
    return told + known


def need_of(game: Game, heard: Heard, seat: int) -> Need | None:
    """What this seat must report before the game can go on."""
    if game.over:
        return _final_need(game, heard)
    if game.pending(TABLE) is not None:
        if game.round > 1 and unscored(game, heard):
            return Need(["card"], f"Which fortune card was turned? With it, give {_scores(game, heard)}.")
        return Need(["card"], "Which fortune card was turned? Give card.")
    step, player = game.pending(seat), game.players[seat]
    if isinstance(step, Peek):
        left = min(step.count, player.brew.size) - len(player.brew.shown)
        ask = f"{title_of(step.source)}: draw {plural(left, 'chip')} to look at, and give offered."
        if is_offer(game, seat):
            return Need(
                ["offered"], f"{ask} Or just choose the chip that you placed, or none.", can_choose=True
            )
        return Need(["offered"], ask)
    if step is None or step.name not in ("roll", "ask"):
        return None
    question = step.source.question
    if question == questions.RATS_DUE:
        return Need(["scores"], f"For the rats, give {_scores(game, heard)}.")
    if question in _LOWEST:
        return Need(["lowest"], f"{step.source.title}: {_LOWEST[question]} Give lowest.")
    if question == questions.NEIGHBOUR_EXPLODED:
        return Need(
            ["neighbour_exploded"], f"Did {game.players[seat - 1].name} explode? Give neighbour_exploded."
        )
    return _evaluation_need(game, heard, seat, question)


def is_offer(game: Game, seat: int) -> bool:
    steps = game.players[seat].brew.steps
    return len(steps) > 1 and isinstance(steps[-1], Peek) and isinstance(steps[-2], Offer)


def _evaluation_need(game: Game, heard: Heard, seat: int, question: str) -> Need:
    """The die and the neighbours' black chips are asked together, to save a message."""
    beside = [game.players[other] for other in questions.neighbours(seat, len(game.players))]
    names = " and ".join([other.name for other in beside if not other.followed])
    blacks = f"Give neighbour_blacks: the black chips in the pot of {names}."
    if question == questions.BLACK_REWARD:
        return Need(["neighbour_blacks"], blacks)
    die = f"Roll, and give {_DIE}."
    if question == questions.ROLLS:
        die = f"Is yours the furthest unexploded pot (ties count)? If so roll, and give {_DIE}; if not, die none."
    if names and game.players[seat].brew.count(BLACK) and heard.seats[seat].neighbour_blacks is None:
        return Need(["die", "neighbour_blacks"], f"{die} {blacks}")
    return Need(["die"], die)


def _scores(game: Game, heard: Heard) -> str:
    return f"scores for {' and '.join(unscored(game, heard))} (or your own count of rats)"


def _final_need(game: Game, heard: Heard) -> Need | None:
    if missing := unscored(game, heard):
        return Need(
            ["scores"], f"Give the final scores of {' and '.join(missing)}, coins and rubies included."
        )
    best = max([player.score for player in game.players])
    tied = [player for player in game.players if player.score == best]
    if len(tied) > 1 and (unplaced := [p.name for p in tied if not p.followed and not p.brew.position]):
        ask = f"A tie goes to the further space in round 9. Give rival_spaces for {' and '.join(unplaced)}."
        return Need(["rival_spaces"], ask)
    return None

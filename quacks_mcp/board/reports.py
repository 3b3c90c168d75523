"""What a real table asks, as buttons: each answer is the arguments of one call of `report`."""

from collections.abc import Callable, Sequence
from itertools import groupby, product

from quacks_engine import TRACK, View, write_space
from quacks_engine.chips import BLACK
from quacks_engine.steps.seat import DIE
from quacks_engine.text.amounts import plural
from quacks_engine.text.summary_words import describe_face
from quacks_engine.track import rats_due
from quacks_mcp.board.art import signs_of
from quacks_mcp.board.decisions import described
from quacks_mcp.board.scene import Data
from quacks_mcp.tables.real.answers import BLACK_REWARD, question_of
from quacks_mcp.tables.real.lots import MISSED_CARD, candidates, naming
from quacks_mcp.tables.real.needs import TableNeed

_LEADS_OFFERED = 24  # points; a leader further ahead is entered with the scores


def asked(view: View, need: TableNeed, unnamed: Sequence[str] = ()) -> Data:
    """Only its first fact: the next one is asked for once that is in."""
    fact = need.facts[0]
    about = [next(rival for rival in view.rivals if rival.seat == seat).name for seat in need.about]
    data = {"kind": "report", "fact": fact, "question": need.plain, "about": about}
    if fact == "scores" and view.phase != "over":
        return data | {"fact": "rats", "question": "How many points has the leader?", "answers": _rats(view)}
    if question_of(view) == BLACK_REWARD and not unnamed:
        return data | _blacks(view, about)
    if unnamed and view.phase != "over":
        return data | {"fact": "lots", "lots": lots(view, unnamed)}
    answers = [_answer(str(n), label) | {"arguments": facts} for n, (label, facts) in enumerate(need.choices)]
    answers = answers or _ANSWERS.get(fact, lambda view, about: [])(view, about)
    if need.can_choose:
        answers.append(_answer("none", "I placed none", option="none"))
    return data | {"answers": answers}


def _answer(key: str, text: str, signs: Sequence[str] = (), note: str = "", **arguments: object) -> Data:
    return {"id": key, "text": text, "signs": list(signs), "note": note, "arguments": arguments}


def die_faces() -> list[Data]:
    return [
        _answer(face, describe_face(face), signs_of(reward) * (reward.points or 1), die=[face])
        for face, (reward, _) in DIE.items()
    ]


def _cards(view: View, about: list[str], **more: int) -> list[Data]:
    seen = view.game().cards_seen
    cards = sorted(
        [card for card in view.content.cards.values() if card.id not in seen], key=lambda card: card.title
    )
    return [
        _answer(card.id, card.title) | {"also": card.other_titles, "arguments": {"card": card.title, **more}}
        for card in cards
    ]


def lots(view: View, pools: Sequence[str]) -> list[Data]:
    """A question for each thing that the table drew."""
    game, questions = view.game(), []
    for pool in pools:
        if pool == MISSED_CARD:
            answers = _cards(view, [], round=view.round)
            questions.append({"question": "Which fortune card was turned in this round?", "answers": answers})
            continue
        effects = candidates(game, pool)
        answers = [
            _answer(each.id, "") | described(each) | {"arguments": naming(game, pool, each)}
            for each in effects
        ]
        count, kind = view.content.lots.get(pool, 1), effects[0].kind
        asks = [f"Which is the {nth} {kind} on offer?" for nth in ("first", "second", "third")[:count]]
        asks = asks if count > 1 else [f"Which {pool} {kind} is on the table?"]
        questions += [{"question": ask, "answers": answers} for ask in asks]
    return questions


def _rats(view: View) -> list[Data]:
    """Nobody need count tails: each button is the leader's scores that give one number of rats."""
    answers = []
    scores = range(view.score, view.score + _LEADS_OFFERED + 1)
    for rats, run in groupby(scores, key=lambda leader: rats_due(view.score, leader)):
        first = next(run)
        last = max(
            score for score in range(first, first + _LEADS_OFFERED) if rats_due(view.score, score) == rats
        )
        span = f"up to {last}" if not rats else str(first) if first == last else f"{first}\u2013{last}"
        answers.append(_answer(str(rats), span, note=plural(rats, "rat"), rats=rats))
    return answers[:12]


def _blacks(view: View, about: list[str]) -> Data:
    """One tap compares the pots. Each count that it reports is the least that the neighbour can have."""
    own = sum([chip.colour == BLACK for chip in view.pot])
    question = f"You have {plural(own, 'black chip')} in the pot. "
    if len(about) == 1:
        counts = {"Fewer": 0, "As many": own, "More": own + 1}
        answers = [
            _answer(str(n), text, neighbour_blacks=[n])
            for text, n in counts.items()
            if own or text != "Fewer"
        ]
        return {"question": f"{question}How many has {about[0]}?", "answers": answers}
    answers = []
    for told in product((0, own), repeat=len(about)):
        fewer = [name for name, n in zip(about, told, strict=True) if n < own]
        key = "-".join(map(str, told))
        answers.append(_answer(key, " and ".join(fewer) or "Neither", neighbour_blacks=list(told)))
    return {"question": f"{question}Who has fewer?", "answers": answers}


def _offered(view: View, about: list[str]) -> list[Data]:
    left = [chip for chip, count in view.bag.items() if count > view.shown.count(chip)]
    return [_answer(chip.name, "", [chip.name], offered=[chip.name]) for chip in left]


def _spaces(view: View, about: list[str]) -> list[Data]:
    """Only for a tie, where all that counts is who came further."""
    own = view.space.index
    places = {"Not as far as I": own - 1, "On the same space": own, "Further than I": own + 1}
    return [
        _answer(str(index), f"{about[0]}: {text.lower()}", rival_spaces={about[0]: write_space(TRACK[index])})
        for text, index in places.items()
        if 0 < index < len(TRACK)
    ]


def _yes_or_no(fact: str) -> Callable[[View, list[str]], list[Data]]:
    def answers(view: View, about: list[str]) -> list[Data]:
        return [_answer(word.lower(), word) | {"arguments": {fact: word == "Yes"}} for word in ("Yes", "No")]

    return answers


_ANSWERS: dict[str, Callable[[View, list[str]], list[Data]]] = {
    "card": _cards,
    "offered": _offered,
    "chips": lambda view, about: [_answer(c.name, "", [c.name], chips=[c.name]) for c in view.bag],
    "neighbour_blacks": lambda view, about: [_answer(str(n), str(n), neighbour_blacks=[n]) for n in range(8)],
    "die": lambda view, about: [_answer("none", "I do not roll", die=["none"]), *die_faces()],
    "rival_spaces": _spaces,
    "lowest": _yes_or_no("lowest"),
    "neighbour_exploded": _yes_or_no("neighbour_exploded"),
}

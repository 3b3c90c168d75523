"""A review's moment as a result: the position in full, and every option."""

from quacks_engine.rulebook import books_in_play
from quacks_engine.text.words import describe_choice
from quacks_mcp.server.results.advice import advice_result, write_advice
from quacks_mcp.server.results.state import Data, own_facts, rival_facts
from quacks_mcp.server.results.text import write_facts, write_rival
from quacks_strategy.advice import Advice
from quacks_strategy.advice.names import name_of
from quacks_strategy.review.decisions import describe_position
from quacks_strategy.review.moments import Moment
from quacks_strategy.review.report import tidy, write_cost


def moment_result(id_: str, moment: Moment, advice: Advice, top: int | None) -> Data:
    """It has every field of a whole review, which programs may count on. The move played is always listed."""
    view, best = moment.view, advice.moves[0]
    played = next((each for each in advice.moves if each.move == moment.played), best)
    listed = advice.moves[:top]
    advice = advice._replace(moves=listed if played in listed else [*listed, played])
    data: Data = {
        "moment": id_,
        "player": view.name,
        "round": view.round,
        "position": describe_position(view),
        "you": own_facts(view),
        "rivals": [
            rival_facts(rival) | (own_facts(rival) if rival.followed else {}) for rival in view.rivals
        ],
        "books": books_in_play(view),
        **advice_result(advice, view),
        "finished": False,
        "scores": {each.name: each.score for each in (view, *view.rivals)},
        "winners": [],
        "decisions": 1,
        "mistakes": [],
        "given_away": {
            "moves": int(played is not best),
            "win_cost": tidy(max(0.0, best.win_chance - played.win_chance), 3),
            "point_cost": tidy(best.expected_score - played.expected_score, 1),
        },
        "by_kind": {},
        "luck": {},
        "win_chances": {},
        "notes": ["practice with this seat and moment tries it again."],
    }
    more = {
        "fortune": view.card and f"{view.card.title}: {view.card.text}",
        "question": view.kind == "choice" and describe_choice(view),
        "played": moment.played and name_of(moment.played, view),
    }
    return data | {key: value for key, value in more.items() if value}


def write_moment(data: Data) -> str:
    lines = [f"Round {data['round']}, {data['position']}. moment={data['moment']}"]
    lines += ["Chips (prices in coins):", *data["books"]]
    lines += [f"Fortune card, {data['fortune']}"] if "fortune" in data else []
    lines += write_facts(data["you"], f"You ({data['player']})")
    lines += [line for rival in data["rivals"] for line in write_rival(rival, data["you"])]
    lines += [data["question"]] if "question" in data else []
    if "played" in data:
        cost = data["given_away"]
        lines.append(f"Played: {data['played']}." + (f" Cost: {write_cost(cost)}." if cost["moves"] else ""))
    return "\n".join([*lines, *write_advice(data), *data["notes"]])

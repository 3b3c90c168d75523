"""Advice as a result: the calls that make each move, and the text worded from them."""

from quacks_engine import Move, View
from quacks_engine.text.amounts import plural
from quacks_mcp.server.results.state import BREW_TOOLS, Data
from quacks_strategy.advice import Advice
from quacks_strategy.advice.line import percent

_ESTIMATED = "Odds and payouts are exact; win chances and final scores are estimates."
AS_ASSUMED = "Odds and payouts hold only as assumed; win chances and final scores are estimates."
_EXACT = "All numbers are exact."


def advice_result(advice: Advice, view: View) -> Data:
    data: Data = {
        "best": advice.line,
        "advice": [
            call_for(ranked.move)
            | {
                "win_chance": round(ranked.win_chance, 3),
                "expected_score": round(ranked.expected_score, 1),
                "reason": ranked.reason,
            }
            for ranked in advice.moves
        ],
        "too_close_to_call": advice.close > 0,
        "precision": _EXACT if advice.exact else _ESTIMATED,
    }
    if advice.rough:
        data["rough"] = list(advice.rough)
    if left_out := len(view.legal_moves()) - len(advice.moves):
        data["more"] = left_out
    if advice.next_chips:
        data["next_chip"] = {
            f"{chip.copies}x {chip.chip}": f"{chip.effect}; win {chip.win_chance:.0%}"
            for chip in advice.next_chips
        }
    return data


def call_for(move: Move) -> Data:
    """The tool and the arguments that make a move, but for `seat`."""
    if move.kind in BREW_TOOLS:
        return {"tool": BREW_TOOLS[move.kind], "arguments": {}}
    if move.kind == "choose":
        return {"tool": "choose", "arguments": {"option": move.option}}
    if move.kind == "buy":
        return {"tool": "buy", "arguments": {"chips": [chip.name for chip in move.chips]}}
    spent = {"droplet": move.droplet, "tubes": move.tubes, "flask": move.flask}
    return {"tool": "spend_rubies", "arguments": {name: count for name, count in spent.items() if count}}


def write_advice(data: Data) -> list[str]:
    if not data["advice"]:
        return [data["best"]]
    lines = [f"Best: {data['best']}"]
    for number, ranked in enumerate(data["advice"], 1):
        arguments = ", ".join([f"{name}={_value(value)}" for name, value in ranked["arguments"].items()])
        lines.append(
            f"{number}. {ranked['tool']}({arguments}): win {percent(ranked['win_chance'])}, "
            f"final score {ranked['expected_score']:.1f}. {ranked['reason']}."
        )
    if "more" in data:
        lines.append(f"{plural(data['more'], 'weaker option')} left out; raise top to see them.")
    if "next_chip" in data:
        lines += ["If you draw:", *[f"{chip}: {effect}" for chip, effect in data["next_chip"].items()]]
    rough = f" Rough: {'; '.join(data['rough'])}." if "rough" in data else ""
    return [*lines, data["precision"] + rough]


def write_doubts(data: Data) -> list[str]:
    return [*data["otherwise"], f"To settle it, ask {'; and '.join(data['ask'])}."] if "ask" in data else []


def write_assumed(data: Data) -> list[str]:
    return [f"Assumed: {'; '.join(data['assumed'])}."] if data.get("assumed") else []


def _value(value: object) -> str:
    return f"[{', '.join(value)}]" if isinstance(value, list) else "true" if value is True else str(value)

"""The open decision as the page offers it: every legal move, and why each of the others is not."""

from typing import Any

from quacks_engine import DRAW, FLASK, STOP, IllegalMove, Move, Option, View, buy, choose
from quacks_engine.chips import CHIPS_BY_NAME
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.text.withheld import why_withheld
from quacks_engine.text.words import describe_choice, describe_option, plural
from quacks_mcp.board.scene import Scene, percent

Data = dict[str, Any]


def decision(scene: Scene) -> Data | None:
    view = scene.view
    kind, moves = view.kind, view.legal_moves()
    if not moves:
        return None
    if kind == "choice":
        return {
            "kind": kind,
            "question": describe_choice(view),
            "shown": [chip.name for chip in view.shown],
            "options": [_option(view, option) for option in view.options],
            "withheld": why_withheld(view),
            "resumes": scene.drawing_on,
        }
    if kind == "buy":
        return {
            "kind": kind,
            "coins": view.coins,
            "baskets": [[chip.name for chip in move.chips] for move in moves],
            "why_not": _why_not(view, {chip.name: buy(chip) for chip in view.price_list}),
        }
    if kind == "rubies":
        ways = [{"droplet": move.droplet, "tubes": move.tubes, "flask": move.flask} for move in moves]
        return {"kind": kind, "price": RUBY_PRICE, "ways": ways}
    why_not = _why_not(view, {move.kind: move for move in (DRAW, STOP, FLASK)})
    if risk := scene.risk():
        why_not["run"] = f"No draw is safe now: the next chip explodes your pot {percent(risk)} of the time."
    elif "draw" in why_not:
        why_not["run"] = why_not["draw"]
    by_hand = [chip.name for chip in view.bag] if scene.real_table else None
    return {"kind": kind, "why_not": why_not, "by_hand": by_hand}


def _why_not(view: View, moves: dict[str, Move]) -> dict[str, str]:
    """The engine's own objection to each move that is not legal."""
    legal, game, reasons = view.legal_moves(), view.game(), {}
    for name, move in moves.items():
        if move not in legal:
            try:
                game.play(view.seat, move)
            except IllegalMove as refusal:
                reasons[name] = str(refusal)
    return reasons


def _option(view: View, option: Option) -> Data:
    signs = signs_of(option) or ([option.id] if option.id in CHIPS_BY_NAME else [])
    return {
        "id": option.id,
        "text": describe_option(option),
        "signs": signs,
        "warning": _warning(view, option),
    }


def signs_of(option: Option) -> list[str]:
    """The drawings of what it gives."""
    reward = option.reward
    gains = {
        "point": reward.points,
        "coin": reward.coins,
        "ruby": reward.rubies,
        "droplet": reward.droplet + reward.pot_steps,
        "tube": reward.tube_steps,
        "rat": reward.rats,
    }
    return [chip.name for chip in reward.chips] + [sign for sign, count in gains.items() if count > 0]


def _warning(view: View, option: Option) -> str:
    game = view.game()
    game.play(view.seat, choose(option.id))
    after = View(game, view.seat)
    if view.exploded or not after.exploded:
        return ""
    cover = f", but {after.cover.cover_words}" if after.cover else ""
    return f"Explodes your pot: whites {after.white} of {after.limit}{cover}"


def name_of_call(view: View, tool: str, arguments: Data) -> str:
    """An advised call, in the words of the button that makes it."""
    if tool == "choose":
        options = [*view.options]
        text = next(describe_option(option) for option in options if option.id == arguments["option"])
        return text[0].upper() + text[1:]
    if tool == "buy":
        return f"Buy {' and '.join(arguments.get('chips') or ['nothing'])}"
    if tool == "spend_rubies":
        uses = [
            plural(arguments[use], word)
            for use, word in (("droplet", "droplet step"), ("tubes", "test tube"))
            if arguments.get(use)
        ] + ["a full flask"] * bool(arguments.get("flask"))
        return f"Spend rubies on {' and '.join(uses)}" if uses else "Keep your rubies"
    return {"draw_chip": "Draw", "stop": "Stop", "use_flask": "Use the flask"}[tool]

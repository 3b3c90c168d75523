"""The open decision as the page offers it: every legal move, and why each of the others is not."""

from quacks_engine import DRAW, FLASK, STOP, IllegalMove, Move, Option, View, buy, choose
from quacks_engine.chips import CHIPS_BY_NAME
from quacks_engine.effect import Effect
from quacks_engine.text.amounts import plural
from quacks_engine.text.withheld import why_withheld
from quacks_engine.text.words import describe_choice, describe_option, title_of
from quacks_mcp.board.art import signs_of
from quacks_mcp.board.holdings import portrait
from quacks_mcp.board.scene import Data, Scene, percent


def decision(scene: Scene) -> Data | None:
    view = scene.view
    if not view.legal_moves():
        return None
    return _open_decision(scene) | {"optional": [_option(view, action) for action in view.optional]}


def _open_decision(scene: Scene) -> Data:
    view, kind = scene.view, scene.view.kind
    moves = [move for move in view.legal_moves() if move.kind == kind]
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
            "granted_by": view.source and title_of(view.source),
            "most": view.most_chips,
            "baskets": [[chip.name for chip in move.chips] for move in moves],
            "why_not": _why_not(view, {chip.name: buy(chip) for chip in view.price_list}),
        }
    if kind == "rubies":
        ways = [{"droplet": move.droplet, "tubes": move.tubes, "flask": move.flask} for move in moves]
        return {"kind": kind, "price": view.ruby_price, "ways": ways}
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
    data = {"id": option.id, "text": describe_option(option), "warning": _warning(view, option)}
    if (picked := view.content.effects.get(option.id)) and picked.for_one_seat:
        return data | described(picked)
    actor = view.offered_by(option.id) or view.source
    signs = [option.id] if option.id in CHIPS_BY_NAME else []
    if actor is not None and (actor.pool == option.id or view.offered_by(option.id)):
        return data | {"by": actor.id, "title": actor.title, "signs": _portraits(actor) or signs}
    return data | {"signs": signs_of(option.reward) or signs}


def described(effect: Effect) -> Data:
    """An answer that is a whole effect, such as a patient."""
    return {"text": effect.title, "note": effect.text, "about": effect.id, "signs": _portraits(effect)}


def _portraits(effect: Effect) -> list[str]:
    return [sign] if (sign := portrait(effect)) else []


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
        (option,) = [each for each in [*view.options, *view.optional] if each.id == arguments["option"]]
        text: str = _option(view, option)["text"]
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

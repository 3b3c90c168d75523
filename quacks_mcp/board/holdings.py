"""What expansions give a player besides a bag and a pot. All of it follows from what their effects declare."""

from typing import NamedTuple

from quacks_engine import DRAW, Chip, Option, PlayerView, View
from quacks_engine.effect import Effect
from quacks_engine.patients.essence import essence_parts, glass_words
from quacks_engine.patients.patient import ESSENCE, PATIENT, Patient
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_engine.text.words import describe_option
from quacks_mcp.board.art import drawing, in_bowl, signs_of
from quacks_mcp.board.scene import Data


def piles(player: PlayerView) -> dict[str, tuple[Chip, ...]]:
    """Chips that are in neither the bag nor the pot, by where they are."""
    found = {"beside the pot": player.aside, "overflow bowl": player.bowl} | player.held
    return {name.capitalize(): chips for name, chips in found.items() if chips}


def counted(player: PlayerView, view: View) -> dict[str, str]:
    """Each counter in words, by its name."""
    counters = view.content.counters
    return {name: counters[name].words(counters[name].read(shown)) for name, shown in player.counters.items()}


def shared_effects(view: View) -> list[Effect]:
    """Those drawn for the whole table: the witches."""
    return [effect for effect in view.drawn if not effect.for_one_seat]


def has_bowl(view: View) -> bool:
    return any(effect.overflows for effect in view.content.standing)


def portrait(effect: Effect) -> str:
    return drawing(f"{effect.pool}-{effect.kind}", effect.kind)


def is_spent(effect: Effect, player: PlayerView, view: View) -> bool:
    """Whether the player has given up the token that is named after the effect's pool."""
    return any(
        effect.pool in view.content.counters[name].tokens and effect.pool not in held
        for name, held in player.counters.items()
        if isinstance(held, list)
    )


class Flask(NamedTuple):
    """The alchemist's flask."""

    patient: Patient
    essence: int
    glasses: list[str]  # by space, in words
    reach: int | None  # what the pot would give if brewing ended now
    outlook: str
    uses: list[tuple[Chip | None, str]]  # what the essence can buy, and on drawing which chip


def flask_of(player: PlayerView, view: View) -> Flask | None:
    patient = player.own_effects.get(PATIENT)
    if not isinstance(patient, Patient):
        return None
    essence = ESSENCE.read(player.counters[ESSENCE.name])
    last = view.round == LAST_ROUND
    spaces = range(len(patient.glasses))
    glasses = [plural(n, "point") if last else glass_words(patient, n) or "nothing" for n in spaces]
    if view.phase != "brewing":
        return Flask(patient, essence, glasses, None, "", [])
    game = view.game()
    parts = essence_parts(game.players[player.seat], 0)
    reach = min(sum(amount for amount, _ in parts), ESSENCE.most)
    outlook = f"This pot makes {reach} essence ({', '.join(why for _, why in parts)}): {glasses[reach]}."
    return Flask(patient, essence, glasses, reach, outlook, _uses(View(game, player.seat)))


def _uses(view: View) -> list[tuple[Chip | None, str]]:
    """Each chip of the bag is tried, so no patient need say in advance what it will offer."""
    uses: list[tuple[Chip | None, str]] = [(None, text) for text in _costing_essence(view.optional)]
    for chip in view.bag if view.can_draw and view.counters[ESSENCE.name] else ():
        brew = view.brew()
        brew.play(DRAW)
        brew.deal(chip)
        uses += [(chip, text) for text in _costing_essence(brew.options() if brew.steps else [])]
    return uses


def _costing_essence(options: list[Option]) -> list[str]:
    return [describe_option(each) for each in options if dict(each.reward.counters).get(ESSENCE, 0) < 0]


def use_in_words(chip: Chip | None, text: str) -> str:
    return f"If {chip.name} is drawn next, {text}" if chip else f"Now, {text}"


def holdings(player: PlayerView, view: View) -> Data:
    """For the page."""
    flask, counters = flask_of(player, view), view.content.counters
    return {
        "piles": {name: [chip.name for chip in chips] for name, chips in piles(player).items()},
        "bowl": [(chip.name, *at) for chip, at in zip(player.bowl, in_bowl(len(player.bowl)), strict=True)],
        "counters": [
            {
                "name": name,
                "label": counters[name].many,
                "words": words,
                "value": player.counters[name],
                "tokens": {
                    token: drawing(f"{token}-{counters[name].one}") for token in counters[name].tokens
                },
                "shown": not (flask and name == ESSENCE.name),
            }
            for name, words in counted(player, view).items()
        ],
        "effects": [
            {
                "id": each.id,
                "title": each.title,
                "sign": portrait(each),
                "spent": is_spent(each, player, view),
            }
            for each in shared_effects(view)
        ],
        "alchemy": flask and _flask_data(flask, view.round == LAST_ROUND),
    }


def _flask_data(flask: Flask, last_round: bool) -> Data:
    glasses = []
    for space, (reward, number) in enumerate(flask.patient.glasses):
        amount = number or max(reward.points, reward.rubies, reward.rolls, reward.droplet)
        signs, label = signs_of(reward), str(amount) if number or amount > 1 else ""
        if last_round:
            signs, label = ["point"] * bool(space), str(space or "")
        glasses.append({"signs": signs, "label": label, "words": flask.glasses[space]})
    return {
        "patient": flask.patient.id,
        "title": flask.patient.title,
        "spends": flask.patient.spends,
        "essence": flask.essence,
        "reach": flask.reach,
        "outlook": flask.outlook,
        "glasses": glasses,
        "uses": [
            {"chip": chip and chip.name, "words": use_in_words(chip, text)} for chip, text in flask.uses
        ],
    }

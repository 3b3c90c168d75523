"""What the page says to someone who is learning: the meaning of each thing on it, and a first game's tips."""

from quacks_engine import View
from quacks_engine.effect import Effect
from quacks_engine.evaluation import EXPLOSION
from quacks_engine.patients.essence import PatientPick, glass_words
from quacks_engine.patients.patient import Patient
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_engine.text.rulebook.guide import Help, chip_help, effect_help, how_to_play, term_help, tube_help
from quacks_engine.text.withheld import why_card_withholds
from quacks_engine.tubes import TUBES
from quacks_engine.witches.witch import Witch
from quacks_mcp.board.scene import Data, Scene

# The drawing of each thing, its name in the legend, and its rule.
_TERMS = {
    "point": ("Points", "Winning"),
    "coin": ("Coins", "Buying"),
    "ruby": ("Rubies", "Rubies"),
    "droplet": ("Droplet", "Droplet"),
    "rat": ("Rats", "Rats"),
    "flask": ("Flask", "Flask"),
    "burst": ("Explosion", "Explosion"),
    "die": ("Bonus die", "Bonus die"),
}
_RISK = Help(
    "Risk",
    "The chance that your next chip explodes the pot: the whites in your bag that would take you over the "
    "limit, out of all the chips in it.",
)
_SPACE = Help(
    "The pot",
    "Chips land along the spiral, from the middle outwards. The gold ring marks the scoring space, just after "
    "the last chip. Its large number is the coins that it pays, the tag below is the points, and some spaces "
    "pay a ruby too.",
    ("Chips that act after brewing, the bonus die and the round's card may add to that.",),
)


def lessons(scene: Scene) -> Data:
    view = scene.view
    pools = [*scene.real_table.unnamed, *scene.real_table.guessed] if scene.real_table else []
    offered = [effect for pool in pools for effect in view.content.pool(pool)]
    ids = {option.id for option in view.options}
    offered += [each for each in view.content.effects.values() if each.for_one_seat and each.id in ids]
    return {
        "glossary": {subject: entry._asdict() for subject, entry in _glossary(view, offered).items()},
        "legend": [[sign, name] for sign, (name, _) in _TERMS.items()],
        "guide": [step._asdict() for step in _guide(view)],
        "tip": "" if scene.real_table or scene.over else _tip(scene),
    }


def _glossary(view: View, offered: list[Effect]) -> dict[str, Help]:
    """By the name of the thing's drawing, where it has one."""
    chips = {*view.price_list, *(chip for player in (view, *view.rivals) for chip in player.owned)}
    entries = {sign: term_help(rule) for sign, (_, rule) in _TERMS.items()} | {"risk": _RISK, "space": _SPACE}
    entries |= {chip.name: chip_help(chip, view) for chip in sorted(chips)}
    if view.settings.test_tubes:
        entries |= {f"tube{number}": tube_help(number) for number in range(1, len(TUBES) + 1)}
    for effect in (*view.content.standing, *view.drawn, *_own_effects(view), *offered):
        entries[effect.id] = help_ = _effect_help(effect)
        entries |= {f"counter-{counter.name}": help_ for counter in effect.counters}
    if view.card:
        card = effect_help(view.card)
        entries["card"] = card._replace(text=f"{card.text} {why_card_withholds(view)}".strip())
    if view.source and view.source.text:
        entries["source"] = effect_help(view.source)
    return entries


def _guide(view: View) -> list[Help]:
    steps = how_to_play(view)
    told = {step.title for step in steps}
    return steps + [effect_help(effect) for effect in view.content.standing if effect.title not in told]


def _own_effects(view: View) -> list[Effect]:
    return [effect for player in (view, *view.rivals) for effect in player.own_effects.values()]


def _effect_help(effect: Effect) -> Help:
    title, text, fine_points = effect_help(effect)
    if isinstance(effect, Witch):
        price = (
            "free, in this round only"
            if effect.for_one_round
            else f"once a game, for your {effect.metal} penny"
        )
        text = f"{text} Call her {price}: {effect.when}."
    if isinstance(effect, Patient):
        glasses = [(space, glass_words(effect, space)) for space in range(len(effect.glasses))]
        fine_points = (
            *[f"With {space} essence: {words}." for space, words in glasses if words],
            *fine_points,
        )
    return Help(title, text, fine_points)


def _tip(scene: Scene) -> str:
    """Each comes at the moment when a first game needs it."""
    view = scene.view
    if view.kind == "brew" and not view.pot:
        return _before_drawing(view)
    if view.kind == "rubies" and view.round <= 3:
        return (
            f"{plural(view.ruby_price, 'ruby', 'rubies')} will move your droplet, so that every later brew "
            "starts a space further on, or refill an empty flask. Rubies that you keep carry over."
        )
    if view.round > 1:
        return ""
    if isinstance(view.source, PatientPick):
        return (
            "After each brew, the colours in your pot make essence. Your patient has a reward, called a glass, "
            "for each amount, or lets you spend it. Tap ? to see the glasses."
        )
    if view.kind == "choice" and view.source in view.content.standing:
        return view.source.text if view.source else ""
    if view.kind == "buy" and not view.source:
        return (
            "Buy one chip, or two of different colours. They stay in your bag all game, and leftover coins are "
            "lost. Tap a chip to read what it does."
        )
    if view.source is EXPLOSION:
        return "Your pot exploded, so it pays points or coins, not both. This early, coins do more for you."
    if view.kind != "brew":
        return ""
    if scene.risk():
        flask = " The flask puts the white that you just drew back in the bag." if view.can_flask else ""
        danger = "The next chip could explode your pot, which then pays points or coins, not both."
        return f"{danger} Stop, or risk it.{flask}"
    return (
        "Each chip moves on by its number, and the gold ring shows what stopping pays. "
        f"Only whites are dangerous: they may add up to {view.limit}, no more."
    )


def _before_drawing(view: View) -> str:
    if view.round == 1:
        return (
            f"Most points after {LAST_ROUND} rounds wins. Draw chips from your bag to fill the pot, and stop "
            "before it explodes. Tap anything to learn what it means."
        )
    if view.round == LAST_ROUND:
        return (
            "Last round: everyone chooses to draw or stop in secret, then all reveal. There is no shop: "
            f"{COINS_PER_POINT} coins make a point, and so do {RUBIES_PER_POINT} rubies."
        )
    if view.rats and view.round <= 4:
        return (
            f"You are behind, so rats give you a head start of {plural(view.rats, 'space')}, for this round."
        )
    return ""

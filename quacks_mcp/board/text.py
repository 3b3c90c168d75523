"""The board in a few lines, for hosts that show no pictures."""

from quacks_engine import PlayerView, View, write_space
from quacks_engine.text.amounts import plural
from quacks_engine.text.summary_words import describe_ties
from quacks_engine.text.words import explain_effect, list_chips
from quacks_mcp.board.holdings import counted, flask_of, piles, shared_effects, use_in_words
from quacks_mcp.board.scene import Scene, percent


def text_board(scene: Scene) -> str:
    view = scene.view
    lines = [scene.heading]
    if scene.over:
        lines += [
            f"{rank}. {player.name}: {plural(player.score, 'point')}" for rank, player in scene.standings()
        ]
        return "\n".join([*lines, "" if scene.abandoned else describe_ties(scene.players)]).strip()
    if view.card is not None:
        lines.append(f"{view.card.title}: {view.card.text}")
    risk = scene.risk()
    lines += [
        f"{view.name}: {_belongings(view)}, flask {'full' if view.flask else 'empty'}",
        f"  Pot    {_pot(view)}",
        f"  Whites {_whites(view)}" + ("" if risk is None else f", next draw explodes {percent(risk)}"),
        f"  Bag    {', '.join(f'{count}x {chip}' for chip, count in view.bag.items()) or 'empty'}",
    ]
    if view.cover:
        lines.append(f"  Cover  {view.cover.cover_words}")
    lines += [f"  {line}" for line in holding_lines(view, view)]
    if view.settings.test_tubes:
        lines.append(f"  Tubes  {view.tubes} filled")
    for rival in view.rivals:
        if rival.followed:
            brew = f"whites {_whites(rival)}; space pays {write_space(rival.space)}"
            lines.append(
                f"{rival.name}: {'; '.join([_belongings(rival), brew, *holding_lines(rival, view)])}"
            )
        else:
            lines.append(f"{rival.name}: {scene.score_in_words(rival)}")
    lines += [explain_effect(effect) for effect in shared_effects(view)]
    return "\n".join(lines)


def holding_lines(player: PlayerView, view: View) -> list[str]:
    """Piles, counters and the patient. Only the seat's own flask is told in full."""
    lines = [f"{name}: {list_chips(chips)}" for name, chips in piles(player).items()]
    if counts := counted(player, view):
        lines.append(f"Holds {'; '.join(counts.values())}")
    flask = flask_of(player, view)
    if flask is None or player is not view:
        return lines + ([f"Patient: {flask.patient.title}"] if flask else [])
    lines.append(f"Patient: {explain_effect(flask.patient)}")
    return lines + [use_in_words(*use) for use in flask.uses] + [flask.outlook] * bool(flask.outlook)


def _belongings(player: PlayerView) -> str:
    return f"{plural(player.score, 'point')}, {plural(player.rubies, 'ruby', 'rubies')}"


def _pot(player: PlayerView) -> str:
    start = f"droplet {player.droplet}" + (f" + {plural(player.rats, 'rat')}" if player.rats else "")
    chips = " ".join([f"({start})", *[chip.name for chip in player.pot]])
    return f"{chips}; space pays {write_space(player.space)}"


def _whites(player: PlayerView) -> str:
    bar = "#" * min(player.white, player.limit) + "-" * (player.limit - player.white)
    return f"[{bar}]{'!' * (player.white - player.limit)} {player.white}/{player.limit} {player.status}"

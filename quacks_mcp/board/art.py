"""The cauldron and its pieces, as SVG. The page and `board.svg` share this one drawing."""

import cmath
import math
import re
from collections.abc import Collection, Sequence
from functools import cache
from html import escape
from importlib.resources import files
from itertools import pairwise

from quacks_engine import TRACK, Chip, Space
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.rewards import Reward

SIZE = 500  # the cauldron's square
BOWL = (451, 451)  # the middle of the overflow bowl
FONT = "-apple-system, BlinkMacSystemFont, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif"

# Face and edge of each colour's chips.
_PAINT = {
    "white": ("#f7f1e3", "#9c8f78"),
    "orange": ("#f28a24", "#8f4406"),
    "green": ("#62b945", "#245c17"),
    "blue": ("#3473d9", "#14306e"),
    "red": ("#dc3a3a", "#74121a"),
    "yellow": ("#f7d23e", "#94720a"),
    "purple": ("#8e52cf", "#3e1a6b"),
    "black": ("#2b2933", "#8d879c"),
    "locoweed": ("#a9e6df", "#1d6a66"),
}
_PLAIN = ("#c9b79c", "#5e4d35")  # for a colour that has no paint yet
_STRIDE = 48.0  # between neighbouring spaces
_PITCH = 51.5  # between turns of the spiral
_FIRST_RADIUS = 20.0
_EYE = complex(SIZE / 2 + 1, SIZE / 2 + 15)  # a spiral is lopsided, so it starts off the pot's centre
_POTION = 218
_LADLE_ANGLE = -45.0  # the spiral ends where the handle can lean into a corner


def asset(name: str) -> str:
    return files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


def _on_spiral(angle: float, outwards: float = 0) -> complex:
    return cmath.rect(_FIRST_RADIUS + outwards + _PITCH * angle / math.tau, angle)


@cache
def _angles() -> tuple[float, ...]:
    """How far round the spiral each space is, for even strides."""
    angle, angles = 0.0, [0.0]
    while len(angles) < len(TRACK):
        angle += 0.002
        if abs(_on_spiral(angle) - _on_spiral(angles[-1])) >= _STRIDE:
            angles.append(angle)
    return tuple(angles)


def _in_pot(angle: float, outwards: float = 0) -> tuple[float, float]:
    point = _EYE + _on_spiral(angle, outwards) * cmath.rect(1, math.radians(_LADLE_ANGLE) - _angles()[-1])
    return round(point.real, 1), round(point.imag, 1)


@cache
def centres() -> tuple[tuple[float, float], ...]:
    """Where each space lies."""
    return tuple(_in_pot(angle) for angle in _angles())


@cache
def symbols() -> str:
    """A `<defs>` with every piece. A chip's id is its name."""
    drawn = re.sub(r"<!--.*?-->|</?svg[^>]*>|</?defs>|\n", "", asset("art.svg"))
    return f"<defs>{drawn}{''.join(_chip(chip) for chip in KNOWN_CHIPS)}</defs>"


@cache
def drawing(*names: str) -> str:
    """The first of these that the artwork has, or nothing."""
    known = {*re.findall(r' id="([^"]+)"', asset("art.svg")), *[chip.name for chip in KNOWN_CHIPS]}
    return next((name for name in names if name in known), "")


def signs_of(reward: Reward) -> list[str]:
    """The drawings of what it gives."""
    gains = {
        "point": reward.points,
        "coin": reward.coins,
        "ruby": reward.rubies,
        "droplet": reward.droplet + reward.pot_steps,
        "tube": reward.tube_steps,
        "rat": reward.rats,
        "die": reward.rolls,
        "flask": reward.flask,
    } | {drawing(counter.name): change for counter, change in reward.counters}
    return [chip.name for chip in reward.chips] + [sign for sign, n in gains.items() if sign and n > 0]


def in_bowl(count: int) -> list[tuple[float, float]]:
    """Where this many chips lie in the bowl: as a sunflower's seeds do, so that any number fits."""
    places = [cmath.rect(27 * math.sqrt((n + 0.5) / max(count, 5)), 2.4 * n) for n in range(count)]
    return [(round(BOWL[0] + place.real, 1), round(BOWL[1] + place.imag, 1)) for place in places]


def cauldron(*, exploded: bool = False, reached: int = 0, covered: Collection[int] = ()) -> str:
    """The pot from above, without its pieces. The spiral glows as far as space `reached`."""
    middle = SIZE // 2
    rivets = "".join(f'<circle cx="229" r="3" transform="rotate({angle})"/>' for angle in range(0, 360, 15))
    handles = "".join(
        f'<g transform="rotate({angle})" fill="none" stroke-linecap="round">'
        '<path d="M230-44c58-12 58 100 0 88" stroke="#4a4244" stroke-width="14"/>'
        '<path d="M230-44c58-12 58 100 0 88" stroke="#8d8481" stroke-width="5"/></g>'
        for angle in (45, 225)
    )
    spiral = _spiral(_angles())
    wall = _spiral([step / 2 for step in range(-3, int(2 * (_angles()[-1] - math.tau)) + 2)], _PITCH / 2)
    return (
        f'<g transform="translate({middle} {middle})">{handles}<circle cy="6" r="242" opacity=".18"/>'
        '<circle r="240" fill="url(#copper)" stroke="#4a2512" stroke-width="2"/>'
        f'<g fill="#f6cf9d" stroke="#5d2f19" stroke-width="1.2">{rivets}</g>'
        f'<circle class="potion" r="{_POTION}" fill="url(#{"boiled" if exploded else "calm"})" '
        'stroke="url(#lip)" stroke-width="5"/></g><use href="#froth"/>'
        f'<g fill="none" stroke-linecap="round" stroke-width="45"><path d="{spiral}" stroke="#02141a" '
        f'stroke-opacity=".42"/><path id="trail" d="{spiral}" pathLength="{len(TRACK) - 1}" '
        f'stroke-dasharray="{reached} 99" stroke="{"#ff9a3d" if exploded else "#4fe3b5"}" stroke-opacity=".34"/>'
        f'<path d="{wall}" stroke="#ffe9c4" stroke-opacity=".55" stroke-width="2"/></g>'
        f'{_links()}{_ladle()}<g id="spaces" text-anchor="middle" font-weight="700">'
        f"{''.join(_space(space) for space in TRACK if space.index not in covered)}</g>"
    )


def _spiral(angles: Sequence[float], outwards: float = 0) -> str:
    arcs = [
        "A{0:.0f} {0:.0f} 0 0 1 {1} {2}".format(
            abs(_on_spiral((start + end) / 2, outwards)), *_in_pot(end, outwards)
        )
        for start, end in pairwise(angles)
    ]
    return "M{} {}".format(*_in_pot(angles[0], outwards)) + "".join(arcs)


def _links() -> str:
    """A small arrowhead between neighbours shows which way the spiral runs."""
    heads = []
    for (x, y), (next_x, next_y) in pairwise(centres()):
        angle = math.degrees(math.atan2(next_y - y, next_x - x))
        at = f"translate({(x + next_x) / 2:.0f} {(y + next_y) / 2:.0f}) rotate({angle:.0f})"
        heads.append(f'<path d="M-2.5-4l6 4-6 4z" transform="{at}"/>')
    return f'<g fill="#fff" opacity=".6">{"".join(heads)}</g>'


def _ladle() -> str:
    x, y = centres()[-1]
    return (
        f'<g transform="translate({x} {y}) rotate({_LADLE_ANGLE})" stroke="#3d220d" stroke-width="2">'
        '<path d="M18-6l86-3a9 9 0 0 1 0 18l-86-3z" fill="#c99555"/><circle cx="102" r="3" fill="#3d220d"/>'
        '<circle r="23" fill="#c99555"/><circle r="19" fill="#6f431c" stroke="none"/></g>'
    )


def _space(space: Space) -> str:
    x, y = centres()[space.index]
    parts = ['<circle r="19.5" fill="url(#bubble)" stroke="#fff" stroke-opacity=".3"/>']
    if space.index:
        parts.append(f'<text y="{2 if space.points else 6}" font-size="17" fill="#fff">{space.coins}</text>')
    if space.points:
        parts.append(
            '<rect x="-10" y="5.5" width="20" height="14" rx="5" fill="#ffe2a1"/>'
            f'<text y="17" font-size="12.5" fill="#4a2c08">{space.points}</text>'
        )
    if space.ruby:
        parts.append('<use href="#ruby" transform="translate(14 -15) scale(.42)"/>')
    return f'<g id="space{space.index}" transform="translate({x} {y})">{"".join(parts)}</g>'


def _chip(chip: Chip) -> str:
    face, edge = _PAINT.get(chip.colour, _PLAIN)
    initials = f'<text x="-2" y="3" text-anchor="middle" font-size="15">{escape(chip.colour[:3])}</text>'
    sign = drawing(f"{chip.colour}-sign")
    value = (
        f'<circle cx="11.5" cy="11.5" r="10" fill="#fffdf7" stroke="{edge}" stroke-width="1.6"/>'
        f'<text x="11.5" y="17.3" text-anchor="middle" font-size="16.5" font-weight="800" fill="#221a12">'
        f"{chip.value}</text>"
    )
    return (
        f'<g id="{chip.name}"><circle cy="2" r="22" opacity=".35"/>'
        f'<circle r="21.5" fill="{face}" stroke="{edge}" stroke-width="2"/><circle r="20.5" fill="url(#sheen)"/>'
        + (f'<use href="#{sign}" transform="translate(-1.5 -1.5)"/>' if sign else initials)
        + (value if chip.printed else "")
        + "</g>"
    )

"""The board as one self-contained SVG."""

import textwrap
from html import escape

from quacks_engine import View, write_space
from quacks_engine.text.amounts import plural
from quacks_mcp.board.art import BOWL, FONT, SIZE, cauldron, centres, in_bowl, symbols
from quacks_mcp.board.holdings import has_bowl, is_spent, portrait, shared_effects
from quacks_mcp.board.scene import Scene, percent, pieces
from quacks_mcp.board.text import holding_lines, text_board

_WIDTH = 900
_LEFT = SIZE + 45  # of the column beside the pot
_COLUMN = _WIDTH - _LEFT - 20
_BAG_COLUMNS = 6


def picture(scene: Scene) -> str:
    column = _Column()
    _heading(column, scene)
    _own_brew(column, scene)
    _standings(column, scene)
    below = _Column(SIZE + 10, SIZE)
    _holdings(below, scene.view)
    height = max(below.y, column.y) + 20
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" '
        f'height="{height}" font-family="{FONT}" role="img"><title>{escape(text_board(scene))}</title>{symbols()}'
        f'<rect width="{_WIDTH}" height="{height}" rx="18" fill="#f8f0df"/>'
        f'<g transform="translate(15 15)">{_pot(scene.view)}</g>'
        f'<g transform="translate(20 0)" fill="#2f2418">{"".join(below.parts)}</g>'
        f'<g transform="translate({_LEFT} 0)" fill="#2f2418">{"".join(column.parts)}</g></svg>'
    )


class _Column:
    """Lines set one below another."""

    def __init__(self, y: int = 18, width: int = _COLUMN) -> None:
        self.parts: list[str] = []
        self.y, self.width = y, width

    def paragraph(self, text: str) -> None:
        for line in textwrap.wrap(text, int(self.width / 7.2)):
            self.line(line, 13, gap=4)

    def line(self, text: str, size: int = 15, *, bold: bool = False, gap: int = 6) -> None:
        self.y += size + gap
        # There is no measuring text here, so a line that may overflow is set smaller.
        fitted = min(size, round(self.width / (0.55 * max(1, len(text)))))
        weight = ' font-weight="700"' if bold else ""
        self.parts.append(f'<text y="{self.y}" font-size="{fitted}"{weight}>{escape(text)}</text>')


def _piece(name: str, x: float, y: float, scale: float = 1) -> str:
    return f'<use href="#{name}" transform="translate({x} {y}) scale({scale})"/>'


def _pot(player: View) -> str:
    lying = pieces(player)
    x, y = centres()[player.space.index]
    return (
        cauldron(exploded=player.exploded, reached=player.space.index, covered=[space for _, space in lying])
        + f'<circle cx="{x}" cy="{y}" r="23" fill="none" stroke="#ffd866" stroke-width="4"/>'
        + "".join(_piece(name, *centres()[space]) for name, space in lying)
        + ('<use href="#spill"/>' if player.exploded else "")
        + _piece("flask" if player.flask else "flask-empty", 40, SIZE - 46, 1.9)
        + (_piece("bowl", *BOWL, 2.05) if has_bowl(player) else "")
        + "".join(
            _piece(chip.name, *at, 0.6)
            for chip, at in zip(player.bowl, in_bowl(len(player.bowl)), strict=True)
        )
    )


def _heading(column: _Column, scene: Scene) -> None:
    view = scene.view
    column.line(scene.heading, 26, bold=True)
    if view.card is not None and not scene.over:
        column.line(view.card.title, bold=True, gap=10)
        column.paragraph(view.card.text)


def _own_brew(column: _Column, scene: Scene) -> None:
    view, risk = scene.view, scene.risk()
    column.line(f"Whites: {view.white} of {view.limit}, {view.status}", bold=True, gap=20)
    for place in range(max(view.limit, view.white)):
        fill = "#d23c1e" if place >= view.limit else "#fff" if place < view.white else "#d9cbb0"
        column.parts.append(
            f'<circle cx="{10 + 24 * place}" cy="{column.y + 19}" r="9" fill="{fill}" stroke="#8a7759"/>'
        )
    column.y += 30
    if risk is not None:
        column.line(f"Chance that the next chip explodes: {percent(risk)}")
    if view.cover:
        column.line(f"Cover: {view.cover.cover_words}")
    column.line(f"Scoring space: {write_space(view.space)}")
    column.line("In the bag", bold=True, gap=18)
    for place, (chip, count) in enumerate(view.bag.items()):
        column.y += 0 if place % _BAG_COLUMNS else 38
        x = 16 + 57 * (place % _BAG_COLUMNS)
        column.parts.append(_piece(chip.name, x, column.y - 14, 0.7))
        column.parts.append(f'<text x="{x + 18}" y="{column.y - 9}" font-size="12">\u00d7{count}</text>')


def _holdings(column: _Column, view: View) -> None:
    for effect in shared_effects(view):
        column.y += 8
        spent = " (called already)" if is_spent(effect, view, view) else ""
        column.parts.append(_piece(portrait(effect), 14, column.y + 14, 0.6))
        column.y += 20
        column.parts.append(
            f'<text x="36" y="{column.y}" font-weight="700">{escape(effect.title)}{spent}</text>'
        )
        column.y += 6
        column.paragraph(effect.text)
    for line in holding_lines(view, view):
        column.y += 6
        column.paragraph(line)


def _standings(column: _Column, scene: Scene) -> None:
    column.y += 10
    for _, player in scene.standings():
        column.line(f"{player.name}: {scene.score_in_words(player)}", bold=True, gap=10)
        if player.followed:
            rubies = plural(player.rubies, "ruby", "rubies")
            brew = f"{player.status} with {player.white} white, on {plural(player.space.coins, 'coin')}"
            column.line(f"{rubies}; {brew}", 13, gap=3)
            if player is not scene.view:
                column.paragraph("; ".join(holding_lines(player, scene.view)))

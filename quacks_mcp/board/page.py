"""The page to play on: one HTML document that loads nothing."""

from functools import cache
from string import Template

from quacks_engine.chips import KNOWN_CHIPS
from quacks_mcp.board.art import BOWL, FONT, SIZE, asset, cauldron, symbols

_STYLES = ("page", "decisions", "sheets", "table", "holdings", "coach")
# They share one scope, in this order.
_SCRIPTS = (
    "dom",
    "input",
    "host",
    "pot",
    "panels",
    "holdings",
    "table",
    "decisions",
    "scores",
    "coach",
    "review",
    "practice",
    "sheets",
    "link",
    "main",
)


@cache
def page() -> str:
    return Template(asset("page.html")).substitute(
        font=FONT,
        colours="|".join(dict.fromkeys(chip.colour for chip in KNOWN_CHIPS)),
        style="\n".join(asset(f"{name}.css") for name in _STYLES),
        symbols=symbols(),
        size=SIZE,
        cauldron=cauldron(),
        bowl="{} {}".format(*BOWL),
        script="\n".join(asset(f"{name}.js") for name in _SCRIPTS),
    )

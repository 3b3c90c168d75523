"""The page to play on: one HTML document that loads nothing."""

from functools import cache
from string import Template

from quacks_mcp.board.art import FONT, SIZE, asset, cauldron, symbols

# They share one scope, in this order.
_SCRIPTS = ("dom.js", "host.js", "pot.js", "panels.js", "decisions.js", "ending.js", "main.js")


@cache
def page() -> str:
    return Template(asset("page.html")).substitute(
        font=FONT,
        style=asset("page.css"),
        symbols=symbols(),
        size=SIZE,
        cauldron=cauldron(),
        script="\n".join(asset(name) for name in _SCRIPTS),
    )

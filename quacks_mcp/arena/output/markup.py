"""The parts of an HTML page that stands alone: no script, and nothing to fetch. All text is escaped here."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cache
from html import escape
from importlib.resources import files

from quacks_mcp.arena.output import wording
from quacks_mcp.arena.plan import MOST_FAULTS
from quacks_mcp.arena.results import Comparison, FaultGroup

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<h1>{heading}</h1>
{body}
</html>
"""


def page(title: str, heading: str, parts: Iterable[str]) -> str:
    body = "\n".join(filter(None, parts))
    return _PAGE.format(title=escape(title), style=_style(), heading=escape(heading), body=body)


@cache
def _style() -> str:
    return files(__package__).joinpath("report.css").read_text(encoding="utf-8")


def note(*sentences: str) -> str:
    return "".join([f'<p class="note">{escape(text)}</p>' for text in sentences if text])


def section(title: str, remark: str, content: str) -> str:
    """Nothing, if it has no content."""
    return content and f"<section><h2>{escape(title)}</h2>{note(remark)}{content}</section>"


def plots(*sections: str) -> str:
    return f'<div class="plots">{"".join(sections)}</div>' if any(sections) else ""


def table(content: wording.Table, links: Mapping[str, str] | None = None, style: str = "cards") -> str:
    """On a narrow screen, each row of `cards` wraps, with a label on each figure. `links` are by first cell."""
    headings, rows = content
    head = "".join([f'<th scope="col">{escape(heading)}</th>' for heading in headings])
    body = ""
    for (name, agent), *cells in rows:
        first = escape(name) + (f"<small>{escape(agent)}</small>" if agent else "")
        first = f'<a href="{escape(links[name])}">{first}</a>' if links else first
        figures = [
            f'<td data-label="{escape(heading)}">{escape(figure)}<small>{escape(remark)}</small></td>'
            for heading, (figure, remark) in zip(headings[1:], cells, strict=True)
        ]
        body += f'<tr><th scope="row">{first}</th>{"".join(figures)}</tr>'
    whole = f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    return f'<div class="{style}">{whole}</div>' if rows else ""


def statements(pairs: Iterable[Comparison]) -> str:
    items = [f'<li class="{"real" if p.better else "open"}">{escape(p.statement)}</li>' for p in pairs]
    return f'<ul class="verdicts">{"".join(items)}</ul>' if items else ""


def excerpt(heading: str, text: str) -> str:
    return f'<div class="fault">{escape(heading)}{text and f"<pre>{escape(text)}</pre>"}</div>'


def folded(heading: str, text: str, opened: bool = False) -> str:
    return (
        f"<details{' open' * opened}><summary>{escape(heading)}</summary><pre>{escape(text)}</pre></details>"
    )


def faults(groups: Iterable[FaultGroup]) -> str:
    remark = (
        f"A cautious move was played instead. {MOST_FAULTS} faults in a game forfeit it: the seat ranks last."
    )
    return section(
        "Faults", remark, "".join([excerpt(wording.fault_heading(g), g.traceback) for g in groups])
    )


def facts(rows: Iterable[tuple[str, str]]) -> str:
    return f"<dl>{''.join([f'<dt>{escape(term)}</dt><dd>{escape(text)}</dd>' for term, text in rows])}</dl>"

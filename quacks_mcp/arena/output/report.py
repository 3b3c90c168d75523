"""One self-contained HTML page: no script, and nothing to fetch."""

from __future__ import annotations

import json
from html import escape
from importlib.resources import files

from quacks_mcp.arena.output.plots import interval_plot, score_plot
from quacks_mcp.arena.plan import MOST_FAULTS
from quacks_mcp.arena.results import Results
from quacks_mcp.arena.stats import wording
from quacks_mcp.arena.stats.tally import Tally

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Quacks tournament: {names}</title>
<style>{style}</style>
<h1>Quacks tournament</h1>
<p class="note">{summary}</p>
{body}
</html>
"""


def render_report(results: Results, tally: Tally) -> str:
    usage = wording.usage_table(results)
    sections = [
        _section("Standings", wording.interval_note(results), _table(*wording.main_table(results))),
        f'<div class="plots">{"".join(_plots(results, tally))}</div>',
        _verdicts(results),
        _section("Calls and tokens", "", _table(*usage)) if usage[1] else "",
        _faults(results),
        _settings(results),
    ]
    return _PAGE.format(
        names=escape(", ".join(tally.names)),
        style=files(__package__).joinpath("report.css").read_text(encoding="utf-8"),
        summary=escape(wording.summary(results)),
        body="\n".join(sections),
    )


def _section(title: str, note: str, content: str) -> str:
    remark = f'<p class="note">{escape(note)}</p>' if note else ""
    return f"<section><h2>{escape(title)}</h2>{remark}{content}</section>"


def _table(headings: list[str], rows: list[list[wording.Cell]]) -> str:
    head = "".join([f'<th scope="col">{escape(heading)}</th>' for heading in headings])
    body = ""
    for (name, agent), *cells in rows:
        figures = [f"<td>{escape(figure)}<small>{escape(remark)}</small></td>" for figure, remark in cells]
        which = f"<small>{escape(agent)}</small>" if agent else ""
        body += f'<tr><th scope="row">{escape(name)}{which}</th>{"".join(figures)}</tr>'
    return f'<div class="wide"><table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>'


def _verdicts(results: Results) -> str:
    items = [
        f'<li class="{"real" if real else "open"}">{escape(statement)}</li>'
        for statement, real in wording.verdicts(results).items()
    ]
    if not items:
        return ""
    note = "Among equal agents, a tournament calls any of them better at most one time in twenty."
    return _section("Which differences are real", note, f'<ul class="verdicts">{"".join(items)}</ul>')


def _plots(results: Results, tally: Tally) -> list[str]:
    ranked = wording.by_merit(results)
    places = [tally.names.index(standing.name) for standing in ranked]
    wins = [(standing.name, standing.win_share, standing.win_share_interval) for standing in ranked]
    rated = [(s.name, s.rating, s.rating_interval) for s in ranked if not s.off_scale]
    scores = [(tally.names[place], tally.scores[place]) for place in places]
    beats = tally.beats.sum(0)
    duels = [
        [(tally.names[a], "")]
        + [("" if a == b else f"{beats[a, b] / (beats[a, b] + beats[b, a]):.0%}", "") for b in places]
        for a in places
    ]
    share = interval_plot("Win share", wins, 1 / results.settings["players"], ".0%")
    rating = rated and interval_plot("Rating", rated, 0, ".0f")
    return [
        _section("Win share", "The dashed line is an even share.", share),
        _section("Rating", "Elo scale: 100 points higher finishes ahead 64% of the time.", rating)
        if rating
        else "",
        _section("Final scores", "How often each score came up.", score_plot(scores)),
        _section(
            "Head to head",
            "How often the row finished above the column.",
            _table(["", *[standing.name for standing in ranked]], duels),
        ),
    ]


def _faults(results: Results) -> str:
    items = [
        f'<div class="fault">{escape(wording.fault_heading(fault))}<pre>{escape(fault.traceback)}</pre></div>'
        for fault in results.faults
    ]
    note = (
        f"A cautious move was played instead. {MOST_FAULTS} faults in a game forfeit it: the seat ranks last."
    )
    return _section("Faults", note, "".join(items)) if items else ""


def _settings(results: Results) -> str:
    facts = []
    for agent in results.settings["agents"]:
        details = [
            agent["agent"],
            agent["code"] and f"code {agent['code']}",
            agent["move_seconds"] and f"{agent['move_seconds']:g} s a move",
            agent["model_settings"] and json.dumps(agent["model_settings"]),
        ]
        facts.append((agent["name"], ", ".join(filter(None, details))))
    for key, value in results.settings.items():
        if key != "agents":
            facts.append((key, value if isinstance(value, str) else json.dumps(value)))
    rows = [f"<dt>{escape(term)}</dt><dd>{escape(text)}</dd>" for term, text in facts]
    return _section("Settings", "", f"<dl>{''.join(rows)}</dl>")

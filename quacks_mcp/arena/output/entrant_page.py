"""An entrant's own page: its results, worst decisions, faults and printed output, and nobody else's."""

from __future__ import annotations

import re
import unicodedata
from html import escape
from typing import Final

from quacks_engine.text.amounts import plural
from quacks_mcp.arena.grading.counting import Blunder
from quacks_mcp.arena.output import markup, wording
from quacks_mcp.arena.output.markup import note, section, table
from quacks_mcp.arena.output.plots import interval_plot
from quacks_mcp.arena.output.report import LOST_NOTE, describe_agent, finished_above
from quacks_mcp.arena.results import Interval, Results
from quacks_mcp.arena.stats.tally import Tally

MOST_PRINTED: Final = 50_000  # characters


def page_of(entrant: int, name: str) -> str:
    """A path that any file system and any link can hold. The number keeps like names apart."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return f"entrants/{'-'.join([f'{entrant + 1:02}', *re.findall('[a-z0-9]+', letters)])}.html"


def render_entrant(
    results: Results,
    tally: Tally,
    entrant: int,
    agent: str,
    worst: list[Blunder],
    printed: list[tuple[int, str]],
) -> str:
    """`agent` is its name in the comparisons, which its copies share."""
    standing, ranked = results.standings[entrant], wording.by_merit(results)
    placed = ranked[: len(ranked) - results.settings.get("field", 0)]
    place = 1 + sum([wording.merit(other) < wording.merit(standing) for other in placed])
    played = (
        f"Place {place} of {len(placed)} by wins" if standing in placed else "One of the gauntlet's field"
    )
    played += f", after {plural(standing.games, 'game')} of its own."
    pairs = [pair for pair in results.comparisons if agent in (pair.ahead, pair.behind)]
    verdicts = markup.statements(sorted(pairs, key=lambda pair: pair.better is None))
    review = table(wording.review_table(results, [standing]))
    rivals = [tally.names.index(other.name) for other in ranked]
    duels = [
        [(tally.names[b], ""), (finished_above(tally, entrant, b), ""), (f"{tally.met[entrant, b]:,}", "")]
        for b in rivals
        if tally.met[entrant, b]
    ]
    kinds = dict(wording.costliest(standing.points_lost_by_kind or {}))
    unreviewed = "These games are not reviewed. `quacks-mcp review FOLDER` finds what each decision cost."
    parts = [
        note(describe_agent(results.settings["agents"][entrant])),
        f'<p class="note"><a href="../report.html">The tournament</a>: {escape(wording.summary(results))}</p>',
        f'<p class="headline">{escape(played if standing.games else "It has played no game yet.")}</p>',
        section("Results", wording.interval_note(results), table(wording.main_table(results, [standing]))),
        section("Why it loses", LOST_NOTE, review and review + note(*wording.review_notes([standing]))),
        markup.plots(
            _lost("Points lost by kind", "", kinds, standing.points_lost_by_kind_intervals),
            _lost(
                "Points lost by round",
                "round ",
                standing.points_lost_by_round or {},
                standing.points_lost_by_round_intervals,
            ),
        ),
        section("Worst decisions", "", "".join(map(_decision, worst)) if review else note(unreviewed)),
        markup.faults([fault for fault in results.faults if fault.name == standing.name]),
        section("Calls and tokens", "", table(wording.usage_table(results, [standing]))),
        section("Verdicts", "", verdicts),
        section("Head to head", "", table((["Against", "Finished above", "Games"], duels), style="wide")),
        section("Printed output", "", _printed(printed)),
    ]
    return markup.page(f"Quacks tournament: {standing.name}", standing.name, parts)


def _lost(title: str, prefix: str, parts: dict[str, float], intervals: dict[str, Interval] | None) -> str:
    rows = [(prefix + key, lost, (intervals or {}).get(key)) for key, lost in parts.items()]
    return section(title, "", interval_plot(title, rows, 0, ".0f"))


def _decision(blunder: Blunder) -> str:
    number, mark = blunder
    risk = f", {mark.risk:.0%} risk" if mark.risk else ""
    lead = f"{abs(mark.lead)} {'ahead' if mark.lead > 0 else 'behind'}" if mark.lead else "level"
    lines = [
        f"Game {number + 1}, round {mark.round}, {lead}: {mark.position}{risk}.",
        f"Played: {mark.move}. Better: {mark.best}.",
    ]
    cost = f"<b>{escape(mark.kind.capitalize())}: {mark.cost:.1f} points lost</b>"
    body = "".join([f"<p>{escape(line)}</p>" for line in lines])
    return f'<div class="decision">{cost}{body}{note(f"Why: {mark.reason}.")}</div>'


def _printed(printed: list[tuple[int, str]]) -> str:
    shown, room = [], MOST_PRINTED
    for place, (number, text) in enumerate(printed):
        if room > 0:
            shown.append(markup.folded(f"Game {number}" if number else "On import", text[:room], place < 2))
        room -= len(text)
    return "".join(shown) + note(f"Only the first {MOST_PRINTED:,} characters are shown." * (room < 0))

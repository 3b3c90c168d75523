"""The tournament's report: verdicts first, then what they rest on."""

from __future__ import annotations

import json
from html import escape
from typing import Any, Final

from quacks_mcp.arena.output import markup, wording
from quacks_mcp.arena.output.markup import note, section, table
from quacks_mcp.arena.output.plots import interval_plot, score_plot
from quacks_mcp.arena.results import Results
from quacks_mcp.arena.stats.tally import Tally

MOST_DUELISTS: Final = 12  # in the table of who finished above whom; each entrant's page has its own row
LOST_NOTE: Final = (
    "Points lost: what each move cost against the best, by master's estimate, added up over a game. "
    "Score without luck: the score, less what the draws and dice brought beyond their average."
)


def render_report(results: Results, tally: Tally, pages: dict[str, str], verdict: str) -> str:
    """`pages` has the address of each entrant's own page, by name. A `verdict` replaces the usual ones."""
    headline = verdict or wording.headline(results)
    verdicts = f'<p class="headline">{escape(headline)}</p>' * bool(headline)
    luck = "Among equal agents, about one tournament in twenty calls one of them better."
    if results.comparisons and not verdict:
        verdicts += markup.statements(wording.verdicts(results)) + note(wording.verdicts_note(results), luck)
    review = table(wording.review_table(results), pages)
    left_out = [markup.excerpt(name, why) for name, why in results.left_out.items()]
    prompts = [
        markup.folded(f"The prompt of {agent['name']}", agent["prompt"])
        for agent in results.settings["agents"]
        if agent.get("prompt")
    ]
    parts = [
        note(wording.summary(results)),
        section("Verdicts", "", verdicts),
        section(
            "Standings",
            f"{wording.interval_note(results)} A name leads to that entrant's own page.",
            table(wording.main_table(results), pages),
        ),
        section(
            "Why they lose", LOST_NOTE, review and review + note(*wording.review_notes(results.standings))
        ),
        markup.plots(*_plots(results, tally)),
        section("Calls and tokens", "", table(wording.usage_table(results))),
        section("Left out", "These could not start.", "".join(left_out)),
        markup.faults(results.faults),
        section("Settings", "", markup.facts(_settings(results)) + "".join(prompts)),
    ]
    return markup.page(f"Quacks tournament: {', '.join(tally.names)}", "Quacks tournament", parts)


def _plots(results: Results, tally: Tally) -> list[str]:
    ranked = [standing for standing in wording.by_merit(results) if standing.games]
    places = [tally.names.index(standing.name) for standing in ranked]
    wins = [(standing.name, standing.win_share, standing.win_share_interval) for standing in ranked]
    lost = [(s.name, s.points_lost, s.points_lost_interval) for s in ranked if s.points_lost is not None]
    rated = [(s.name, s.rating, s.rating_interval) for s in ranked if not s.off_scale]
    scores = [(tally.names[place], tally.scores[place]) for place in places]
    duels = [[(tally.names[a], "")] + [(finished_above(tally, a, b), "") for b in places] for a in places]
    even = 1 / results.settings["players"]
    return [
        section(
            "Win share", "The dashed line is an even share.", interval_plot("Win share", wins, even, ".0%")
        ),
        section("Points lost a game", "Fewer is better.", interval_plot("Points lost", lost, 0, ".0f")),
        section(
            "Rating",
            "Elo scale: 100 points higher finishes ahead 64% of the time.",
            interval_plot("Rating", rated, 0, ".0f"),
        ),
        section("Final scores", "How often each score came up.", score_plot(scores)),
        section(
            "Head to head",
            "How often the row finished above the column.",
            table(
                (["", *[s.name for s in ranked]], duels if len(ranked) <= MOST_DUELISTS else []), style="wide"
            ),
        ),
    ]


def finished_above(tally: Tally, a: int, b: int) -> str:
    """A tie counts as half."""
    met = tally.met[a, b]
    return f"{(met + tally.above[a, b] - tally.above[b, a]) / 2 / met:.0%}" if met else ""


def describe_agent(agent: dict[str, Any]) -> str:
    details = [
        agent["agent"],
        agent["code"] and f"code {agent['code']}",
        agent["move_seconds"] and f"{agent['move_seconds']:g} s a move",
        agent["model_settings"] and json.dumps(agent["model_settings"]),
    ]
    return ", ".join(filter(None, details))


def _settings(results: Results) -> list[tuple[str, str]]:
    facts = [(agent["name"], describe_agent(agent)) for agent in results.settings["agents"]]
    for key, value in results.settings.items():
        if key != "agents":
            facts.append((key, value if isinstance(value, str) else json.dumps(value)))
    return facts + ([("reviewed by", results.reviewed_by)] if results.reviewed_by else [])

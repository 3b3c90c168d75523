"""The options that `tournament`, `compare`, `exam` and `review` share."""

from pathlib import Path
from typing import Annotated, Any, Final, NoReturn

from typer import Exit, Option, echo

from quacks_engine.boxes.registry import EXPANSIONS

Players = Annotated[
    int | None, Option(help="Seats: 2 to 4, or 5 with herb_witches. Default: as many as fit.")
]
Seed = Annotated[str | None, Option(help="Any text or number. Default: a random one.")]
Workers = Annotated[int | None, Option(help="Jobs at once. Default: one a core; 4 with an llm:.")]
Out = Annotated[Path | None, Option(help="The folder for the results, or one to carry on with.")]
Config = Annotated[Path | None, Option(help="A TOML file of settings. Options here override it.")]
Cluster = Annotated[str | None, Option(metavar="ADDRESS", help="Do the work on this Dask scheduler.")]
Aids = Annotated[str | None, Option(help="For cmd: and llm: agents: coach, odds (default) or none.")]
Prompt = Annotated[
    Path | None, Option(metavar="FILE", help="For llm: agents, in place of the neutral prompt.")
]
SkipBroken = Annotated[
    bool | None, Option("--skip-broken", help="Go on without the entrants that cannot start.")
]
Books = Annotated[str | None, Option(help='A set, random, or a mix: "green:2 red:4".')]
Expansion = Annotated[list[str] | None, Option(metavar="NAME", help=f"{', '.join(EXPANSIONS)}. May repeat.")]
Witch = Annotated[
    list[str] | None, Option(metavar="NAME", help="Such as silver1. May repeat. Default: by lot.")
]
Patient = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="One to offer, such as ear_worm. May repeat. Default: by lot."),
]
TestTubes = Annotated[bool | None, Option(help="Play the test tube variant.")]
FortuneCards = Annotated[bool | None, Option(help="They are on by default.")]
HouseRule = Annotated[list[str] | None, Option(metavar="NAME", help="May repeat.")]
MoveSeconds = Annotated[
    float | None, Option(help="The time for one decision. Default: 10 for a Python bot, 60 for cmd:.")
]
MaxTokens = Annotated[int | None, Option(help="Begin no seed that would take the models past this.")]
Against = Annotated[
    list[str] | None,
    Option(
        metavar="AGENT",
        help="A gauntlet: the agents each play these, on the same seeds. One for each other seat.",
    ),
]
Review = Annotated[bool | None, Option(help="Also judge every decision: points lost, and decisions.csv.")]
Json = Annotated[bool, Option("--json", help="Print the results as JSON.")]


_LISTS: Final = {
    "expansion": "expansions",
    "witch": "witches",
    "patient": "patients",
    "house_rule": "house_rules",
}


def given(options: dict[str, Any]) -> dict[str, Any]:
    """Of a command's options, the settings that the user gave. The rest keep a file's values or their defaults."""
    from quacks_mcp.arena import Tournament

    settings = {_LISTS.get(key, key): value for key, value in options.items()}
    return {key: settings[key] for key in Tournament.model_fields if settings.get(key) not in (None, [])}


def interrupted(saved: str) -> NoReturn:
    echo(f"Interrupted. {saved}: the same command carries on.", err=True)
    raise Exit(130)

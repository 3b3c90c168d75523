"""Prompts. Each is a Markdown file in `prompts/`, which a wheel installs as `quacks_prompts`."""

from importlib.resources import files
from pathlib import Path
from string import Template
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp_types import Completion, CompletionArgument, PromptReference, ResourceTemplateReference
from pydantic import Field

from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.text.refusals import echo
from quacks_mcp.server.resources import SET_NAMES
from quacks_mcp.tables.opening import most_opponents
from quacks_strategy.bots.registry import BOTS, DEFAULT_BOT

_CHECKOUT = Path(__file__).resolve().parents[2] / "prompts"
_COMPLETIONS = {
    "set": SET_NAMES,
    "books": [*SET_NAMES, "random"],
    "opponents": [*BOTS, "guest"],
    "expansions": list(EXPANSIONS),
    "expansion": list(EXPANSIONS),
}

Opponents = Annotated[str, Field(description=f"{most_opponents()}, with commas: {', '.join(BOTS)}")]
Books = Annotated[
    str,
    Field(description="A set from 1 to 4 (5 or 6 with herb_witches), random, or a mix such as green:2 red:4"),
]
Expansions = Annotated[str, Field(description=f"With commas, any of: {', '.join(EXPANSIONS)}")]


def prompt_text(name: str, **values: str) -> str:
    """A prompt's instructions, with its `$placeholders` filled in."""
    in_checkout = (_CHECKOUT.parent / "pyproject.toml").is_file() and _CHECKOUT.is_dir()
    source = (_CHECKOUT if in_checkout else files("quacks_prompts")) / f"{name}.md"
    return Template(source.read_text(encoding="utf-8")).substitute({k: echo(v) for k, v in values.items()})


def _for_a_game(name: str, books: str, expansions: str, opponents: str = "") -> str:
    """Hosts send "" for an argument that was left blank."""
    text = prompt_text(name, opponents=opponents or DEFAULT_BOT, books=books or "1")
    return f"{text}\nStart the game with expansions {echo(expansions)}.\n" if expansions.strip() else text


def add_prompts(server: MCPServer[Any]) -> None:
    @server.prompt(title="Play Quacks")
    def play(opponents: Opponents = DEFAULT_BOT, books: Books = "1", expansions: Expansions = "") -> str:
        """The assistant plays a whole game against bots."""
        return _for_a_game("play", books, expansions, opponents)

    @server.prompt(title="Play Quacks against the assistant")
    def versus(books: Books = "1", expansions: Expansions = "") -> str:
        """You and the assistant play each other, in one conversation."""
        return _for_a_game("versus", books, expansions)

    @server.prompt(title="Learn Quacks")
    def teach() -> str:
        """Learn the game by playing it, one rule at a time."""
        return prompt_text("teach")

    @server.prompt(title="Be coached at Quacks")
    def coach(opponents: Opponents = DEFAULT_BOT, books: Books = "1", expansions: Expansions = "") -> str:
        """You decide; the assistant gives the odds, and tells you when there was a better move."""
        return _for_a_game("coach", books, expansions, opponents)

    @server.prompt(title="Quacks at a real table")
    def table() -> str:
        """Tell the assistant what you draw in a physical game, and get the odds and the best move."""
        return prompt_text("table")

    @server.prompt(title="Review a game of Quacks")
    def review() -> str:
        """Go over a finished game: your worst decisions, and how much was luck."""
        return prompt_text("review")

    @server.completion()  # type: ignore[no-untyped-call, untyped-decorator]
    async def complete(
        reference: PromptReference | ResourceTemplateReference, argument: CompletionArgument, context: object
    ) -> Completion:
        """Seat keys are secrets, and never complete."""
        done, comma, typing = argument.value.rpartition(",")
        words = _COMPLETIONS.get(argument.name, [])
        return Completion(
            values=[done + comma + word for word in words if word.startswith(typing.strip().lower())]
        )

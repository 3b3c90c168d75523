"""`invite` and `revoke`, which edit a server's file of tokens."""

import re
import secrets
from pathlib import Path
from typing import Annotated

import typer

from quacks_engine.text.amounts import plural
from quacks_engine.text.refusals import echo
from quacks_mcp.cli.errors import fail
from quacks_mcp.cli.files import replace

Name = Annotated[str, typer.Argument(help="One word. A caller's games belong to the name.")]
TokensFile = Annotated[Path, typer.Option(help="The file that `serve --tokens` reads.")]


def invite(
    name: Name,
    tokens: TokensFile,
    at: Annotated[
        str | None,
        typer.Option(metavar="HOST", help="The server's public name: prints a private address too."),
    ] = None,
) -> None:
    """Give someone a new token for an HTTP server. It works at once."""
    from quacks_mcp.server.transport.access import is_loopback, private_path
    from quacks_mcp.server.transport.tokens import NAME

    if not NAME.fullmatch(name):
        fail(f"{echo(name)} cannot be a caller's name. Give one word of at most 40 letters and digits.")
    token = secrets.token_hex(20)
    lines = _lines(tokens) if tokens.exists() else []
    _write(tokens, [*[line for line, _ in lines], f"{name} {token}"])
    typer.echo(f"Header for {name}: Authorization: Bearer {token}")
    if earlier := [owner for _, owner in lines].count(name.casefold()):
        typer.echo(
            f"{name} already had {plural(earlier, 'token')}, still valid and for the same games. "
            f"To replace a token, first run: quacks-mcp revoke {name} --tokens {tokens}",
            err=True,
        )
    if at is not None:
        host = at.lower().split("://")[-1].partition("/")[0]
        # Only on this machine may the token travel in the clear.
        plain = at.lower().startswith("http://") and is_loopback(re.sub(r":\d+$", "", host).strip("[]"))
        typer.echo(
            f"Private address: {'http' if plain else 'https'}://{host}{private_path(token)}\n"
            f"It needs `serve --private-addresses`. Whoever sees it can play, read and delete all of {name}'s games.\n"
            f"Share it like a password. To end it: quacks-mcp revoke {name} --tokens {tokens}"
        )


def revoke(name: Name, tokens: TokensFile) -> None:
    """End someone's tokens and private addresses, at once. Their games are kept."""
    lines = _lines(tokens)
    kept = [line for line, owner in lines if owner != name.casefold()]
    if len(kept) == len(lines):
        known = ", ".join(dict.fromkeys([owner for _, owner in lines if owner])) or "nobody"
        fail(f"{tokens} has no token for {echo(name)}. It names {known}.")
    _write(tokens, kept)
    typer.echo(f"{name} is shut out. Inviting that name again gives the games back.")


def _lines(file: Path) -> list[tuple[str, str]]:
    """Each with the caller that it names, if any."""
    from quacks_mcp.server.transport.tokens import names_by_token, read_text

    text = read_text(file)
    names_by_token(text, file)  # refuses a bad line, by its number
    return [(line, "".join(names_by_token(line, file).values())) for line in text.splitlines()]


def _write(file: Path, lines: list[str]) -> None:
    try:
        replace(file, "".join([f"{line}\n" for line in lines]).encode())
    except OSError as error:
        fail(f"Cannot change {file}: {error.strerror}.")


COMMANDS = [invite, revoke]

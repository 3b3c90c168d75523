"""Retake the manual's pictures: python scripts/screenshot.py [NAME ...]. It needs Chromium and Pillow."""

import io
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from PIL import Image
from playwright.sync_api import Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from app_host import QUIET, Board  # noqa: E402
from outside_tools import chromium  # noqa: E402
from player import Player, in_memory  # noqa: E402

QUACKS = [sys.executable, "-m", "quacks_mcp"]
WIDE = {"width": 1100, "height": 600}
PHONE = {"width": 390, "height": 780}


@contextmanager
def shown(page: Page, set_up: Callable[[Player], Awaitable[None]]) -> Iterator[Board]:
    """The game that `set_up` leaves, as `quacks-mcp play` serves it."""

    async def seat() -> str:
        async with in_memory() as player:
            await set_up(player)
            return player.seat

    with start_blocking_portal() as portal:  # Playwright holds this thread's event loop
        command = [*QUACKS, "play", portal.call(seat), "--no-browser", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            page.goto(next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))))
            board = Board(page)
            board.wait_for("#board[data-step]")
            if board["#sheet[open]"].count():
                board.tap("close")
            yield board
        finally:
            server.terminate()


def board(page: Page) -> bytes:
    async def late_risk(player: Player) -> None:
        state = await player.new_game(name="Anna", opponents=["expert", "steady"], seed="3")
        while state["round"] < 7 or state["decision"]["kind"] != "brew" or not state["you"]["explode_chance"]:
            (best, *_) = (await player.call("advise", top=1))["advice"]
            state = await player.call(best["tool"], **best["arguments"])

    page.set_viewport_size(WIDE)
    with shown(page, late_risk) as board:
        board.tap("hint")
        board.wait_for(".advised")
        return page.screenshot()


def review(page: Page) -> bytes:
    async def finished(player: Player) -> None:
        await player.new_game(name="Anna", opponents=["expert", "steady"], seed="3")
        await player.finish()

    page.set_viewport_size(WIDE)
    with shown(page, finished) as board:
        board.wait_for(".mistakes")
        return page.screenshot()


def table(page: Page) -> bytes:
    async def brewing(player: Player) -> None:
        await player.new_game(mode="table", name="Ann", opponents=["Ben", "Cara"])
        await player.call("correct", round=4, bought="blue2, red1, black1, 2x orange1", score=7, droplet=1)
        chips = "white2, orange1, black1, white3, red1, white1"
        await player.call("report", card="Fire Burn", scores={"Ben": 11, "Cara": 7}, chips=chips)

    page.set_viewport_size(PHONE)
    with shown(page, brewing) as board:
        board.wait_for(".advised")
        return page.screenshot()


def report(page: Page) -> bytes:
    out = Path(os.environ["QUACKS_HOME"], "report")
    agents = ["examples/my_bot.py:MyBot", "expert", "steady", "random"]
    settings = ["--games", "200", "--seed", "1", "--workers", "1", "--out", str(out)]
    subprocess.run([*QUACKS, "tournament", *agents, *settings], cwd=ROOT, check=True)
    page.set_viewport_size(WIDE | {"height": 790})
    page.goto((out / "report.html").as_uri())
    return page.screenshot()


PICTURES = {picture.__name__: picture for picture in (board, review, table, report)}


def main(names: list[str]) -> None:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["QUACKS_HOME"] = home
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        page = browser.new_page(reduced_motion="reduce")
        for name in names:
            taken = Image.open(io.BytesIO(PICTURES[name](page))).convert("RGB")
            taken.quantize(method=Image.Quantize.FASTOCTREE).save(
                ROOT / "docs" / f"{name}.png", optimize=True
            )


if __name__ == "__main__":
    main(sys.argv[1:] or list(PICTURES))

import os
import re
from contextlib import ExitStack

import pytest

from app_host import Board, chat_with, launched
from player import in_memory


@pytest.fixture(scope="package")  # Playwright holds this thread's event loop, which other tests need
def window():
    with launched(paints=False) as window:
        yield window


@pytest.fixture
def chat(window):
    with chat_with(window, in_memory()) as chat:
        yield chat


@pytest.fixture
def unused_page(window):
    """For a test that needs the page as it is first loaded, or that leaves it unfit for the next."""
    window.close()
    yield
    window.close()


@pytest.fixture
def visit(window):
    """Opens an address on a phone."""
    window.close()  # or its board would keep asking
    with ExitStack() as pages:
        errors = []

        def visit(link):
            page = pages.enter_context(window.browser.new_page())
            page.on("pageerror", lambda error: errors.append(error))
            page.goto(link)
            board = Board(page)
            board.wait_for("#board[data-step]")
            return board

        yield visit
    assert errors == []


@pytest.fixture
def play(start):
    """The process, all that it prints at the start, and each seat's address."""

    def play(*arguments, **options):
        process = start("play", "--no-browser", *arguments, **options)
        printed = process.read_until("to carry on later: .*\n")
        return process, printed, re.findall(r"board: (http://127\.0\.0\.1:\S+)", printed)

    return play


@pytest.fixture
def tapped():
    """Which rounds of a whole game are played on the page. benchmarks/board_games.py plays them all there."""
    return lambda *rounds: range(1, 10) if os.environ.get("QUACKS_TAP_EVERY_ROUND") else rounds

"""Retake docs/board.png: python scripts/screenshot.py. It needs what .ci/install-clients installs."""

import os
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

from app_host import chat_with, launched  # noqa: E402
from player import in_memory  # noqa: E402

ROUND = 8


def main() -> None:
    with tempfile.TemporaryDirectory() as home, launched() as window:
        os.environ["QUACKS_HOME"] = home
        with chat_with(window, in_memory()) as chat:
            state = chat.call("new_game", name="Player", opponents=["master", "expert", "steady"], seed="3")
            while (
                state["round"] < ROUND
                or state["decision"]["kind"] != "brew"
                or not state["you"]["explode_chance"]
            ):
                best = chat.call("advise")["advice"][0]
                state = chat.call(best["tool"], **best["arguments"])
            board = chat.show(state["seat"], width=1180, height=680)
            board.reach(state["step"])
            board.button("hint").click()
            board[".advised"].wait_for()
            board.page.mouse.move(0, 0)
            board["#board"].screenshot(path=ROOT / "docs" / "board.png", omit_background=True)


if __name__ == "__main__":
    main()

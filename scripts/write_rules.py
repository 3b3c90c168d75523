"""Write docs/rules.md from the rulebook, the books and the cards."""

from pathlib import Path

from quacks_engine.text.rulebook.pages import manual

PAGE = Path(__file__).resolve().parent.parent / "docs" / "rules.md"
NOTICE = "<!-- Written by scripts/write_rules.py from engine/quacks_engine. Change the words there. -->\n"

if __name__ == "__main__":
    PAGE.write_text(NOTICE + manual(), encoding="utf-8", newline="\n")

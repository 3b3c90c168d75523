"""Write docs/rules.md and a page for each expansion, from the rulebook and the effects' own words."""

from pathlib import Path

from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.text.rulebook.pages import expansion_text, manual

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTICE = "<!-- Written by scripts/write_rules.py from engine/quacks_engine. Change the words there. -->\n"


def pages() -> dict[Path, str]:
    """A box that only repeats part of another has no page."""
    boxes = [box for box in EXPANSIONS.values() if any(each.expansion == box.id for each in box.effects())]
    files = {box: f"{box.id.replace('_', '-')}.md" for box in boxes}
    links = ", ".join(f"[{box.title}]({file})" for box, file in files.items())
    texts = {
        "rules.md": manual().replace("\n## ", f"\nThe expansions have pages of their own: {links}.\n\n## ", 1)
    }
    texts |= {file: expansion_text(box.id) for box, file in files.items()}
    return {DOCS / file: NOTICE + text for file, text in texts.items()}


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")

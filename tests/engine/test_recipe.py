"""Applies docs/adding-a-book-or-card.md to a copy of the engine, and uses what it adds."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def apply(kind, file, block):
    if kind == "diff":
        lines = block.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != gone) for gone in "+-")
        text = file.read_text(encoding="utf-8")
        assert text.count(old) == 1, f"{file.name} no longer has {old!r}"
        assert new.count("\n") == old.count("\n") + 1, "registering takes one line"
        block = text.replace(old, new)
    else:
        assert not file.exists(), "all else is in new files"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(block, encoding="utf-8")


def test_the_recipe_s_card_book_chip_and_counter_work_everywhere_and_change_no_base_game(tmp_path):
    shutil.copytree(ROOT / "engine/quacks_engine", tmp_path / "engine/quacks_engine")
    page = (ROOT / "docs/adding-a-book-or-card.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(python|diff)\n# (\S+)\n(.*?)```", page, re.DOTALL)
    assert len(blocks) == page.count("```") // 2
    for kind, path, block in blocks:
        apply(kind, tmp_path / path, block)

    tests = [
        tmp_path / "tests/engine/test_additions.py",
        ROOT / "tests/engine/with_the_recipe.py",
        ROOT / "tests/release/test_seeded_games.py",
    ]
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-c", ROOT / "pyproject.toml", "-p", "no:cacheprovider", *tests],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "engine"), "PYTHONUTF8": "1", "QUACKS_PLAIN": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert re.search(r"test_additions.py \.{4}|\.{4}.*\n.*with_the_recipe.py \.+ ", ran.stdout), ran.stdout

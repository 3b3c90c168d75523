import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHECK = """
import test_additions
from quacks_engine import View, load, save
from quacks_engine.rulebook import books_text, look_up
from scenes import brew

for name, test in vars(test_additions).items():
    if name.startswith("test_"):
        test()
        print("passed")
print(look_up("Dünne Brühe"), look_up("red 5"), books_text(5).count("red already in"))
print(View(load(save(brew("red1 stop", books="red:5", card="Thin Broth").game)), 0).source)
"""


def apply(kind, file, block):
    text = file.read_text(encoding="utf-8") if file.exists() else None
    if kind == "diff":
        lines = block.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] != gone) for gone in "+-")
        assert text.count(old) == 1, f"{file.name} no longer has {old!r}"
        text = text.replace(old, new)
    elif text is None:
        text = block
    else:
        above, name, below = text.rpartition("CARDS: Final")
        text = f"{above}{block}\n\n{name}{below}"
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, encoding="utf-8")


def test_the_recipe_adds_a_card_and_a_set_that_play_save_and_can_be_looked_up(tmp_path):
    shutil.copytree(ROOT / "engine/quacks_engine", tmp_path / "engine/quacks_engine")
    page = (ROOT / "docs/adding-a-book-or-card.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```(python|diff)\n# (\S+)\n(.*?)```", page, re.DOTALL)
    assert len(blocks) == page.count("```") // 2
    for kind, path, block in blocks:
        apply(kind, tmp_path / path, block)

    path = os.pathsep.join(map(str, [tmp_path / "engine", tmp_path / "tests/engine", ROOT / "tests"]))
    (tmp_path / "check.py").write_text(CHECK, encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "check.py"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path, "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert ran.returncode == 0, ran.stderr
    first, second, looked_up, waiting_for = ran.stdout.splitlines()
    assert (first, second, waiting_for) == ("passed", "passed", "thin_broth")
    assert re.fullmatch(r"Thin Broth: .* put back does not count\. Red 5: .*6/11/18.* 1", looked_up)

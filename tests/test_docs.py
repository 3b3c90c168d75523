import importlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_listed_api_is_exactly_what_the_packages_export():
    listed = defaultdict(set)
    for package, names in re.findall(
        r"^\| `([\w.]+)` \| ([^|]+)", (ROOT / "docs/api.md").read_text(), re.MULTILINE
    ):
        listed[package] |= set(re.findall(r"\w+", names))
    exported = {}
    for file in [*ROOT.glob("engine/**/*.py"), *ROOT.glob("quacks_mcp/**/*.py")]:
        if "__all__ = " in file.read_text(encoding="utf-8") and file.name != "compiling.py":
            module = ".".join(file.with_suffix("").relative_to(ROOT).parts)
            module = module.removeprefix("engine.").removesuffix(".__init__")
            exported[module] = set(importlib.import_module(module).__all__)
    assert exported == listed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_links_only_to_files_that_exist_and_the_readme_lists_it(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
    assert page.name == "README.md" or f"docs/{page.name}" in PAGES[0].read_text(encoding="utf-8")

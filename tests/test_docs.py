import importlib
import re
from collections import defaultdict
from pathlib import Path

import pytest

import promises

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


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


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@each_page
def test_a_page_links_only_to_what_exists_and_the_readme_lists_it(page):
    links = re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text(encoding="utf-8"))
    for file, anchor in links:
        target = page.parent / (file or page.name)
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
    assert page == PAGES[0] or page.relative_to(ROOT).as_posix() in PAGES[0].read_text(encoding="utf-8")


def test_the_commands_tools_and_arguments_that_the_manual_shows_exist():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    commands, server = promises.command_facts(), promises.server_facts()
    shown = [
        f"command {name} {fact}"
        for name, rest in re.findall(r"quacks-mcp ([a-z]+)([^`#\n]*)", text)
        for fact in ["order", *[f"{flag} takes" for flag in re.findall(r" (--(?!help)[\w-]+)", rest)]]
    ]
    shown += [
        f"tool {tool} input.{argument} type"
        for tool, call in re.findall(r"(?<![\w.])(\w+)\((.*?)\)", text)
        if f"tool {tool} input type" in server
        for argument in re.findall(r"(\w+)=", call)
    ]
    assert {fact.split()[0] for fact in shown} == {"command", "tool"}
    assert set(shown) - {*commands, *server} == set()


def test_the_source_files_that_the_manual_names_exist():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    folders = ("benchmarks", "engine", "examples", "quacks_mcp", "scripts", "tests")
    files = [file.as_posix() for folder in folders for file in (ROOT / folder).rglob("*.py")]
    named = set(re.findall(r"`(?:python )?([a-z_/]+\.py)[ `]", text))
    assert "server/app.py" in named
    assert {name for name in named if not any(file.endswith(f"/{name}") for file in files)} == set()

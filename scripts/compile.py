"""Compile the engine and the search with mypyc, into a copy under build/. The source is left as it is.

Use the copy for one command with PYTHONPATH=build/compiled, or for this whole environment with --install.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import quacks_compiled

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "engine"

# What runs at every step of a game or a search, and whatever subclasses it. The rest is copied as it is.
COMPILED = {
    "quacks_engine": """
        books/* bowl boxes/* brew brew_hooks brew_rules brew_state cards/* chips content counters dealer effect
        evaluation events game loop moves patients/* phases placing player pot_options resolver rewards round_rules
        rule shop steps/* supply track tubes view witches/*
    """,
    "quacks_strategy": """
        bots/expansions bots/master bots/random_pick bots/reference bots/worths outline/* payout/* rivals/* search/*
        value/*
    """,
    "quacks_training": "fast_master luck pot_forecast",
}


def compile_into(target: Path, also: list[str]) -> None:
    """Build beside `target` and swap at the end, so that a failed build leaves the last one working."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch)
        for package in quacks_compiled.PACKAGES:
            shutil.copytree(SOURCE / package, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
        patterns = [f"{package}/{name}.py" for package, names in COMPILED.items() for name in names.split()]
        found = {path for pattern in patterns + also for path in folder.glob(pattern)}
        modules = sorted(str(path.relative_to(folder)) for path in found if path.stem != "__init__")
        print(f"Compiling {len(modules)} modules. This takes several minutes.", flush=True)
        done = subprocess.run(
            [sys.executable, "-m", "mypyc", "--config-file=", "--follow-imports=silent", *modules],
            cwd=folder,
            env={"MYPYC_OPT_LEVEL": "2", "MYPYC_DEBUG_LEVEL": "0"} | os.environ,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        if done.returncode:
            lines = [line for line in done.stdout.splitlines() if "Unsupported default attribute" not in line]
            sys.exit("\n".join([*lines, "The build failed. It needs the dev extra and a C compiler."]))
        target.mkdir(exist_ok=True)
        for package in quacks_compiled.PACKAGES:
            shutil.rmtree(target / package, ignore_errors=True)
            (folder / package).rename(target / package)
        for library in target.glob("*__mypyc.*"):
            library.unlink()
        for library in folder.glob("*__mypyc.*"):
            library.rename(target / library.name)


def install(target: Path, source: Path, site: Path) -> None:
    """Python runs a .pth file at every start, so worker processes get the build too."""
    shutil.copy(ROOT / "scripts" / "quacks_compiled.py", site)
    line = f"import quacks_compiled; quacks_compiled.activate({str(target)!a}, {str(source)!a})\n"
    (site / "quacks_compiled.pth").write_text(line, encoding="ascii")


def uninstall(site: Path) -> None:
    for name in ("quacks_compiled.pth", "quacks_compiled.py"):
        (site / name).unlink(missing_ok=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", type=Path, default=ROOT / "build" / "compiled")
    parser.add_argument("--also", action="append", default=[], help="another module: quacks_strategy/NAME.py")
    switch = parser.add_mutually_exclusive_group()
    switch.add_argument("--install", action="store_true", help="make this environment use the build")
    switch.add_argument("--uninstall", action="store_true", help="go back to plain Python")
    arguments = parser.parse_args()
    target, site = arguments.target.resolve(), Path(sysconfig.get_path("purelib"))
    if arguments.uninstall:
        uninstall(site)
        print("This environment runs plain Python.")
        return
    if target == SOURCE or SOURCE in target.parents:
        sys.exit("Build outside the source folder, such as in build/compiled.")
    compile_into(target, arguments.also)
    if arguments.install:
        install(target, SOURCE, site)
        print("This environment now runs the compiled build. `make uncompiled` goes back.")


if __name__ == "__main__":
    main()

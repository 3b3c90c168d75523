"""Build the compiled wheel, and lay its libraries over a copy of the source under build/.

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
from zipfile import ZipFile

import quacks_compiled

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "engine"
WHEELS = ROOT / "build" / "wheel"


def compile_into(target: Path) -> None:
    """Build beside `target` and swap at the end, so that a failed build leaves the last one working."""
    target.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
        folder = Path(scratch)
        for package in quacks_compiled.PACKAGES:  # copies keep their times, by which a stale build is noticed
            shutil.copytree(SOURCE / package, folder / package, ignore=shutil.ignore_patterns("__pycache__"))
        with ZipFile(build_wheel()) as wheel:
            wheel.extractall(folder, [name for name in wheel.namelist() if name.endswith((".so", ".pyd"))])
        for library in target.glob("*__mypyc.*"):
            library.unlink()
        for built in folder.iterdir():
            shutil.rmtree(target / built.name, ignore_errors=True)
            built.rename(target / built.name)


def build_wheel() -> Path:
    """uv builds it from an sdist, so the checkout gets no compiled files."""
    print("Building the compiled wheel in build/wheel. This takes several minutes.", flush=True)
    shutil.rmtree(WHEELS, ignore_errors=True)
    build = [sys.executable, "-m", "uv", "build", "--quiet", "--python", sys.executable, "--out-dir", WHEELS]
    if subprocess.run([*build, ROOT], env=os.environ | {"HATCH_BUILD_HOOK_ENABLE_MYPYC": "true"}).returncode:
        sys.exit("The build failed. It needs the dev extra and a C compiler.")
    return next(WHEELS.glob("*.whl"))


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
    compile_into(target)
    if arguments.install:
        install(target, SOURCE, site)
        print("This environment now runs the compiled build. `make uncompiled` goes back.")


if __name__ == "__main__":
    main()

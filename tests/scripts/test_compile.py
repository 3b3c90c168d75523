"""`compile.py --install`, with a stand-in for the build: scripts/check_compiled.py checks the real one."""

import os
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def place(tmp_path, monkeypatch):
    folder = tmp_path / "Zoë's games"
    (folder / "source" / "quacks_engine").mkdir(parents=True)
    (folder / "source" / "quacks_engine" / "__init__.py").write_text("")
    shutil.copytree(folder / "source", folder / "build")
    (folder / "site").mkdir()
    monkeypatch.syspath_prepend(SCRIPTS)
    install = runpy.run_path(str(SCRIPTS / "compile.py"))["install"]
    install(folder / "build", folder / "source", folder / "site")
    return folder


def start_python(place, **variables):
    """Which folder the engine comes from, and what was said on stderr."""
    code = "import site, sys; site.addsitedir('site'); sys.path.append('source'); import quacks_engine as e"
    environment = {
        name: value for name, value in os.environ.items() if not name.startswith(("QUACKS", "PYTHON"))
    }
    done = subprocess.run(
        [sys.executable, "-S", "-c", f"{code}; print(e.__file__.replace(chr(92), '/').split('/')[-3])"],
        cwd=place,
        env=environment | variables,
        capture_output=True,
        text=True,
        check=True,
    )
    return done.stdout.strip(), done.stderr


def test_every_python_of_the_environment_uses_the_build_until_it_is_uninstalled(place):
    assert start_python(place) == ("build", "")
    assert start_python(place, QUACKS_PLAIN="1") == ("source", "")
    assert start_python(place) == ("build", "")
    runpy.run_path(str(SCRIPTS / "compile.py"))["uninstall"](place / "site")
    assert start_python(place) == ("source", "")


@pytest.mark.parametrize(
    "change",
    [
        lambda place: (place / "source" / "quacks_engine" / "__init__.py").write_text("# mended"),
        lambda place: (place / "source" / "quacks_engine" / "weights.npz").write_text("new"),
        lambda place: shutil.rmtree(place / "build"),
    ],
    ids=["edited", "added", "build deleted"],
)
def test_a_build_that_is_out_of_date_is_not_used(place, change):
    change(place)
    folder, said = start_python(place)
    assert folder == "source"
    assert "make compiled" in said

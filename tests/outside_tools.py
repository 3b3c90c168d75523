"""Programs that are not Python's. Without one a test is skipped, except in CI, where it fails."""

import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
CHECKERS = ROOT / "tests" / "clients"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")


def missing(what):
    reason = f"{what} is not installed: run .ci/install-clients"
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


def chromium():
    names = [os.environ["QUACKS_CHROMIUM"]] if os.environ.get("QUACKS_CHROMIUM") else BROWSERS
    return next(filter(None, map(shutil.which, names)), None) or missing("Chromium")


def caddy():
    return (
        shutil.which("caddy", path=ROOT / ".caddy_cache" / "bin") or shutil.which("caddy") or missing("Caddy")
    )


@cache
def node():
    found = shutil.which("node", path=ROOT / ".node_cache" / "bin") or shutil.which("node")
    version = subprocess.check_output([found, "--version"], text=True)[1:].split(".") if found else (0, 0)
    return found if (int(version[0]), int(version[1])) >= (22, 19) else missing("Node 22.19")


def npm_package(name, folder=CHECKERS):
    path = folder / "node_modules" / name
    return path if path.exists() else missing(name)


def run_node(*arguments, check=True, **options):
    path = os.pathsep.join([str(Path(node()).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path} | options.pop("env", {})
    done = subprocess.run(
        [node(), *arguments], capture_output=True, text=True, timeout=180, env=environment, **options
    )
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done.stdout


def run_checker(name, *arguments, **options):
    return run_node(npm_package(f".bin/{name}"), *arguments, **options)

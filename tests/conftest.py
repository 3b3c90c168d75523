import gc
import os

import pytest
from hypothesis import settings

from hosted import Nursery

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# The tests start hundreds of processes. None should compile our source again, or spin up threads for tiny sums.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(20_000)


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all the libraries


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real data folder."""
    folder = tmp_path / "home"
    monkeypatch.setenv("QUACKS_HOME", str(folder))
    monkeypatch.setenv("PYTHONSAFEPATH", "")  # a server with workers sets it, which must not outlast the test
    return folder


@pytest.fixture(scope="session")
def nursery():
    if not hasattr(os, "fork"):
        pytest.skip("these servers are forked")
    nursery = Nursery()
    yield nursery
    nursery.close()


@pytest.fixture
def start(nursery, home):
    """Starts `quacks-mcp ARGUMENTS`, after running the Python in `first` in its process."""
    with nursery.starting(home) as start:
        yield start


@pytest.fixture
def serve(start):
    """The same for an HTTP server, on a free port of loopback."""
    return lambda *arguments, **options: start("serve", "--http", "--port", "0", *arguments, **options)

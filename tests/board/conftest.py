import pytest

from app_host import chat_with, launched
from player import in_memory


@pytest.fixture(scope="module")  # Playwright holds this thread's event loop, which other modules need
def window():
    with launched() as window:
        yield window


@pytest.fixture
def chat(window):
    with chat_with(window, in_memory()) as chat:
        yield chat

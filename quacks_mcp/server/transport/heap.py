"""Keeping a long-running server's memory flat under glibc, which holds on to what has been freed."""

import ctypes
import sys

_M_ARENA_MAX = -8  # from malloc.h


class Heap:
    """With any other C library, this does nothing."""

    def __init__(self) -> None:
        library = ctypes.CDLL(None) if sys.platform == "linux" else None
        self._glibc = library if hasattr(library, "malloc_trim") else None
        if self._glibc is not None:
            # Threads would get heaps of their own. SQLite's pages wander among those, and each stays at its fullest.
            self._glibc.mallopt(_M_ARENA_MAX, 1)

    def trim(self) -> None:
        """Give the free pages between the used ones back to the system."""
        if self._glibc is not None:
            self._glibc.malloc_trim(ctypes.c_size_t(0))

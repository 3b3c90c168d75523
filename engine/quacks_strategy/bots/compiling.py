"""`mypyc_attr`, which lets users subclass a compiled bot, without needing mypy to be installed."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**attributes):
        return lambda cls: cls


__all__ = ["mypyc_attr"]

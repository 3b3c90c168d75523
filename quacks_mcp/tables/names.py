"""Games' names and seats' keys. Both come from the system's randomness, never from a game's seed."""

import secrets

_FIRST = (
    "amber ashen bitter bold brave brisk bubbly copper dusky fizzy foggy frothy gilded golden green hazy "
    "jolly lucky merry misty mossy murky nimble pale quiet rosy ruby silver sly smoky velvet wild"
)
_SECOND = (
    "toad newt moth crow spider pumpkin ladle flask kettle rat skull ghost root thistle nettle fern "
    "owl bat beetle cork ember fennel heron lantern marrow mortar otter pestle raven sage snail wren"
)
_KEY_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # none that a reader could take for another
KEY_LENGTH = 20  # 100 bits


def game_name(attempt: int = 0) -> str:
    """Such as amber-toad. Later attempts add a number, once the plain names are running out."""
    name = f"{secrets.choice(_FIRST.split())}-{secrets.choice(_SECOND.split())}"
    return name if attempt < 3 else f"{name}-{secrets.randbelow(10 ** (attempt - 1))}"


def seat_key() -> str:
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(KEY_LENGTH))

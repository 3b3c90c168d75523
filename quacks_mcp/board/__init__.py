"""The board for people to look at: as text, as a picture, and as a page to play on."""

__all__: list[str] = []

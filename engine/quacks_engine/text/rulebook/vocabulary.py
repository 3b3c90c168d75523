"""The former way to read words."""

from quacks_engine.text.rulebook.retrieval.ranking import index


def all_words(text: str) -> list[str]:
    return index().vocabulary.read(text)


def telling(words: list[str]) -> list[str]:
    return [word for word in words if word not in ("get", "where")]

"""The rules in words: short answers to questions, and whole pages."""

from quacks_engine.text.rulebook.answers import books_in_play, look_up
from quacks_engine.text.rulebook.pages import books_text, fortunes_text, rules_text, track_text

__all__ = ["books_in_play", "books_text", "fortunes_text", "look_up", "rules_text", "track_text"]

"""The former home of `card_meant`."""

from quacks_engine.text.rulebook.card_lookup import card_meant as card_meant

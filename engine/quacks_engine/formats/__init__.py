"""A game as data: saved, recorded, or described by its facts."""

"""Live games: who sits where, what they have asked for, and the store that keeps it all."""

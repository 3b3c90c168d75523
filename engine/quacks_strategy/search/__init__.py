"""Expectimax over a brew, its horizon, and the ratings of moves that come of it."""

"""Rollouts: judging moves and players by playing games out, with the luck taken off."""

"""The exam: a fixed set of positions with valued answers, for agents whose games are dear."""

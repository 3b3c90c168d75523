"""From results to standings, ratings and verdicts."""

"""A game played with cardboard: the same engine, with the people at the table as its dealer."""

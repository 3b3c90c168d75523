"""The tools. Their descriptions must be enough to play from, since hosts may drop a server's instructions."""

"""Playing a tournament's games, here or on a cluster, and storing each result."""

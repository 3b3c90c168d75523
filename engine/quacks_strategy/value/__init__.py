"""The network, its named inputs, and the prices read from it."""

"""The essence phase, and the eight patients that essence treats."""

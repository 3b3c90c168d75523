"""Where live games are kept."""

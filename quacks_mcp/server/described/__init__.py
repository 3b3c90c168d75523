"""A position that someone describes in one call, for `analyze_position`."""

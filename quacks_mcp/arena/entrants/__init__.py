"""Each kind of entrant, and how it is seated."""

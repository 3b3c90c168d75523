"""What the end of a brew brings, and round 9 counted out."""

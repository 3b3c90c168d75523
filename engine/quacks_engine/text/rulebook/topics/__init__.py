"""What the rulebook says, as topics of single facts."""

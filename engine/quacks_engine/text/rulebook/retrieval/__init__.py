"""Finding the fact, book or card that a question is about."""

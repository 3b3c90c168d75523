"""What can be pending: for a brew, a seat or the table, and the questions that a rule may ask."""

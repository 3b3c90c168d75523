"""The steps that a brew, a seat or the table can wait on, and the questions that a rule may ask."""

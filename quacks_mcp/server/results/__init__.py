"""What a tool answers: the structured half, and the text that is worded from it."""

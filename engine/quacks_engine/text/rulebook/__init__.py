"""The rules as text, and answers to questions about them."""

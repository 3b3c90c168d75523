"""How calls reach the server: stdio, HTTP, and who is let in."""

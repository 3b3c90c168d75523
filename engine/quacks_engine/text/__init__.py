"""The game in words: what people type, what they are told, and why they are refused."""

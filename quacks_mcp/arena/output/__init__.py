"""What a tournament shows: the terminal, the report and the folder's files."""

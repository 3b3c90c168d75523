"""Each module here lists its functions in `COMMANDS`, and imports what is slow inside them."""

"""The base game and its expansions. `registry` lists them."""

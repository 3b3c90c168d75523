"""Where the other pots will end, and the chance of winning against them."""

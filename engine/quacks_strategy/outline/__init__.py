"""Brewing in outline: whites counted exactly, and coloured chips as strides that the rules are asked for."""

"""The twelve herb witches, by metal, and the pennies that call them."""

"""Self-play that produces the weights of `master`. Only its own command imports it."""

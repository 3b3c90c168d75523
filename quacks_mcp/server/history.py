"""A game's log, told from its record."""

from quacks_engine import Game, Record, Refusal, narrate


def log_of(record: Record) -> list[str]:
    last: Game | None = None
    ending = []
    try:
        for game, _ in record.walk():
            last = game
    except Refusal as refusal:  # a rule has been mended since; the game itself still opens
        ending = [f"The log ends here. {refusal}"]
    return narrate(last.events or [] if last else [], record.names) + ending

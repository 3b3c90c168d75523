"""Lets a benchmark print all its figures, and then fail with those that are over their budget."""

import sys

_missed = []


def report(line, met):
    print(line if met else f"{line}  MISSED", flush=True)
    if not met:
        _missed.append(" ".join(line.split()))


def exit_with_misses():
    sys.exit("\n".join(f"Missed: {line}" for line in _missed) or 0)

"""What the plan's limits on risk lose against the coach's choice between drawing and stopping.

python benchmarks/risk.py [GAMES]
"""

import sys

from plan import ROWS, SEATS

from quacks_engine import DRAW, STOP, Dealer, Game, advance
from quacks_strategy import Expert
from quacks_strategy.plan.timing import RISKS
from quacks_strategy.search.analysis import GLANCE, analyze


class Noter:
    """Plays as `expert`, but draws or stops as the coach would, and notes what drawing gains."""

    def __init__(self):
        self.expert, self.seen = Expert(), []

    def choose(self, view):
        if not (view.can_draw and view.can_stop and 0 < view.explode_chance < 1) or view.aside:
            return self.expert.choose(view)
        scores = {rating.move: rating.expected_score for rating in analyze(view, GLANCE)}
        self.seen.append((view.round, view.explode_chance, scores[DRAW] - scores[STOP]))
        return max((DRAW, STOP), key=scores.get)


def lost(seen, limits):
    return sum(abs(gain) for round_, risk, gain in seen if (risk <= limits[round_]) != (gain > 0))


def best_limits(seen):
    """Fitted to these very decisions, which flatters them."""
    return {
        round_: min((step / 20 for step in range(20)), key=lambda limit: lost(own, {round_: limit}))
        for round_ in RISKS
        for own in [[each for each in seen if each[0] == round_]]
    }


def main(games):
    print("row   points lost a game: by the plan, by the best limits for that row, which are")
    for row, options in ROWS.items():
        noter = Noter()
        for number in range(games):
            advance(Game("ABCD", options, events=False), Dealer(f"risk/{row}/{number}"), [noter] * SEATS)
        best = best_limits(noter.seen)
        losses = [lost(noter.seen, limits) / games / SEATS for limits in (RISKS, best)]
        print(f"{row:5} {losses[0]:5.1f} {losses[1]:5.1f}  {list(best.values())}", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 12)

"""How well a friend's unreported score is estimated, and the points that a round usually brings.

python benchmarks/table_scores.py [GAMES] [EXPANSION ...]
"""

import sys
from statistics import fmean

from quacks_engine import Dealer, Game, Options, advance
from quacks_mcp.tables.real.friends import Friend, estimate, usual_points
from quacks_strategy import Expert, Steady


def scores_by_round(number, expansions):
    """Each seat's score after 0 to 9 rounds."""
    game = Game(["Ann", "Ben", "Cara"], Options(number % 4 + 1, expansions=expansions))
    advance(game, Dealer(f"scores-{number}"), [Expert(), Expert(), Steady()])
    scores = [[0] * 10 for _ in game.players]
    for event in game.events:
        if event.kind == "round":
            round_ = event.number
        elif event.kind == "gained":
            for later in range(round_, 10):
                scores[event.seat][later] += event.reward.points
    return scores


def main(games, expansions):
    played = [scores_by_round(number, expansions) for number in range(games)]
    usual = [fmean(seat[n + 1] - seat[n] for scores in played for seat in scores) for n in range(9)]
    print("points a round:", ", ".join(f"{points:.1f}" for points in usual))
    misses, pace = [], usual_points(expansions)
    for own, *friends in played:
        for true in friends:
            for last in range(9):
                for now in range(last + 1, 10):
                    guess = estimate(Friend(last, own[last]), true[last], now, own[now], pace)
                    misses.append(abs(guess.score - true[now]) / guess.error)
    within = [fmean(miss <= errors for miss in misses) for errors in (1, 2)]
    print(f"estimates within their stated error: {within[0]:.0%}; within twice that: {within[1]:.0%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 200, sys.argv[2:])

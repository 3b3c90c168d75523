"""Replays the four-seat matches that quacks-elixir published for `steady` and `expert`.

Set 1, cards on, unlimited supply. Every game has its own seed, and the start player is drawn by lot.
"""

import argparse
import sys
from statistics import fmean, stdev

from quacks_engine import Dealer, Game, Options, View, advance
from quacks_strategy import BOTS

# The seats, then what was published: the first seat's wins, its score, the others' and its rounds exploded.
MATCHES = [
    (["steady"] * 4, 25.0, 51.2, 51.2, 39),
    (["expert", "steady", "steady", "steady"], 39.3, 54.8, 51.2, 36),
]
SCORE_TOLERANCE = 1.5
WINS_TOLERANCE = 4


def play(bots: list[str], seed: str) -> Game:
    names = [f"{bot} {seat}" for seat, bot in enumerate(bots)]
    game = Game(names, Options(house_rules=["unlimited_supply"]), events=False)
    advance(game, Dealer(seed), [BOTS[bot]() for bot in bots])
    return game


def with_error(values: list[float]) -> str:
    return f"{fmean(values):.1f} ± {1.96 * stdev(values) / len(values) ** 0.5:.1f}"


def compare_expansions(games: int) -> None:
    print(
        "Four of a kind with random books. Published with both expansions: 78.9, about 25 more than without."
    )
    for bot in ("steady", "expert"):
        for expansions in ([], ["herb_witches", "alchemists"]):
            scores, spent = [], []
            for number in range(games):
                game = Game("ABCD", Options("random", expansions=expansions), events=False)
                advance(game, Dealer(f"expansions {number}"), [BOTS[bot]()] * 4)
                scores.append(fmean(player.score for player in game.players))
                spent += [3 - len(View(game, seat).counters["pennies"]) for seat in range(4) if expansions]
            pennies = f", pennies spent {fmean(spent):.1f}" if spent else ""
            print(
                f"{bot}, {'both' if expansions else 'no'} expansions: score {with_error(scores)}{pennies}",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--match", type=int, choices=[1, 2], help="play only this one")
    parser.add_argument(
        "--expansions", action="store_true", help="compare scores with and without them instead"
    )
    arguments = parser.parse_args()
    if arguments.expansions:
        compare_expansions(arguments.games)
        return
    games, matches = arguments.games, [MATCHES[arguments.match - 1]] if arguments.match else MATCHES
    print("With 95% intervals, and the published figure in brackets.")
    agrees = True
    for bots, published_wins, published_score, published_others, published_exploded in matches:
        wins, scores, others, exploded = [], [], [], []
        for number in range(games):
            game = play(bots, f"{' '.join(bots)} {number}")
            first, *rest = game.players
            wins.append(100 * (0 in game.winners()) / len(game.winners()))
            scores.append(float(first.score))
            others.append(fmean(player.score for player in rest))
            exploded.append(100 * first.explosions / 9)
        print(f"{bots[0]} against {len(bots) - 1} steady, {games} games")
        print(f"  wins, %             {with_error(wins)} ({published_wins})")
        print(f"  score               {with_error(scores)} ({published_score}), sd {stdev(scores):.1f}")
        print(f"  the others' score   {with_error(others)} ({published_others})")
        print(f"  rounds exploded, %  {with_error(exploded)} ({published_exploded})", flush=True)
        score_gap = max(abs(fmean(scores) - published_score), abs(fmean(others) - published_others))
        agrees &= score_gap <= SCORE_TOLERANCE and abs(fmean(wins) - published_wins) <= WINS_TOLERANCE
    if not agrees:
        sys.exit(
            f"A score is more than {SCORE_TOLERANCE} off, or a share of wins more than {WINS_TOLERANCE}."
        )


if __name__ == "__main__":
    main()

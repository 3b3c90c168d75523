"""Kills the server inside a move or its write, again and again, at five seats with both expansions.

After each kill a new server must have every acknowledged move, and the interrupted one in full or not at all.
"""

import argparse
import sys

from servers import FULL_TABLE, cpu_seconds, servers

from interruptions import survive_kills

KILLS_A_SEED = 100


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=2000)
    kills, done, not_begun = parser.parse_args().kills, 0, 0
    with servers() as (start, home):
        for first in range(0, kills, KILLS_A_SEED):
            game = FULL_TABLE | {"seed": f"kills-{first}"}
            found = survive_kills(start, game, min(KILLS_A_SEED, kills - first))
            done, not_begun = done + found[0], not_begun + found[1]
            print(f"{done + not_begun:,} kills", file=sys.stderr, flush=True)
        check = start("backup", home / "copy.db")  # which checks the file, and replays every game
        assert check.wait() == 0, check.log
        print(
            f"{done + not_begun:,} kills, and no acknowledged move was lost, in {cpu_seconds():.0f} CPU seconds."
        )
        print(f"The interrupted move was there in full {done:,} times, and not at all {not_begun:,} times.")
        print(f"Games that are whole afterwards: {check.log.split()[-1]}")


if __name__ == "__main__":
    main()

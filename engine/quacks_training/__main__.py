"""Train master's weights by self-play. Run it again to carry on after an interruption."""

import argparse
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m quacks_training", description=__doc__)
    parser.add_argument("out", type=Path, help="the .npz file to write")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="where progress is kept")
    parser.add_argument("--workers", type=int, default=2, help="processes; the result is the same")
    arguments = parser.parse_args()
    if arguments.seed < 0 or not 1 <= arguments.workers <= 256:
        parser.error("the seed cannot be negative, and there must be from 1 to 256 workers")
    if arguments.out.suffix != ".npz" or not arguments.out.parent.is_dir():
        parser.error("out must be an .npz file in a folder that exists")

    # The matrices are small: more threads are slower, and would change the order of sums.
    for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
        os.environ[name] = "1"
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
    os.environ["NPROC"] = "1"  # XLA's pool of threads
    try:
        from quacks_training.schedule import SCHEDULE, WrongFolder, train
    except ModuleNotFoundError as error:
        sys.exit(f"Training needs {error.name}: pip install 'quacks-mcp[train]'")
    from quacks_training.store import save

    pool = ProcessPoolExecutor(arguments.workers, get_context("spawn"))  # JAX cannot be forked
    try:
        weights = train(arguments.work, arguments.seed, SCHEDULE, pool, lambda line: print(line, flush=True))
        save(arguments.out, weights)
    except (WrongFolder, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped. The same command carries on from here.")
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"Wrote {arguments.out}")


if __name__ == "__main__":
    main()

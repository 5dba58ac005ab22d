"""Play for as long as one likes, and tell of each promise that was broken."""

import argparse
import random
import sys

from .run import SECONDS_TO_SHRINK, soak


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulator", description=__doc__)
    parser.add_argument("--minutes", type=float, default=2)
    parser.add_argument("--seed", type=int, default=random.randrange(1_000_000))
    parser.add_argument("--keep-going", action="store_true", help="play on, and show one failure of each kind")
    parser.add_argument("--shrink", type=float, default=SECONDS_TO_SHRINK, help="the most seconds for each failure")
    options = parser.parse_args()
    print(f"Seed {options.seed}", flush=True)
    run = soak(options.seed, options.minutes, keep_going=options.keep_going)
    counts = run.reach.counts
    rarest = ", ".join(f"{goal} {counts[goal]}" for goal in sorted(run.reach.wanted, key=counts.__getitem__)[:10])
    print(f"{run.evenings} evenings, {run.steps} steps, {counts['deed accepted']} offers taken. Rarest: {rarest}")
    failed = False
    for complaint in run.complaints(options.shrink):
        print(f"\n{complaint}", flush=True)
        failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

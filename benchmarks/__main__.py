"""`python -m benchmarks [MEASURE…]`"""

import sys
from argparse import ArgumentParser

from benchmarks.measures import MEASURES, take


def main() -> int:
    parser = ArgumentParser("python -m benchmarks", description="Print each figure beside its target.")
    parser.add_argument("measure", nargs="*", help=f"any of {', '.join(MEASURES)}; by default all")
    wanted = parser.parse_args().measure or MEASURES
    if unknown := [measure for measure in wanted if measure not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}: choose from {', '.join(MEASURES)}")
    missed = []
    for measure in wanted:
        print(measure, flush=True)
        for figure in take(measure):
            verdict = "MISSED" if figure.is_missed else "met" if figure.target else ""
            print(f"  {figure.what:58}{figure.shown:>20}  {figure.target:>10}  {verdict}".rstrip())
            missed += [figure.what] * figure.is_missed
    print(f"\nMissed: {'; '.join(missed)}." if missed else "\nEvery target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())

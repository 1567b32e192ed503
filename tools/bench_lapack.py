#!/usr/bin/env python3
"""Time programs that call LAPACK and ScaLAPACK, with our layers and without.

First come the large problems, and then every LAPACK routine in d at orders from 2 on, until a
call is taken and gains. A time includes the copies, and is the best after the first call, unless
that takes over 15 s. Two processes can differ in speed by more than a call that is passed on
costs, so with --turns each side runs several times, and has the best of them.
The exit status is 1 if two results differ. A speed-up below its target is only marked.

examples:
  tools/bench_lapack.py
  tools/bench_lapack.py --largest 1024 'z*' dgesv
  tools/bench_lapack.py -n 512 -n 777 --turns 5 dpotrf
"""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from runner import layers
from runner.testers import Failure, as_tool, capture


class Case(NamedTuple):
    routine: str
    order: int
    target: float  # of the speed-up


class Outcome(NamedTuple):
    agrees: bool
    gains: bool


LARGE = (
    Case("dsyevd", 4096, 20),
    Case("dgesdd", 4096, 20),
    Case("dgeev", 4096, 8),
    Case("dgesv", 8192, 3),
    Case("dposv", 8192, 3),
    Case("pdsyevd", 8192, 8),
    Case("pzhegvx", 8192, 8),
)
# The larger ones are those from which the knobs take a call.
ORDERS = (2, 4, 16, 64, 128, 256, 512, 1024, 1536, 2048)
NO_LOSS = 0.95
NEGLIGIBLE_SECONDS = 1e-6


def chosen_cases(arguments: argparse.Namespace) -> Iterator[Case]:
    def is_chosen(name: str, by_default: list[str]) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in arguments.patterns or by_default)

    orders = [n for n in arguments.orders or ORDERS if n <= arguments.largest]
    for case in () if arguments.orders else LARGE:
        if is_chosen(case.routine, ["*"]):
            yield case._replace(order=min(case.order, arguments.largest))
    for name in capture([arguments.build / "build/layers/lapack_time"]).stdout.split():
        if is_chosen(name, ["d*"]):
            yield from (Case(name, n, NO_LOSS) for n in orders)


def measure(
    case: Case, command: list[str | Path], settings: dict[str, str], ranks: int
) -> tuple[float, float, bool]:
    """The seconds, the sum of the result's magnitudes, and whether we took the call."""
    result = layers.run(command, settings, ranks)
    try:
        seconds, total = map(float, result.output.partition("\n")[0].split())
    except ValueError:
        seconds = total = -1
    if result.status or seconds < 0:
        raise Failure(f"{case.routine} at order {case.order} has failed:\n{result.output}")
    return seconds, total, result.taken(case.routine) > 0


def report(case: Case, arguments: argparse.Namespace) -> Outcome:
    """Prints a row."""
    layer = "scalapack" if case.routine.startswith("p") else "lapack"
    program = arguments.build / f"build/layers/{layer}_time"
    command: list[str | Path] = [program, case.routine, str(case.order)]
    if not program.exists():
        print(f"% {case.routine} is skipped, since there is no ScaLAPACK; see make deps")
        return Outcome(agrees=True, gains=False)
    ranks = arguments.ranks if layer == "scalapack" else 0
    command += [] if ranks else [str(arguments.seconds)]
    plain = {"OPENBLAS_NUM_THREADS": "1"} if ranks else {}
    settings = plain | layers.preloaded(arguments.build / f"lib/libmagmablas_{layer}.so")
    settings["MAGMABLAS_LAPACK_MIN"] = os.environ.get("MAGMABLAS_LAPACK_MIN", "")
    turns = [
        (measure(case, command, plain, ranks), measure(case, command, settings, ranks))
        for _ in range(arguments.turns)
    ]
    theirs, wanted, _ = min(without for without, _ in turns)
    ours, total, is_taken = min(layered for _, layered in turns)

    agrees = layers.sums_agree(case.routine.removeprefix("p"), total, wanted)
    is_negligible = case.target < 1 and ours - theirs <= NEGLIGIBLE_SECONDS
    is_met = theirs >= case.target * ours or is_negligible
    print(
        f"{case.routine:8} {case.order:6} {1e3 * theirs:12.4f} {1e3 * ours:12.4f}"
        f" {theirs / ours:9.2f} {case.target:7}  {'taken ' if is_taken else 'passed'}"
        f"  {'WRONG' if not agrees else 'met' if is_met else 'missed'}",
        flush=True,
    )
    return Outcome(agrees, is_taken and ours < theirs)


def run(arguments: argparse.Namespace) -> int:
    cases = list(chosen_cases(arguments))
    if not cases:
        raise Failure(f"no routine matches {' '.join(arguments.patterns)}")
    print("% routine  order   without ms      with ms  speed-up  target  call")
    has_failed, finished = False, set()
    for case in cases:
        if case.target == NO_LOSS and case.routine in finished:
            continue
        outcome = report(case, arguments)
        has_failed |= not outcome.agrees
        if case.target == NO_LOSS and outcome.gains and not arguments.orders:
            finished.add(case.routine)
    return int(has_failed)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="ROUTINE", help="only these; ? and * match")
    add("--build", type=Path, default=Path(), metavar="DIR", help="make's O (.)")
    add("--largest", type=int, default=8192, metavar="N", help="the largest order (8192)")
    add("-n", dest="orders", action="append", type=int, metavar="N", help="only this order")
    add("--turns", type=int, default=1, help="processes for each side (1)")
    add("--ranks", type=int, default=16, help="for ScaLAPACK (16)")
    add("--seconds", type=float, default=0.2, help="for which a LAPACK call is repeated (0.2)")
    arguments = parser.parse_args()
    if min([arguments.largest, *(arguments.orders or [])]) < 2:
        parser.error("an order must be at least 2")
    if min(arguments.ranks, arguments.turns) < 1:
        parser.error("--ranks and --turns must be at least 1")
    return as_tool(run, arguments)


if __name__ == "__main__":
    sys.exit(main())

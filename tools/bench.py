#!/usr/bin/env python3
"""Time every routine beside its peers and the memory limit, and write a CSV and plots.

A run of some series replaces those in the CSV and keeps the others.

examples:
  tools/bench.py symv '?geqrf' 'dzgemv T'
  tools/bench.py tridiagonal --largest 8192 --no-plots
  tools/bench.py --family eigen --output docs/h100
  tools/bench.py lu cholesky --peers external/peers
  tools/bench.py '?getrf' --random 20 --seed 7 --matrix graded --output results/random
  tools/bench.py --merge elsewhere/results.csv --output docs/h100
"""

from __future__ import annotations

import argparse
import sys
import textwrap
import time
from pathlib import Path

from benchmark import plots, results
from benchmark.draw import with_random_sizes
from benchmark.plan import Series, plan
from benchmark.results import elements
from benchmark.store import Store
from runner import families, testers
from runner.testers import Failure, Machine, Row


def choose(gpu: bool, arguments: argparse.Namespace) -> list[Series]:
    everything = plan(gpu)
    names = [(series.family, series.tester, series.name) for series in everything]
    wanted = testers.select(names, arguments.patterns, "plot, tester or series")
    chosen = [series for series, is_wanted in zip(everything, wanted) if is_wanted]
    if arguments.family:
        members = families.members(arguments.family)
        chosen = [series for series in chosen if f"testing_{series.tester}" in members]
    if arguments.random:
        drawing = arguments.random, arguments.seed, arguments.largest
        chosen = [with_random_sizes(series, *drawing) for series in chosen]
    return chosen


def measure(
    series: Series, machine: Machine, arguments: argparse.Namespace
) -> tuple[list[Row], str, str]:
    """The rows, what was left out, and the output of a tester that failed."""
    if not testers.program(arguments.testers, series.tester).exists():
        return [], "its tester is not built", ""
    most = arguments.largest
    sizes = [(size, name) for size, name in series.sizes if not most or elements(size) <= most**2]
    if not sizes:
        return [], "every size is above --largest", ""
    tile = series.family == "tile"
    if tile and machine.arch and not testers.has_gpu_workers(arguments.testers, series.tester):
        return [], "StarPU has no GPU worker; see make starpu", ""
    options = [*series.options]
    options += [] if tile else ["--align", "1"]
    options += [] if machine.arch else ["--lapack"]
    options += ["--matrix", arguments.matrix] if arguments.matrix else []
    report = testers.measure(
        arguments.testers, series.tester, options, [size for size, _ in sizes], arguments.check
    )
    common = {"family": series.family, "series": series.name, **vars(machine)}
    if machine.arch and report.loaded:
        common["toolkit"] += f", {report.loaded}"
    rows = [
        {**dict.fromkeys(results.COLUMNS, ""), **row, **common}
        | {"set": set_name, "size": size.replace(",", "x")}
        for (size, set_name), case in zip(sizes, report.cases)
        for row in case
    ]
    no_room = [size for (size, _), case in zip(sizes, report.cases) if not case]
    return rows, f"no room for {' '.join(no_room)}" if no_room else "", report.fault


def merge(arguments: argparse.Namespace) -> int:
    if arguments.patterns or arguments.family:
        raise Failure("--merge takes every series of its file, so it takes no pattern or family")
    rows = results.read(arguments.merge)
    store = Store(results.card_of(rows), arguments.output)
    store.add(rows)
    store.finish(arguments.plots)
    return 0


def run(arguments: argparse.Namespace) -> int:
    if arguments.plots:
        plots.require_matplotlib("or give --no-plots, and run tools/plot.py on the CSV elsewhere")
    testers.prefer_peers(arguments.peers)
    if arguments.list:
        for series in choose(True, arguments):
            print(f"{series.family:<12} {series.name:<18}", *(size for size, _ in series.sizes))
        return 0
    if arguments.merge:
        return merge(arguments)
    machine = testers.identify(arguments.testers)
    chosen = choose(bool(machine.arch), arguments)
    store = Store(machine.card, arguments.output)
    print(plots.describe([vars(machine)]))

    failed, skipped, start = [], [], time.monotonic()
    for index, series in enumerate(chosen, 1):
        print(f"[{index}/{len(chosen)}] {series.name:<18}", end="", flush=True)
        before = time.monotonic()
        new, omission, fault = measure(series, machine, arguments)
        now = time.monotonic()
        note = "failed" if fault else omission
        print(f" {now - before:5.1f} s, {now - start:4.0f} s in all  {note}".rstrip(), flush=True)
        if fault:
            failed.append(series.name)
            print(textwrap.indent(fault, "    "))
        if omission:
            skipped.append(f"{series.name}: {omission}")
        store.add(new)

    store.finish(arguments.plots)
    for reason in skipped:
        print(f"skipped {reason}")
    if failed or not store.fresh:
        raise Failure(f"failed: {', '.join(failed)}" if failed else "nothing was measured")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN", help="plots, testers or series (all)")
    add("--family", action="append", default=[], help="only its testers; repeatable")
    add("--list", action="store_true", help="only list the series, with their sizes on a GPU")
    add("--testers", type=Path, default=Path("testing"), metavar="DIR", help="(testing)")
    add("--output", type=Path, metavar="DIR", help="(results/ and the card's name)")
    add(
        "--peers",
        action="append",
        default=[],
        type=Path,
        metavar="DIR",
        help="take cuSOLVER or cuBLAS from in or below this folder; repeatable",
    )
    add("--largest", type=int, metavar="N", help="leave out sizes larger than N x N")
    add("--random", type=int, metavar="COUNT", help="draw so many sizes, up to a series' own")
    add("--seed", type=int, default=1, help="for those sizes (1)")
    add("--matrix", metavar="KIND", help="one of the testers' kinds of matrix (random)")
    add("--check", action="store_true", default=True, help="check each result (the default)")
    add("--nocheck", dest="check", action="store_false", help="only time; the rows say unchecked")
    add(
        "--merge", type=Path, metavar="CSV", help="take the series from this file, and time nothing"
    )
    add("--no-plots", dest="plots", action="store_false", help="write the CSV alone")
    arguments = parser.parse_intermixed_args()
    if arguments.largest is not None and arguments.largest < 1:
        parser.error("--largest must be at least 1")
    if arguments.random is not None and arguments.random < 1:
        parser.error("--random must be at least 1")
    if (arguments.random or arguments.matrix) and not (arguments.output or arguments.list):
        parser.error("--random and --matrix need --output, or they would replace the usual results")
    return testers.as_tool(run, arguments)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Time every routine beside its peers and the memory limit, and write a CSV and plots.

A run of some series replaces those in the CSV and keeps the others.

examples:
  tools/bench.py symv '?geqrf' 'dzgemv T'
  tools/bench.py tridiagonal --largest 8192 --no-plots
"""

from __future__ import annotations

import argparse
import sys
import textwrap
import time
from pathlib import Path

from benchmark import plots, results
from benchmark.plan import Series, plan
from benchmark.results import elements
from runner import testers
from runner.testers import Failure, Machine, Row


def choose(gpu: bool, arguments: argparse.Namespace) -> list[Series]:
    everything = plan(gpu)
    names = [(series.family, series.tester, series.name) for series in everything]
    wanted = testers.select(names, arguments.patterns, "family, tester or series")
    return [series for series, is_wanted in zip(everything, wanted) if is_wanted]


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
    options = [*series.options, "--check" if arguments.check else "--nocheck"]
    options += [] if tile else ["--align", "1"]
    options += [] if machine.arch else ["--lapack"]
    report = testers.measure(arguments.testers, series.tester, options, [size for size, _ in sizes])
    common = {"family": series.family, "series": series.name, **vars(machine)}
    rows = [
        {**dict.fromkeys(results.COLUMNS, ""), **row, **common}
        | {"set": set_name, "size": size.replace(",", "x")}
        for (size, set_name), case in zip(sizes, report.cases)
        for row in case
    ]
    no_room = [size for (size, _), case in zip(sizes, report.cases) if not case]
    return rows, f"no room for {' '.join(no_room)}" if no_room else "", report.fault


def earlier_rows(path: Path, machine: Machine) -> list[Row]:
    rows = results.read(path) if path.exists() else []
    if others := {row["card"] for row in rows} - {machine.card}:
        raise Failure(f"{path} holds the results of {others.pop()}: choose another --output")
    return rows


def run(arguments: argparse.Namespace) -> int:
    if arguments.plots:
        plots.require_matplotlib("or give --no-plots, and run tools/plot.py on the CSV elsewhere")
    if arguments.list:
        for series in choose(True, arguments):
            print(f"{series.family:<12} {series.name:<18}", *(size for size, _ in series.sizes))
        return 0
    machine = testers.identify(arguments.testers)
    chosen = choose(bool(machine.arch), arguments)
    folder = arguments.output or Path("results", results.slug(machine.card))
    path = folder / "results.csv"
    rows = earlier_rows(path, machine)
    folder.mkdir(parents=True, exist_ok=True)
    results.write(path, rows)
    print(plots.describe([vars(machine)]))

    order = {each.name: place for place, each in enumerate(plan(True))}
    fresh: list[Row] = []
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
        if new:
            fresh += new
            rows = [row for row in rows if row["series"] != series.name] + new
            rows.sort(key=lambda row: order.get(row["series"], len(order)))
            results.write(path, rows)

    print(f"\n{results.summary(fresh)}\n")
    for reason in skipped:
        print(f"skipped {reason}")
    print(f"wrote {path}")
    if arguments.plots and fresh:
        print(f"wrote {len(plots.draw_all(rows, folder))} plots in {folder}")
    if failed or not fresh:
        raise Failure(f"failed: {', '.join(failed)}" if failed else "nothing was measured")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN", help="families, testers or series (all)")
    add("--list", action="store_true", help="only list the series, with their sizes on a GPU")
    add("--testers", type=Path, default=Path("testing"), metavar="DIR", help="(testing)")
    add("--output", type=Path, metavar="DIR", help="(results/ and the card's name)")
    add("--largest", type=int, metavar="N", help="leave out sizes larger than N x N")
    add("--check", action="store_true", help="also check each result, which takes much longer")
    add("--no-plots", dest="plots", action="store_false", help="write the CSV alone")
    arguments = parser.parse_intermixed_args()
    if arguments.largest is not None and arguments.largest < 1:
        parser.error("--largest must be at least 1")
    return testers.as_tool(run, arguments)


if __name__ == "__main__":
    sys.exit(main())

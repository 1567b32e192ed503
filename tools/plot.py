#!/usr/bin/env python3
"""Print the speed-ups in CSVs of make bench, and plot them. This needs no build and no GPU."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from benchmark import results
from benchmark.plots import describe, draw_all, require_matplotlib
from runner.testers import Failure, as_tool


def run(arguments: argparse.Namespace) -> int:
    rows = [row for path in arguments.files for row in results.read(path)]
    if not results.by_series(rows):
        raise Failure("there are no results to plot")
    results.card_of(rows)
    print(f"{describe(rows)}\n{results.summary(rows)}")
    if arguments.plots:
        require_matplotlib()
        folder = arguments.output or arguments.files[0].parent
        folder.mkdir(parents=True, exist_ok=True)
        print(f"wrote {len(draw_all(rows, folder))} plots in {folder}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="CSV", help="results of one card; later ones win")
    add("--output", type=Path, metavar="DIR", help="(the first CSV's folder)")
    add("--no-plots", dest="plots", action="store_false", help="only print the speed-ups")
    return as_tool(run, parser.parse_args())


if __name__ == "__main__":
    sys.exit(main())

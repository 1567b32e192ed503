#!/usr/bin/env python3
"""Try launch settings on this machine's GPU, and write those that win to the tuning table.

examples:
  tools/tune.py
  tools/tune.py 'syr2k_*' keep_percent
"""

from __future__ import annotations

import argparse
import os
import sys
import textwrap
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

import testers
import tuning_table
from testers import Failure, Report
from tuning_table import Knob

ROUNDS = 3
LEAST_GAIN = 1.01  # in the geometric mean over a knob's sizes
MOST_LOSS = 1.05  # at any one size

Times = list[list[float]]  # of one value, by size and then by round


class NoVerdict(Exception):
    """A tester failed, or had no room."""


def gain(default: Times, candidate: Times) -> float | None:
    """The speed-up, if it is beyond noise: the candidate's worst round beats the default's best."""
    old, new = ([geometric_mean(one) for one in zip(*times)] for times in (default, candidate))
    loses = any(median(b) > MOST_LOSS * median(a) for a, b in zip(default, candidate))
    speedup = median(old) / median(new)
    return speedup if max(new) < min(old) and speedup >= LEAST_GAIN and not loses else None


@dataclass
class Contest:
    folder: Path
    settings: dict[str, int]  # of every knob, so the table that was built in plays no part
    name: str
    knob: Knob

    def reports(self, values: list[int], check: bool) -> list[Report]:
        tuning = {**self.settings, self.name: ":".join(map(str, values))}
        common = ["--align", "1", "--check" if check else "--nocheck"]
        common += ["--tune", ",".join(f"{name}={value}" for name, value in tuning.items())]
        reports = []
        for load in self.knob.loads:
            (tester, *options), sizes = (part.split() for part in load.split(":"))
            report = testers.measure(self.folder, tester, [*options, *common], sizes)
            if report.fault or not all(report.cases):
                raise NoVerdict(report.fault or f"testing_{tester} has too little memory")
            reports.append(report)
        return reports

    def times(self, values: list[int]) -> dict[int, Times]:
        """The values take turns, so a clock that drifts favours none."""
        reports = self.reports(values * ROUNDS, check=False)
        ms = [float(case[0]["ms"]) for report in reports for case in report.cases]
        step = len(values)
        sizes = [ms[at : at + step * ROUNDS] for at in range(0, len(ms), step * ROUNDS)]
        return {value: [size[i::step] for size in sizes] for i, value in enumerate(values)}

    def winner(self, default: int) -> tuple[int, float] | None:
        """The best value that wins twice, in separate runs. Its results must be right."""
        times = self.times(sorted({default, *self.knob.values}))
        gains = {value: gain(times[default], times[value]) or 0 for value in times}
        for value in sorted(filter(gains.get, gains), key=lambda value: -gains[value]):
            again = self.times([value, default])
            if speedup := gain(again[default], again[value]):
                self.reports([value], check=True)
                return value, speedup
        return None


def run(arguments: argparse.Namespace) -> int:
    knobs = tuning_table.knobs()
    tuned = [name for name, knob in knobs.items() if knob.values]
    wanted = testers.select([[name] for name in tuned], arguments.patterns, "tuned knob")
    names = [name for name, is_wanted in zip(tuned, wanted) if is_wanted]
    if arguments.list:
        for name, knob in knobs.items():
            if name in names:
                print(f"{name:<20} {knob.meaning}\n{'':<20}", *knob.values, "on", knob.where)
            elif not knob.values:
                print(f"{name:<20} is not tuned: {knob.where}")
        return 0
    path = arguments.table
    table = tuning_table.read(path) if path.exists() else {}
    if not os.access(path.parent, os.W_OK):
        raise Failure(f"cannot write {path}: its folder is missing or read-only")
    machine = testers.identify(arguments.testers)
    if not machine.arch:
        raise Failure("the knobs shape GPU launches, but the testers run on the host back end")
    arch = machine.arch
    defaults = {name: knob.default(arch) for name, knob in knobs.items()}
    settings = {name: table.get((arch, name), value) for name, value in defaults.items()}
    print(f"{machine.card}, {arch}")

    failed, start = [], time.monotonic()
    for index, name in enumerate(names, 1):
        print(f"[{index}/{len(names)}] {name:<20}", end="", flush=True)
        try:
            winner = Contest(arguments.testers, settings, name, knobs[name]).winner(defaults[name])
        except NoVerdict as error:
            failed.append(name)
            print(f"failed, and stays as it was\n{textwrap.indent(str(error), '    ')}")
            continue
        value, speedup = winner or (None, 1)
        settings[name] = defaults[name] if value is None else value
        verdict = f"{speedup:.3f} times as fast as {defaults[name]}" if winner else "the default"
        tuning_table.update(path, arch, name, value, f"{verdict} on {machine.card}")
        print(f"{settings[name]:>6}  {verdict:<30} {time.monotonic() - start:4.0f} s in all")
    if any(value != defaults[name] for name, value in settings.items()):
        print(f"The settings are in {path}. Run make to build them in.")
    else:
        print(f"{arch} has the defaults{'; run make to build them in' if table else ''}.")
    if failed:
        raise Failure(f"failed: {', '.join(failed)}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN", help="knobs (all)")
    add("--list", action="store_true", help="only list the knobs, their values and their sizes")
    add("--testers", type=Path, default=Path("testing"), metavar="DIR", help="(testing)")
    add("--table", type=Path, default=Path("tuning.txt"), metavar="FILE", help="(tuning.txt)")
    return testers.as_tool(run, parser.parse_intermixed_args())


if __name__ == "__main__":
    sys.exit(main())

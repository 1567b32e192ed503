"""Timing one knob's values against each other."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean, median

from runner import testers
from runner.testers import Report

from tuning.table import Knob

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
        common = ["--align", "1"]
        common += ["--tune", ",".join(f"{name}={value}" for name, value in tuning.items())]
        reports = []
        for load in self.knob.loads:
            (tester, *options), sizes = (part.split() for part in load.split(":"))
            report = testers.measure(self.folder, tester, [*options, *common], sizes, check)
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

"""The benchmark's CSV, and the speed-ups in it."""

from __future__ import annotations

import csv
import math
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from runner.testers import OURS, Failure, Row

MACHINE = ("card", "driver", "toolkit")
COLUMNS = (
    *("family", "series", "set", "size", "routine", "m", "n", "k", "ld", "contestant"),
    *("ms", "cold_ms", "gflops", "gbytes_per_s", "error", "status", *MACHINE),
)


def slug(text: str) -> str:
    return "-".join(re.findall(r"[a-z0-9]+", text.lower()))


def elements(size: str) -> int:
    """Of the largest array, for a size such as 4096, 4096,32, 4096x32 or the stack 32@100."""
    shape, _, count = size.partition("@")
    first, *rest = map(int, re.split("[,x]", shape))
    return first * max(rest, default=first) * int(count or 1)


def number(row: Row, column: str) -> float:
    return float(row[column] or "nan")


def read(path: Path) -> list[Row]:
    try:
        with path.open(newline="", encoding="utf-8-sig") as file:
            reader = csv.DictReader(file, restval="")
            rows = [(reader.line_num, row) for row in reader if row.get("contestant")]
            missing = [name for name in COLUMNS if name not in (reader.fieldnames or [])]
    except (OSError, UnicodeError, csv.Error) as error:
        raise Failure(f"{path}: {error}") from None
    if missing:
        raise Failure(f"{path}:1: no column {missing[0]!r}; expected make bench's, between commas")
    for line, row in rows:
        if not re.fullmatch(r"\d+(x\d+)*(@\d+)?", row["size"]):
            raise Failure(f"{path}:{line}: bad size {row['size']!r}")
        for column in ("ms", "gflops", "gbytes_per_s"):
            try:
                number(row, column)
            except ValueError:
                raise Failure(f"{path}:{line}: {column} is {row[column]!r}, not a number") from None
        if row["status"] == "ok" and not row["error"]:  # a check always leaves its error
            row["status"] = "unchecked"
    return [row for _, row in rows]


def card_of(rows: Iterable[Row]) -> str:
    cards = sorted({row["card"] for row in rows})
    if len(cards) != 1:
        problem = f"the results are of more than one card: {'; '.join(cards)}"
        raise Failure(problem if cards else "there are no results")
    return cards[0]


def write(path: Path, rows: Iterable[Row]) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, COLUMNS, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    unfinished.replace(path)


@dataclass(frozen=True)
class Point:
    """One size of one series."""

    ours: Row
    peer: Row | None  # the fastest
    limit: Row | None

    @property
    def size(self) -> tuple[int, ...]:
        return tuple(int(part) for part in re.split("[x@]", self.ours["size"]))

    def relative_to(self, other: Row | None) -> float:
        return number(other, "ms") / number(self.ours, "ms") if other else math.nan

    @property
    def speedup(self) -> float:
        return self.relative_to(self.peer)


def by_series(rows: Iterable[Row]) -> dict[str, list[Point]]:
    """A later measurement replaces an earlier one. A wrong result has no speed."""
    cases: dict[tuple[str, str, str], dict[str, Row]] = {}
    for row in rows:
        if 0 < number(row, "ms") < math.inf:
            cases.setdefault((row["series"], row["set"], row["size"]), {})[row["contestant"]] = row
    series: dict[str, list[Point]] = {}
    for (name, _, _), case in cases.items():
        ours = case.pop(OURS, None)
        if ours and ours["status"] in ("ok", "unchecked"):
            limit = next((row for who, row in case.items() if who.endswith(" limit")), None)
            peers = [row for row in case.values() if row is not limit]
            peer = min(peers, key=lambda row: number(row, "ms"), default=None)
            series.setdefault(name, []).append(Point(ours, peer, limit))
    return series


def by_set(points: Iterable[Point]) -> dict[str, list[Point]]:
    sets: dict[str, list[Point]] = {}
    for point in points:
        sets.setdefault(point.ours["set"], []).append(point)
    return sets


def mean_and_worst(points: Sequence[Point]) -> tuple[float, Point] | None:
    compared = [point for point in points if point.peer]
    if not compared:
        return None
    return geometric_mean(p.speedup for p in compared), min(compared, key=lambda p: p.speedup)


def unchecked_note(points: Iterable[Point]) -> str:
    unchecked = [point.ours["status"] != "ok" for point in points]
    return f"unchecked: {sum(unchecked)} of {len(unchecked)}" if any(unchecked) else ""


def summary(rows: Iterable[Row]) -> str:
    lines = [
        "Speed-up over the fastest peer; at the largest size, our time and share of the limit:",
        f"{'series':<19} {'set':<7} sizes   mean  worst  {'at':<16}"
        f" {'largest':>14} {'ms':>10} of limit",
    ]
    toolkit = None
    for name, points in by_series(rows).items():
        if toolkit != points[0].ours["toolkit"]:
            toolkit = points[0].ours["toolkit"]
            lines.append(f"With {toolkit}:")
        for set_name, members in by_set(points).items():
            speedups = "no peer"
            if figures := mean_and_worst(members):
                mean, worst = figures
                speedups = f"{mean:6.3f} {worst.speedup:6.3f}  {worst.ours['size']}"
            largest = max(members, key=lambda p: elements(p.ours["size"]))
            share = f"{largest.relative_to(largest.limit):8.1%}" if largest.limit else ""
            lines.append(
                f"{name:<19} {set_name:<7} {len(members):5} {speedups:<31}"
                f" {largest.ours['size']:>14} {number(largest.ours, 'ms'):10.4f} {share:8}"
                f"  {unchecked_note(members)}".rstrip()
            )
    return "\n".join(lines)

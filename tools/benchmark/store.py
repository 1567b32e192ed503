"""A folder of results."""

from __future__ import annotations

from pathlib import Path

from runner.testers import Failure, Row

from benchmark import plots, results
from benchmark.plan import plan


class Store:
    """The CSV, summary and plots of one card. A new series replaces its namesake alone."""

    def __init__(self, card: str, folder: Path | None) -> None:
        self.folder = folder or Path("results", results.slug(card))
        self.path = self.folder / "results.csv"
        self.rows = results.read(self.path) if self.path.exists() else []
        self.fresh: list[Row] = []
        if others := {row["card"] for row in self.rows} - {card}:
            raise Failure(
                f"{self.path} holds the results of {others.pop()}: choose another --output"
            )
        self.order = {series.name: place for place, series in enumerate(plan(True))}
        self.folder.mkdir(parents=True, exist_ok=True)
        self.add([])

    def add(self, new: list[Row]) -> None:
        replaced = {row["series"] for row in new}
        self.fresh += new
        self.rows = [row for row in self.rows if row["series"] not in replaced] + new
        self.rows.sort(key=lambda row: self.order.get(row["series"], len(self.order)))
        results.write(self.path, self.rows)

    def finish(self, draw: bool) -> None:
        summary = self.folder / "summary.txt"
        summary.write_text(f"{plots.describe(self.rows)}\n{results.summary(self.rows)}\n", "utf-8")
        print(f"\n{results.summary(self.fresh)}\n\nwrote {self.path} and {summary.name}")
        if draw and results.by_series(self.fresh):
            changed = {row["family"] for row in self.fresh}
            paths = plots.draw_all(self.rows, self.folder, changed)
            print(f"wrote {len(paths)} plots in {self.folder}")

"""The benchmark's plots: one for each family, and the headline."""

from __future__ import annotations

import importlib
import math
import re
import sys
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from pathlib import Path
from typing import Any

from runner.testers import Failure, Row

from benchmark import results
from benchmark.results import Point, number

OUR_COLOUR, PEER_COLOUR, LIMIT_COLOUR = "#0072b2", "#d55e00", "#777777"
HEADLINE_CURVE = "dsyevd"
HEADLINE_BARS = (
    *("dsyevd", "zheevd", "dgesvd", "zgesvd", "dsygvd", "dgetrf", "dpotrf Lower", "dgeqrf"),
    *("dsyevd stack", "dgeqrf stack", "dgetrf stack", "dpotrf stack", "csymv Lower"),
)
# These are bound by memory, and are plotted in GB/s.
IN_BYTES = ("symv", "gemv", "gemv-forms", "mixed", "vectors", "larf", "copies")
PANELS_ACROSS = 4


def require_matplotlib(alternative: str = "") -> None:
    try:
        importlib.import_module("matplotlib.figure")
    except ImportError as error:
        advice = f"install python3-matplotlib, or matplotlib with pip, {alternative}".strip(", ")
        raise Failure(f"{sys.executable} cannot plot ({error}): {advice}") from None


def describe(rows: Iterable[Row]) -> str:
    """The card, with every driver and every version of a library that the rows name."""
    machines = sorted({(row["card"], row["driver"], row["toolkit"]) for row in rows})
    parts = (
        [card for card, _, _ in machines],
        [f"driver {driver}" for _, driver, _ in machines if driver],
        sorted(part for _, _, toolkit in machines for part in toolkit.split(", ")),
    )
    return "; ".join(filter(None, (", ".join(dict.fromkeys(part)) for part in parts)))


def literal(text: str) -> str:
    return text.replace("$", r"\$")


def new_figure(rows: int, columns: int, width: float, height: float) -> tuple[Any, list[Any]]:
    module = importlib.import_module("matplotlib.figure")
    figure = module.Figure(figsize=(width, height), constrained_layout=True)
    panels = list(figure.subplots(rows, columns, squeeze=False).flat)
    for panel in panels:
        for side in ("top", "right"):
            panel.spines[side].set_visible(False)
    return figure, panels


def split(points: Sequence[Point]) -> tuple[list[Point], list[Point]]:
    """The most sizes that differ in their first number alone, and the rest. Stacks are all rest."""
    if "@" in points[0].ours["size"]:
        return [], list(points)
    form, count = Counter(point.size[1:] for point in points).most_common(1)[0]
    curve = [point for point in points if point.size[1:] == form and count >= 3]
    return sorted(curve, key=lambda p: p.size), [point for point in points if point not in curve]


def library_of(peer: Row) -> str:
    """With the version that was loaded when it was timed."""
    name = peer["contestant"]
    library = "cuBLAS" if "atomics" in name else name.split()[0]
    versioned = re.search(rf"{re.escape(library)} [\d.]+", peer["toolkit"])
    return versioned[0] if versioned else library


def peer_name(points: Iterable[Point]) -> str:
    return " or ".join(sorted({library_of(point.peer) for point in points if point.peer}))


def draw_curve(panel: Any, name: str, points: Sequence[Point]) -> None:
    """Filled marks are the listed sizes, and hollow ones the ragged sizes between them."""
    in_flops = points[0].ours["family"] not in IN_BYTES
    column = "gflops" if in_flops else "gbytes_per_s"
    sizes = [point.size[0] for point in points]
    for label, colour, rows in (
        ("magmablas", OUR_COLOUR, [point.ours for point in points]),
        (peer_name(points), PEER_COLOUR, [point.peer for point in points]),
    ):
        rates = [number(row, column) if row else math.nan for row in rows]
        if any(rows):
            faces = ["white" if size % 2 else colour for size in sizes]
            panel.plot(sizes, rates, color=colour, linewidth=1.3, label=literal(label))
            panel.scatter(sizes, rates, s=16, facecolors=faces, edgecolors=colour, zorder=3)
    # A limit far above both would flatten them.
    top = 1.08 * panel.dataLim.ymax
    limits = [number(point.limit, column) if point.limit else math.nan for point in points]
    near = [rate for rate in limits if rate < 1.6 * top]
    if near:
        label = next(point.limit["contestant"] for point in points if point.limit)
        panel.plot(sizes, limits, "--", color=LIMIT_COLOUR, linewidth=1, label=literal(label))
    panel.set_ylim(0, max([top, *(1.05 * rate for rate in near)]))
    panel.set_xscale("log", base=2)
    panel.xaxis.get_major_locator().set_params(numticks=8 if sizes[-1] < 100000 else 5)
    panel.xaxis.set_major_formatter("{x:.0f}")
    rest = "".join(f", {part}" for part in points[0].size[1:])
    panel.set_xlabel(f"size n{rest} (hollow: ragged)")
    panel.set(title=literal(name), ylabel="Gflop/s" if in_flops else "GB/s")
    panel.grid(alpha=0.25)
    panel.legend(edgecolor="none", fontsize="small", loc="best")


def draw_bars(panel: Any, labels: Sequence[str], values: Sequence[float], title: str) -> None:
    places = range(len(values))
    colours = [OUR_COLOUR if round(value, 2) >= 1 else PEER_COLOUR for value in values]
    panel.barh(places, values, 0.65, color=colours)
    for place, value in zip(places, values):
        panel.text(value, place, f" {value:.2f}", va="center", fontsize="small")
    panel.axvline(1, color="black", linewidth=0.8, zorder=0)
    panel.set(yticks=places, yticklabels=[literal(label) for label in labels], title=literal(title))
    panel.set(xlim=(0, 1.17 * max(1, *values)), ylim=(max(len(values), 4) - 0.5, -0.5))


def draw_shapes(panel: Any, name: str, points: Sequence[Point]) -> None:
    labels = [point.ours["size"].replace("x", " x ").replace("@", " @ ") for point in points]
    if all(point.peer for point in points):
        draw_bars(panel, labels, [point.speedup for point in points], name)
        panel.set_xlabel(literal(f"speed-up over {peer_name(points)}"), fontsize="small")
    else:
        draw_bars(panel, labels, [point.relative_to(point.limit) for point in points], name)
        panel.set_xlabel("share of the memory limit")


def draw_family(series: dict[str, list[Point]]) -> Any:
    parts = [(name, *split(points)) for name, points in series.items()]
    jobs = [(draw_curve, name, curve) for name, curve, _ in parts if curve]
    jobs += [(draw_shapes, name, rest) for name, _, rest in parts if rest]
    columns = min(PANELS_ACROSS, len(jobs))
    rows = math.ceil(len(jobs) / columns)
    figure, panels = new_figure(rows, columns, max(7, 4 * columns), 3 * rows + 0.4)
    for panel, (draw, name, points) in zip(panels, jobs):
        draw(panel, name, points)
    for panel in panels[len(jobs) :]:
        panel.set_visible(False)
    return figure


def draw_headline(series: dict[str, list[Point]]) -> Any:
    """One routine across its sizes, and the means of several. A partial run shows what it has."""
    figure, (left, right) = new_figure(1, 2, 11, 4.2)
    curves = {name: curve for name, points in series.items() if (curve := split(points)[0])}
    if name := HEADLINE_CURVE if HEADLINE_CURVE in curves else next(iter(curves), ""):
        draw_curve(left, name, curves[name])
    bars = []
    for name in [name for name in HEADLINE_BARS if name in series] or list(series)[:12]:
        set_name, points = next(iter(results.by_set(series[name]).items()))
        if figures := results.mean_and_worst(points):
            label = name if set_name == "listed" else f"{name}, {set_name}"
            bars.append((f"{label} / {peer_name(points)}", figures[0], figures[1].speedup))
    if bars:
        labels, means, worst = zip(*bars)
        draw_bars(right, labels, means, "speed-up over the fastest peer")
        right.scatter(worst, range(len(bars)), marker="|", color="white", zorder=3)
        right.set_xlabel("geometric mean; white: the worst size")
    left.set_visible(bool(curves))
    right.set_visible(bool(bars))
    return figure


def draw_all(rows: Sequence[Row], folder: Path, only: Container[str] | None = None) -> list[Path]:
    """The headline, and a plot for each family in the CSV, or for `only` some."""
    series = results.by_series(rows)
    families: dict[str, dict[str, list[Point]]] = {}
    for name, points in series.items():
        if only is None or points[0].ours["family"] in only:
            families.setdefault(results.slug(points[0].ours["family"]), {})[name] = points
    paths = []
    for name, members in {**families, "headline": series}.items():
        figure = (draw_headline if name == "headline" else draw_family)(members)
        shown = [point for points in members.values() for point in points]
        title = [describe(point.ours for point in shown), results.unchecked_note(shown)]
        figure.suptitle(literal("; ".join(filter(None, title))), fontsize="medium", color="#444444")
        paths.append(folder / f"{name}.png")
        figure.savefig(paths[-1], dpi=100)
    return paths

"""The tuning table. As a program, this prints one as rows for src/tuning.c."""

from __future__ import annotations

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

from runner.testers import Failure, as_tool

SOURCE = Path(__file__).resolve().parents[2] / "src/knobs.def"
TEXT = r'((?:"[^"]*"\s*)+)'  # C joins adjacent strings
ROW = re.compile(r",\s*".join([r"(MB_\w+)", r'"(\w+)"', *[r"(\d+)"] * 3, *[TEXT] * 3]) + r"\)")
HEADER = "# Launch settings: architecture, knob, value. make tune writes them, and make uses them."
LARGEST_VALUE = 1 << 24

Table = dict[tuple[str, str], int]  # by architecture and knob


@dataclass(frozen=True)
class Knob:
    constant: str
    least: int
    other_cards: int
    hopper: int
    meaning: str
    values: tuple[int, ...]  # that make tune tries
    where: str  # its loads or, without values, why it is not tuned

    @property
    def loads(self) -> list[str]:
        """Each is "tester options: sizes"."""
        return [load.strip() for load in self.where.split(";")]

    def default(self, arch: str) -> int:
        return self.hopper if arch == "sm_90" else self.other_cards


def knobs() -> dict[str, Knob]:
    """By name, in the order in which they are tuned."""
    known = {}
    for text in SOURCE.read_text(encoding="utf-8").split("\nKNOB(")[1:]:
        if not (row := ROW.match(text)):
            raise Failure(f"{SOURCE}: the row of {text.split(',')[0]} is not as the heading says")
        constant, name, least, other, hopper, *texts = row.groups()
        meaning, values, where = ("".join(text.split('"')[1::2]) for text in texts)
        tried = tuple(map(int, values.split()))
        known[name] = Knob(constant, int(least), int(other), int(hopper), meaning, tried, where)
    return known


def words_of(line: str) -> list[str]:
    return line.partition("#")[0].split()


def read_lines(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeError:
        raise Failure(f"{path}: this is not UTF-8 text; save it as UTF-8") from None


def objection(words: list[str], known: dict[str, Knob], table: Table) -> str:
    if len(words) != 3:
        return f"expected three words, as in 'sm_86 sweep_bands 16', but found {' '.join(words)!r}"
    arch, name, value = words
    if not re.fullmatch(r"sm_[1-9][0-9]{1,2}", arch):
        return f"{arch!r} is not an architecture, such as sm_86"
    if not re.fullmatch(r"\w+", name):
        return f"{name!r} is not the name of a knob, such as sweep_bands"
    least = known[name].least if name in known else 0
    if not re.fullmatch(r"[0-9]{1,9}", value) or not least <= int(value) <= LARGEST_VALUE:
        return f"{name} must be a whole number from {least} to {LARGEST_VALUE}, but is {value!r}"
    return f"{name} is given twice for {arch}" if (arch, name) in table else ""


def read(path: Path, warn: bool = False) -> Table:
    """A table outlives the release that wrote it, so a line for an unknown knob is no error."""
    known = knobs()
    table: Table = {}
    for number, line in enumerate(read_lines(path), 1):
        if words := words_of(line):
            if problem := objection(words, known, table):
                raise Failure(f"{path}:{number}: {problem}")
            if words[1] in known:
                table[words[0], words[1]] = int(words[2])
            elif warn:
                warning = f"there is no knob {words[1]!r}, so this line is ignored"
                print(f"{path}:{number}: warning: {warning}", file=sys.stderr)
    return table


def update(path: Path, arch: str, name: str, value: int | None, comment: str) -> None:
    """Replaces one knob's line, or removes it for None. Every other line stays."""
    old = read_lines(path) if path.exists() else [HEADER]
    lines = [line for line in old if words_of(line)[:2] != [arch, name]]
    if value is not None:
        lines.append(f"{arch} {name} {value}  # {comment}")
    if lines != old:
        unfinished = path.with_name(f"{path.name}.part")
        unfinished.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        unfinished.replace(path.resolve())


def print_rows(arguments: argparse.Namespace) -> int:
    known = knobs()
    for (arch, name), value in sorted(read(arguments.table, warn=True).items()):
        print(f"{{{arch[3:]}0,{known[name].constant},{value}}},", end="")
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    sys.exit(as_tool(print_rows, parser.parse_args()))

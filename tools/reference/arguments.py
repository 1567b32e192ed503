"""What each argument is, whether it is read or written, and where it is: see arguments.txt."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from fortran.procedures import is_on_device
from fortran.prototypes import Parameter, Prototype
from generator.renaming import read_source

from reference.headers import Incomplete

TABLE = Path(__file__).with_name("arguments.txt")
ROW = re.compile(r"([\w*,]+)\s+(?:\[([a-z, ]*)\]\s*)?([^\s[].*)")
USES = ("in", "out", "unused")
MEMORIES = ("host", "device")
PARAM = "@param "


@dataclass(frozen=True)
class Row:
    routines: str  # a regular expression
    names: tuple[str, ...]
    tags: tuple[str, ...]
    meaning: str

    def has(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.names)


@dataclass(frozen=True)
class Argument:
    name: str
    use: str
    memory: str
    meaning: str


def parse_row(text: str, routines: str, place: str) -> Row:
    row = ROW.fullmatch(" ".join(text.split()))
    tags = tuple((row[2] or "").replace(",", " ").split()) if row else ()
    if not row or not set(tags) <= {*USES, *MEMORIES}:
        raise Incomplete(f"{place}: error: expected a row like 'dA [in, out, device] the matrix'")
    return Row(routines, tuple(row[1].split(",")), tags, row[3])


def read_table() -> list[Row]:
    rows, routines = [], ""
    for number, line in enumerate(read_source(TABLE).split("\n"), 1):
        if line.startswith("=="):
            routines = line[2:].strip()
        elif line.strip() and not line.startswith("#"):
            rows.append(parse_row(line, routines, f"{TABLE}:{number}"))
    return rows


def split_comment(comment: str, place: str) -> tuple[str, list[Row]]:
    """A comment's description, and the rows of the @param lines at its end."""
    description, *rows = comment.split(PARAM)
    return description.strip(), [parse_row(row, "", place) for row in rows]


def find_row(rows: list[Row], parameter: Parameter) -> Row:
    name = parameter.name
    for row in reversed(rows):
        if row.has(name) or (parameter.type.stars and name[:1] == "d" and row.has(name[1:])):
            return row
    raise Incomplete("has no description")


def memory_of(routine: Prototype, position: int, row: Row) -> str:
    """Without a tag, the argument's name must agree with the rule of the Fortran interface."""
    parameter = routine.parameters[position]
    if stated := [tag for tag in row.tags if tag in MEMORIES]:
        return stated[0]
    if not is_on_device(routine, position):
        if row.has(parameter.name):
            return "host"
    elif parameter.name.startswith("d"):
        return "device, array of pointers" if parameter.type.stars > 1 else "device"
    raise Incomplete("has no memory space: it needs the tag host or device")


def describe(routine: Prototype, position: int, rows: list[Row]) -> Argument:
    """`rows` are those that apply to the routine."""
    parameter = routine.parameters[position]
    row = find_row(rows, parameter)
    arrays = [earlier.name for earlier in routine.parameters[:position] if earlier.type.stars]
    meaning = row.meaning.replace("{array}", f"`{arrays[-1]}`" if arrays else "the array")
    use = ", ".join(tag for tag in row.tags if tag in USES)
    if not parameter.type.stars:
        return Argument(parameter.name, use or "in", "by value", meaning)
    # A constant descriptor may describe a matrix that is written.
    if parameter.type.is_const and parameter.type.base != "MORSE_desc_t":
        use = "in"
    if not use:
        raise Incomplete("needs the tag in, out or unused")
    return Argument(parameter.name, use, memory_of(routine, position, row), meaning)

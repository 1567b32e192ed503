"""What the public headers declare, with their comments, whatever the build's settings are."""

from __future__ import annotations

import re
import subprocess
import tempfile
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from fortran.prototypes import Headers, Prototype, Type
from generator.masters import DIRECTIVE, read_master, render, translate
from generator.renaming import load_tables, read_source

ROOT = Path(__file__).resolve().parents[2]
VARIANTS = ("s", "d", "c", "z", "sc", "dz", "")  # the last is that of a header that is no master
INCLUDE = re.compile(r'#include [<"](.*)[>"]')
HELPER = re.compile(r"magma_.(scalar_\w+|memory_bytes)")  # only other inline code calls these


class Incomplete(Exception):
    pass


@dataclass
class Routine:
    """One declaration of a header."""

    line: int
    variants: dict[str, Prototype] = field(default_factory=dict)
    spellings: dict[int, list[str]] = field(default_factory=dict)  # by the line of each

    @property
    def main(self) -> Prototype:
        """The variant that stands for all: z, if there is one."""
        return next(self.variants[v] for v in ("z", "dz", "d", *VARIANTS) if v in self.variants)


@dataclass
class Entry:
    """A comment, and the routines between it and the next comment or empty line."""

    comment: str
    routines: list[Routine]


@dataclass
class Header:
    path: str
    comment: str  # at its top
    entries: list[Entry]
    macros: list[list[str]]  # and constants, each in all its variants


def parse(root: Path) -> Headers:
    """Every variant of every public header. A place reads path:variant:line."""
    table, texts = load_tables(), {}
    for path in sorted(root.glob("include/**/*.h")):
        name = path.relative_to(root / "include")
        texts[name] = f'#line 1 "{path.relative_to(root)}:"\n{read_source(path)}'
    for path in sorted(root.glob("templates/include/**/*.h")):
        master = read_master(path, table)
        for variant in master.variants:
            name = path.relative_to(root / "templates/include")
            name = name.with_name(translate(path.name, variant, table, path))
            marked = replace(master, path=Path(f"{path.relative_to(root)}:{variant}"))
            texts[name] = render(marked, variant, table)
    # The operators are C++, and the other headers need the types first.
    wanted = ["magma_types.h", *(name for name in texts if "operators" not in name.name)]
    # The headers of the system, of CUDA and of the build declare no routine of ours.
    empty = {Path(name): "" for text in texts.values() for name in INCLUDE.findall(text)}
    with tempfile.TemporaryDirectory() as folder:
        for name, text in {**empty, **texts}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")
        result = subprocess.run(
            ["cc", "-E", "-dD", "-nostdinc", "-DMAGMABLAS_HAVE_CUDA", f"-I{folder}", "-"],
            input="".join(f'#include "{name}"\n' for name in wanted),
            capture_output=True,
            encoding="utf-8",
        )
    if result.returncode:
        raise Incomplete(result.stderr)
    headers = Headers()
    headers.read(result.stdout)
    if headers.unread:
        raise Incomplete(f"error: cannot read the prototypes of {', '.join(headers.unread)}")
    return headers


def routines_of(headers: Headers) -> Iterator[Prototype]:
    yield from (p for p in headers.prototypes.values() if not HELPER.fullmatch(p.name))
    for name, (place, _) in headers.macros.items():
        if name.startswith("lapacke_"):  # the first letter of what its lapack_ form returns
            twin = headers.prototypes[name.replace("lapacke_", "lapack_")]
            yield replace(twin, name=name, place=place, result=Type("char", text="char"))


def split_place(place: str) -> tuple[str, str, int]:
    path, variant, line = place.rsplit(":", 2)
    return path, variant, int(line)


def comment_text(lines: list[str]) -> str:
    """Of the comment that these lines start with, if they do."""
    if not lines[0].startswith("/*"):
        return ""
    text = DIRECTIVE.sub("", "\n".join(lines).partition("*/")[0])
    return textwrap.dedent(re.sub(r"(?m)^[/ ]\*", "", text)).strip()


def paragraph_start(lines: list[str], line: int) -> int:
    """The index of the comment above a line, or else of the empty line above it."""
    above = range(line - 1, -1, -1)
    return next((i for i in above if lines[i].startswith("/*") or not lines[i]), 0)


def entries_of(lines: list[str], routines: list[Routine]) -> list[Entry]:
    entries: dict[int, Entry] = {}
    starts: dict[str, int] = {}
    for routine in routines:
        name, start = routine.main.name, paragraph_start(lines, routine.line)
        if not lines[start]:  # without a comment, a form such as _async joins the plain one
            start = starts.get(re.sub("_(async|cpu|pinned|strided)$", "", name), start)
        starts[name] = start
        entries.setdefault(start, Entry(comment_text(lines[start:]), [])).routines.append(routine)
    return list(entries.values())


def macros_of(headers: Headers, path: str) -> list[list[str]]:
    """The macros and constants of a master, which have a name in each precision."""
    signatures = {name: (place, "") for name, place in headers.variables.items()}
    for name, (place, text) in headers.macros.items():
        signatures[name] = (place, text[: text.index(")") + 1] if text.startswith("(") else "")
    found: dict[str, dict[str, str]] = {}
    for name, (place, arguments) in signatures.items():
        if place.startswith(f"{path}:") and (variant := split_place(place)[1]):
            stem = name.replace(f"_{variant.upper()}_", "_")
            found.setdefault(stem, {})[variant] = name + arguments
    return [[names[v] for v in VARIANTS if v in names] for _, names in sorted(found.items())]


def read_headers(root: Path) -> list[Header]:
    headers = parse(root)
    declared: dict[str, dict[int, Routine]] = {}
    by_name: dict[str, Routine] = {}
    prototypes = sorted(
        routines_of(headers),
        key=lambda p: (bool(p.spelling_of), VARIANTS.index(split_place(p.place)[1])),
    )
    for prototype in prototypes:
        path, variant, line = split_place(prototype.place)
        if prototype.spelling_of:
            by_name[prototype.spelling_of].spellings.setdefault(line, []).append(prototype.name)
        else:
            routine = declared.setdefault(path, {}).setdefault(line, Routine(line))
            by_name[prototype.name] = routine
            routine.variants[variant] = prototype

    found = []
    for file in sorted([*root.glob("include/**/*.h"), *root.glob("templates/include/**/*.h")]):
        path, lines = str(file.relative_to(root)), read_source(file).split("\n")
        entries = entries_of(
            lines, [routine for _, routine in sorted(declared.get(path, {}).items())]
        )
        found.append(Header(path, comment_text(lines), entries, macros_of(headers, path)))
    return found

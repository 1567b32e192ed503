"""The pages of the reference, as Markdown."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from itertools import chain, groupby
from pathlib import Path

from fortran.procedures import own_parameters
from fortran.prototypes import Prototype
from generator.renaming import read_source

from reference.arguments import Argument, Row, describe, read_table, split_comment
from reference.headers import ROOT, Entry, Header, Incomplete, Routine, read_headers

BANNER = "<!-- `make reference` writes this page from the headers and tools/reference. -->"
INTRODUCTION = Path(__file__).with_name("introduction.md")
# Each page with its title and its headers, in order. A header goes by the first pattern that fits.
TOPICS = {
    "kblas": ("The KBLAS interface", "kblas kblas/*"),
    "tile": ("The tile layer", "morse morse/*"),
    "eigen": ("Eigenproblems", "zheevd zhegv* zheev* zhetrd zunmtr dstedc"),
    "schur": ("Non-symmetric eigenproblems", "zgeev*"),
    "svd": ("The SVD and least squares", "zgesvd zpolar zgels zgesvd*"),
    "vbatched": ("Batches of unequal sizes", "zvbatched *_vbatched"),
    "lu": ("LU", "zgetr*"),
    "cholesky": ("Cholesky and triangular inverses", "zpotrf ztrtri* zpotr*"),
    "ldl": ("Indefinite systems", "zhetrf zsytrf zhetrf* zsytrf*"),
    "qr": ("QR and reflectors", "zgeqr* zgeqp3 zqr* zungqr zunmqr zreflector* zlarf*"),
    "matvec": ("Matrix-vector products", "zgemv* zsymv zhemv"),
    "blas": ("Matrix products and vector operations", "zblas3* zgemm zsyr2k zher2k ztrsm* zblas1"),
    "matrices": (
        "Setting, adding and transposing",
        "zlaset zlacpy zgeadd ztranspose zlange zprint",
    ),
    "runtime": ("Devices, queues, memory and errors", "magma_auxiliary zmemory magma_integers"),
    "scalars": ("Scalars", "zscalar magma_operators"),
    "other": ("Other routines", "*"),
}
FIRST_IN_INDEX = (
    "eigen",
    "schur",
    "svd",
    "lu",
    "cholesky",
    "ldl",
    "qr",
    "matvec",
    "blas",
    "matrices",
    "runtime",
)
# A form of another routine needs no comment: how to find that routine, and what to say.
FORMS = (
    (r"magma(?:blas)?_(\w+)_batched\w*", r"magmablas_\1", "{} for each of `count` matrices."),
    (r"magma_[zi](\w+)", r"magma_\1", "As {}, for elements of one type."),
    (r"(MORSE_(?:TASK_)?)zher2k(\w*)", r"\1zsyr2k\2", "As {}, for a Hermitian C."),
)
CODE = re.compile(r"`[^`]+`|[\w./]+\.(?:h|md)\b|\*\w+|\w*_\w+|[<|]")


def public_name(prototype: Prototype) -> str:
    """That of the macro, if there is one that tells the routine where it was called."""
    has_macro = own_parameters(prototype) != prototype.parameters
    return prototype.name.removesuffix("_internal") if has_macro else prototype.name


def c_prototype(prototype: Prototype) -> str:
    def declared(type: str, name: str) -> str:
        return (type + name if type.endswith("*") else f"{type} {name}").replace(" ", "~")

    parameters = ", ".join(declared(p.type.text, p.name) for p in own_parameters(prototype))
    text = f"{declared(prototype.result.text, public_name(prototype))}({parameters or 'void'});"
    return textwrap.fill(text, 110, subsequent_indent="    ").replace("~", " ")


def listed(names: list[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def title(entry: Entry) -> str:
    names = [public_name(routine.main) for routine in entry.routines]
    return ", ".join(names) if len(names) <= 3 else f"{names[0]} to {names[-1]}"


def anchor(entry: Entry) -> str:
    return title(entry).lower().replace(",", "").replace(" ", "-")


def by_topic(headers: list[Header]) -> dict[str, list[Header]]:
    topics: dict[str, list[Header]] = {}
    left = {re.sub(r".*include/(magmablas/)?|\.h$", "", header.path): header for header in headers}
    for topic, (_, patterns) in TOPICS.items():
        for pattern in patterns.split():
            for name in [name for name in left if fnmatchcase(name, pattern)]:
                header = left.pop(name)
                if header.entries or header.macros or name == pattern:
                    topics.setdefault(topic, []).append(header)
    return {topic: topics[topic] for topic in (*FIRST_IN_INDEX, *TOPICS) if topic in topics}


@dataclass
class Writer:
    table: list[Row]
    links: dict[str, str]  # by a routine's name
    gaps: list[str] = field(default_factory=list)

    def prose(self, comment: str) -> str:
        """A comment as Markdown. Its indented lines stay as they are."""

        def marked(word: re.Match[str]) -> str:
            if word[0] in "<|":
                return "\\" + word[0]
            name = word[0].strip("`")
            link = f"../{name[5:]}" if name.startswith("docs/") else self.links.get(name)
            return f"[`{name}`]({link})" if link else f"`{name}`"

        parts = re.split(r"(?m)((?:^ +.*\n?)+)|\n\n", comment)
        return "\n\n".join(
            f"```\n{textwrap.dedent(part).rstrip()}\n```"
            if part.startswith(" ")
            else CODE.sub(marked, " ".join(part.split()))
            for part in parts
            if part and part.strip()
        )

    def as_form(self, entry: Entry) -> str:
        name = entry.routines[0].main.name
        for pattern, model, text in FORMS:
            if (match := re.fullmatch(pattern, name)) and match.expand(model) in self.links:
                return text.format(match.expand(model))
        return ""

    def arguments(self, header: Header, routine: Routine, own: list[Row]) -> Iterator[Argument]:
        main = routine.main
        rows = [row for row in self.table if re.search(row.routines, main.name)] + own
        places = [(main, position) for position in range(len(main.parameters))]
        # A real variant may have arguments of its own.
        real, names = routine.variants.get("d", main), {p.name for p in main.parameters}
        for position, parameter in enumerate(real.parameters):
            if parameter.name not in names:
                places.insert(position, (real, position))
        for prototype, position in places:
            parameter = prototype.parameters[position]
            try:
                yield describe(prototype, position, rows)
            except Incomplete as gap:
                argument = f"argument '{parameter.name}' of {prototype.name}"
                self.gaps.append(f"{header.path}:{routine.line}: error: {argument} {gap}")

    def block(self, routines: list[Routine], arguments: list[Argument]) -> Iterator[str]:
        """Routines that share a table of arguments."""
        code: list[str] = []
        names = []
        for routine in routines:
            variants = routine.variants
            shown = [variants[v] for v in ("d", "z", "dz") if v in variants] or [routine.main]
            code += map(c_prototype, shown)
            if len(variants) > 1:
                names.append(f"- Precisions: {listed([p.name for p in variants.values()])}")
            names += (f"- Also spelled: {listed(row)}" for row in routine.spellings.values())
            if public_name(routine.main) != routine.main.name:
                names.append(f"- A macro for `{routine.main.name}`")
        yield "\n".join(["```c", *code, "```"])
        if names:
            yield "\n".join(names)
        if arguments:
            rows = (
                f"| {listed([a.name for a in alike])} | {' | '.join(facts)} |"
                for facts, alike in groupby(arguments, lambda a: (a.use, a.memory, a.meaning))
            )
            yield "\n".join(["| argument | use | memory | meaning |", "|---|---|---|---|", *rows])

    def entry(self, header: Header, entry: Entry, previous: Entry | None) -> Iterator[str]:
        first = entry.routines[0]
        place = f"{header.path}:{first.line}"
        description, own = split_comment(entry.comment, place)
        text = self.prose(description or self.as_form(entry))
        if not text:
            self.gaps.append(f"{place}: error: {first.main.name} has no comment above it")
        if previous:
            text = re.sub("^The same", f"[The same](#{anchor(previous)})", text)
        yield f"### {title(entry)}"
        yield text
        routines: list[Routine] = []
        shared: list[Argument] = []
        for routine in entry.routines:
            arguments = list(self.arguments(header, routine, own))
            if any(a.name == b.name and a != b for a in arguments for b in shared):
                yield from self.block(routines, shared)
                routines, shared = [], []
            routines.append(routine)
            after = len(shared)
            for argument in reversed(arguments):  # each new one goes before its successor
                if argument in shared:
                    after = shared.index(argument)
                else:
                    shared.insert(after, argument)
        yield from self.block(routines, shared)

    def page(self, heading: str, headers: list[Header]) -> Iterator[str]:
        yield from (BANNER, f"# {heading}", "[The index](README.md) says how to read this page.")
        for header in headers:
            yield f"## [{Path(header.path).name}](../../{header.path})"
            if header.comment:
                yield self.prose(header.comment)
            if header.macros:
                yield "\n".join(f"- {listed(names)}" for names in header.macros)
            for previous, entry in zip([None, *header.entries], header.entries):
                yield from self.entry(header, entry, previous)


def index(topics: dict[str, list[Header]]) -> Iterator[str]:
    rows = ["| page | routines |", "|---|---|"]
    for topic, headers in topics.items():
        stems: dict[str, str] = {}
        for entry in (entry for header in headers for entry in header.entries):
            name = public_name(entry.routines[0].main)
            stem = re.sub(r"^(magma|magmablas|kblas|MORSE)_(TASK_)?", "", name)
            stem = re.sub(r"_(batched|gpu$|async|oop|work|inplace|outofplace).*", "", stem)
            stem = re.sub(r"(?<!_to)_Tile.*", "", stem)
            stems.setdefault(stem, f"[{stem}]({topic}.md#{anchor(entry)})")
        links = ", ".join(stems.values()) or "macros and constants"
        rows.append(f"| [{TOPICS[topic][0]}]({topic}.md) | {links} |")
    yield BANNER
    yield read_source(INTRODUCTION).strip().replace("{pages}", "\n".join(rows))


def pages(root: Path = ROOT) -> dict[str, str]:
    """The text of each page by its file's name."""
    topics = by_topic(read_headers(root))
    links = {
        name: f"{topic}.md#{anchor(entry)}"
        for topic, headers in topics.items()
        for header in headers
        for entry in header.entries
        for routine in entry.routines
        for name in (public_name(routine.main), *chain(*routine.spellings.values()))
    }
    writer = Writer(read_table(), links)
    parts = {f"{topic}.md": writer.page(TOPICS[topic][0], topics[topic]) for topic in topics}
    parts["README.md"] = index(topics)
    texts = {name: "\n\n".join(blocks) + "\n" for name, blocks in parts.items()}
    if writer.gaps:
        advice = "The heading of tools/reference/arguments.txt says how to describe an argument."
        raise Incomplete("\n".join([*writer.gaps, advice]))
    return texts

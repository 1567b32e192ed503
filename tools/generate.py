#!/usr/bin/env python3
"""Make the precision variants of double-complex (z) C and CUDA masters.

A master names its variants in a comment:

    @precisions normal z -> s d c     z and the listed variants
    @precisions only z -> dz sc       the listed variants alone

Whole identifiers that have a row in the table are renamed; all other text is kept. The paths of
the outputs are printed, one per line. If any master has an error, nothing is written.
"""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from generator.masters import BANNER, read_master, render, translate, warnings
from generator.renaming import SourceError, Table, load_tables


def output_folder(master: Path, root: Path, output: Path) -> Path:
    """Mirror the master's folder below `root`, or else below the current folder."""
    folder = master.parent.resolve()
    for base in (root.resolve(), Path.cwd().resolve()):
        if folder.is_relative_to(base):
            return output / folder.relative_to(base)
    return output


def is_generated(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(BANNER)) == BANNER.encode()


def plan(paths: list[Path], table: Table, root: Path, output: Path) -> dict[Path, str]:
    """Return the text of every output by its path."""
    texts: dict[Path, str] = {}
    origins: dict[Path, str] = {}
    for path in paths:
        master = read_master(path, table)
        folder = output_folder(path, root, output)
        for variant in master.variants:
            target = folder / translate(path.name, variant, table, path)
            origin = f"variant {variant} of {path}"
            if target in texts:
                message = (
                    f"{origins[target]} and {origin} would both be {target}; "
                    "a master's file name needs a stem from the table that tells them apart"
                )
                raise SourceError(path, master.directive_line, message)
            if target.exists() and not is_generated(target):
                message = f"{origin} would overwrite {target}, which is not a generated file"
                raise SourceError(path, master.directive_line, message)
            texts[target] = render(master, variant, table)
            origins[target] = origin
        for warning in warnings(master, table):
            print(warning, file=sys.stderr)
    return texts


def write_if_changed(path: Path, text: str) -> None:
    data = text.encode()
    if path.exists() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    draft.write_bytes(data)
    draft.replace(path)


def prune(output: Path, keep: set[Path]) -> None:
    for path in list(output.rglob("[!.]*")):
        if path not in keep and path.is_file() and is_generated(path):
            path.unlink()


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("masters", nargs="+", type=Path, metavar="MASTER", help="a z source file, in UTF-8")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="where outputs go")
    add("--root", type=Path, default=Path(), metavar="DIR", help="the folder that DIR mirrors (.)")
    add("--table", type=Path, action="append", default=[], metavar="FILE", help="more table rows")
    add("--prune", action="store_true", help="remove generated files that no MASTER makes")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    try:
        table = load_tables(arguments.table)
        texts = plan(arguments.masters, table, arguments.root, arguments.output)
        for path, text in texts.items():
            write_if_changed(path, text)
            print(path)
        if arguments.prune:
            prune(arguments.output, set(texts))
    except (SourceError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

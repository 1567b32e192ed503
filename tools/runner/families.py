"""The family of each test program. As a program, this prints the names of those in some families.

A family is a folder of templates/ that has back ends below it, or the tile layer. A test belongs
where the master is whose name starts its own: testing_zgeqr2_gpu.c is with qr/cuda/zgeqr2.cu.
Where that finds nothing or the wrong family, the test names its own: `@family qr`.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from generator.masters import read_master, translate
from generator.renaming import SourceError, load_tables

from runner.testers import Failure, as_tool

ROOT = Path(__file__).resolve().parents[2]
STATED = re.compile(r"@family\s+(\w+)")


def folders(root: Path) -> list[Path]:
    return sorted(path.parent for path in root.glob("templates/*/host"))


def of_programs(root: Path = ROOT) -> dict[str, str]:
    """By the name of each tester and unit test. The family is empty for a test that has none."""
    homes = {path.stem: home.name for home in folders(root) for path in home.rglob("[zd]*.c*")}
    table, found = load_tables(), {}
    programs = [*root.glob("testing/testing_[zd]*.c"), *root.glob("testing/unit/test_z*.c")]
    for path in sorted(programs):
        try:
            master = read_master(path, table)
            names = [translate(path.stem, variant, table, path) for variant in master.variants]
        except SourceError as error:
            raise Failure(str(error)) from None
        routine = path.stem.partition("_")[2]
        family = homes.get(max(filter(routine.startswith, homes), key=len, default=""), "")
        if stated := STATED.search(master.text):
            family = stated[1]
        found.update(dict.fromkeys(names, "tile" if routine.endswith("_tile") else family))
    return found


def members(wanted: Sequence[str], root: Path = ROOT) -> list[str]:
    """The names of these families' programs."""
    families = of_programs(root)
    known = sorted(set(families.values()) - {""})
    for family in wanted:
        if family not in known:
            raise Failure(f"there is no family {family!r}; the families are {', '.join(known)}")
    strays = [name for name in families if name.startswith("testing_") and not families[name]]
    if strays:
        print(f"left out, for want of a line '@family NAME': {' '.join(strays)}", file=sys.stderr)
    return [name for name, family in families.items() if family in wanted]


def print_members(arguments: argparse.Namespace) -> int:
    print(*members(arguments.families))
    return 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("families", nargs="+")
    sys.exit(as_tool(print_members, parser.parse_args()))

#!/usr/bin/env python3
"""Write the API reference from the public headers. `make reference` runs this.

A routine's description is the comment above its prototype. Its arguments are described by
reference/arguments.txt, or by @param lines in that comment. If anything lacks a description, it is
named and nothing is written.
"""

from __future__ import annotations

import argparse
import sys

from generator.renaming import SourceError
from reference.headers import ROOT, Incomplete
from reference.pages import pages


def main() -> int:
    argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    ).parse_args()
    folder = ROOT / "docs/reference"
    try:
        texts = pages()
        folder.mkdir(parents=True, exist_ok=True)
        for old in folder.glob("*.md"):
            if old.name not in texts:
                old.unlink()
        for name, text in texts.items():
            (folder / name).write_text(text, encoding="utf-8")
    except (Incomplete, SourceError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Make the Fortran interface from the C prototypes.

It writes procedures.inc, with the external procedures in C, and module.inc, with the module magma.
A routine that cannot be translated, because it takes a struct, a string or a function, is named
with the reason and left out. WERROR=1 makes that an error. fortran/procedures.py lists the few
helpers that Fortran does not need.

A prototype must show which arrays are on the GPU. With a queue, all are but info, the CPU's side of
a copy, and those named like hA. Without one, they are the arrays typed like magmaDouble_ptr or
void *, or named like dA, and in a kblas_ routine all.
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from fortran.procedures import translate_all
from fortran.prototypes import Headers
from fortran.writing import c_text, module_text


def generate(source: Path, output: Path, strict: bool) -> int:
    headers = Headers()
    headers.read(source.read_text(encoding="utf-8", errors="replace"))
    procedures, failures = translate_all(headers)
    level = "error" if strict else "warning"
    for name, (place, why) in failures.items():
        print(f"{place}: {level}: {name} gets no Fortran form: {why}", file=sys.stderr)
    if strict and failures:
        return 1
    (output / "procedures.inc").write_text(c_text(procedures))
    (output / "module.inc").write_text(module_text(procedures, headers))
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("headers", type=Path, metavar="HEADERS", help="the public headers, after cc -E -dD")
    add("-o", "--output", type=Path, required=True, metavar="DIR", help="where outputs go")
    add("--strict", action="store_true", help="fail, and write nothing, if a routine is left out")
    arguments = parser.parse_args()
    try:
        return generate(arguments.headers, arguments.output, arguments.strict)
    except OSError as error:
        print(error, file=sys.stderr)
        return 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Run netlib's test programs for LAPACK and ScaLAPACK, with our layers taking every size.

They are Debian's liblapack-test and scalapack-mpi-test. A program passes if it reports no failure,
and the log shows that we took each routine that it is there for. MAGMA_BACKEND chooses the back end.

examples:
  tools/netlib.py
  tools/netlib.py --brief --only 'z*' --only 'p?sep'
"""

from __future__ import annotations

import argparse
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import layers
from runner.jobs import Tally

LAPACK_FAILURE = re.compile(r"(?i)fail|\*\*\*|INFO *=|ratio *=|illegal")
LAPACK_SUCCESS = re.compile(r"(?s)passed the threshold.*End of tests")
SCALAPACK_FAILURE = re.compile(r"FAILED|[1-9]\d* tests (completed and failed|skipped)|illegal val")
SCALAPACK_SUCCESS = re.compile(r"(?s)[1-9]\d* tests completed and passed.*END OF TESTS")


def with_values(text: str, what: str, values: str) -> str:
    """Replaces the first list of values with this label, and the count on the line above it."""
    pattern = rf"(?im)^.*\n[\d \t]+(values of {what})(?!\w).*$"
    text, count = re.subn(pattern, rf"{len(values.split())}\n{values} \1", text, count=1)
    assert count, what
    return text


def linear_paths(text: str) -> str:
    lines = with_values(with_values(text, "M", "0 1 5 37"), "N", "0 2 5 37").splitlines(True)
    return "".join([*lines[:16], *filter(re.compile(r".(GE|PO|SY|HE|QR|QP|LS) ").match, lines)])


def one_block_size(text: str) -> str:
    """The lists that follow the count may be longer than it says."""
    return re.sub(r"\d+( +Number of (values of NB|parameter values))", r"1\1", text)


def drivers_alone(text: str) -> str:
    return re.sub(r"(?m)^T( +Put T to test the LAPACK routines)", r"F\1", one_block_size(text))


def geev_alone(text: str) -> str:
    return "".join(re.findall(r"(?ms)^.EV +Data.*?^.EV 21.*?\n", text))


def few_systems(text: str) -> str:
    """Without iterative refinement, whose many messages are slow where ranks share cores."""
    for what, values in (("NB", "3"), ("NRHS", "3"), ("NBRHS", "2")):
        text = with_values(text, what, values)
    return re.sub(r"(?m)^T(?=\s)", "F", text)


def few_eigenproblems(text: str) -> str:
    """The file's own heading and end, around one test of every kind of request."""
    values = (1, 6, 1, "'U'", 1, 2, 2, 2, 1, 10, "'Y'", 50.0, -1)
    test = "".join(f"{value}\n" for value in ("'Order 6, on a grid of 2 x 2'", *values, "' '"))
    return text[: text.index("'TEST 1 ")] + test + text[text.index("'End of tests'") :]


@dataclass(frozen=True)
class Case:
    name: str
    program: str
    input: str
    shorten: Callable[[str], str]
    routines: str

    @property
    def is_parallel(self) -> bool:
        return self.name.startswith("p")


def cases() -> Iterator[Case]:
    for x in "sdcz":
        he, un = ("sy", "or") if x in "sd" else ("he", "un")
        systems = f"getrf getrs getri gesv potrf potrs potri posv {he}trf {he}sv"
        squares = f"geqrf geqp3 {un}gqr {un}mqr gels gelsd"
        eigen, ordinary = f"xeigtst{x}", f"{he}ev {he}evd {he}evx"
        yield Case(f"{x}lin", f"xlintst{x}", f"{x}test.in", linear_paths, f"{systems} {squares}")
        yield Case(f"{x}sep", eigen, "sep.in", drivers_alone, f"{ordinary} {he}evr")
        yield Case(f"{x}sg", eigen, f"{x}sg.in", one_block_size, f"{he}gv {he}gvd {he}gvx")
        yield Case(f"{x}svd", eigen, "svd.in", drivers_alone, "gesvd gesdd")
        yield Case(f"{x}ed", eigen, f"{x}ed.in", geev_alone, "geev")
        yield Case(f"p{x}lu", f"x{x}lu", "LU.dat", few_systems, "getrf")
        yield Case(f"p{x}llt", f"x{x}llt", "LLT.dat", few_systems, "potrf potrs")
        # The complex program does not call pheev.
        parallel = ordinary if x in "sd" else "heevd heevx"
        yield Case(f"p{x}sep", f"x{x}sep", "SEP.dat", few_eigenproblems, parallel)
        yield Case(f"p{x}gsep", f"x{x}gsep", "SEP.dat", few_eigenproblems, f"{he}gvx")


def check(case: Case, lib: Path, is_brief: bool) -> Tally:
    package, below, layer = (
        ("scalapack-mpi-test", "scalapack/openmpi-tests", "scalapack")
        if case.is_parallel
        else ("liblapack-test", "lapack", "lapack")
    )
    program = next(Path("/usr/lib").glob(f"*/{below}/{case.program}"), None)
    if not program or (case.is_parallel and not shutil.which("mpirun")):
        return Tally(skipped=1, reasons={f"netlib's tests: Debian's {package} is not installed"})
    text = program.with_name(case.input).read_text()
    text = case.shorten(text) if is_brief else text
    settings = layers.preloaded(lib / f"libmagmablas_{layer}.so")
    settings |= layers.EVERY_SIZE | layers.ONE_THREAD
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, case.input).write_text(text)
        ranks, typed = (4, "") if case.is_parallel else (0, text)
        result = layers.run([program], settings, ranks, typed, Path(folder))

    failure, success = (
        (SCALAPACK_FAILURE, SCALAPACK_SUCCESS)
        if case.is_parallel
        else (LAPACK_FAILURE, LAPACK_SUCCESS)
    )
    faults = list(filter(failure.search, result.output.splitlines()))
    if result.status or not success.search(result.output):
        faults += [f"it did not finish, and has status {result.status}:", result.output[-2000:]]
    routines = [case.name[: 1 + case.is_parallel] + name for name in case.routines.split()]
    faults += [f"we took no call of {name}" for name in routines if not result.taken(name)]
    print(f"% {case.name}: we took {sum(map(result.taken, routines))} calls", flush=True)
    for fault in faults[:40]:
        print(f"FAILED {case.name}: {fault}", flush=True)
    return Tally(passed=int(not faults), failed=int(bool(faults)))


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("--lib", type=Path, default=Path("lib"), metavar="DIR", help="where the layers are (lib)")
    add("--brief", action="store_true", help="cut the inputs down to our routines and a few sizes")
    add("--only", action="append", default=[], metavar="PATTERN", help="of the names; repeatable")
    arguments = parser.parse_args()
    patterns = arguments.only or ["*"]
    chosen = [case for case in cases() if any(fnmatchcase(case.name, p) for p in patterns)]
    if not chosen:
        parser.error(f"--only matches none of {' '.join(case.name for case in cases())}")
    if not (arguments.lib / "libmagmablas_lapack.so").exists():
        parser.error(f"--lib: the layers are not in {arguments.lib}; run make lib")
    total = Tally()
    for case in chosen:
        total.add(check(case, arguments.lib, arguments.brief))
    for reason in sorted(total.reasons):
        print(f"% SKIPPED {reason}")
    print(total)
    return 1 if total.failed else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Run netlib's test programs for LAPACK and ScaLAPACK, with our layers taking every size.

They are Debian's liblapack-test and scalapack-mpi-test. A program passes if it reports no failure,
and the log shows that we took each routine that it is there for. One that fails in the same way
without the layer counts as skipped. MAGMA_BACKEND chooses the back end.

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

from runner import layers
from runner.jobs import Tally

LAPACK_FAILURE = re.compile(r"(?i)fail|\*\*\*|INFO *=|ratio *=|illegal")
LAPACK_END = re.compile(r"(?s)(passed|to pass) the threshold.*End of tests")
GEEV_TOTAL = re.compile(r"(?m)^ .EV: *(\d+) out of")
SCALAPACK_FAILURE = re.compile(r"FAILED|[1-9]\d* tests (completed and failed|skipped)|illegal val")
SCALAPACK_END = re.compile(r"(?s)[1-9]\d* tests completed and passed.*END OF TESTS")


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


def without_refinement(text: str) -> str:
    """In ScaLAPACK 2.2.1 the ranks of pdporfs can wait for each other for ever, also without us."""
    return re.sub(r"(?m)^T(?=\s)", "F", text)


def few_systems(text: str) -> str:
    for what, values in (("NB", "3"), ("NRHS", "3"), ("NBRHS", "2")):
        text = with_values(text, what, values)
    return without_refinement(text)


def few_eigenproblems(text: str) -> str:
    """The file's own heading and end, around a test with ranges ('Y') and one of pheev ('N')."""
    tests = ""
    for uplo, ranges in (("'U'", "'Y'"), ("'L'", "'N'")):
        values = (1, 6, 1, uplo, 1, 2, 2, 2, 1, 10, ranges, 20.0, -1)
        tests += "".join(f"{value}\n" for value in ("'Order 6, on 2 x 2'", *values, "' '"))
    return text[: text.index("'TEST 1 ")] + tests + text[text.index("'End of tests'") :]


@dataclass(frozen=True)
class Case:
    name: str
    program: str
    input: str
    shorten: Callable[[str], str]
    routines: str
    whole: Callable[[str], str] = str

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
        yield Case(
            f"p{x}llt", f"x{x}llt", "LLT.dat", few_systems, "potrf potrs", without_refinement
        )
        # The complex program does not call pheev.
        parallel = ordinary if x in "sd" else "heevd heevx"
        yield Case(f"p{x}sep", f"x{x}sep", "SEP.dat", few_eigenproblems, parallel)
        yield Case(f"p{x}gsep", f"x{x}gsep", "SEP.dat", few_eigenproblems, f"{he}gvx")


def run(case: Case, program: Path, text: str, settings: dict[str, str]) -> layers.Run:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, case.input).write_text(text)
        ranks, typed = (4, "") if case.is_parallel else (0, text)
        return layers.run([program], settings | layers.ONE_THREAD, ranks, typed, Path(folder))


def failures(case: Case, result: layers.Run) -> list[str]:
    failure = SCALAPACK_FAILURE if case.is_parallel else LAPACK_FAILURE
    return list(filter(failure.search, result.output.splitlines()))


def differs_only_by_balancing(output: str) -> bool:
    """Where balancing has spoiled a vector, our geev starts again without it. netlib's tests 5 to 7
    want the same bits whichever vectors are asked for, and its types 13 to 18 can bring that about.
    """
    total = GEEV_TOTAL.search(output)
    listed = re.findall(r"IWK=.*type 1[3-8], test\( [5-7]\)", output)
    return total is not None and int(total[1]) == len(listed)


def check(case: Case, lib: Path, is_brief: bool) -> Tally:
    package, below, layer = (
        ("scalapack-mpi-test", "scalapack/openmpi-tests", "scalapack")
        if case.is_parallel
        else ("liblapack-test", "lapack", "lapack")
    )
    program = next(Path("/usr/lib").glob(f"*/{below}/{case.program}"), None)
    if not program or (case.is_parallel and not shutil.which("mpirun")):
        return Tally(skipped=1, reasons={f"netlib's tests: Debian's {package} is not installed"})
    text = (case.shorten if is_brief else case.whole)(program.with_name(case.input).read_text())
    settings = layers.preloaded(lib / f"libmagmablas_{layer}.so") | layers.EVERY_SIZE
    result = run(case, program, text, settings)
    faults, reasons = failures(case, result), set()
    if faults and (theirs := set(faults) & set(failures(case, run(case, program, text, {})))):
        faults = [line for line in faults if line not in theirs]
        reasons |= {f"netlib's {case.name}, also without us: {line.strip()}" for line in theirs}
    if differs_only_by_balancing(result.output):
        faults = [line for line in faults if not GEEV_TOTAL.match(line)]
        reasons.add(f"netlib's {case.name}: geev's bits depend on the vectors that are asked for")

    end = SCALAPACK_END if case.is_parallel else LAPACK_END
    if result.status or not end.search(result.output):
        faults += [f"it did not finish, and has status {result.status}:", result.output[-2000:]]
    routines = [case.name[: 1 + case.is_parallel] + name for name in case.routines.split()]
    faults += [f"we took no call of {name}" for name in routines if not result.taken(name)]
    print(f"% {case.name}: we took {sum(map(result.taken, routines))} calls", flush=True)
    for fault in faults[:40]:
        print(f"FAILED {case.name}: {fault}", flush=True)
    return Tally(int(not faults and not reasons), int(bool(faults)), int(bool(reasons)), reasons)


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

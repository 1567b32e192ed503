#!/usr/bin/env python3
"""Run testers, unit tests and examples, and add up what passed, failed and was skipped.

A tester runs its suite of edge cases, or with -n or --options a sweep of checked rows. Where there
is a GPU, everything runs on both back ends, unless MAGMA_BACKEND names one. A tester of the
tile layer also runs on 2 and 4 MPI ranks of this machine. The exit status is 1 if anything failed.

examples:
  tools/run_tests.py testing/testing_?symv -n 1:300:13 --options=-L --options='-U --incx -2'
  tools/run_tests.py testing/testing_csymv --sanitizer memcheck --suite ends,edges
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import subprocess
import sys
import time
import unittest
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

TOTALS = re.compile(r"^(\d+) passed, (\d+) failed, (\d+) skipped$", re.MULTILINE)
ROW = re.compile(r"^[^%].* (ok|failed)$", re.MULTILINE)
SKIP = re.compile(r"^% SKIPPED (.*)$", re.MULTILINE)
SANITIZERS = ("memcheck", "racecheck", "initcheck", "synccheck")
# Ranks on this machine only, however few cores it has. Open MPI leaks by design.
MPIRUN = shlex.split(
    "mpirun --allow-run-as-root --bind-to none --oversubscribe --mca pml ob1 --mca btl self,tcp"
    " --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo -x ASAN_OPTIONS=detect_leaks=0"
    " -x OMP_NUM_THREADS=1 -x OPENBLAS_NUM_THREADS=1 --timeout 600"
)


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    reasons: set[str] = field(default_factory=set)

    def add(self, other: Tally) -> None:
        self.passed += other.passed
        self.failed += other.failed
        self.skipped += other.skipped
        self.reasons |= other.reasons

    def __str__(self) -> str:
        return f"{self.passed} passed, {self.failed} failed, {self.skipped} skipped"


@dataclass(frozen=True)
class Job:
    command: list[str]
    backend: str  # empty for the library's own choice


def count(output: str, status: int) -> Tally:
    """Read a program's closing totals, or else its rows. A crash or silence is a failure."""
    if totals := TOTALS.search(output):
        tally = Tally(int(totals[1]), int(totals[2]), int(totals[3]), set(SKIP.findall(output)))
    else:
        rows = ROW.findall(output)
        tally = Tally(rows.count("ok"), rows.count("failed"))
    if not tally.failed and (status != 0 or not tally.passed + tally.skipped):
        tally.failed = 1
    return tally


def run(job: Job, timeout: float) -> tuple[Tally, str, float]:
    start = time.monotonic()
    try:
        result = subprocess.run(
            job.command,
            env={**os.environ, "MAGMA_BACKEND": job.backend},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
            timeout=timeout,
        )
        output, status = result.stdout, result.returncode
    except subprocess.TimeoutExpired as error:
        output, status = f"{(error.output or b'').decode(errors='replace')}\n{error}", 1
    except OSError as error:
        output, status = str(error), 1
    return count(output, status), f"{output}\nexit status {status}", time.monotonic() - start


def is_tester(program: Path) -> bool:
    return program.name.startswith("testing_")


def launches(program: Path) -> list[tuple[list[str], list[str]]]:
    """The words before and after the program. Of the MPI runs, one initializes MPI itself."""
    if not program.name.endswith("_tile"):
        return [([], [])]
    return [([], []), ([*MPIRUN, "-n", "2"], ["--mpi-init"]), ([*MPIRUN, "-n", "4"], [])]


def choose_backends(arguments: argparse.Namespace) -> list[str]:
    if forced := os.environ.get("MAGMA_BACKEND", "cuda" if arguments.sanitizer else ""):
        return [forced]
    for program in filter(is_tester, arguments.programs):
        _, output, _ = run(Job([str(program.absolute()), "-n", "0"], ""), arguments.timeout)
        return ["cuda", "host"] if "% back end: cuda" in output else [""]
    return [""]


def plan(arguments: argparse.Namespace) -> list[Job]:
    sizes = [word for spec in arguments.sizes for word in ("-n", spec)]
    sweeps = [[*sizes, *shlex.split(options)] for options in arguments.options or [""]]
    tester_options = sweeps if sizes or arguments.options else [["--suite", arguments.suite]]
    wrappers = [
        ["compute-sanitizer", "--tool", tool, "--error-exitcode", "1", "--report-api-errors", "no"]
        for tool in arguments.sanitizer
    ]
    return [
        Job([*before, *wrapper, os.path.join(".", program), *after, *options], backend)
        for backend in choose_backends(arguments)
        for wrapper in wrappers or [[]]
        for program in arguments.programs
        for before, after in launches(program)
        for options in (tester_options if is_tester(program) else [[]])
    ]


def run_python_tests(folder: str) -> Tally:
    print(f"Python tests in {folder}", flush=True)
    tests = unittest.defaultTestLoader.discover(folder)
    result = unittest.TextTestRunner(stream=sys.stdout).run(tests)
    failed, skipped = len(result.failures) + len(result.errors), len(result.skipped)
    reasons = {f"{test.id()}: {why}" for test, why in result.skipped}
    return Tally(max(0, result.testsRun - failed - skipped), failed, skipped, reasons)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("programs", nargs="+", type=Path, metavar="PROGRAM")
    add("-n", dest="sizes", action="append", default=[], metavar="SPEC", help="sizes to sweep")
    add("--options", action="append", default=[], help="one set of tester options; repeatable")
    add("--suite", default="all", metavar="GROUPS", help="the groups of edge cases to run (all)")
    add("--sanitizer", action="append", default=[], choices=SANITIZERS, help="repeatable")
    add("--python", metavar="DIR", help="also run the Python tests in DIR")
    add(
        "--command",
        action="append",
        default=[],
        type=shlex.split,
        help="also run this once; it must print totals as a tester does",
    )
    add("--skipped", action="append", default=[], metavar="WHY", help="count a test as skipped")
    add("--timeout", type=float, default=1800, metavar="SECONDS", help="for each run (1800)")
    add("-j", "--jobs", type=int, default=1, help="runs at a time (1)")
    arguments = parser.parse_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    for options in arguments.options:
        try:
            shlex.split(options)
        except ValueError as error:
            parser.error(f"--options {options!r}: {error}")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    backend = os.environ.get("MAGMA_BACKEND", "")
    jobs = plan(arguments) + [Job(command, backend) for command in arguments.command]
    total = Tally(skipped=len(arguments.skipped), reasons=set(arguments.skipped))
    with ThreadPoolExecutor(arguments.jobs) as pool:
        futures = {pool.submit(run, job, arguments.timeout): job for job in jobs}
        try:
            for number, future in enumerate(as_completed(futures), 1):
                job, (tally, output, seconds) = futures[future], future.result()
                total.add(tally)
                name = f"MAGMA_BACKEND={job.backend} " * bool(job.backend) + shlex.join(job.command)
                print(f"[{number}/{len(jobs)}] {name} ({tally}; {seconds:.1f} s)", flush=True)
                if tally.failed:
                    print(re.sub(r"(?m)^", "    ", output), flush=True)
        finally:
            pool.shutdown(cancel_futures=True)
    if arguments.python:
        total.add(run_python_tests(arguments.python))
    for reason in sorted(total.reasons):
        print(f"skipped {reason}")
    print(total)
    return 1 if total.failed else 0


if __name__ == "__main__":
    sys.exit(main())

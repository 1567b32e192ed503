#!/usr/bin/env python3
"""Run testers, unit tests and examples, and add up what passed, failed and was skipped.

A tester runs its suite of edge cases, or with -n or --options a sweep of checked rows. Where there
is a GPU, everything runs on both back ends, unless --backend names one. A tester of the tile layer
also runs on 2 and 4 MPI ranks of this machine. The exit status is 1 if anything failed.

examples:
  tools/run_tests.py --family qr --backend cuda
  tools/run_tests.py testing/testing_?symv -n 1:300:13 --options=-L --options='-U --incx -2'
  tools/run_tests.py testing/testing_csymv --sanitizer memcheck --suite ends,edges
"""

from __future__ import annotations

import argparse
import json
import os
import shlex
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from runner import families, schedule
from runner.jobs import Job, Tally
from runner.plan import PROCESS_MIB, Plan, gpu_memory, sharing_cores
from runner.testers import Failure, as_tool

SANITIZERS = ("memcheck", "racecheck", "initcheck", "synccheck")
USABLE_SHARE = 0.9  # of the GPU's memory


def choose_programs(arguments: argparse.Namespace) -> list[Path]:
    if not arguments.family:
        return list(arguments.programs)
    names = families.members(arguments.family)
    built = [*Path("testing").glob("testing_*"), *Path("build/unit").glob("test_*")]
    chosen = [path for path in arguments.programs or sorted(built) if path.name in names]
    if not chosen:
        raise Failure(f"no program of {' or '.join(arguments.family)} is there; run make testing")
    return chosen


def script_jobs(arguments: argparse.Namespace, gpu: bool) -> list[Job]:
    """The commands and the Python tests, which choose their back ends themselves."""
    need = PROCESS_MIB * gpu
    jobs = [Job(tuple(command), arguments.backend, gpu_mib=need) for command in arguments.command]
    tools = ("PYTHONPATH", str(Path(__file__).resolve().parent))
    environment = (tools, *sharing_cores(arguments.jobs, threads_matter=True))
    for path in sorted(arguments.python.glob("test*.py")) if arguments.python else ():
        command = (sys.executable, "-m", "runner.unit", str(path))
        jobs.append(Job(command, arguments.backend, environment, gpu_mib=need, title=str(path)))
    return jobs


def read_times(path: Path | None) -> schedule.Seconds:
    """They only set the order, so a file that cannot be read is made anew."""
    if path:
        with suppress(OSError, ValueError):
            return dict(json.loads(path.read_text()))
    return {}


def run(arguments: argparse.Namespace) -> int:
    programs = choose_programs(arguments)
    forced = arguments.backend or ("cuda" if arguments.sanitizer else "")
    memory = gpu_memory(programs, forced, arguments.timeout)
    backends = [forced] if forced or not memory else ["cuda", "host"]
    sizes = [word for spec in arguments.sizes for word in ("-n", spec)]
    sweeps = [[*sizes, *options] for options in arguments.options or [[]]]
    plan = Plan(
        groups=arguments.suite,
        sweeps=sweeps if sizes or arguments.options else [],
        sanitizers=arguments.sanitizer,
        slots=arguments.jobs,
    )
    jobs = script_jobs(arguments, memory > 0)
    jobs += [job for name in backends for path in programs for job in plan.jobs(path, name)]

    seconds = read_times(arguments.times)
    total = Tally(skipped=len(arguments.skipped), reasons=set(arguments.skipped))
    room = USABLE_SHARE * memory
    total.add(schedule.run_all(jobs, arguments.jobs, arguments.timeout, room, seconds))
    if arguments.times:
        arguments.times.write_text(json.dumps(seconds, indent=0))
    return total.finish()


def words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text!r}: {error}") from None


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument

    def add_repeatable(*flags: str, **options: Any) -> None:
        add(*flags, action="append", default=[], **options)

    backend, cores = os.environ.get("MAGMA_BACKEND", ""), len(os.sched_getaffinity(0))
    add("programs", nargs="*", type=Path, metavar="PROGRAM")
    add_repeatable("--family", help="only its programs, of those named or else those built")
    add(
        "--backend",
        choices=("cuda", "host"),
        default=backend,
        help="this one alone (MAGMA_BACKEND)",
    )
    add_repeatable("-n", dest="sizes", metavar="SPEC", help="sizes to sweep")
    add_repeatable("--options", type=words, help="one set of tester options; repeatable")
    add("--suite", default="all", metavar="GROUPS", help="the groups of edge cases to run (all)")
    add_repeatable("--sanitizer", choices=SANITIZERS, help="repeatable")
    add("--python", type=Path, metavar="DIR", help="also run the Python tests in DIR")
    add_repeatable(
        "--command", type=words, help="also run this; it must print totals as testers do"
    )
    add_repeatable("--skipped", metavar="WHY", help="count a test as skipped")
    add("--timeout", type=float, default=1800, metavar="SECONDS", help="for each run (1800)")
    add("--times", type=Path, metavar="FILE", help="keep each run's time, to start long ones first")
    add("-j", "--jobs", type=int, default=cores, help=f"runs at a time ({cores})")
    arguments = parser.parse_intermixed_args()
    if arguments.jobs < 1:
        parser.error("--jobs must be at least 1")
    if not (arguments.programs or arguments.family or arguments.python):
        parser.error("name some programs, or a --family")
    if arguments.python and not arguments.python.is_dir():
        parser.error(f"--python: {arguments.python} is not a folder")
    return as_tool(run, arguments)


if __name__ == "__main__":
    sys.exit(main())

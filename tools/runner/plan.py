"""The jobs that test a set of programs."""

from __future__ import annotations

import math
import os
import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from runner.jobs import Environment, Job, run

# Ranks on this machine only, however few cores it has. Open MPI leaks by design.
MPIRUN = shlex.split(
    "mpirun --allow-run-as-root --bind-to none --oversubscribe --mca pml ob1 --mca btl self,tcp"
    " --mca btl_tcp_if_include lo --mca oob_tcp_if_include lo -x ASAN_OPTIONS=detect_leaks=0"
    " -x OMP_NUM_THREADS=1 -x OPENBLAS_NUM_THREADS=1 --mca mpi_yield_when_idle 1 --timeout 600"
)
# Device memory: for a process with its context and ordinary cases, and in addition for a matrix of
# the group `huge`, by the first letter of the variant.
PROCESS_MIB = 1024
HUGE_MIB = {"s": 8600, "d": 17200, "c": 17200, "z": 34400}


def is_tester(program: Path) -> bool:
    return program.name.startswith("testing_")


def is_tile_tester(program: Path) -> bool:
    return program.name.endswith("_tile")


def gpu_memory(programs: Sequence[Path], backend: str, timeout: float) -> float:
    """The MiB of the GPU that the testers choose, or 0 if they run on the host."""
    for program in sorted(filter(is_tester, programs), key=is_tile_tester):
        output = run(Job((str(program.absolute()), "-n", "0"), backend), timeout).output
        if "% device 0: emulator," in output:  # each process has one of its own
            return math.inf
        memory = re.search(r"% back end: cuda.*% device 0: [^\n]* (\d+) MiB", output, re.DOTALL)
        return int(memory[1]) if memory else 0
    return 0


def sharing_cores(slots: int, threads_matter: bool) -> Environment:
    """Idle threads must not spin against other jobs. Where threads are not the point there are
    fewer, but at least two, so that work is still split. What the user has set stays."""
    wanted = {"OMP_WAIT_POLICY": "passive"}
    if not threads_matter:
        threads = max(2, len(os.sched_getaffinity(0)) // slots)
        wanted.update(OMP_NUM_THREADS=str(threads), OPENBLAS_NUM_THREADS="1")
    return tuple(pair for pair in wanted.items() if slots > 1 and pair[0] not in os.environ)


def selects_huge(groups: str) -> bool:
    """As a tester reads --suite, the last word about a group decides."""
    words = [word for word in groups.split(",") if word.lstrip("-") in ("all", "huge")]
    return bool(words) and not words[-1].startswith("-")


def launches(program: Path) -> list[tuple[list[str], list[str], int]]:
    """The words before and after the program, and its ranks. One test initializes MPI itself."""
    if not is_tile_tester(program):
        return [([], [], 1)]
    by_itself = ["--mpi-init"] if is_tester(program) else []
    return [([], [], 1), ([*MPIRUN, "-n", "2"], by_itself, 2), ([*MPIRUN, "-n", "4"], [], 4)]


def under_sanitizer(tool: str) -> list[str]:
    return [
        "compute-sanitizer",
        "--tool",
        tool,
        "--error-exitcode",
        "1",
        "--report-api-errors",
        "no",
    ]


@dataclass(frozen=True)
class Plan:
    groups: str  # for --suite
    sweeps: list[list[str]]  # sets of options, in place of the suite
    sanitizers: list[str]
    slots: int  # jobs at a time

    def jobs(self, program: Path, backend: str) -> Iterator[Job]:
        threads_matter = backend == "host" and not is_tester(program)
        environment = sharing_cores(self.slots, threads_matter)
        for wrapper in [under_sanitizer(tool) for tool in self.sanitizers] or [[]]:
            for before, after, ranks in launches(program):
                command = (*before, *wrapper, os.path.join(".", program), *after)
                job = Job(
                    command, backend, environment, gpu_mib=ranks * PROCESS_MIB * (backend == "cuda")
                )
                yield from self.tester_jobs(program, job) if is_tester(program) else [job]

    def tester_jobs(self, program: Path, job: Job) -> list[Job]:
        def given(*options: str) -> Job:
            return replace(job, command=(*job.command, *options))

        if self.sweeps:
            return [given(*options) for options in self.sweeps]
        if is_tile_tester(program):  # it has groups of its own, and takes one or all
            return [given("--suite", "all" if "," in self.groups else self.groups)]
        if not job.gpu_mib or not selects_huge(self.groups):
            return [given("--suite", self.groups)]
        # Not every routine has such cases.
        matrix = HUGE_MIB.get(program.name.removeprefix("testing_")[:1], HUGE_MIB["z"])
        huge = replace(
            given("--suite", "huge"),
            gpu_mib=job.gpu_mib + matrix,
            large_mib=matrix,
            may_be_empty=True,
        )
        return [huge] if self.groups == "huge" else [huge, given("--suite", f"{self.groups},-huge")]

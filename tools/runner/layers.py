"""Running a program that knows nothing of us, with a layer for LAPACK or ScaLAPACK preloaded."""

from __future__ import annotations

import math
import os
import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# Ranks on this machine only, however few cores it has.
MPIRUN = shlex.split(
    "mpirun --allow-run-as-root --bind-to none --oversubscribe --mca pml ob1 --mca btl self,vader"
    " --mca btl_vader_single_copy_mechanism none --mca oob_tcp_if_include lo"
    " --mca mpi_yield_when_idle 1 --timeout 1500"
)
LOG_LINE = re.compile(r"magmablas: (\w+) took (\d+), passed (\d+)\n")
EVERY_SIZE = {"MAGMABLAS_LAPACK_MIN": "1"}
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}


@dataclass(frozen=True)
class Run:
    status: int
    output: str  # without the log
    log: dict[str, tuple[int, int]]  # the calls taken and passed on, over all processes

    def taken(self, routine: str) -> int:
        return self.log.get(routine, (0, 0))[0]


def sums_agree(routine: str, ours: float, theirs: float) -> bool:
    """For the sum of a result's magnitudes, which the programs of testing/layers print."""
    return math.isclose(ours, theirs, rel_tol=1e-4 if routine[0] in "sc" else 1e-11)


def preloaded(layer: Path) -> dict[str, str]:
    """A build with AddressSanitizer needs that first."""
    needs = subprocess.run(["ldd", layer], capture_output=True, text=True, check=True).stdout
    libraries = [*re.findall(r"=> (\S*libasan\S*)", needs), str(layer.absolute())]
    return {"LD_PRELOAD": " ".join(libraries), "MAGMABLAS_LAPACK_LOG": "1"}


def run(
    command: Sequence[str | Path],
    settings: Mapping[str, str],
    ranks: int = 0,
    text: str = "",
    folder: Path | None = None,
) -> Run:
    """The settings reach the program, and not mpirun."""
    launcher = [*MPIRUN, "-n", str(ranks)] if ranks else []
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("MAGMABLAS_LAPACK_")}
    result = subprocess.run(
        [*launcher, "env", *(f"{name}={value}" for name, value in settings.items()), *command],
        input=text,
        cwd=folder,
        env=inherited | {"ASAN_OPTIONS": "detect_leaks=0"},  # MPI and netlib's programs leak
        capture_output=True,
        errors="replace",
        # Ranks that yield then do so to each other, where Linux shares its time by sessions.
        start_new_session=bool(ranks),
    )
    log: dict[str, tuple[int, int]] = {}
    for routine, taken, passed in LOG_LINE.findall(result.stderr):
        before = log.get(routine, (0, 0))
        log[routine] = (before[0] + int(taken), before[1] + int(passed))
    return Run(result.returncode, result.stdout + LOG_LINE.sub("", result.stderr), log)

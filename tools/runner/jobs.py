"""One run of a test program, and the count of what it reports."""

from __future__ import annotations

import os
import re
import shlex
import subprocess
import time
from dataclasses import dataclass, field

TOTALS = re.compile(r"^(\d+) passed, (\d+) failed, (\d+) skipped$", re.MULTILINE)
ROW = re.compile(r"^[^%].* (ok|failed|unchecked)$", re.MULTILINE)
SKIP = re.compile(r"^% SKIPPED (.*)$", re.MULTILINE)

Environment = tuple[tuple[str, str], ...]  # variables to add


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

    def finish(self) -> int:
        """Prints the reasons and the totals, and returns an exit status."""
        for reason in sorted(self.reasons):
            print(f"skipped {reason}")
        print(self)
        return 1 if self.failed else 0


@dataclass(frozen=True)
class Job:
    command: tuple[str, ...]
    backend: str  # empty for the library's own choice
    environment: Environment = ()
    gpu_mib: int = 0  # the most device memory that it takes
    large_mib: int = 0  # of that, what goes to one matrix of many gigabytes
    may_be_empty: bool = False
    title: str = ""  # in place of a command that is too long to read

    def __str__(self) -> str:
        return f"MAGMA_BACKEND={self.backend} " * bool(self.backend) + shlex.join(self.command)


@dataclass(frozen=True)
class Outcome:
    tally: Tally
    output: str
    seconds: float


def count(output: str, status: int, may_be_empty: bool = False) -> Tally:
    """Read a program's closing totals, or else its rows. A crash or silence is a failure."""
    if totals := TOTALS.findall(output):
        passed, failed, skipped = map(int, totals[-1])
        tally = Tally(passed, failed, skipped, set(SKIP.findall(output)))
    else:
        rows = ROW.findall(output)
        reasons = {"rows that were timed and not checked"} if "unchecked" in rows else set()
        tally = Tally(rows.count("ok"), rows.count("failed"), rows.count("unchecked"), reasons)
    silent = not tally.passed + tally.skipped and not (totals and may_be_empty)
    if not tally.failed and (status != 0 or silent):
        tally.failed = 1
    return tally


def run(job: Job, timeout: float) -> Outcome:
    start = time.monotonic()
    try:
        result = subprocess.run(
            job.command,
            env={**os.environ, **dict(job.environment), "MAGMA_BACKEND": job.backend},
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
    tally = count(output, status, job.may_be_empty)
    return Outcome(tally, f"{output}\nexit status {status}", time.monotonic() - start)

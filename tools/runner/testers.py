"""Run a tester for its times, and read what it reports."""

from __future__ import annotations

import csv
import os
import re
import shutil
import subprocess
import sys
import tempfile
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

OURS = "magmablas"
Row = dict[str, str]
NO_ROOM = "too large for the"  # device's memory, or the host's
PEER_LIBRARIES = ("libcusolver.so.*", "libcublas.so.*")
TILE_TIME = re.compile(r"(\S+) \( *(\S+)\)")


class Failure(Exception):
    """What stops a tool, in words for its user."""


@dataclass(frozen=True)
class Machine:
    card: str
    driver: str
    toolkit: str
    arch: str = ""  # such as sm_90; empty on the host


@dataclass
class Report:
    """One list of rows, ours first, for each size and tuning. It is empty if there was no room."""

    cases: list[list[Row]]
    fault: str  # the output of a tester that failed or stopped early
    loaded: str = ""  # the versions of NVIDIA's libraries that it ran with


def as_tool(run: Callable[[Namespace], int], arguments: Namespace) -> int:
    """The exit status of a run, with a message in place of a traceback."""
    try:
        return run(arguments)
    except (Failure, OSError) as error:
        sys.stdout.flush()
        print(f"{Path(sys.argv[0]).name}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def capture(command: Sequence[str | Path]) -> subprocess.CompletedProcess[str]:
    try:
        return subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError as error:
        raise Failure(f"cannot run {command[0]}: {error.strerror}") from None


def prefer_peers(folders: Sequence[Path]) -> None:
    """Testers started from now on load cuSOLVER and cuBLAS from in or below these folders."""
    places = []
    for folder in folders:
        found = [path for name in PEER_LIBRARIES for path in sorted(folder.rglob(name))]
        if not found:
            raise Failure(f"there is no {' or '.join(PEER_LIBRARIES)} in or below {folder}")
        places += [str(path.parent.absolute()) for path in found]
    if places:
        places.append(os.environ.get("LD_LIBRARY_PATH", ""))
        os.environ["LD_LIBRARY_PATH"] = ":".join(filter(None, dict.fromkeys(places)))


def program(folder: Path, tester: str) -> Path:
    return folder.absolute() / f"testing_{tester}"


def select(names: Sequence[Sequence[str]], patterns: Sequence[str], what: str) -> list[bool]:
    """Whether each item has a name that matches a pattern. With no patterns, all do."""
    hits = [[any(fnmatchcase(name, p) for name in item) for p in patterns] for item in names]
    for index, pattern in enumerate(patterns):
        if not any(item[index] for item in hits):
            raise Failure(f"no {what} matches {pattern!r}")
    return [any(item) or not patterns for item in hits]


def find(pattern: str, text: str) -> str:
    match = re.search(pattern, text, re.MULTILINE)
    return match[1] if match else ""


def identify(folder: Path) -> Machine:
    """The device that the testers run on."""
    built = [path.name.removeprefix("testing_") for path in sorted(folder.glob("testing_*"))]
    others = [name for name in built if "." not in name and not name.endswith("_tile")]
    tester = "dsymv" if "dsymv" in others or not others else others[0]
    result = capture([program(folder, tester), "-n", "0"])
    text = result.stdout
    if result.returncode:
        raise Failure(f"testing_{tester} does not run:\n{text}{result.stderr}")
    if find(r"^% back end: (\w+)", text) == "host":
        model = find(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or "CPU"
        threads = find(r"(\d+) OpenMP threads", text)
        return Machine(f"{model}, threads: {threads}", "", find(r"(OpenBLAS \S+)", text))
    driver = "for CUDA " + find(r"driver for ([\d.]+)", text)
    if shutil.which("nvidia-smi"):
        query = ["nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"]
        driver = find(r"^([\d.]+)$", capture(query).stdout) or driver
    return Machine(
        find(r"^% device 0: (.*), sm_\d+, ", text),
        driver,
        "CUDA " + find(r"CUDA runtime ([\d.]+)", text),
        find(r"^% device 0: .*, (sm_\d+), ", text),
    )


def has_gpu_workers(folder: Path, tile_tester: str) -> bool:
    """A tester that does not run gets the benefit of the doubt, so that its failure is seen."""
    return " 0 GPU workers" not in capture([program(folder, tile_tester), "-n", "0"]).stdout


def csv_cases(path: Path) -> list[list[Row]]:
    cases: list[list[Row]] = []
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            if row["status"] is None:  # cut off by a crash
                break
            if row["contestant"] == OURS:
                cases.append([])
            cases[-1].append(row)
    return cases


def tile_case(output: str, line: str) -> list[Row]:
    """The tile layer's testers write no CSV. Their cold time is that of the first call."""
    titles = find(r"^% +n +k(.*?) +error$", output)
    names = [titles[i : i + 22].strip() for i in range(0, len(titles), 22)]
    words = line.split()
    rows = [
        {"m": words[0], "n": words[1], "contestant": name, "ms": ms, "gflops": gflops}
        for name, (gflops, ms) in zip(names, TILE_TIME.findall(line))
    ]
    error = "" if words[-2] == "unchecked" else words[-2]
    rows[0].update(cold_ms=rows.pop(1)["ms"], error=error, status=words[-1])
    return rows


def measure(
    folder: Path, tester: str, options: Sequence[str], sizes: Sequence[str], check: bool
) -> Report:
    tile = tester.endswith("_tile")
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "times.csv")
        path.touch()
        words = [*options, "--check" if check else "--nocheck"]
        words += [word for size in sizes for word in ("-n", size)]
        result = capture([program(folder, tester), *words, *([] if tile else ["--csv", str(path)])])
        written = iter(csv_cases(path))
    cases: list[list[Row]] = []
    lines = re.findall(r"^ *\d.* (?:ok|failed|unchecked)$", result.stdout, re.MULTILINE)
    for line in lines:
        if NO_ROOM in line:
            cases.append([])
        elif case := tile_case(result.stdout, line) if tile else next(written, None):
            cases.append(case)
    wrong = any(case[0]["status"] != ("ok" if check else "unchecked") for case in cases if case)
    expected_status = 0 if all(cases) else 1
    good = not wrong and len(cases) >= len(sizes) and result.returncode == expected_status
    fault = f"{result.stdout}{result.stderr}exit status {result.returncode}"
    return Report(cases, "" if good else fault, find(r"^% loaded: (.*)", result.stdout))

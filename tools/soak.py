#!/usr/bin/env python3
"""Run the long tests: random calls, an exhausted device, and testers under compute-sanitizer.

examples:
  tools/soak.py --part random --calls 1000000 --seed 7
  tools/soak.py --part memcheck --part racecheck --only 'z*' testing/testing_*
"""

from __future__ import annotations

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from runner import schedule, testers
from runner.jobs import Job, Tally, count
from runner.plan import is_tile_tester, under_sanitizer

ROOT = Path(__file__).resolve().parents[1]
GROUPS = {"memcheck": "ends,brief", "racecheck": "brief", "initcheck": "brief"}
PARTS = ("random", "exhaustion", *GROUPS)


def own_kernels() -> list[str]:
    """Enough of each kernel's name to find it in every variant."""
    files = [path for top in ("src", "templates") for path in (ROOT / top).rglob("*.cu*")]
    text = "".join(path.read_text(encoding="utf-8") for path in files)
    heads = re.findall(r"__global__\b[^{;]*", text)
    names = (re.findall(r"\b(?!__|sizeof\b)(\w+)\(", head)[0] for head in heads)
    return sorted({name.removeprefix("z") for name in names})


def sanitized(tool: str, tester: Path) -> list[str]:
    command = [*under_sanitizer(tool), "--print-limit", "10"]
    # racecheck finds hazards in cuBLAS's kernels. initcheck must see every kernel's writes.
    if tool == "racecheck":
        command += [word for name in own_kernels() for word in ("--kernel-name", f"kns={name}")]
    groups = "versions" if is_tile_tester(tester) else GROUPS[tool]
    return [*command, str(tester.absolute()), "--suite", groups]


def run_program(command: Sequence[str]) -> Tally:
    """Its output is shown as it comes."""
    print(shlex.join(command), flush=True)
    lines = []
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
    ) as process:
        for line in process.stdout or []:
            lines.append(line)
            print(f"    {line}", end="", flush=True)
    return count("".join(lines), process.returncode)


def run_sanitizer(tool: str, programs: Sequence[Path], arguments: argparse.Namespace) -> Tally:
    jobs = [
        Job(tuple(sanitized(tool, program)), "cuda", title=f"{tool} {program.name}")
        for program in programs
    ]
    return schedule.run_all(jobs, arguments.jobs, arguments.timeout, gpu_mib=0, seconds={})


def run(arguments: argparse.Namespace) -> int:
    parts = [part for part in PARTS if part in (arguments.parts or PARTS)]
    tools = [part for part in parts if part in GROUPS]
    names = [[path.name.removeprefix("testing_")] for path in arguments.testers]
    wanted = testers.select(names, arguments.only, "tester")
    programs = [path for path, is_wanted in zip(arguments.testers, wanted) if is_wanted]
    if tools and not programs:
        raise testers.Failure(f"{tools[0]} needs the testers to run")
    gpu = bool(tools and testers.identify(programs[0].parent).arch)
    if gpu and not shutil.which("compute-sanitizer"):
        raise testers.Failure("compute-sanitizer is not on PATH: install it, or choose a --part")

    total = Tally()
    folder = arguments.programs.absolute()
    if "random" in parts:
        numbers = str(arguments.calls), str(arguments.seed)
        total.add(run_program([str(folder / "random_calls"), *numbers]))
    if "exhaustion" in parts:
        total.add(run_program([str(folder / "exhaustion")]))
    for tool in tools:
        skipped = Tally(skipped=len(programs), reasons={f"{tool}: it needs a GPU"})
        total.add(run_sanitizer(tool, programs, arguments) if gpu else skipped)
    return total.finish()


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    jobs = max(1, min(8, len(os.sched_getaffinity(0)) // 2))
    add("testers", nargs="*", type=Path, metavar="TESTER", help="for compute-sanitizer")
    add("--programs", type=Path, default=Path("build/soak"), metavar="DIR", help="(build/soak)")
    add("--part", dest="parts", action="append", choices=PARTS, help="repeatable (all)")
    add("--only", action="append", default=[], metavar="PATTERN", help="of the testers; repeatable")
    add("--calls", type=int, default=100000, help="random calls (100000)")
    add("--seed", type=int, default=1, help="of the random calls (1)")
    add("--timeout", type=float, default=300, metavar="SECONDS", help="for each tester (300)")
    add("-j", "--jobs", type=int, default=jobs, help=f"testers at a time ({jobs})")
    arguments = parser.parse_args()
    for name, least in (("jobs", 1), ("calls", 20), ("seed", 0), ("timeout", 1)):
        if not least <= getattr(arguments, name) < 2**31:
            parser.error(f"--{name} must be at least {least}, and below 2^31")
    return testers.as_tool(run, arguments)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Try launch settings on this machine's GPU, and write those that win to the tuning table.

examples:
  tools/tune.py
  tools/tune.py 'syr2k_*' keep_percent
"""

from __future__ import annotations

import argparse
import os
import sys
import textwrap
import time
from pathlib import Path

from runner import testers
from runner.testers import Failure
from tuning import table as tuning_table
from tuning.contest import Contest, NoVerdict


def run(arguments: argparse.Namespace) -> int:
    knobs = tuning_table.knobs()
    tuned = [name for name, knob in knobs.items() if knob.values]
    wanted = testers.select([[name] for name in tuned], arguments.patterns, "tuned knob")
    names = [name for name, is_wanted in zip(tuned, wanted) if is_wanted]
    if arguments.list:
        for name, knob in knobs.items():
            if name in names:
                print(f"{name:<20} {knob.meaning}\n{'':<20}", *knob.values, "on", knob.where)
            elif not knob.values:
                print(f"{name:<20} is not tuned: {knob.where}")
        return 0
    path = arguments.table
    table = tuning_table.read(path) if path.exists() else {}
    if not os.access(path.parent, os.W_OK):
        raise Failure(f"cannot write {path}: its folder is missing or read-only")
    machine = testers.identify(arguments.testers)
    if not machine.arch:
        raise Failure("the knobs shape GPU launches, but the testers run on the host back end")
    arch = machine.arch
    defaults = {name: knob.default(arch) for name, knob in knobs.items()}
    settings = {name: table.get((arch, name), value) for name, value in defaults.items()}
    print(f"{machine.card}, {arch}")

    failed, start = [], time.monotonic()
    for index, name in enumerate(names, 1):
        print(f"[{index}/{len(names)}] {name:<20}", end="", flush=True)
        try:
            winner = Contest(arguments.testers, settings, name, knobs[name]).winner(defaults[name])
        except NoVerdict as error:
            failed.append(name)
            print(f"failed, and stays as it was\n{textwrap.indent(str(error), '    ')}")
            continue
        value, speedup = winner or (None, 1)
        settings[name] = defaults[name] if value is None else value
        verdict = f"{speedup:.3f} times as fast as {defaults[name]}" if winner else "the default"
        tuning_table.update(path, arch, name, value, f"{verdict} on {machine.card}")
        print(f"{settings[name]:>6}  {verdict:<30} {time.monotonic() - start:4.0f} s in all")
    if any(value != defaults[name] for name, value in settings.items()):
        print(f"The settings are in {path}. Run make to build them in.")
    else:
        print(f"{arch} has the defaults{'; run make to build them in' if table else ''}.")
    if failed:
        raise Failure(f"failed: {', '.join(failed)}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("patterns", nargs="*", metavar="PATTERN", help="knobs (all)")
    add("--list", action="store_true", help="only list the knobs, their values and their sizes")
    add("--testers", type=Path, default=Path("testing"), metavar="DIR", help="(testing)")
    add("--table", type=Path, default=Path("tuning.txt"), metavar="FILE", help="(tuning.txt)")
    return testers.as_tool(run, parser.parse_intermixed_args())


if __name__ == "__main__":
    sys.exit(main())

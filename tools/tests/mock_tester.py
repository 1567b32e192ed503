"""A tester on an imagined GPU. MOCK holds its settings, as JSON:

time   an expression for our milliseconds, in n, the knobs, `run` (the runs so far) and `turn`
wrong  an expression that is true where the result is wrong
room   the largest size that fits
crash  the size at which it aborts
"""

import argparse
import csv
import itertools
import json
import os
import re
import sys
from pathlib import Path

settings = json.loads(os.environ.get("MOCK", "{}"))
parser = argparse.ArgumentParser()
parser.add_argument("-n", action="append")
parser.add_argument("--tune", action="append", default=[])
parser.add_argument("--csv", default=os.devnull)
parser.add_argument("--nocheck", action="store_true")
parser.add_argument("--suite")
arguments, _ = parser.parse_known_args()

log = Path(sys.argv[0]).with_name("log")
with log.open("a") as file:
    print(Path(sys.argv[0]).name, *sys.argv[1:], file=file)
runs = len(log.read_text().splitlines())
print("% back end: cuda\n% CUDA runtime 12.4, driver for 12.8, cuBLAS 12.5")
card, arch = settings.get("card", 'Mock "GPU", $1_$'), settings.get("arch", "sm_86")
print(f"% device 0: {card}, {arch}, 82 multiprocessors, 24000 MiB, kernels for sm_80")
if arguments.suite or arguments.n == ["0"]:
    print("3 passed, 0 failed, 0 skipped")
    sys.exit(0)

# The imagined libcusolver holds its version.
folders = os.environ.get("LD_LIBRARY_PATH", "").split(":")
found = (path for folder in folders if (path := Path(folder, "libcusolver.so.0")).exists())
print("% loaded: cuBLAS 12.6.1, cuSOLVER", next((path.read_text() for path in found), "11.7.1"))
grid = dict(word.split("=") for option in arguments.tune for word in option.split(","))
status = 0
with open(arguments.csv, "w", newline="", buffering=1) as file:
    table = csv.writer(file)
    table.writerow(["m", "tuning", "contestant", "ms", "gflops", "gbytes_per_s", "error", "status"])
    for n in (int(re.split("[,@]", size)[0]) for size in arguments.n):
        if n == settings.get("crash"):
            os._exit(134)
        if n > settings.get("room", n):
            print(f"{n:8}   too large for the device's memory   failed", flush=True)
            status = 1
            continue
        for turn, values in enumerate(itertools.product(*(v.split(":") for v in grid.values()))):
            names = {**dict(zip(grid, map(int, values))), "n": n, "run": runs, "turn": turn}
            wrong = not arguments.nocheck and eval(settings.get("wrong", "False"), names)
            verdict = "unchecked" if arguments.nocheck else "failed" if wrong else "ok"
            status = status or int(wrong)
            print(f"{n:8} 1.0 (1.0)   {verdict}", flush=True)
            tuning = " ".join(f"{name}={value}" for name, value in zip(grid, values))
            ours = eval(settings.get("time", "1"), names)
            for name, ms in ("magmablas", ours), ("slow", 9), ("fast", 2), ("read limit", 0.5):
                own = verdict if name == "magmablas" else ""
                error = "1e-16" if own in ("ok", "failed") else ""
                table.writerow([n, tuning, name, ms, n / ms, n / ms, error, own])
sys.exit(status)

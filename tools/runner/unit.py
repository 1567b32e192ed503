"""Run one file of Python tests, and report as a tester does."""

from __future__ import annotations

import sys
import unittest
from pathlib import Path

from runner.jobs import Tally


def main(path: Path) -> int:
    tests = unittest.defaultTestLoader.discover(str(path.parent), path.name)
    result = unittest.TextTestRunner(stream=sys.stdout).run(tests)
    failed, skipped = len(result.failures) + len(result.errors), len(result.skipped)
    for why in sorted({why for _, why in result.skipped}):
        print(f"% SKIPPED in {path.name}: {why}")
    print(Tally(max(0, result.testsRun - failed - skipped), failed, skipped))
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

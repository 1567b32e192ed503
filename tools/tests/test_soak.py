"""make soak: a short one on the host back end, and the sanitizers' part with mocks."""

import re
import sys

import soak
from mocks import WithMocks
from support import BUILD, InFolder, needs_build, run

# It reports a hazard in one tester, and otherwise runs the program.
SANITIZER = """#!/bin/sh
echo "$*" >> sanitized
case "$*" in *racecheck*testing_zlarf*) echo '========= Race reported'; exit 1;; esac
while [ "${1#/}" = "$1" ]; do shift; done
exec "$@"
"""


@needs_build
class OnTheHost(InFolder):
    def test_a_short_soak(self):
        words = ("--programs", BUILD / "build/soak", "--calls", "1000")
        tester = BUILD / "testing/testing_dsymv"
        output = self.succeed(sys.executable, "tools/soak.py", *words, tester, MAGMA_BACKEND="host")
        passed = re.search(r"\n(\d+) passed, 0 failed, 3 skipped\n$", output)
        self.assertGreater(int(passed[1]), 1000)
        self.assertIn("skipped racecheck: it needs a GPU", output)
        self.assertRegex(output, r"% [1-9]\d* of \d+ calls needed memory")

    def test_bad_counts(self):
        for words in (["1e5", "1"], ["5", "1"], ["100", "-1"], ["100"]):
            result = run(BUILD / "build/soak/random_calls", *words)
            self.assertEqual(result.returncode, 1)
            self.assertIn("usage", result.stdout)


class Sanitizers(WithMocks):
    TESTERS = ("testing/testing_dsymv", "testing/testing_zlarf")

    def setUp(self):
        super().setUp()
        self.install("zlarf")

    def test_a_finding_fails_the_run_and_only_racecheck_is_narrowed(self):
        self.script("compute-sanitizer", SANITIZER)
        parts = [f"--part={tool}" for tool in soak.GROUPS]
        output = self.tool("soak.py", *parts, *self.TESTERS, status=1)
        self.assertIn("Race reported", output)
        self.assertTrue(output.endswith("\n15 passed, 1 failed, 0 skipped\n"), output)
        for line in (self.folder / "sanitized").read_text().splitlines():
            self.assertEqual("kns=syr2k_pass_kernel" in line, "racecheck" in line)

    def test_a_part_of_the_testers(self):
        self.script("compute-sanitizer", SANITIZER)
        self.tool("soak.py", "--part=racecheck", "--only=d*", *self.TESTERS)
        self.assertEqual(self.runs(), ["testing_dsymv --suite brief"])

    def test_a_missing_sanitizer_is_said_first(self):
        self.assertIn("compute-sanitizer is not", self.tool("soak.py", *self.TESTERS, status=1))

    def test_kernels_are_found_however_they_are_declared(self):
        names = soak.own_kernels()
        self.assertLess({"strips_kernel", "from_gram_kernel", "larf_kernel"}, set(names))
        self.assertTrue(all(re.fullmatch(r"[a-z]\w+_[a-z]+", name) for name in names), names)

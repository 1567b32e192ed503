"""The testers' command line and output, and the runner that reads it."""

import csv
import re
import sys

import run_tests
from support import BUILD, InFolder, needs_build, run

TESTER = BUILD / "testing" / "testing_csymv"


def rows(output):
    return [line for line in output.splitlines() if not line.startswith("%")]


@needs_build
class Tester(InFolder):
    def sizes(self, *options):
        output = self.succeed(TESTER, *options, MAGMA_BACKEND="host")
        return [int(row.split()[0]) for row in rows(output)]

    def test_a_row_has_the_size_the_contestants_the_error_and_a_status(self):
        (row,) = rows(self.succeed(TESTER, "-n", "50", "-c", "-l", "-U", "--version", "1"))
        self.assertRegex(row, r"^ +50( +[\d.]+ \( *[\d.]+\)){4,} .* \d\.\d\de-\d\d +ok$")

    def test_ranges(self):
        self.assertEqual(
            self.sizes("-n", "1:7:3", "-N", "5", "--range", "4:2:-2"), [1, 4, 7, 5, 4, 2]
        )
        self.assertEqual(self.sizes("-n", "1:9:1,5:6:1", "--niter", "2"), [1, 1, 2, 2])

    def test_a_failed_row_fails_the_run(self):
        result = run(TESTER, "-n", "50", "--tol", "0")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(rows(result.stdout)[0], "failed$")

    def test_an_unchecked_row_says_so(self):
        path = self.folder / "times.csv"
        (row,) = rows(self.succeed(TESTER, "-n", "8", "--nocheck", "--csv", path))
        self.assertEqual(row.split()[-1], "unchecked")
        with path.open() as file:
            self.assertEqual(next(csv.DictReader(file))["status"], "unchecked")

    def test_a_group_can_be_left_out(self):
        output = self.succeed(TESTER, "--suite", "arguments,ends,-ends")
        self.assertEqual(re.findall(r"(?m)^% (\w+): [\d.]+ s$", output), ["arguments"])

    def test_help(self):
        self.assertIn("--range", self.succeed(TESTER, "-h"))

    def test_a_bad_option_names_itself(self):
        for options in (
            ["--frobnicate"],
            ["stray"],
            ["-n", "1e3"],
            ["-n", "-5"],
            ["-n", "1:5"],
            ["-n", "5:1:1"],
            ["-n", "99999999999"],
            ["--incx", "0"],
            ["--version", "9"],
            ["--alpha", "one"],
            ["--matrix", "nan"],
            ["--irange", "3,2"],
            ["--vrange", "1,1"],
            ["--fraction", "2"],
            ["--itype", "4"],
            ["--transb", "NT"],
            ["--suite", "nothing"],
            ["--suite", "ends,-ends"],
            ["--tune", "speed=11"],
        ):
            result = run(TESTER, *options)
            self.assertEqual(result.returncode, 1, options)
            self.assertIn(options[-1], result.stdout)

    def test_csv(self):
        path = self.folder / "times, é.csv"
        self.succeed(TESTER, "-n", "8:16:8", "--csv", path)
        with path.open() as file:
            ours = [row for row in csv.DictReader(file) if row["contestant"] == "magmablas"]
        self.assertEqual([(row["n"], row["status"]) for row in ours], [("8", "ok"), ("16", "ok")])

    def test_each_mode_reaches_the_csv(self):
        path = self.folder / "times.csv"
        names = [
            "uplo",
            "jobz",
            "range",
            "itype",
            "diag",
            "side",
            "direct",
            "storev",
            "trans",
            "transb",
        ]
        for options, letters in (
            ("", "LVA1NLFCNN"),
            ("-U -JN --irange 1,2 --itype 3 -DU -SR --backward --rowwise -C", "UNI3URBRCN"),
            ("-U -L -JN -JV -DU -DN -SR -SL -T -R --transb T", "LVA1NLFCRT"),
        ):
            self.succeed(TESTER, "-n", "2", "--csv", path, *options.split())
            with path.open() as file:
                row = next(csv.DictReader(file))
            self.assertEqual("".join(row[name] for name in names), letters)

    def test_it_says_why_it_is_not_on_the_gpu(self):
        output = self.succeed(TESTER, "-n", "1", MAGMA_BACKEND="", CUDA_VISIBLE_DEVICES="")
        self.assertRegex(output, r"% back end: host \(.+\)")

    def test_forcing_a_back_end_that_is_not_there_fails(self):
        for backend in ("cuda", "gpu"):
            result = run(TESTER, "-n", "1", MAGMA_BACKEND=backend, CUDA_VISIBLE_DEVICES="")
            self.assertEqual(result.returncode, 1)
            self.assertIn(f"MAGMA_BACKEND={backend}", result.stdout)

    def test_the_runner_sweeps_and_reports_a_failure(self):
        command = (sys.executable, run_tests.__file__, TESTER, "-n", "20:40:10", "--options=-U")
        result = run(*command, "--options=--tol 0", MAGMA_BACKEND="host")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(len(re.findall(r"^\[\d/2\]", result.stdout, re.M)), 2)
        self.assertTrue(result.stdout.endswith("\n3 passed, 3 failed, 0 skipped\n"))

    def test_the_runner_counts_an_unchecked_row_as_skipped(self):
        command = (sys.executable, run_tests.__file__, TESTER, "-n", "20", "--options=--nocheck")
        output = self.succeed(*command, "--backend", "host")
        self.assertTrue(output.endswith("not checked\n0 passed, 0 failed, 1 skipped\n"), output)

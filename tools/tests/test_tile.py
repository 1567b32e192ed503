"""The tile library and its testers, as a user meets them."""

import re
import unittest

from runner.plan import MPIRUN
from support import BUILD, CC, INCLUDES, LIB, ROOT, InFolder, needs_build, run

TESTER = BUILD / "testing" / "testing_dsyr2k_tile"
POTRF = TESTER.with_name("testing_dpotrf_tile")
SMALL = ("-n", "100,50", "--nb", "32", "--cpus", "2", "--gpus", "0")


@needs_build
@unittest.skipUnless(TESTER.exists(), "the tile layer was not built")
class Tile(InFolder):
    def test_the_shared_library_exports_what_morse_h_declares_and_no_more(self):
        text = self.succeed(*CC, *INCLUDES, "-E", "-P", ROOT / "include/morse.h")
        exported = self.succeed("nm", "-D", "--defined-only", LIB / "libmagmablas_tile.so")
        declared = set(re.findall(r"\bextern \w+ (\w+)\(", text))
        self.assertIn("MORSE_TASK_cher2k", declared)
        self.assertEqual(set(re.findall(r" [A-Za-z] (\w+)", exported)), declared)

    def test_the_core_needs_neither_starpu_nor_mpi(self):
        self.assertNotRegex(self.succeed("readelf", "-d", LIB / "libmagmablas.so"), "starpu|libmpi")

    def test_the_example_in_the_manual_alone_and_on_two_ranks(self):
        source, program = self.folder / "example.c", self.folder / "example"
        source.write_text(re.search("```c\n(.*?)```", (ROOT / "docs/tile.md").read_text(), re.S)[1])
        flags = ["-Wall", "-Wextra", "-Werror", f"-L{LIB}", f"-Wl,-rpath,{LIB}"]
        self.succeed(*CC, *INCLUDES, *flags, source, "-lmagmablas_tile", "-o", program)
        for launcher in ([], [*MPIRUN, "-n", "2"]):
            self.assertIn("6 10 16\n", self.succeed(*launcher, program))

    def test_a_low_thread_level_of_mpi_gets_one_warning(self):
        program = self.folder / "level"
        mpi = self.succeed("pkg-config", "--cflags", "--libs", "mpi-c").split()
        flags = [f"-L{LIB}", f"-Wl,-rpath,{LIB}", "-lmagmablas_tile", *mpi]
        self.succeed(
            *CC, *INCLUDES, ROOT / "tools/tests/programs/mpi_level.c", *flags, "-o", program
        )
        for level, warnings in (("funneled", 1), ("serialized", 0)):
            output = self.succeed(*MPIRUN, "-n", "2", program, level)
            self.assertEqual(output.count("StarPU needs MPI_THREAD_SERIALIZED"), warnings, output)

    def test_an_unchecked_row_says_so(self):
        self.assertRegex(self.succeed(TESTER, *SMALL, "--nocheck"), r"(?m)^ +100 +50 .* unchecked$")

    def test_a_row_with_profile_and_progress(self):
        output = self.succeed(TESTER, *SMALL, "-l", "--profile", "--progress")
        self.assertRegex(output, r"(?m)^ +100 +50( +[\d.]+ \( *[\d.]+\)){3} .* ok$")
        self.assertIn("100% of 32 tasks", output)
        self.assertRegex(output, r"dsyr2k +cpu +32 ")
        self.assertRegex(output, r"dgemm +cpu +96 ")

    def test_a_row_of_potrf(self):
        output = self.succeed(POTRF, *SMALL, "--profile")
        self.assertRegex(output, r"(?m)^ +100 +100( +[\d.]+ \( *[\d.]+\)){2} .* ok$")
        self.assertRegex(output, r"dpotrf +cpu +16 ")
        self.assertRegex(run(POTRF, *SMALL, "--tol", "0").stdout, "(?m)failed$")
        self.assertIn("too large for the host's memory", run(POTRF, "-n", "20000000").stdout)

    def test_an_unusable_home_gets_a_temporary_folder(self):
        self.succeed(TESTER, *SMALL, STARPU_HOME="/dev/null/home", TMPDIR=str(self.folder))
        self.assertEqual(list(self.folder.glob("magmablas*")), [])

    def test_failures(self):
        self.assertRegex(run(TESTER, *SMALL, "--tol", "0").stdout, "(?m)failed$")
        for options in (["--frobnicate"], ["--grid", "2"], ["--cpus", "x"], ["--suite", "none"]):
            result = run(TESTER, *options)
            self.assertEqual(result.returncode, 1, options)
            self.assertIn(options[-1], result.stdout)

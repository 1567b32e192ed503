"""Errors planted in a copy of a real master are caught by its ordinary tester."""

import tempfile
import unittest
from pathlib import Path

from emulated import BUILD, SANITIZERS, build, run


class Planted(unittest.TestCase):
    def run_with(self, right, wrong):
        (master,) = Path("templates").rglob("zsymv.cu")
        (tester,) = BUILD.rglob("testing_zsymv.c.o")
        text = master.read_text()
        self.assertEqual(text.count(right), 1, f"{master} has changed: plant the error elsewhere")
        with tempfile.TemporaryDirectory() as folder:
            copy, program = Path(folder, master.name), Path(folder, "testing_zsymv")
            copy.write_text(text.replace(right, wrong))
            build(copy, program, tester)
            status, output = run(program, "-n", "101", "-U")
        self.assertNotEqual(status, 0, output)
        return output

    @unittest.skipUnless("address" in SANITIZERS, "EMULATE_SANITIZERS has no address")
    def test_a_read_past_the_matrix_that_changes_no_result(self):
        output = self.run_with("i >= n ? 0", "i > n ? 0")
        self.assertRegex(output, r"heap-buffer-overflow(?s:.*)in block .* of .*zsymv_direct_kernel")

    def test_a_missing_barrier(self):
        self.assertIn("the error is too large", self.run_with("__syncthreads();", ""))

"""The emulator computes what a GPU does, and refuses what a GPU would get wrong."""

import tempfile
import unittest
from pathlib import Path

from emulated import SANITIZERS, build, run


class Emulator(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.program = Path(folder.name, "kernels")
        build(Path(__file__).with_name("kernels.cpp"), cls.program)

    def refuses(self, name, message):
        with self.subTest(name):
            status, output = run(self.program, name)
            self.assertNotEqual(status, 0, output)
            self.assertRegex(output, message)

    def test_correct_kernels_pass(self):
        for name in ("shuffles", "barriers", "poison", "late_copies", "together", "limits"):
            with self.subTest(name):
                status, output = run(self.program, name)
                self.assertEqual(status, 0, output)

    def test_a_wait_that_cannot_end_is_reported(self):
        self.refuses("grid_barriers", r"deadlock: threads poll(?s:.*)lanes 00000001 polling")
        self.refuses("lost_lane", r"deadlock(?s:.*)lanes 00000080 at the barrier of .*kernels.cpp")

    def test_bad_synchronization_is_reported(self):
        self.refuses("missing_syncwarp", r"wrong at line(?s:.*)in block .* of .*missing_syncwarp")
        self.refuses("two_barriers", "others of its block at another")
        self.refuses("early", "has not called await_inputs")

    def test_cublas_operands_are_bounded(self):
        self.refuses("short_blas_operand", "scal's x .* not within one device allocation")

    @unittest.skipUnless("address" in SANITIZERS, "EMULATE_SANITIZERS has no address")
    def test_every_kind_of_memory_is_bounded(self):
        self.refuses("past_global", r"heap-buffer-overflow(?s:.*)thread \(63, 0, 0\)")
        self.refuses("past_static", r"global-buffer-overflow(?s:.*)thread \(63, 0, 0\)")
        self.refuses("past_dynamic", r"heap-buffer-overflow(?s:.*)thread \(63, 0, 0\)")
        self.refuses("host_access", "use-after-poison")

    @unittest.skipUnless("undefined" in SANITIZERS, "EMULATE_SANITIZERS has no undefined")
    def test_packets_must_be_aligned(self):
        self.refuses("misaligned", "misaligned address")

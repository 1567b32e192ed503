"""The library on other cards than the emulator's usual one."""

import unittest

from emulated import BUILD, run

TESTER = BUILD / "testing/testing_dgeqrf"


class Cards(unittest.TestCase):
    def test_no_code_for_the_card_is_an_error_unless_the_host_is_asked_for(self):
        older = ("env", "-u", "MAGMA_BACKEND", "EMULATOR_GENERATION=8")
        status, output = run(*older, TESTER, "-n", "5")
        self.assertEqual(status, 1, output)
        self.assertRegex(output, "no code for this GPU.*GPU_TARGET=sm_80.*MAGMA_BACKEND=host")
        status, output = run(*older, "MAGMA_BACKEND=host", TESTER, "-n", "5")
        self.assertEqual(status, 0, output)

    def test_a_card_without_memory_pools(self):
        for command in ([TESTER, "-n", "1200,8"], [BUILD / "testing/unit/test_capture"]):
            status, output = run("env", "EMULATOR_POOLS=0", *command)
            self.assertEqual(status, 0, output)

    def test_a_card_with_room_for_the_clusters_of_gemv(self):
        tester = BUILD / "testing/testing_dgemv"
        sizes = "-n", "150,500", "-n", "201,390"
        options = *sizes, "--align", "1", "--beta", "2", "--tune", "strips_small_k=0"
        status, output = run("env", "EMULATOR_MULTIPROCESSORS=16", tester, *options)
        self.assertEqual(status, 0, output)

    def test_the_setting_for_another_card(self):
        for name in ("dsyevd", "dgesvd"):
            tester = BUILD / f"testing/testing_{name}"
            status, output = run("env", "MAGMA_CARD=t4", tester, "-n", "70", "--tune", "stages=1:2")
            self.assertEqual(status, 0, output)
            self.assertRegex(output, "sm_75, .*FP64 at 1/32, .*kernels for sm_75")

    def test_an_unknown_card_is_an_error(self):
        status, output = run("env", "-u", "MAGMA_BACKEND", "MAGMA_CARD=t5", TESTER, "-n", "5")
        self.assertEqual(status, 1, output)
        self.assertIn("MAGMA_CARD must be t4", output)

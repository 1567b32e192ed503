"""libmagmablas_scalapack.so on four ranks, in the cases that tools/netlib.py leaves out."""

from __future__ import annotations

import shutil
import sys
import unittest

from runner import layers
from support import BUILD, LIB, ROOT, InFolder, needs_build

CASES = BUILD / "build/layers/scalapack_cases"
ROUTINES = ("pzgetrf", "pzpotrf", "pzpotrs", "pzheev", "pzheevd", "pzheevx", "pzhegvx")
NUMBERS = """#include "layers/scalapack/gpus.h"
#include <stdio.h>
int main(void)
{
    for (int i = 0; i < 3; i++) /* of 12 ranks: runs of 4, every third, and single ones */
        printf("%d%d%d ", mb_grid_number(4 * i, 4 * i + 1, 4), mb_grid_number(i, i + 3, 4),
               mb_grid_number(i, 1 << 30, 1));
}
"""


@needs_build
@unittest.skipUnless(CASES.exists() and shutil.which("mpirun"), "it needs ScaLAPACK; see make deps")
class ScalapackLayer(InFolder):
    def log(self, way: str, settings: dict[str, str], *before: str) -> dict[str, tuple[int, int]]:
        """Of a run in which every rank has found its results right."""
        preloaded = layers.preloaded(LIB / "libmagmablas_scalapack.so")
        result = layers.run([*before, CASES, way], preloaded | layers.ONE_THREAD | settings, 4)
        self.assertEqual((result.status, result.output.count(" 0 faults")), (0, 4), result.output)
        return result.log

    def assert_all_passed(self, log: dict[str, tuple[int, int]]) -> None:
        self.assertEqual({name: log[name][0] for name in log}, dict.fromkeys(ROUTINES, 0))

    def test_any_grid_block_size_and_submatrix(self) -> None:
        # Each rank is in three grids.
        self.assertEqual(self.log("any", layers.EVERY_SIZE), dict.fromkeys(ROUTINES, (12, 0)))

    def test_scalapack_reports_a_singular_matrix(self) -> None:
        log = self.log("singular", layers.EVERY_SIZE)
        self.assertEqual(log, {"pzgetrf": (0, 4), "pzpotrf": (0, 4)})

    def test_all_pass_a_call_on_if_one_rank_finds_it_too_small(self) -> None:
        script = '[ "$OMPI_COMM_WORLD_RANK" = 2 ] || export MAGMABLAS_LAPACK_MIN=1; exec "$@"'
        self.assert_all_passed(self.log("aligned", {}, "sh", "-c", script, "sh"))

    def test_all_pass_a_call_on_if_the_root_has_no_back_end(self) -> None:
        self.assert_all_passed(self.log("aligned", layers.EVERY_SIZE | {"MAGMA_BACKEND": "none"}))

    def test_all_pass_a_call_on_if_the_root_runs_out_of_memory_after_the_gather(self) -> None:
        self.assert_all_passed(self.log("no-memory", layers.EVERY_SIZE | {"MAGMA_BACKEND": "host"}))

    def test_separate_grids_get_separate_numbers_for_their_gpus(self) -> None:
        (self.folder / "numbers.c").write_text(NUMBERS)
        self.succeed("cc", f"-I{ROOT}/src", "numbers.c", cwd=self.folder)
        self.assertEqual(self.succeed(self.folder / "a.out"), "000 111 222 ")

    def test_the_benchmark(self) -> None:
        words = ("--build", BUILD, "--largest", "70", "--ranks", "2", "p*")
        settings = layers.EVERY_SIZE | layers.ONE_THREAD
        output = self.succeed(sys.executable, "tools/bench_lapack.py", *words, **settings)
        self.assertRegex(output, r"\npdsyevd +70 .* taken .*\npzhegvx +70 .* taken ")

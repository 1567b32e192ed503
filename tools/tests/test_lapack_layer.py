"""libmagmablas_lapack.so under unchanged programs. tools/netlib.py checks its accuracy."""

from __future__ import annotations

import math
import re
import sys
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from runner import layers
from support import BUILD, CC, INCLUDES, LIB, ROOT, InFolder, code_blocks, needs_build, run

LAYER = LIB / "libmagmablas_lapack.so"
CASES = BUILD / "build/layers/lapack_cases"
MODULES = Path(__file__).with_name("programs") / "modules.c"
ROUTINES = 104
ORDER = 12
TAKE = {"MAGMABLAS_LAPACK_MIN": str(ORDER)}
HOST = {"MAGMA_BACKEND": "host"}
THREADS = {"OMP_NUM_THREADS": "2", "OPENBLAS_NUM_THREADS": "1", "OMP_WAIT_POLICY": "passive"}
LOADED = "the core is loaded\n"
NUMPY = "import numpy; print(numpy.__file__)"


class Row(NamedTuple):
    name: str
    info: str
    lwork: str
    sum: str
    hash: str


def rows(result: layers.Run) -> list[Row]:
    return [Row(*words) for words in re.findall(r"(?m)^(\w+)" + r" (\S+)" * 4 + "$", result.output)]


def errors(result: layers.Run) -> list[str]:
    return re.findall(r"xerbla .*", result.output)


def taken(result: layers.Run) -> dict[str, int]:
    return {name: counts[0] for name, counts in result.log.items() if counts[0]}


@cache
def without_layer(way: str, order: int = ORDER, program: Path = CASES) -> layers.Run:
    return layers.run([program, way, str(order)], THREADS)


@needs_build
class LapackLayer(InFolder):
    def both(
        self, way: str, settings: dict[str, str], order: int = ORDER, program: Path = CASES
    ) -> tuple[layers.Run, layers.Run]:
        """With the layer and without."""
        ours = layers.run([program, way, str(order)], layers.preloaded(LAYER) | THREADS | settings)
        theirs = without_layer("plain" if way in ("threads", "fork") else way, order, program)
        self.assertEqual((ours.status, theirs.status), (0, 0), ours.output + theirs.output)
        self.assertEqual(len(rows(theirs)), ROUTINES)
        return ours, theirs

    def assert_agree(self, ours: list[Row], theirs: layers.Run) -> None:
        wanted = {row.name: row for row in rows(theirs)}
        for row in ours:
            self.assertEqual(row[:3], wanted[row.name][:3])
            sums = float(row.sum), float(wanted[row.name].sum)
            self.assertTrue(layers.sums_agree(row.name, *sums), (row, sums))

    def needs_wide_lapack(self) -> None:
        if not any(Path("/usr/lib").glob("*/libopenblas64.so.0")):
            self.skipTest("Debian's libopenblas64-0-pthread is not installed")

    def test_it_exports_its_routines_alone_and_links_neither_cuda_nor_a_blas(self) -> None:
        exported = re.findall(r" \w (\w+)", self.succeed("nm", "-D", "--defined-only", LAYER))
        self.assertEqual(set(exported), {f"{row.name}_" for row in rows(without_layer("plain"))})
        self.assertNotRegex(self.succeed("readelf", "-d", LAYER), r"NEEDED.*(libcu|blas|lapack)")

    def test_each_call_is_taken_once_and_those_of_our_host_code_are_passed_on(self) -> None:
        # From order 76 on, LAPACK's hseqr, which our geev calls, calls unmqr.
        ours, theirs = self.both("plain", layers.EVERY_SIZE | HOST, order=100)
        self.assert_agree(rows(ours), theirs)
        self.assertEqual(taken(ours), {row.name: 1 for row in rows(theirs)})
        queries = self.both("plain", TAKE | HOST)[0].log["dormqr"][1]
        self.assertGreater(ours.log["dormqr"][1], queries + 10)

    def test_small_calls_are_passed_on_and_load_nothing(self) -> None:
        for settings in ({}, {"MAGMABLAS_LAPACK_MIN": str(ORDER + 1)}):
            ours, theirs = self.both("plain", settings)
            self.assertEqual((ours.output, taken(ours)), (theirs.output, {}))
            self.assertEqual(len(ours.log), ROUTINES)

    def test_a_bad_setting_is_named_and_ignored(self) -> None:
        ours, theirs = self.both("plain", {"MAGMABLAS_LAPACK_MIN": "1k"})
        self.assertIn("MAGMABLAS_LAPACK_MIN=1k is not an integer", ours.output)
        self.assertEqual((rows(ours), taken(ours)), (rows(theirs), {}))

    def test_without_a_gpu_a_large_call_is_passed_on(self) -> None:
        command = [CASES.with_name("lapack_time"), "ssyevd", "256", "0"]
        ours = layers.run(command, layers.preloaded(LAYER) | THREADS | HOST)
        self.assertIn("every call is passed on: MAGMA_BACKEND=host", ours.output)
        self.assertEqual((ours.status, taken(ours)), (0, {}))

    def test_without_memory_lapack_gets_the_arrays_untouched(self) -> None:
        ours, theirs = self.both("no-memory", TAKE | HOST)
        self.assertEqual((ours.output, taken(ours)), (theirs.output + LOADED, {}))

    def test_a_bad_argument_reaches_xerbla_once(self) -> None:
        ours, theirs = self.both("short-lda", TAKE)
        self.assertEqual(len(errors(theirs)), ROUTINES)
        self.assertEqual((errors(ours), rows(ours)), (errors(theirs), rows(theirs)))

    def test_a_short_workspace_is_refused_where_lapack_refuses_it(self) -> None:
        ours, theirs = self.both("short-work", TAKE)
        refused = {row for row in rows(theirs) if row.info != "0"}
        self.assertEqual(len(refused), 4 * 17)
        self.assertLessEqual(refused, set(rows(ours)))
        self.assertEqual(errors(ours), errors(theirs))
        self.assert_agree(rows(ours), theirs)

    def test_info_is_lapacks_for_singular_matrices_and_nan(self) -> None:
        for way, some in (("singular", "dgetrf zposv dsygvd sgetri"), ("nan", "dgeev zgesdd")):
            ours, theirs = self.both(way, TAKE)
            self.assertEqual([row[:2] for row in rows(ours)], [row[:2] for row in rows(theirs)])
            self.assertEqual(errors(ours), errors(theirs))
            failed = {row.name for row in rows(theirs) if row.info != "0"}
            self.assertLessEqual(set(some.split()), failed)
            finite = {row.name for row in rows(theirs) if math.isfinite(float(row.sum))}
            self.assert_agree([row for row in rows(ours) if row.name in failed & finite], theirs)

    def test_four_threads_get_the_same_bits(self) -> None:
        ours, theirs = self.both("threads", TAKE)
        self.assert_agree(rows(ours), theirs)
        self.assertEqual(list(Counter(rows(ours)).values()), [4] * ROUTINES)
        self.assertEqual(list(taken(ours).values()), [4] * ROUTINES)

    def test_a_child_and_its_parent_go_on_after_fork(self) -> None:
        ours, theirs = self.both("fork", TAKE)
        self.assertEqual(len(rows(ours)), 3 * ROUTINES)
        self.assert_agree(rows(ours), theirs)
        # The child of a process that has the GPU passes its calls on.
        self.assertIn(list(taken(ours).values()), ([3] * ROUTINES, [2] * ROUTINES))

    def test_a_lapack_with_64_bit_integers_gets_every_call(self) -> None:
        self.needs_wide_lapack()
        program = self.folder / "wide"
        sources = [ROOT / "testing/layers" / name for name in ("lapack_cases.c", "calls.c")]
        flags = [*INCLUDES, f"-I{ROOT}/src", "-O0", "-DWIDE", "-Wl,--no-as-needed"]
        self.succeed(*CC, *flags, *sources, "-l:libopenblas64.so.0", "-lm", "-ldl", "-o", program)
        ours, theirs = self.both("plain", TAKE, program=program)
        self.assertEqual((ours.output, taken(ours)), (theirs.output, {}))
        self.assertEqual(len(ours.log), ROUTINES)

    def test_modules_with_lapacks_of_both_widths(self) -> None:
        self.needs_wide_lapack()
        program, right = self.folder / "program", "2 1 3\n"
        self.succeed("cc", MODULES, "-ldl", "-o", program)

        def load(level: str, *integers: str) -> layers.Run:
            modules = [self.folder / f"{name}{level}.so" for name in integers]
            for name, module in zip(integers, modules):
                library = "-l:libopenblas64.so.0" if name == "long" else "-l:liblapack.so.3"
                flags = ("-shared", "-fPIC", level, f"-DINTEGER={name}")
                self.succeed("cc", *flags, MODULES, library, "-o", module)
            settings = layers.preloaded(LAYER) | layers.EVERY_SIZE | THREADS
            return layers.run([program, *modules], settings)

        for integers in (("int", "long"), ("long", "int")):
            self.assertEqual(load("-O0", *integers), layers.Run(0, 2 * right, {"dpotrf": (1, 1)}))
        # The caller is then unknown, so with two widths the layer must not guess.
        result = load("-O2", "int", "long")
        self.assertEqual(result.status, 127)
        self.assertRegex(result.output, f"^{right}magmablas: .* differ in the width")

    def test_the_script_in_the_manual(self) -> None:
        python = "/usr/bin/python3"
        if not Path(python).exists() or "/usr/lib" not in run(python, "-c", NUMPY).stdout:
            self.skipTest("Debian's python3-numpy is not installed")
        script = code_blocks("docs/lapack.md", "python")[0].replace("4096", str(ORDER))
        result = layers.run([python, "-c", script], layers.preloaded(LAYER) | TAKE | THREADS)
        self.assertEqual((result.output, taken(result)), ("True\n", {"dsyevd": 1}))

    def test_the_benchmark(self) -> None:
        words = ("--build", BUILD, "--largest", "4", "--seconds", "0", "--ranks", "2")
        tool = (sys.executable, "tools/bench_lapack.py", *words)
        output = self.succeed(*tool, "dgesv", "zgeqp3", MAGMABLAS_LAPACK_MIN="4", **THREADS)
        found = re.findall(r"(?m)^(\w+) +(\d+) .* (taken|passed) ", output)
        sweep = [("2", "passed"), ("4", "taken")]
        wanted = [("dgesv", "4", "taken"), *((x, *y) for x in ("dgesv", "zgeqp3") for y in sweep)]
        self.assertEqual(found, wanted)
        self.refuse("no routine matches", *tool, "dgemm")

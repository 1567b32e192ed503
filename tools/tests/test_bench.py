"""make bench and the plots: on mock testers, and on the real ones' host back end."""

import csv
import importlib.util
import sys
import unittest
from unittest import mock

from benchmark.plan import plan
from benchmark.plots import peer_name
from benchmark.results import Point
from mocks import WithMocks
from runner import families
from support import BUILD, ROOT, InFolder, needs_build, run

CSV = "results/mock-gpu-1/results.csv"


def read(path):
    with path.open(newline="") as file:
        return list(csv.DictReader(file))


class Bench(WithMocks):
    def setUp(self):
        super().setUp()
        self.install("dzgemm", "dgeqrf")

    def bench(self, *words, **settings):
        return self.tool("bench.py", "--no-plots", *words, **settings)

    def ours(self):
        return [row for row in read(self.folder / CSV) if row["contestant"] == "magmablas"]

    def test_means_are_over_the_fastest_peer_and_each_set(self):
        output = self.bench("dsymv Lower", time="4 if n == 2048 else 1 / 128 if n == 1024 else 1")
        # 2 on six sizes, 256 and 0.5: the eighth root of 2^13.
        self.assertRegex(
            output, r"dsymv Lower +listed +8 +3\.084 +0\.500 +2048 +32768 +1\.0000 +50\.0%"
        )
        self.assertRegex(output, r"dsymv Lower +ragged +5 +2\.000 +2\.000 ")
        self.assertIn("[1/1] dsymv Lower", output)
        self.assertIn(" --align 1 ", self.runs()[0])
        machines = {(row["card"], row["driver"], row["toolkit"]) for row in self.ours()}
        toolkit = "CUDA 12.4, cuBLAS 12.6.1, cuSOLVER 11.7.1"
        self.assertEqual(machines, {('Mock "GPU", $1_$', "570.86.10", toolkit)})

    def test_each_series_names_the_peers_that_it_ran_with(self):
        library = self.folder / "newer/nvidia/lib/libcusolver.so.0"
        library.parent.mkdir(parents=True)
        self.assertIn("no libcusolver", self.bench("dgeqrf", "--peers", "newer", status=1))
        library.write_text("12.4.2")
        self.bench("dzgemm")
        self.bench("dgeqrf", "--peers", "newer")
        found = {row["series"]: row["toolkit"].split()[-1] for row in self.ours()}
        self.assertEqual(found, {"dzgemm": "11.7.1", "dgeqrf": "12.4.2", "dgeqrf stack": "12.4.2"})
        summary = (self.folder / CSV).with_name("summary.txt").read_text()
        self.assertRegex(summary, r"(?s)cuSOLVER 11.7.1:\ndzgemm .*cuSOLVER 12.4.2:\ndgeqrf ")

    def test_a_plot_names_the_version_of_each_peer(self):
        toolkit = "CUDA 13.0, cuBLAS 13.1.0, cuSOLVER 12.4.2"
        names = ("cuSOLVER 64-bit", "cuBLAS batched", "two rows atomics")
        points = [Point({}, {"contestant": name, "toolkit": toolkit}, None) for name in names]
        self.assertEqual(peer_name(points), "cuBLAS 13.1.0 or cuSOLVER 12.4.2")

    def test_a_part_replaces_its_own_rows(self):
        self.bench("dzgemm", "dgeqrf")
        self.bench("dzgemm", "--largest", "2000", time="3")
        rows = [(row["series"], row["size"], row["ms"]) for row in self.ours()]
        self.assertEqual(rows[:2], [("dzgemm", "1500x4x1500", "3"), ("dgeqrf", "512", "1")])
        summary = (self.folder / CSV).with_name("summary.txt").read_text()
        self.assertRegex(summary, r"dzgemm +listed +1 .* 3\.0000 .*\ndgeqrf +listed +7 ")

    def test_random_sizes_repeat_for_a_seed_and_keep_the_series_shapes(self):
        def drawn(*words):
            self.bench("dgeqrf", *words, "--random", "9", "--output", "drawn")
            rows = read(self.folder / "drawn/results.csv")
            return [row for row in rows if row["contestant"] == "magmablas"]

        first = drawn("--matrix", "graded")
        self.assertIn(" --matrix graded ", self.runs()[0])
        self.assertEqual(len({(row["series"], row["size"]) for row in first}), 18)
        for row in first:
            shape = [int(part) for part in row["size"].split("@")[0].split("x")]
            self.assertEqual([*shape, 2], sorted([*shape, 2], reverse=True))
        self.assertTrue(all(("@" in row["size"]) == ("stack" in row["series"]) for row in first))
        self.assertEqual(drawn(), first)
        self.assertNotEqual(drawn("--seed", "2"), first)
        self.assertIn("need --output", self.bench("dgeqrf", "--random", "9", status=2))

    def test_what_is_not_built_or_does_not_fit_is_skipped(self):
        output = self.bench("?geqrf", room=10000)
        self.assertIn("skipped zgeqrf: its tester is not built", output)
        too_large = "16384 65536,256 1048576,32 16384,32 262144,32 262144,256"
        self.assertIn(f"skipped dgeqrf: no room for {too_large}", output)
        self.assertTrue(all(row["size"].split("@")[0] == row["m"] for row in self.ours()))

    def test_the_tile_layer_on_cpus_is_not_taken_for_the_card(self):
        tester = """#!/bin/sh
echo '%% StarPU 1.3.10; 1 x 1 of 1 ranks, each with 4 CPU and %d GPU workers'
echo '%%      n        k             magmablas        its first call     error'
echo '   16384     8192     130.0 ( 33800.00)     130.0 ( 33800.00)  1.0e-16   ok'
"""
        self.script("testing/testing_dsyr2k_tile", tester % 0)
        self.script("testing/testing_zher2k_tile", tester % 1)
        self.assertIn("skipped dsyr2k_tile: StarPU has no GPU worker", self.bench("tile"))
        self.assertEqual([row["series"] for row in self.ours()], ["zher2k_tile"])

    def test_a_crash_fails_the_run_and_keeps_the_rest(self):
        output = self.bench("dzgemm", "dgeqrf", crash=1500, status=1)
        self.assertIn("failed: dzgemm\n", output)
        series = [row["series"] for row in self.ours()]
        self.assertEqual(series[:3], ["dzgemm", "dzgemm", "dgeqrf"])

    def test_a_wrong_result_fails_the_run_and_has_no_speed(self):
        output = self.bench("dzgemm", wrong="n == 1500", status=1)
        self.assertRegex(output, r"dzgemm +listed +2 ")
        self.assertEqual([row["status"] for row in self.ours()], ["ok", "ok", "failed", "ok"])

    def test_an_unchecked_row_says_so(self):
        output = self.bench("dzgemm", "--nocheck")
        self.assertRegex(output, r"dzgemm +listed +3 .*unchecked: 3 of 3")
        self.assertEqual({row["status"] for row in self.ours()}, {"unchecked"})

        path = self.folder / CSV
        path.write_text(path.read_text().replace(",unchecked,", ",ok,"))
        self.assertNotIn("unchecked", self.bench("dgeqrf"))
        found = {(row["series"], row["status"]) for row in self.ours()}
        self.assertEqual(found, {("dzgemm", "unchecked"), ("dgeqrf", "ok"), ("dgeqrf stack", "ok")})

    def test_results_from_elsewhere_are_merged(self):
        self.bench("dzgemm", "dgeqrf")
        self.bench("dgeqrf", "--output", "part", time="3")
        self.bench("--merge", "part/results.csv")
        found = {(row["series"], row["ms"]) for row in self.ours()}
        self.assertEqual(found, {("dzgemm", "1"), ("dgeqrf", "3"), ("dgeqrf stack", "3")})
        self.assertEqual(len(self.runs()), 5)
        self.bench("dgeqrf", "--output", "other", card="Other")
        output = self.bench("--merge", "other/results.csv", "--output", "part", status=1)
        self.assertIn("choose another --output", output)

    def test_a_tester_without_a_line_in_the_plan_gets_a_sweep(self):
        programs = {"testing_dnew": "lu", "test_dnew": "lu", "testing_dgeqrf": "qr"}
        with mock.patch.object(families, "of_programs", return_value=programs):
            names = [(series.family, series.name) for series in plan(True) if series.sizes]
            self.assertTrue(plan(False)[-1].sizes)
        self.assertEqual([names.count(("lu", "dnew")), names.count(("qr", "dgeqrf"))], [1, 1])

    def test_bad_input_stops_it_before_the_run(self):
        self.bench("dzgemm")
        saved = (self.folder / CSV).read_bytes()
        self.assertIn("matches 'dzgem'", self.bench("dgeqrf", "dzgem", status=1))
        output = self.bench("--output", (self.folder / CSV).parent, card="Other", status=1)
        self.assertIn("choose another --output", output)
        self.assertIn("File exists", self.bench("--output", "nvidia-smi", status=1))
        self.assertEqual((len(self.runs()), (self.folder / CSV).read_bytes()), (1, saved))

    def test_a_missing_matplotlib_is_said_first(self):
        result = run(sys.executable, "-S", ROOT / "tools/bench.py", cwd=self.folder)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, "matplotlib.*--no-plots")
        self.assertFalse((self.folder / "testing/log").exists())

    def test_a_csv_saved_on_windows_and_a_spoilt_one(self):
        self.bench("dzgemm")
        text = (self.folder / CSV).read_text()
        copy = self.folder / "copy.csv"
        copy.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
        self.assertRegex(self.tool("plot.py", copy, "--no-plots"), r"dzgemm +listed +3 +2\.000")
        for spoilt, message in (
            (text.replace(",slow,9,", ",slow,nine,"), "copy.csv:3: ms is 'nine'"),
            (text.replace(",", ";"), "no column 'family'"),
        ):
            copy.write_text(spoilt)
            self.assertIn(message, self.tool("plot.py", copy, "--no-plots", status=1))

    @unittest.skipUnless(importlib.util.find_spec("matplotlib"), "matplotlib is not installed")
    def test_plots_follow_from_the_csv_alone(self):
        self.tool("bench.py", "dgeqrf")
        self.tool("plot.py", CSV, "--output", "elsewhere")
        for name in ("headline.png", "qr.png"):
            plot = (self.folder / "elsewhere" / name).read_bytes()
            self.assertTrue(plot.startswith(b"\x89PNG"))
            self.assertEqual(plot, (self.folder / CSV).with_name(name).read_bytes())


@needs_build
class OnTheHost(InFolder):
    def test_every_tester_has_a_series(self):
        built = {path.name[8:] for path in (BUILD / "testing").glob("testing_*") if not path.suffix}
        planned = {series.tester for series in plan(True)}
        self.assertEqual({name for name in built - planned if not name.endswith("_tile")}, set())

    def test_real_testers_beside_openblas(self):
        options = ("--testers", BUILD / "testing", "--output", self.folder, "--no-plots")
        words = (*options, "--largest", "128", "dgeqrf")
        output = self.succeed(sys.executable, "tools/bench.py", *words, MAGMA_BACKEND="host")
        self.assertRegex(output, r"dgeqrf +listed +1 +\d")
        rows = read(self.folder / "results.csv")
        self.assertEqual(
            [row["contestant"] for row in rows], ["magmablas", "OpenBLAS", "copy limit"]
        )
        self.assertLess(float(rows[0]["error"]), 1e-14)

    def test_the_tile_layers_table(self):
        if not (BUILD / "testing/testing_dsyr2k_tile").exists():
            self.skipTest("the tile layer is not built")
        words = (
            "--testers",
            BUILD / "testing",
            "--output",
            self.folder,
            "--no-plots",
            "dsyr2k_tile",
        )
        self.succeed(sys.executable, "tools/bench.py", *words, MAGMA_BACKEND="host")
        ours, peer = read(self.folder / "results.csv")
        self.assertEqual((ours["size"], ours["status"]), ("1024x512", "ok"))
        self.assertIn("OpenBLAS", peer["contestant"])
        self.assertGreater(float(peer["ms"]), 0)

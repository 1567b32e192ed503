"""make tune's choice, on mock testers, and the build's use of the table."""

import re
from dataclasses import replace

from mocks import WithMocks
from support import BUILD, INCLUDES, ROOT, InFolder, needs_build, only_once, run
from tuning import table as tuning_table
from tuning.contest import ROUNDS, Contest

KNOBS = tuning_table.knobs()
TUNED = {name: knob for name, knob in KNOBS.items() if knob.values}
BANDS, PASS_K = KNOBS["sweep_bands"], KNOBS["syr2k_pass_k"]


class Plan(InFolder):
    def test_every_row_is_complete_and_named_after_its_constant(self):
        for name, knob in KNOBS.items():
            self.assertEqual(knob.constant, f"MB_{name.upper()}")
            self.assertTrue(knob.meaning and knob.where, name)

    def test_the_values_are_allowed_and_fit_one_run(self):
        for name, knob in TUNED.items():
            self.assertGreaterEqual(min(knob.values), knob.least, name)
            for default in (knob.hopper, knob.other_cards):
                self.assertLessEqual(len({default, *knob.values}) * ROUNDS, 16, name)

    @needs_build
    @only_once
    def test_the_testers_exist_and_have_the_same_knobs(self):
        for knob in TUNED.values():
            for load in knob.loads:
                (tester, *options), sizes = (part.split() for part in load.split(":"))
                words = [*options, *(f"-n{size}" for size in sizes), "-h"]
                text = self.succeed(BUILD / f"testing/testing_{tester}", *words)
                self.assertCountEqual(re.search("Knobs:(.*)", text)[1].split(), KNOBS)

    @needs_build
    def test_a_real_tester_takes_the_values_in_turn(self):
        knob = replace(BANDS, where="dsymv -U: 8 9")
        contest = Contest(BUILD / "testing", {"qr_block": 64}, "sweep_bands", knob)
        (report,) = contest.reports([16, 8], check=True)
        found = [(case[0]["n"], case[0]["tuning"]) for case in report.cases]
        expected = [(n, f"sweep_bands={value} qr_block=64") for n in "89" for value in (16, 8)]
        self.assertEqual(found, expected)


class Choice(WithMocks):
    def setUp(self):
        super().setUp()
        loads = [load for name in TUNED if "sweep" in name for load in TUNED[name].loads]
        self.install(*(re.match(r"\w+", load)[0] for load in loads))
        self.table = self.folder / "tuning.txt"

    def tune(self, *words, **mock):
        self.output = self.tool("tune.py", "sweep_bands", *words, **mock)
        return tuning_table.read(self.table) if self.table.exists() else {}

    def test_the_fastest_value_wins_and_is_checked(self):
        table = self.tune(time="{8: 0.9, 16: 0.8}.get(sweep_bands, 1)")
        self.assertEqual(table, {("sm_86", "sweep_bands"): 16})
        self.assertRegex(self.runs()[-1], "sweep_bands=16,.* --check ")

    def test_the_default_stays_against(self):
        for why, time in {
            "a tiny gain": "0.995 if sweep_bands == 16 else 1",
            "a gain within the noise": "(0.9 if sweep_bands == 16 else 1) + turn % 3 / 5",
            "a gain that does not repeat": "0.8 if sweep_bands == 16 and run < 4 else 1",
            "a loss at one size": "(1.1 if n == 8192 else 0.5) if sweep_bands == 16 else 1",
            "a drifting clock": "1 - turn / 50",
        }.items():
            (self.folder / "testing/log").unlink(missing_ok=True)
            self.assertEqual(self.tune(time=time), {}, why)

    def test_a_wrong_result_never_wins(self):
        mock = {
            "time": "0.5 if sweep_bands == 16 else 1",
            "wrong": "sweep_bands == 16 and n > 5000",
        }
        self.assertEqual(self.tune(status=1, **mock), {})
        self.assertIn("failed: sweep_bands", self.output)

    def test_a_later_knob_is_tried_with_the_earlier_winner(self):
        time = "(0.5 if sweep_prefetch == 0 else 0.8) if sweep_bands == 32 else 1"
        table = self.tune("sweep_prefetch", time=time, arch="sm_120")
        self.assertEqual(table, {("sm_120", "sweep_bands"): 32, ("sm_120", "sweep_prefetch"): 0})

    def test_only_the_knobs_own_line_changes(self):
        kept = "# mine\nsm_80 sweep_bands 8\nsm_86 qr_block 64 # by hand\nsm_86 gone 1\n"
        self.table.write_text(f"{kept}sm_86 sweep_bands 48\n")
        self.tune(crash=4999, status=1)
        self.assertIn("sweep_bands 48", self.table.read_text())
        self.tune()
        self.assertEqual(self.table.read_text(), kept)
        self.assertIn(",qr_block=64,", self.runs()[-1])

    def test_bad_input_stops_it_before_the_run(self):
        self.assertIn("matches 'speed'", self.tool("tune.py", "speed", status=1))
        self.assertIn("cannot write", self.tool("tune.py", "--table", "no/table", status=1))
        self.table.write_text("sm_86 sweep_bands\n")
        self.assertIn("tuning.txt:1: ", self.tool("tune.py", status=1))
        self.assertEqual(self.runs(), [])

    @needs_build
    def test_the_host_has_nothing_to_tune(self):
        words = ("--testers", BUILD / "testing", "--table", self.table)
        result = run(ROOT / "tools/tune.py", *words, MAGMA_BACKEND="host")
        self.assertEqual((result.returncode, self.table.exists()), (1, False))
        self.assertIn("host back end", result.stdout)


class Table(InFolder):
    def setUp(self):
        super().setUp()
        self.table = self.folder / "it's a table.txt"
        self.objects = [self.folder / f"build/src/{name}.c.o" for name in ("tuning", "options")]

    def make(self):
        settings = ("NVCC=", "CFLAGS=-O0", "WERROR=1", f"O={self.folder}", f"TUNING={self.table}")
        return run("make", *settings, *self.objects)

    def values(self):
        includes = ("-Isrc", f"-I{self.folder}/build/include", *INCLUDES)
        program = self.folder / "tuned"
        self.succeed(
            "cc", *includes, "tools/tests/programs/tuned.c", self.objects[0], "-o", program
        )
        return [int(word) for word in self.succeed(program).split()]

    @only_once
    def test_the_build_follows_the_table(self):
        self.assertIn("No such file", self.make().stdout)
        self.table.write_text("")
        self.assertEqual(self.make().returncode, 0)
        other, hopper, bands = PASS_K.other_cards, PASS_K.hopper, BANDS.other_cards
        self.assertEqual(self.values(), [other, other, hopper, other, bands])

        text = "# réglages\r\n\r\n sm_86\tsyr2k_pass_k 010 # ten\r\nsm_120 syr2k_pass_k 0"
        self.table.write_bytes(text.encode("utf-8-sig"))
        self.assertEqual(re.findall(r"CC +(\S+)", self.make().stdout), ["src/tuning.c"])
        self.assertEqual(self.values(), [other, 10, hopper, 0, bands])
        self.assertNotIn(" CC ", self.make().stdout)

        self.table.write_text("sm_90 syr2k_pass_k many\n")
        result = self.make()
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("table.txt:1: syr2k_pass_k must be a whole number", result.stdout)

        self.table.write_text("sm_90 syr2k_pass_k 7\n")
        self.make()
        self.assertEqual(self.values(), [other, other, 7, other, bands])

    @only_once
    def test_a_knob_that_has_gone_is_ignored_with_one_warning(self):
        self.table.write_text("sm_86 gone 16\nsm_90 syr2k_pass_k 7\n")
        result = self.make()
        self.assertEqual(result.returncode, 0, result.stdout)
        warning = "table.txt:1: warning: there is no knob 'gone', so this line is ignored"
        self.assertEqual(result.stdout.count(warning), 1, result.stdout)
        other = PASS_K.other_cards
        self.assertEqual(self.values(), [other, other, 7, other, BANDS.other_cards])

    def test_the_promised_format_loads(self):
        path = ROOT / "tools/tests/formats/tuning.txt"
        rows = re.findall(r"(?m)^(sm_\d+) (\w+) (\d+)", path.read_text())
        expected = {(arch, name): int(value) for arch, name, value in rows if name in KNOBS}
        self.assertIn(("sm_86", "sweep_bands"), expected)
        self.assertEqual(tuning_table.read(path), expected)

    def test_a_bad_line_is_named(self):
        for line, message in {
            "sm_86 sweep_bands=16": ":2: expected three words",
            "86 sweep_bands 16": ":2: '86' is not an architecture",
            "sm_86 bands=8 16": ":2: 'bands=8' is not the name of a knob",
            "sm_86 gone many": ":2: gone must be a whole number",
            "86 gone 16": ":2: '86' is not an architecture",
            "sm_86 sweep_bands 0": ":2: sweep_bands must be a whole number from 1 ",
            "sm_86 sweep_bands 99999999999": ":2: sweep_bands must be",
            "sm_86 qr_block 128": ":2: qr_block is given twice",
        }.items():
            self.table.write_text(f"sm_86 qr_block 64\n{line}\n")
            with self.assertRaisesRegex(tuning_table.Failure, message):
                tuning_table.read(self.table)
        self.table.write_text("sm_86 qr_block 64\n", encoding="utf-16")
        with self.assertRaisesRegex(tuning_table.Failure, "save it as UTF-8"):
            tuning_table.read(self.table)

"""The test runner: its counts, its use of a GPU's memory, and the families."""

import json
import threading
import unittest
from pathlib import Path

from mocks import WithMocks
from runner import families, schedule
from runner.jobs import Job, Outcome, Tally, count
from runner.plan import Plan
from runner.testers import Failure
from support import InFolder


class Counting(unittest.TestCase):
    def test_totals_and_reasons(self):
        tally = count("% SKIPPED graphs: no GPU\n7 passed, 0 failed, 1 skipped\n", 0)
        self.assertEqual(tally, Tally(7, 0, 1, {"graphs: no GPU"}))

    def test_a_crash_or_silence_is_a_failure(self):
        self.assertEqual(count("1 2.0 ok\n", -11), Tally(1, 1))
        self.assertEqual(count("% only a header\n", 0), Tally(0, 1))
        self.assertEqual(count("% only a header\n", 0, may_be_empty=True), Tally(0, 1))
        self.assertEqual(count("0 passed, 0 failed, 0 skipped\n", 0), Tally(0, 1))
        self.assertEqual(count("0 passed, 0 failed, 0 skipped\n", 0, may_be_empty=True), Tally())


def jobs_of(names, backend="cuda", groups="all"):
    plan = Plan(groups=groups, sweeps=[], sanitizers=[], slots=1)
    return [job for name in names for job in plan.jobs(Path(f"testing_{name}"), backend)]


class Scheduling(unittest.TestCase):
    def test_huge_cases_are_a_job_of_their_own_on_a_gpu_alone(self):
        for backend, groups, expected in (
            ("cuda", "all", ["huge", "all,-huge"]),
            ("cuda", "huge", ["huge"]),
            ("cuda", "ends,huge", ["huge", "ends,huge,-huge"]),
            ("cuda", "all,-huge", ["all,-huge"]),
            ("cuda", "ends", ["ends"]),
            ("host", "all", ["all"]),
        ):
            found = [job.command[-1] for job in jobs_of(["zgemv"], backend, groups)]
            self.assertEqual(found, expected)

    def crowds(self, jobs, slots, room):
        """The sets of jobs that were started and not yet reported. The first set is full."""
        started, crowds, lock = set(), [], threading.Lock()
        full = threading.Event()

        def work(job):
            with lock:
                started.add(job)
                crowds.append(set(started))
                if len(started) == slots:
                    full.set()
            self.assertTrue(full.wait(60))
            return Outcome(Tally(), "", 0)

        done = []
        for job, _ in schedule.side_by_side(schedule.longest_first(jobs, {}), work, slots, room):
            with lock:
                started.remove(job)
            done.append(job)
        self.assertCountEqual(done, jobs)
        return crowds

    def test_every_slot_is_used_and_the_memory_is_never_overdrawn(self):
        jobs = jobs_of([f"{variant}gemv{i}" for variant in "sdcz" for i in range(10)])
        crowds = self.crowds(jobs, 16, 73000)
        self.assertEqual(max(map(len, crowds)), 16)
        self.assertLessEqual(max(sum(job.gpu_mib for job in crowd) for crowd in crowds), 73000)

    def test_a_job_too_large_for_the_card_has_it_to_itself(self):
        jobs = jobs_of(["zgemv", "dgemv"]) + jobs_of(["zgemv"], "host")
        for crowd in self.crowds(jobs, 2, 8000):
            if any(job.large_mib for job in crowd):
                self.assertEqual(sum(job.gpu_mib > 0 for job in crowd), 1)

    def test_the_order(self):
        short, long, new, large = *(Job((n,), "") for n in "abc"), Job(("d",), "", large_mib=9)
        order = schedule.longest_first([short, long, new, large], {"a": 1, "b": 2, "d": 0})
        self.assertEqual(order, [large, new, long, short])


class CommandLine(WithMocks):
    def test_a_family_of_the_built_programs_on_one_back_end(self):
        self.install("dgeqrf", "zunmqr")
        output = self.tool("run_tests.py", "--family=qr", "--backend=cuda", "--times=times")
        self.assertTrue(output.endswith("\n12 passed, 0 failed, 0 skipped\n"), output)
        suites = [f"--suite {groups}" for groups in ("huge", "all,-huge")]
        expected = [f"testing_{name} {suite}" for name in ("dgeqrf", "zunmqr") for suite in suites]
        self.assertCountEqual(self.runs(), expected)
        self.assertEqual(len(json.loads((self.folder / "times").read_text())), 4)

    def test_both_back_ends_by_default(self):
        self.install()
        output = self.tool("run_tests.py", "testing/testing_dsymv", "--suite=ends")
        for backend in ("cuda", "host"):
            self.assertIn(f"MAGMA_BACKEND={backend} ./testing/testing_dsymv", output)

    def test_a_family_that_is_unknown_or_not_built(self):
        self.install()
        self.assertIn("no family 'rq'", self.tool("run_tests.py", "--family=rq", status=1))
        self.assertIn("make testing", self.tool("run_tests.py", "--family=qr", status=1))

    def test_python_tests_are_counted(self):
        (self.folder / "test_some.py").write_text(
            "import unittest\nclass T(unittest.TestCase):\n"
            "    def test_a(self): self.assertTrue(1)\n"
            "    def test_b(self): self.fail()\n"
            "    def test_c(self): self.skipTest('why')\n"
        )
        (self.folder / "test_broken.py").write_text("import nothing_of_this_name\n")
        result = self.tool("run_tests.py", "--python", ".", status=1, traceback=True)
        self.assertTrue(
            result.endswith("test_some.py: why\n1 passed, 2 failed, 1 skipped\n"), result
        )


class Families(InFolder):
    def test_a_test_is_with_the_master_of_its_name_or_says_where(self):
        head = "/* @precisions normal z -> s */\n"
        for name, text in {
            "templates/one/host/zlarf.c": "",
            "templates/two/host/zlarft.c": "",
            "testing/testing_zlarf_gpu.c": head,
            "testing/testing_zlarft.c": head,
            "testing/testing_zlarfg.c": head + "/* @family two */",
            "testing/testing_zlarf_tile.c": head,
            "testing/unit/test_zlarf.c": head,
            "testing/unit/test_zmemory.c": head,
        }.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        for family, forms in {
            "one": ("testing_{}larf_gpu", "test_{}larf"),
            "two": ("testing_{}larft", "testing_{}larfg"),
            "tile": ("testing_{}larf_tile",),
        }.items():
            expected = [form.format(variant) for form in forms for variant in "sz"]
            self.assertCountEqual(families.members([family], self.folder), expected)
        with self.assertRaisesRegex(Failure, "the families are one, tile, two"):
            families.members([""], self.folder)

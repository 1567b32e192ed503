"""docs/adding.md, followed to the letter in a copy of the sources and of the build's objects."""

import re

from support import (
    ROOT,
    SAME_SETTINGS,
    SOURCE_FOLDERS,
    InFolder,
    copy_paths,
    needs_build,
    only_once,
)

# A block of commands, or a file: its path on a line of its own, then its text.
STEP = re.compile(r"^(?:`([^`\n]+)`:\n\n)?```(\w+)\n(.*?)^```", re.M | re.S)
PAGES = ("docs/adding.md", "tools/tests/released_masters.md")
OBJECTS = ("build/include", "build/src", "build/generated", "build/testing")


@needs_build
@only_once
class Adding(InFolder):
    def test_the_worked_example_and_that_of_the_first_release(self):
        sources = ("Makefile", "make.inc", *SOURCE_FOLDERS, "generated", *OBJECTS)
        # Programs have no suffix, and are large.
        patterns = ("build/*.flags", "testing/**/*.*", "examples/*.*")
        files = [path.relative_to(ROOT) for pattern in patterns for path in ROOT.glob(pattern)]
        copy_paths((*sources, *files), self.folder)
        # The example has no tile layer, and the copy no StarPU.
        environment = {**SAME_SETTINGS, "MAKEFLAGS": SAME_SETTINGS["MAKEFLAGS"] + " STARPUDIR="}

        steps = [step for page in PAGES for step in STEP.findall((ROOT / page).read_text())]
        output = ""
        # A new header rebuilds the testers' driver, so all files come before the first make.
        for path, language, text in sorted(steps, key=lambda step: step[2].startswith("make ")):
            if language == "sh":
                output += self.succeed("sh", "-ec", text, cwd=self.folder, **environment)
            else:
                (self.folder / path).parent.mkdir(exist_ok=True)
                with (self.folder / path).open("x") as file:
                    file.write(text)

        self.assertEqual(len(re.findall(r"(?m)^ +\d+ +\d+ .* ok$", output)), 2, output)
        totals = re.findall(r"(?m)^\d{3,} passed, 0 failed, \d+ skipped$", output)
        self.assertEqual(len(totals), len(PAGES), output)
        symbols = self.succeed("nm", "-g", "--defined-only", self.folder / "lib/libmagmablas.a")
        has_cuda = "mb_cuda_backend" in symbols
        for variant in "sdcz":
            self.assertIn(f" magmablas_{variant}project\n", symbols)
            self.assertIn(f" magma_{variant}project\n", symbols)
            self.assertIn(f" magmablas_{variant}rowscale\n", symbols)
            self.assertEqual(f" mb_{variant}rowscale_cuda\n" in symbols, has_cuda)

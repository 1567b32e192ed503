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
OBJECTS = ("build/include", "build/src", "build/generated", "build/testing")


@needs_build
@only_once
class Adding(InFolder):
    def test_the_worked_example(self):
        sources = ("Makefile", "make.inc", *SOURCE_FOLDERS, "generated", *OBJECTS)
        # Programs have no suffix, and are large.
        patterns = ("build/*.flags", "testing/**/*.*", "examples/*.*")
        files = [path.relative_to(ROOT) for pattern in patterns for path in ROOT.glob(pattern)]
        copy_paths((*sources, *files), self.folder)
        # The example has no tile layer, and the copy no StarPU.
        environment = {**SAME_SETTINGS, "MAKEFLAGS": SAME_SETTINGS["MAKEFLAGS"] + " STARPUDIR="}

        output = ""
        for path, language, text in STEP.findall((ROOT / "docs/adding.md").read_text()):
            if language == "sh":
                output += self.succeed("sh", "-ec", text, cwd=self.folder, **environment)
            else:
                (self.folder / path).parent.mkdir(exist_ok=True)
                with (self.folder / path).open("x") as file:
                    file.write(text)

        self.assertEqual(len(re.findall(r"(?m)^ +\d+ +\d+ .* ok$", output)), 2, output)
        totals = re.findall(r"(?m)^\d{3,} passed, 0 failed, \d+ skipped$", output)
        self.assertEqual(len(totals), 1, output)
        symbols = self.succeed("nm", "-g", "--defined-only", self.folder / "lib/libmagmablas.a")
        reference = (self.folder / "docs/reference/other.md").read_text()
        for variant in "sdcz":
            self.assertIn(f" magmablas_{variant}project\n", symbols)
            self.assertIn(f" magma_{variant}project\n", symbols)
            self.assertIn(f"`magma_{variant}project`", reference)

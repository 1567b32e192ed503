"""The manual's links, and the opening examples that no test of their own subject runs."""

import re
import unittest

from support import BUILD, ROOT, InFolder, code_blocks, needs_build, only_once

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose(page).lower())
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@only_once
class Text(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
                target = page.parent / (path or page.name)
                self.assertTrue(target.exists(), f"{page.name} links to {path}")
                if anchor:
                    self.assertIn(anchor, anchors(target), f"{page.name} links to {path}")

    def test_the_design_page_quotes_the_eigensolver_as_it_is(self):
        source = (ROOT / "templates/eigen/zheevd.c").read_text()
        self.assertIn(code_blocks("docs/design.md", "c")[0], re.sub(r"(?m)^ +", "", source))


@needs_build
@only_once
class Commands(InFolder):
    def shell(self, commands):
        """Runs them on the host, in a folder that stands for the checkout."""
        (self.folder / "tools").symlink_to(ROOT / "tools")
        (self.folder / "testing").symlink_to(BUILD / "testing")
        return self.succeed("sh", "-ec", commands, cwd=self.folder, MAGMA_BACKEND="host")

    def test_generator(self):
        example = code_blocks("docs/generator.md", "sh")[0]
        last_line = self.shell(example).splitlines(keepends=True)[-1]
        self.assertEqual(last_line, example.rpartition("# ")[2])

    def test_benchmarks(self):
        output = self.shell(code_blocks("docs/benchmarks.md", "sh")[0])
        self.assertRegex(output, r"dgeqrf +listed +1 +\d")

    def test_performance_at_a_small_order(self):
        example = re.sub(r"-n \d+", "-n 40", code_blocks("docs/performance.md", "sh")[0])
        self.assertRegex(self.shell(example), r"(?m)^ +40 .* ok$")

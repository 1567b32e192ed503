"""The opening example of docs/emulation.md, whose program `make emulate` has built."""

import re
import unittest
from pathlib import Path

from emulated import BUILD, run

PAGE = Path(__file__).resolve().parents[3] / "docs/emulation.md"


class Manual(unittest.TestCase):
    def test_the_example(self):
        (command,) = re.findall(r"(?m)^build/emulated/([^#\n]*)", PAGE.read_text(encoding="utf-8"))
        program, *options = command.split()
        status, output = run(BUILD / program, *options)
        self.assertEqual(status, 0, output)
        self.assertRegex(output, r"(?m) ok$")

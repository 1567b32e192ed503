"""Testers that need no GPU, for the tools that run testers."""

import json
import sys
from pathlib import Path

from support import ROOT, InFolder, only_once, run


@only_once
class WithMocks(InFolder):
    def install(self, *names):
        text = Path(__file__).with_name("mock_tester.py").read_text()
        (self.folder / "testing").mkdir(exist_ok=True)
        for name in ("dsymv", *names):
            self.script(f"testing/testing_{name}", f"#!{sys.executable} -S\n{text}")
        self.script("nvidia-smi", "#!/bin/sh\necho 570.86.10\n")

    def script(self, name, text):
        (self.folder / name).write_text(text)
        (self.folder / name).chmod(0o755)

    def tool(self, name, *words, status=0, traceback=False, **mock):
        """Runs in the test's folder, with nothing else on PATH."""
        command = (sys.executable, ROOT / "tools" / name, *words)
        environment = {"PATH": str(self.folder), "MOCK": json.dumps(mock), "MAGMA_BACKEND": ""}
        result = run(*command, cwd=self.folder, **environment)
        self.assertEqual(result.returncode, status, result.stdout)
        self.assertEqual("Traceback" in result.stdout, traceback, result.stdout)
        return result.stdout

    def runs(self):
        """The testers' command lines, except for the question which card there is."""
        log = self.folder / "testing/log"
        lines = log.read_text().splitlines() if log.exists() else []
        return [line for line in lines if not line.endswith(" -n 0")]

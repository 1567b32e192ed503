"""What the tests of the built project share. `make test` says which build they look at."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("MAGMABLAS_BUILD", ".")
LIB = BUILD / "lib"
INCLUDES = [f"-I{ROOT}/include", f"-I{ROOT}/generated/include", f"-I{BUILD}/build/include"]
CC = shlex.split(os.environ.get("MAGMABLAS_CC", ""))
LIBS = shlex.split(os.environ.get("MAGMABLAS_LIBS", ""))


def run(*command, cwd=ROOT, **environment):
    """Run a command apart from the make that started the tests; stderr is part of stdout."""
    settings = ("MAKE", "CFLAGS", "NVCC", "GPU_TARGET", "ILP64", "STARPUDIR")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    inherited.pop("O", None)
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**inherited, **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def succeed(self, *command, **options):
        result = run(*command, **options)
        self.assertEqual(result.returncode, 0, result.stdout)
        return result.stdout


needs_build = unittest.skipUnless(CC, "it needs the build that make test describes")

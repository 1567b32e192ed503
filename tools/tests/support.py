"""What the tests of the built project share. `make test` says which build they look at."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("MAGMABLAS_BUILD", ".")
LIB = BUILD / "lib"
INCLUDES = [f"-I{ROOT}/include", f"-I{ROOT}/generated/include", f"-I{BUILD}/build/include"]
CC = shlex.split(os.environ.get("MAGMABLAS_CC", ""))
FC = shlex.split(os.environ.get("MAGMABLAS_FC", ""))
LIBS = shlex.split(os.environ.get("MAGMABLAS_LIBS", ""))
# With this environment, make sees that build as current: it has the settings of `make test`.
SAME_SETTINGS = {**os.environ, "MAKEFLAGS": os.environ.get("MAKEFLAGS", "").partition("-- ")[2]}
SOURCE_FOLDERS = ("mk", "tools", "include", "src", "templates")


def code_blocks(page, language):
    """The fenced blocks of one language in a page of the manual."""
    return re.findall(f"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text())


def copy_paths(names, folder):
    """Copy those files and folders of the project that exist, with their times."""
    for name in names:
        source, target = ROOT / name, folder / name
        if source.is_dir():
            ignored = shutil.ignore_patterns("__pycache__")  # other tests write there
            shutil.copytree(source, target, ignore=ignored, dirs_exist_ok=True)
        elif source.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(source, target)


def run(*command, cwd=ROOT, **environment):
    """Run a command apart from the make that started the tests; stderr is part of stdout."""
    settings = ("MAKE", "CFLAGS", "NVCC", "GPU_TARGET", "ILP64", "STARPUDIR", "DESTDIR", "GIT_")
    settings += ("FAMILY", "PRECISIONS", "AS_MAGMA", "TEST_LDFLAGS")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    inherited.pop("O", None)
    return subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**inherited, **environment},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="surrogateescape",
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

    def refuse(self, message, *command, **options):
        result = run(*command, **options)
        self.assertNotEqual(result.returncode, 0, result.stdout)
        self.assertIn(message, result.stdout)


needs_build = unittest.skipUnless(CC, "it needs the build that make test describes")
needs_fortran = unittest.skipUnless(FC, "it needs a build with gfortran; see make deps")
only_once = unittest.skipUnless(
    BUILD == ROOT, "it does not depend on the build, so only the make test without O= runs it"
)

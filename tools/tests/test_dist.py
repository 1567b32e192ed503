"""make dist, and the life of its tarball on a machine without Python or CUDA."""

import os
import tarfile
import unittest

from installed import Consumer
from support import FC, ROOT, copy_paths, only_once

FAST = ("NVCC=", "CFLAGS=-O0")
MASTER = "templates/blas/host/zlaset.c"


@only_once
@unittest.skipUnless((ROOT / ".git").exists(), "make dist needs a git checkout")
class Dist(Consumer):
    def setUp(self):
        super().setUp()
        self.checkout = self.folder / "checkout"
        listed = self.succeed("git", "ls-files", "-z", "-c", "-o", "--exclude-standard")
        copy_paths(filter(None, listed.split("\0")), self.checkout)
        (self.checkout / "docs/a page, é.md").write_text("tracked")
        self.git("init")
        self.git("add", "--all")
        self.git("commit", "--no-verify", "--no-gpg-sign", "-m", "Start")

        programs = self.folder / "bin"
        programs.mkdir()
        self.python_calls = self.folder / "python was called"
        for name in ("python", "python3"):
            (programs / name).write_text(f"#!/bin/sh\ntouch '{self.python_calls}'\nexit 127\n")
            (programs / name).chmod(0o755)
        self.no_python = {"PATH": f"{programs}:{os.environ['PATH']}", "PYTHON": "python3"}

    def git(self, *arguments):
        author = ("-c", "user.name=test", "-c", "user.email=test@example.org")
        return self.succeed("git", *author, *arguments, cwd=self.checkout)

    def pack(self):
        self.succeed("make", "dist", *FAST, cwd=self.checkout)
        (tarball,) = self.checkout.glob("magmablas-*.tar.gz")
        return tarball

    def unpack(self):
        tarball, downloads = self.pack(), self.folder / "mes téléchargements"
        downloads.mkdir()
        self.succeed("tar", "-xf", tarball, "-C", downloads)
        return downloads / tarball.name.removesuffix(".tar.gz")

    def test_it_holds_the_tracked_and_generated_files_and_has_the_same_bytes_each_time(self):
        (self.checkout / "notes.txt").write_text("untracked")
        first = self.pack().read_bytes()
        with tarfile.open(self.pack()) as archive:
            names = {member.name.partition("/")[2] for member in archive if not member.isdir()}
        tracked = set(filter(None, self.git("ls-files", "-z").split("\0")))
        outputs = [path for path in self.checkout.glob("generated/**/*") if path.is_file()]
        generated = {str(path.relative_to(self.checkout)) for path in outputs}
        self.assertIn("generated/matvec/cuda/csymv.cu", generated)
        fortran = {
            f"generated/fortran/{name}" for name in ("procedures.inc", "module.inc", "SHA256SUMS")
        }
        self.assertEqual(names, tracked | generated | fortran | {"generated/SHA256SUMS"})
        (self.checkout / MASTER).touch()
        self.assertTrue(self.pack().read_bytes() == first)

    def test_an_untracked_source_is_refused(self):
        (self.checkout / "src/forgotten.c").write_text("int forgotten;\n")
        self.refuse("src/forgotten.c", "make", "dist", *FAST, cwd=self.checkout)
        self.assertEqual(list(self.checkout.glob("*.tar.gz")), [])

    def test_it_builds_and_installs_without_python(self):
        release, prefix = self.unpack(), self.folder / "installed"
        goals = ("install", f"prefix={prefix}", "examples", "testing/testing_csymv")
        self.succeed("make", "-j2", *goals, *FAST, cwd=release, **self.no_python)
        self.succeed("make", "-n", "all", *FAST, cwd=release, **self.no_python)
        self.assertFalse(self.python_calls.exists())
        self.assertRegex(self.succeed(release / "testing/testing_csymv", "-n", "50"), "(?m) ok$")

        release.rename(release.with_name("gone"))
        self.check_with_gcc(prefix, "magmablas")
        if FC:
            self.check_with_gfortran(prefix)
        flags = self.pkg_config(prefix, "--static", "--cflags", "--libs", "magmablas")
        self.assertNotIn("-lcudart", flags)
        self.succeed("gcc", "-static", self.project / "readme.c", *flags, cwd=self.folder)
        self.assertEqual(self.succeed(self.folder / "a.out"), "1 3\n")

    def test_an_edited_master_needs_python_and_says_so(self):
        release = self.unpack()
        master, output = release / MASTER, release / "generated/blas/host/slaset.c"
        original, generate = master.read_text(), ("make", "generate", *FAST)
        master.write_text(original + "/* edited */\n")
        message = f"needs Python 3, must run because these differ from the release: {MASTER}"
        self.refuse(message, *generate, cwd=release, **self.no_python)
        self.succeed(*generate, cwd=release)
        self.assertIn("edited", output.read_text())

        master.write_text(original)
        self.succeed(*generate, cwd=release)
        self.assertNotIn("edited", output.read_text())
        self.succeed(*generate, cwd=release, **self.no_python)

    def test_an_edited_header_is_not_given_the_fortran_of_the_release(self):
        release = self.unpack()
        fortran = ("make", "fortran", "FC=", *FAST)
        self.succeed(*fortran, cwd=release, **self.no_python)
        with (release / "include/magma_auxiliary.h").open("a") as header:
            header.write("void magma_added(void);\n")
        self.refuse("if Python 3 is missing", *fortran, cwd=release, **self.no_python)
        self.succeed(*fortran, cwd=release)
        self.assertIn("magmaf_added", (release / "build/fortran/magma.f90").read_text())

    def test_cleangen_keeps_what_it_could_not_make_again(self):
        release = self.unpack()
        self.refuse("only Python 3", "make", "clean", "cleangen", cwd=release, **self.no_python)
        self.succeed("make", "generate", *FAST, cwd=release, **self.no_python)
        self.succeed("make", "cleangen", cwd=release)
        self.assertEqual(os.listdir(release / "generated"), ["README.md"])
        self.refuse("not a git checkout", "make", "dist", *FAST, cwd=release)

"""Building programs against an installed copy, with nothing but what it says about itself."""

import os
import re
import shlex
import shutil
from pathlib import Path

from support import FC, ROOT, InFolder, code_blocks

CONSUMER = Path(__file__).with_name("programs") / "consumer"
# By pkg-config name: the CMake target, a program and what that prints.
LIBRARIES = {
    "magmablas": ("magmablas", "readme.c", "1 3\n"),
    "magmablas_kblas": ("kblas", "kblas_alone.c", "4 7\n"),
    "magmablas_tile": ("tile", "tile.c", "6 10 16\n"),
}


class Consumer(InFolder):
    def setUp(self):
        super().setUp()
        self.project = self.folder / "project"
        shutil.copytree(CONSUMER, self.project)
        for name, page in (
            ("readme.c", "README.md"),
            ("readme.cpp", "README.md"),
            ("tile.c", "docs/tile.md"),
        ):
            (self.project / name).write_text(code_blocks(page, "c")[0])
        (self.project / "program.f90").write_text(code_blocks("docs/fortran.md", "fortran")[0])

    def pkg_config(self, prefix, *arguments):
        output = self.succeed("pkg-config", *arguments, PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig")
        # It escapes each byte of an accented letter.
        return [os.fsdecode(os.fsencode(word)) for word in shlex.split(output)]

    def check_program(self, program, library, prefix, static):
        """It prints the right numbers, and loads our libraries from the prefix or not at all."""
        self.assertIn(LIBRARIES[library][2], self.succeed(program, MAGMA_BACKEND="host"))
        loaded = self.succeed("ldd", program)
        if static:
            self.assertNotIn("libmagmablas", loaded)
        else:
            self.assertIn(f"=> {prefix}/lib/lib{library}.so.", loaded)
        if library == "magmablas_tile" and (prefix / "lib/magmablas/libstarpu-1.4.so").exists():
            self.assertEqual(loaded.count(f"=> {prefix}/lib/magmablas/libstarpu"), 2, loaded)

    def check_with_gcc(self, prefix, library, flags=()):
        program = self.folder / "program"
        gcc = ["gcc", *flags, "-Wall", "-Wextra", "-Werror", self.project / LIBRARIES[library][1]]
        gcc += ["-o", program, *self.pkg_config(prefix, "--cflags", library)]

        self.succeed(*gcc, *self.pkg_config(prefix, "--libs", library))
        self.check_program(program, library, prefix, static=False)

        names = [library, "magmablas"] if library == "magmablas_tile" else [library]
        archives = [f"-l:lib{name}.a" for name in names]
        needs = self.pkg_config(prefix, "--static", "--libs", library)
        self.succeed(*gcc, *archives, "-Wl,--as-needed", *needs)
        self.check_program(program, library, prefix, static=True)

    def check_with_gfortran(self, prefix, package="magmablas", **environment):
        """The manual's program, built by its command."""
        (command,) = re.findall(
            r"(?m)^gfortran (program.*)", (ROOT / "docs/fortran.md").read_text()
        )
        command = f"{shlex.join(FC)} {command.replace('magmablas', package)}"
        environment["PKG_CONFIG_PATH"] = f"{prefix}/lib/pkgconfig"
        self.succeed("sh", "-c", command, cwd=self.project, **environment)
        self.check_fortran_program(self.project / "a.out")

    def check_fortran_program(self, program):
        self.assertEqual(self.succeed(program).split(), ["1.0", "3.0", "0"])

    def configure(self, prefix, flags=()):
        """The command that configures the project."""
        if not shutil.which("cmake"):
            self.skipTest("CMake is not installed")
        options = [f"-DCMAKE_{language}_FLAGS={shlex.join(flags)}" for language in ("C", "CXX")]
        folders = ["-S", self.project, "-B", self.folder / "cmake"]
        return ["cmake", *folders, f"-DCMAKE_PREFIX_PATH={prefix}", *options]

    def check_with_cmake(self, prefix, flags=()):
        self.succeed(*self.configure(prefix, flags))
        self.succeed("cmake", "--build", self.folder / "cmake")
        for library, (target, _, _) in LIBRARIES.items():
            if (prefix / f"lib/lib{library}.so").exists():
                programs = self.folder / "cmake"
                self.check_program(programs / target, library, prefix, static=False)
                self.check_program(programs / f"{target}_static", library, prefix, static=True)

"""make install and make uninstall for the build under test, and programs that use the result."""

import re
import shlex
import shutil
import stat
import unittest
from pathlib import Path

from installed import Consumer
from support import (
    BUILD,
    CC,
    FC,
    LIB,
    LIBS,
    ROOT,
    SAME_SETTINGS,
    code_blocks,
    needs_build,
    needs_fortran,
    only_once,
    run,
)

# A library that was built with sanitizers needs them in the program too.
SANITIZERS = [flag for flag in CC if flag.startswith("-fsanitize")]
SPARSE = ("lib/libmagma_sparse.so", "lib/libmagma_sparse.a")
MAGMA_NAMES = ("lib/libmagma.so", "lib/libmagma.a", "lib/pkgconfig/magma.pc", *SPARSE)
needs_tile = unittest.skipUnless(
    (LIB / "libmagmablas_tile.so").exists(), "the tile layer was not built"
)


def contents(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


@needs_build
class Install(Consumer):
    def command(self, goal, prefix, destdir="", *settings):
        """--old-file keeps make from changing the libraries that other tests look at."""
        return ("make", goal, "--old-file=lib", f"prefix={prefix}", f"DESTDIR={destdir}", *settings)

    def make(self, *arguments):
        return self.succeed(*self.command(*arguments), **SAME_SETTINGS)

    def install(self, name="préfixe d'été #2"):
        self.make("install", self.folder / name)
        return self.folder / name

    def test_the_readme_example_with_gcc(self):
        self.check_with_gcc(self.install(), "magmablas", SANITIZERS)

    def test_an_svd_with_gcc(self):
        flags = self.pkg_config(self.install(), "--cflags", "--libs", "magmablas")
        self.succeed("gcc", *SANITIZERS, "svd.c", *flags, cwd=self.project)
        self.assertEqual(self.succeed("./a.out", cwd=self.project), "5 3\n")

    def test_kblas_with_gcc(self):
        self.check_with_gcc(self.install(), "magmablas_kblas", SANITIZERS)

    @only_once
    def test_a_lapack_program_relinked_as_in_the_manual(self) -> None:
        prefix = self.install("plain")
        (self.folder / "program.c").write_text(
            "void dpotrf_();\nint main(void) { double a = 9; int n = 1, info;\n"
            'dpotrf_("L", &n, &a, &n, &info, 1L); return info || a != 3; }\n'
        )
        (flags,) = re.findall(r"(?m)^gcc (.*)", "".join(code_blocks("docs/lapack.md", "sh")))
        command, path = " ".join(["gcc", *SANITIZERS, flags]), f"{prefix}/lib/pkgconfig"
        self.succeed("sh", "-c", command, cwd=self.folder, PKG_CONFIG_PATH=path)
        settings = {"MAGMABLAS_LAPACK_MIN": "1", "MAGMABLAS_LAPACK_LOG": "1"}
        output = self.succeed(self.folder / "a.out", MAGMA_BACKEND="host", **settings)
        self.assertEqual(output, "magmablas: dpotrf took 1, passed 0\n")

    @needs_tile
    def test_the_tile_example_with_gcc(self):
        self.check_with_gcc(self.install(), "magmablas_tile", SANITIZERS)

    @only_once
    def test_the_commands_in_the_manual(self):
        prefix = self.install("plain")
        shutil.copy(self.project / "readme.c", self.folder / "program.c")
        blocks = "".join(code_blocks("docs/building.md", "sh")).replace("\\\n", "")
        commands = re.findall(r"(?m)^gcc .*", blocks)
        self.assertEqual(len(commands), 2)
        for command, static in zip(commands, (False, True)):
            command = " ".join(["gcc", *SANITIZERS, command.removeprefix("gcc")])
            path = f"{prefix}/lib/pkgconfig"
            self.succeed("sh", "-c", command, cwd=self.folder, PKG_CONFIG_PATH=path)
            self.check_program(self.folder / "a.out", "magmablas", prefix, static)

    @needs_fortran
    def test_fortran_where_pkg_config_drops_the_include_folder_as_it_does_for_usr(self):
        prefix = self.install("plain")
        self.check_with_gfortran(prefix, PKG_CONFIG_SYSTEM_INCLUDE_PATH=f"{prefix}/include")

    @needs_fortran
    def test_fortran_with_cmake(self):
        shutil.copy(self.project / "fortran.cmake", self.project / "CMakeLists.txt")
        # CMake's own rules for modules break on a # in the path.
        self.succeed(*self.configure(self.install("préfixe d'été")), FC=shlex.join(FC))
        self.succeed("cmake", "--build", self.folder / "cmake")
        for target in ("magmablas", "magmablas_static"):
            self.check_fortran_program(self.folder / "cmake" / target)

    def install_as_magma(self):
        self.make("install", self.folder / "magma", "", "AS_MAGMA=1")
        return self.folder / "magma"

    @only_once
    def test_the_names_of_magma_come_on_request_and_go_again(self):
        prefix = self.install("magma")
        plain = contents(prefix)
        self.assertEqual(set(plain) & set(MAGMA_NAMES), set())
        self.install_as_magma()
        self.install_as_magma()
        self.assertEqual(self.pkg_config(prefix, "--modversion", "magma"), ["2.10.0"])
        gcc = ("gcc", *SANITIZERS, self.project / "readme.c", "-o", self.folder / "program")
        flags = self.pkg_config(prefix, "--cflags", "--libs", "magma")
        self.succeed(*gcc, "-lmagma_sparse", *flags)
        self.check_program(self.folder / "program", "magmablas", prefix, static=False)
        needs = self.pkg_config(prefix, "--static", "--cflags", "--libs", "magma")
        archives = (prefix / "lib/libmagma_sparse.a", prefix / "lib/libmagma.a")
        self.succeed(*gcc, *archives, "-Wl,--as-needed", *needs)
        self.check_program(self.folder / "program", "magmablas", prefix, static=True)

        self.assertEqual(contents(self.install("magma")), plain)
        self.make("uninstall", self.install_as_magma())
        self.assertEqual(contents(prefix), [])

    @only_once
    def test_magma_pc_as_sundials_reads_it(self):
        prefix = self.install_as_magma()
        lines = (prefix / "lib/pkgconfig/magma.pc").read_text().splitlines()
        (version,) = (line for line in lines if re.search("Version: [0-9].[0-9].[0-9]", line))
        self.assertEqual(re.findall("[0-9]", version), ["2", "9", "0"])
        (libs,) = (line for line in lines if "Libs:" in line)
        flags = [word for word in libs.split()[1:] if word not in ("-lmagma", "-L${libdir}")]
        program, library = self.folder / "program", prefix / "lib/libmagma.so"
        gcc = ("gcc", *SANITIZERS, self.project / "readme.c", "-o", program)
        self.succeed(*gcc, *self.pkg_config(prefix, "--cflags", "magma"), library, *flags)
        self.check_program(program, "magmablas", prefix, static=False)

    def test_libmagma_a_with_only_cuda_and_the_reference_blas_and_lapack(self):
        folders = [path.parent for path in Path("/usr/lib").glob("*/blas/libblas.so")]
        folders += [path.parent for path in Path("/usr/lib").glob("*/lapack/liblapack.so")]
        if len(folders) != 2:
            self.skipTest("Debian's libblas-dev and liblapack-dev are not installed")
        prefix, program = self.folder / "in place of é #2", self.folder / "program"
        self.make("install", prefix, "", "AS_MAGMA=1")
        source = Path(__file__).with_name("programs") / "any_blas.c"
        gcc = ["gcc", *SANITIZERS, source, "-o", program]
        gcc += self.pkg_config(prefix, "--cflags", "magma")
        theirs = [flag for path in folders for flag in (f"-L{path}", f"-Wl,-rpath,{path}")]
        theirs += [flag for flag in LIBS if flag.startswith(("-L", "-Wl,-rpath", "-lcu"))]
        for ours in ([prefix / "lib/libmagma.a"], [f"-L{prefix}/lib", "-l:libmagma.a"]):
            self.succeed(*gcc, *ours, *theirs, "-llapack", "-lblas")
            self.assertNotIn("OpenBLAS", self.succeed(program, MAGMA_BACKEND="host"))
            self.assertNotRegex(self.succeed("ldd", program), "openblas|lapacke|libmagma")

    @only_once
    @needs_fortran
    def test_fortran_as_the_build_script_of_an_application_finds_magma(self):
        prefix = self.install_as_magma()
        self.check_with_gfortran(prefix, package="magma")
        folders = (f"-I{prefix}/include", f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib")
        self.succeed(*FC, "program.f90", *folders, "-lmagma", cwd=self.project)
        self.check_fortran_program(self.project / "a.out")

    @only_once
    def test_a_real_magma_is_neither_overwritten_nor_removed(self):
        prefix = self.install_as_magma()
        theirs = [prefix / name for name in (*MAGMA_NAMES, "include/magma.mod")]
        for path in theirs:
            path.unlink(missing_ok=True)
        before = contents(prefix)
        for path in theirs:
            path.symlink_to("libmagma.so.2") if path.suffix == ".so" else path.write_text("MAGMA's")
            command = self.command("install", prefix, "", "AS_MAGMA=1")
            self.refuse(f"{path}' belongs to something else", *command, **SAME_SETTINGS)
            path.unlink()
            self.assertEqual(contents(prefix), before)
        command = self.command("install", prefix, "", "AS_MAGMA=yes")
        self.refuse("AS_MAGMA must be 1 or 0", *command, **SAME_SETTINGS)

        for path in theirs:
            path.write_text("MAGMA's")
        self.make("uninstall", prefix)
        self.assertEqual({path for path in prefix.rglob("*") if path.is_file()}, set(theirs))

    def test_cmake_after_moving_the_installation(self):
        moved = self.install("first").rename(self.folder / "déplacé ici")
        self.check_with_cmake(moved, SANITIZERS)

    @only_once
    def test_cmake_versions_and_components(self):
        prefix = self.install()
        (version,) = self.pkg_config(prefix, "--modversion", "magmablas")
        self.assertIn(f'"{version}"', (prefix / "include/magmablas_config.h").read_text())
        for path in prefix.glob("lib/libmagmablas_tile.*"):
            path.unlink()
        for request, refusal in (
            (f"{version} EXACT", None),
            ("0.0.1", None),
            (f"0...{version}", None),
            (f"0...<{version}", "version"),
            ("0.0.1 EXACT", "version"),
            (f"{version}.1", "version"),
            ("99", "version"),
            ("OPTIONAL_COMPONENTS tile", None),
            ("COMPONENTS tile", "no component 'tile'"),
        ):
            (self.project / "CMakeLists.txt").write_text(
                "cmake_minimum_required(VERSION 3.19)\nproject(probe NONE)\n"
                f"find_package(magmablas {request} REQUIRED NO_CMAKE_SYSTEM_PATH"
                " NO_SYSTEM_ENVIRONMENT_PATH)\n"
            )
            result = run(*self.configure(prefix))
            self.assertEqual(result.returncode != 0, bool(refusal), request + result.stdout)
            if refusal:
                self.assertIn(refusal, result.stdout)

    @only_once
    def test_destdir_is_in_no_file_and_all_can_read_them(self):
        stage = self.folder / 'stage: "à, b"; `c`'
        command = self.command("install", "/usr", stage)
        self.succeed("sh", "-c", 'umask 077 && exec "$@"', "sh", *command, **SAME_SETTINGS)
        self.assertEqual(self.pkg_config_line(stage / "usr", "prefix="), "prefix=/usr")
        self.assertNotIn("rpath,${libdir}", self.pkg_config_line(stage / "usr", "Libs:"))
        for name in ("include/magma_v2.h", "include/magma_config.h", "lib/libmagmablas.so.0"):
            self.assertTrue((stage / "usr" / name).is_file(), name)
        for path in stage.rglob("*"):
            self.assertTrue(path.stat().st_mode & stat.S_IROTH, path)
            if path.suffix in (".pc", ".cmake", ".txt"):
                for place in (self.folder, ROOT / "external", BUILD / "build"):
                    self.assertNotIn(str(place), path.read_text(), path)
        self.make("uninstall", "/usr", stage)
        self.assertEqual(contents(stage), ["usr"])

    def pkg_config_line(self, prefix, start):
        return re.search(f"(?m)^{start}.*", (prefix / "lib/pkgconfig/magmablas.pc").read_text())[0]

    @only_once
    def test_uninstall_removes_just_what_was_installed_and_needs_no_build(self):
        prefix = self.folder / "shared prefix"
        (prefix / "lib/pkgconfig").mkdir(parents=True)
        (prefix / "lib/libmagmablas_mine.so").write_text("mine")
        before = contents(prefix)
        self.install(prefix.name)
        (prefix / "include/magmablas/mine.h").write_text("mine")

        bare = self.folder / "bare"
        shutil.copytree(ROOT / "mk", bare / "mk")
        (bare / "tools/setup").mkdir(parents=True)
        for name in ("Makefile", "tools/setup/install.sh"):
            shutil.copy(ROOT / name, bare / name)
        sources = contents(bare)
        command = (*self.command("uninstall", prefix), "CC=false", "NVCC=false", "PYTHON=false")
        self.succeed(*command, cwd=bare)
        mine = ["include", "include/magmablas", "include/magmablas/mine.h"]
        self.assertEqual(contents(prefix), sorted(before + mine))
        self.assertEqual(contents(bare), sources)
        self.refuse("give the prefix and DESTDIR that make install had", *command, cwd=bare)

    @only_once
    def test_installing_again_drops_the_files_of_the_last_release(self):
        prefix = self.install()
        fresh = contents(prefix)
        (prefix / "include/retired.h").write_text("old")
        manifest = prefix / "lib/magmablas/installed.txt"
        manifest.write_text("include/retired.h\n" + manifest.read_text())
        self.install()
        self.assertEqual(contents(prefix), fresh)
        self.make("uninstall", prefix)
        self.assertEqual(contents(prefix), [])

    @only_once
    def test_a_bad_destination_is_named_and_nothing_changes(self):
        other = self.folder / "other"
        (other / "include").mkdir(parents=True)
        (other / "include/magma_v2.h").write_text("MAGMA's")
        before = contents(self.folder)
        for prefix, destdir, message in (
            (other, "", "magma_v2.h' belongs to something else"),
            (other / "include/magma_v2.h/below", "", "is not a folder"),
            (self.folder / "a,b", "", "must have none of"),
            (self.folder / "a:b", "", "must have none of"),
            (self.folder / "a  b", "", "repeated spaces"),
            ("usr", self.folder / "stage", "must start with /"),
        ):
            self.refuse(message, *self.command("install", prefix, destdir), **SAME_SETTINGS)
        self.refuse("prefix is empty", *self.command("install", ""), "-n", **SAME_SETTINGS)
        self.assertEqual(contents(self.folder), before)

"""The Makefile, on a copy of the sources."""

import os
import re
import shutil

from support import SOURCE_FOLDERS, InFolder, copy_paths, only_once, run

FAST = ("NVCC=", "CFLAGS=-O0", "O=.")
NEW_MASTER = """/* @precisions normal z -> s */
#include "magma_types.h"
int magma_zscal_new(void) { return sizeof(magmaDoubleComplex); }
"""


@only_once
class Make(InFolder):
    def setUp(self):
        super().setUp()
        copy_paths(("Makefile", *SOURCE_FOLDERS), self.folder)
        # The routines' headers are enough for these tests, and make them much faster.
        for path in self.folder.glob("templates/**/*"):
            if path.suffix in (".c", ".cu"):
                path.unlink()
        for name in ("testing", "examples"):
            (self.folder / name).mkdir()

    def make(self, *arguments):
        return self.succeed("make", *arguments, cwd=self.folder)

    def test_builds_follow_the_sources(self):
        self.make("-j4", "lib", *FAST)
        self.make("-q", "lib", *FAST)
        library = self.folder / "lib/libmagmablas.so"

        master = self.folder / "templates/blas/magma/zscal_new.c"
        master.write_text(NEW_MASTER)
        self.assertEqual(self.make("lib", *FAST).count(" CC "), 2)
        self.assertIn("magma_sscal_new", self.succeed("nm", "-D", library))

        master.unlink()
        self.make("install", "DESTDIR=stage here", "prefix=/usr", "FC=", *FAST)
        self.assertNotIn("magma_sscal_new", self.succeed("nm", "-D", library))
        self.assertFalse((self.folder / "generated/blas/magma/sscal_new.c").exists())
        installed = self.folder / "stage here/usr"
        self.assertIn(
            " magmaf_init_\n", self.succeed("nm", "-D", installed / "lib/libmagmablas.so")
        )
        self.assertEqual(
            [path.name for path in installed.glob("include/**/magma.[fm]*")], ["magma.f90"]
        )
        self.succeed(
            "cc", "-fsyntax-only", installed / "include/magma_v2.h", f"-I{installed}/include"
        )

        self.assertIn("-O1", self.make("-n", "lib", *FAST, "CFLAGS=-O1"))
        self.make("clean", "cleangen", *FAST)
        self.assertFalse(library.exists() or any((self.folder / "generated").iterdir()))

    def test_the_generator_runs_only_when_an_input_or_an_output_has_changed(self):
        generate, output = ("generate", *FAST), self.folder / "generated/blas/host/sscal_new.c"
        (self.folder / "templates/blas/host/zscal_new.c").write_text(NEW_MASTER)
        self.make(*generate)
        text = output.read_text()
        for name in ("templates/blas/host/zscal_new.c", "tools/precisions.txt", output):
            self.make(*generate, "PYTHON=false")
            with (self.folder / name).open("a") as file:
                file.write("\n")
            self.refuse("the generator failed", "make", *generate, "PYTHON=false", cwd=self.folder)
            self.make(*generate)
        output.unlink()
        self.make(*generate)
        self.assertEqual(output.read_text(), text + "\n")

    def test_an_error_in_a_master_stops_the_build(self):
        (self.folder / "templates/blas/host/zscal_new.c").write_text(
            NEW_MASTER + "magma_zoops();\n"
        )
        result = run("make", *FAST, cwd=self.folder)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("templates/blas/host/zscal_new.c:4: error", result.stdout)

    def test_make_inc_saved_on_windows(self):
        text = "NVCC =\r\n# réglages\r\nINC = -DFROM_MAKE_INC \r\n"
        (self.folder / "make.inc").write_bytes(text.encode("utf-8-sig"))
        commands = self.make("-n", "static")
        self.assertIn("-DFROM_MAKE_INC ", commands)
        self.assertNotIn("nvcc", commands)

    def test_a_make_inc_that_make_would_misread(self):
        for data in (b"# mine\rNVCC =\r", "NVCC =\n".encode("utf-16")):
            (self.folder / "make.inc").write_bytes(data)
            result = run("make", "-n", "static", cwd=self.folder)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn("save it as UTF-8, with LF or CRLF", result.stdout)

    def test_make_inc_adds_to_the_flags_and_expands_a_tilde(self):
        (self.folder / "make.inc").write_text("NVCC =\nCFLAGS += -g\nprefix = ~/opt\n")
        home = f"{self.folder}/my home"
        commands = self.succeed("make", "-n", "install", "CC=cc", cwd=self.folder, HOME=home)
        self.assertRegex(commands, r"-O\d.* -g ")
        self.assertIn(f"prefix='{home}/opt'", commands)

    def test_every_promised_setting_of_make_inc_takes_effect(self):
        shutil.copy(self.folder / "tools/tests/formats/make.inc", self.folder)
        package = "Name: any\nDescription:\nVersion: 1.4.7\n"
        for name, text in {
            "cuda/bin/nvcc": "#!/bin/sh\necho release 12.8, sm_80 sm_90\n",
            "openblas/include/cblas.h": "",
            "starpu/lib/pkgconfig/starpumpi-1.4.pc": package,
            "starpu/lib/pkgconfig/mpi-c.pc": package,
        }.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
            (self.folder / name).chmod(0o755)
        output = self.succeed(
            "make", "-n", "install", "starpu", cwd=self.folder, HOME=str(self.folder)
        )
        for expected in (
            r"(?m)^ *gcc .* -I/opt/include .*/openblas/include .* -O1 .* -o mine/build/src/",
            r"/cuda/bin/nvcc .*code=sm_80 .*code=sm_90 .* -lineinfo ",
            r"-Wl,-z,now -o mine/lib/",
            r" -L/opt/lib -lmine ",
            r"-rpath,\S*/starpu/lib ",
            r"STARPU_TARBALL='my-starpu.tar.gz'",
            r"\{860,MB_SWEEP_BANDS,1\}",
            re.escape(f"prefix='{self.folder}/opt'"),
        ):
            self.assertTrue(re.search(expected, output), expected)
        config = (self.folder / "mine/build/include/magma_config.h").read_text()
        self.assertIn("#define MAGMA_ILP64", config)
        # The Python package cannot be planned without its interpreter.
        rules = (self.folder / "mk/python.mk").read_text()
        for name in ("PACKAGE_PYTHON", "CXX", "CXXFLAGS"):
            self.assertIn(f"$({name})", rules)

    def test_clean_keeps_the_users_files(self):
        mine = [self.folder / "examples/notes", self.folder / "testing/testing_csymv.csv"]
        for path in mine:
            path.write_text("mine")
        self.make("clean")
        self.assertTrue(all(path.exists() for path in mine))
        self.assertIn("no spaces", run("make", "clean", "O=a b", cwd=self.folder).stdout)

    def test_gpu_targets(self):
        nvcc = self.folder / "nvcc"
        nvcc.write_text("#!/bin/sh\necho release 12.8, sm_70 sm_75 sm_90 sm_100 sm_120\n")
        nvcc.chmod(0o755)
        commands = self.make("-n", "static", f"NVCC={nvcc}", "GPU_TARGET=Blackwell sm_75")
        for code in ("sm_75", "sm_100", "sm_120", "compute_120"):
            self.assertIn(f"code={code} ", commands)
        result = run("make", "-n", f"NVCC={nvcc}", "GPU_TARGET=sm_70", cwd=self.folder)
        self.assertIn("unknown target 'sm_70'", result.stdout)

    def test_blaslib_takes_the_place_of_openblas(self):
        commands = self.make("-n", "shared", "BLASLIB=-lmkl_rt", *FAST)
        self.assertIn(" -lmkl_rt ", commands)
        self.assertNotRegex(commands, "-lopenblas|-llapacke")

    def test_deps_is_silent_when_all_is_there(self):
        if not re.search("^starpumpi", run("pkg-config", "--list-all").stdout, re.M):
            self.skipTest("the system has no StarPU")
        if not shutil.which("gfortran"):
            self.skipTest("the system has no gfortran")
        self.assertEqual(self.make("deps"), "")

    def test_deps_goes_on_without_optional_packages(self):
        programs = self.folder / "bin"
        programs.mkdir()
        scripts = {
            "pkg-config": 'test "$2" = openblas -o "$2" = lapacke',
            "apt-get": "exit 100",
            "sudo": '"$@"',
        }
        for name, text in scripts.items():
            (programs / name).write_text(f"#!/bin/sh\n{text}\n")
            (programs / name).chmod(0o755)
        path = f"{programs}:{os.environ['PATH']}"
        output = self.succeed("make", "deps", cwd=self.folder, PATH=path)
        self.assertRegex(output, "going on without.* libstarpu-dev")

    def test_deps_asks_for_gfortran_and_goes_on_without_it(self):
        programs = self.folder / "bin"
        programs.mkdir()
        for name in ("gcc", "g++", "python3", "pkg-config", "mpirun"):
            (programs / name).symlink_to(shutil.which("true"))
        deps = (shutil.which("sh"), "tools/setup/deps.sh")
        output = self.succeed(*deps, cwd=self.folder, PATH=str(programs), CC="gcc")
        self.assertIn("going on without gfortran, which only the Fortran module needs", output)

    def test_without_starpu_the_tile_layer_is_left_out_and_counts_as_skipped(self):
        hidden = {"PKG_CONFIG_LIBDIR": str(self.folder), "PKG_CONFIG_PATH": "", "STARPUDIR": ""}
        commands = self.succeed("make", "-n", "test", *FAST, cwd=self.folder, **hidden)
        self.assertIn("Leaving out libmagmablas_tile", commands)
        self.assertIn("--skipped 'the tile layer: StarPU is not installed", commands)
        self.assertNotIn("src/tile", commands)

    def test_without_gfortran_only_the_module_is_left_out_and_counts_as_skipped(self):
        commands = self.make("-n", "test", "FC=missing", *FAST)
        self.assertIn("Leaving out magma.mod", commands)
        self.assertIn("""--skipped 'the Fortran example: FC, which is "missing",""", commands)
        self.assertIn("fortran/shared.o", commands)
        self.assertNotRegex(commands, "missing -")

    def test_a_prototype_that_fortran_cannot_have_stops_only_a_strict_build(self):
        (self.folder / "templates/include/magmablas/zscal_new.h").write_text(
            "/* @precisions normal z -> s */\nvoid magma_zscal_new(int (*next)(void));\n"
        )
        fortran = ("make", "fortran", "FC=", *FAST)
        self.refuse("zscal_new.h:2: error: magma_sscal_new", *fortran, "WERROR=1", cwd=self.folder)
        self.assertIn(":2: warning: magma_sscal_new", self.make(*fortran[1:], "WERROR="))

    def test_a_build_without_cuda_avoids_a_starpu_with_it(self):
        packages = self.folder / "external/starpu/lib/pkgconfig"
        packages.mkdir(parents=True)
        for name in ("starpu-1.4", "starpumpi-1.4"):
            text = f"Name: {name}\nDescription:\nVersion: 1.4.7\nLibs.private: -lcudart\n"
            (packages / f"{name}.pc").write_text(text)
        self.assertNotIn("external/starpu", self.make("-n", "lib", *FAST))
        self.refuse("has CUDA", "make", *FAST, "STARPUDIR=external/starpu", cwd=self.folder)

    def test_starpu_names_a_missing_tarball(self):
        result = run("make", "starpu", "STARPU_TARBALL=no such.tar.gz", *FAST, cwd=self.folder)
        self.assertNotEqual(result.returncode, 0)
        self.assertIn("there is no file 'no such.tar.gz'", result.stdout)

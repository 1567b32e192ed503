"""The Fortran interface and its generator. test_install.py tries an installed copy."""

import re
import sys
from pathlib import Path

from fortran.procedures import is_wanted
from support import (
    BUILD,
    CC,
    FC,
    INCLUDES,
    LIB,
    LIBS,
    ROOT,
    InFolder,
    needs_build,
    needs_fortran,
    only_once,
    run,
)

PROGRAMS = Path(__file__).with_name("programs")
OUTPUTS = BUILD / "build/fortran"
HEADER = ROOT / "src/magma/fortran.h"
GENERATE = (sys.executable, ROOT / "tools/generate_fortran.py")
COMPILE = (*CC, *INCLUDES, f"-I{ROOT}/src")
STRICT = ("-Wall", "-Wextra", "-Werror")
SHARED = (f"-L{LIB}", f"-Wl,-rpath,{LIB}", "-lmagmablas")


def has_wide_integers():
    return "#define MAGMA_ILP64" in (BUILD / "build/include/magma_config.h").read_text()


@needs_build
class Generator(InFolder):
    def command(self, source, *flags):
        """Preprocesses the source, and gives the command that translates it."""
        headers = self.folder / "headers.i"
        self.succeed(*CC, *flags, *INCLUDES, f"-I{ROOT}/src", "-E", "-dD", source, "-o", headers)
        return (*GENERATE, headers, "-o", self.folder)

    def test_every_routine_of_the_library_has_a_procedure_and_an_interface(self):
        symbols = self.succeed("nm", "-D", "--defined-only", LIB / "libmagmablas.so")
        reported = re.findall(r"(\w+) gets no Fortran form", self.succeed(*self.command(HEADER)))
        routines = set(filter(is_wanted, re.findall(r" T (\w+)", symbols))) - set(reported)
        names = {name.replace("_", "f_", 1).removesuffix("_internal").lower() for name in routines}
        self.assertGreater(len(names), 400)
        procedures = set(re.findall(r" [TW] (\w+)_\n", symbols))
        self.assertEqual(names - procedures, set())
        module = (OUTPUTS / "magma.f90").read_text()
        declared = re.findall(r"(?:subroutine|function|interface) (\w+f_\w+)", module)
        self.assertEqual(set(declared), procedures)

    def test_the_texts_fit_any_build_so_that_a_tarball_can_have_them(self):
        for name in ("magma_config.h", "magmablas_config.h"):
            (self.folder / name).touch()
        self.succeed(*self.command(HEADER, f"-I{self.folder}"))
        for name in ("procedures.inc", "module.inc"):
            self.assertTrue((self.folder / name).read_text() == (OUTPUTS / name).read_text(), name)

    @only_once
    def test_what_cannot_be_translated_is_named_with_its_place_and_the_reason(self):
        cases = {
            "magma_a": ("void magma_a(struct plan plan);", "no type for 'struct plan'"),
            "magma_b": (
                "void magma_b(int n, void (*visit)(int, int));",
                "argument 2 is a function",
            ),
            "magma_c": ("void magma_c(const char *name);", "a string"),
            "magma_d": ("void magma_d(int n, ...);", "'...'"),
            "magma_e": ("void magma_e(magma_order_t order);", "no magma_order_const"),
            "magma_f": ("#define magma_f(n) magma_a(n)", "it is a macro"),
            "magma_g": ("void (*magma_g(int n))(void);", "cannot read"),
            "magma_h": ("void magma_H(void); void magma_h(void);", "is magmaf_h too"),
            "magma_" + 60 * "i": (f"void magma_{60 * 'i'}(void);", "too long"),
        }
        source = self.folder / "odd.h"
        source.write_text("\r\n".join(text for text, _ in cases.values()))
        command = self.command(source)
        self.refuse("odd.h:1: error: magma_a gets no", *command, "--strict")
        self.assertFalse((self.folder / "module.inc").exists())
        output = self.succeed(*command)
        for line, (name, (_, why)) in enumerate(cases.items(), 1):
            self.assertRegex(output, f"odd.h:{line}: warning: {name} gets no .*{re.escape(why)}")
        offsets = [f"magmaf_{letter}off{rank}d" for letter in "sdczi" for rank in "12"]
        declared = re.findall(r"subroutine (\w+)", (self.folder / "module.inc").read_text())
        self.assertEqual(declared, [*offsets, "magmaf_h"])

    @only_once
    @needs_fortran
    def test_new_kinds_of_routines_need_no_edit(self):
        source = PROGRAMS / "users_routines.c"
        self.assertNotIn("users_routines", self.succeed(*self.command(source)))
        module = (self.folder / "module.inc").read_text()
        kind = "c_long_long" if has_wide_integers() else "c_int"
        (self.folder / "magma.f90").write_text(module.replace("@INT_KIND@", kind))
        library = ("-DMB_SHARED", "-include", source, "-x", "c", "-c", "procedures.inc")
        self.succeed(*COMPILE, *STRICT, "-O0", *library, cwd=self.folder)
        sources = ("magma.f90", PROGRAMS / "users_routines.f90", "procedures.o")
        self.succeed(
            *FC, *STRICT, *sources, LIB / "libmagmablas.a", *SHARED, *LIBS, cwd=self.folder
        )
        output = self.succeed(self.folder / "a.out")
        self.assertEqual(output, f"121 0x10 0x20 0x30 {2**40} 0x40 0x50\n0x60 0x70 }};\n")


@needs_fortran
class Programs(InFolder):
    def check(self, name, *flags):
        """Every check in the program's text must run, and hold."""
        source = PROGRAMS / name
        self.succeed(*FC, "-O0", "-fcheck=all", source, *flags, *LIBS, cwd=self.folder)
        output = self.succeed(self.folder / "a.out", ASAN_OPTIONS="allocator_may_return_null=1")
        checks = re.findall(r'call check\w*\("(.*?)"', source.read_text())
        self.assertEqual(sorted(re.findall(r"(?m)^(.*) ok$", output)), sorted(checks), output)
        return output

    def check_applications(self, *flags):
        self.check("applications.F90", *flags, *["-fdefault-integer-8"] * has_wide_integers())

    def test_the_calls_of_applications(self):
        self.check_applications(*STRICT, f"-I{OUTPUTS}", *SHARED)

    def test_the_same_without_the_module_and_with_the_archive(self):
        lax = ("-DEXTERNAL", "-fallow-argument-mismatch")
        self.check_applications(*lax, LIB / "libmagmablas.a")

    def test_each_kind_of_argument_and_result(self):
        output = self.check("conventions.f90", *STRICT, "-std=f2008", f"-I{OUTPUTS}", *SHARED)
        self.assertIn("magmablas_dsyevd: argument 1 has an illegal value", output)

    def test_the_module_rejects_wrong_calls(self):
        other = 4 if has_wide_integers() else 8
        for call, message in (
            (f"magmaf_dpotrf('L', 1_{other}, A, n, info)", "Type mismatch in argument .n."),
            ("magmaf_zpotrf('L', n, A, n, info)", "Type mismatch in argument .a."),
            ("magmaf_dpotrf_gpu('L', n, A, n, info)", "mismatch in argument .da."),
            ("magmaf_dpotrf('L', n, A, n)", "Missing actual argument for argument .info."),
        ):
            source = self.folder / "wrong.f90"
            variables = "real(8) :: A(1)\ninteger(magma_int_kind) :: n, info"
            source.write_text(f"use magma\n{variables}\ncall {call}\nend\n")
            result = run(*FC, "-fsyntax-only", f"-I{OUTPUTS}", source, LC_ALL="C")
            self.assertRegex(result.stdout, f"Error: .*{message}")

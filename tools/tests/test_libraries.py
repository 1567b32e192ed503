"""The libraries and headers, as a user's program meets them."""

import re
from pathlib import Path

from support import CC, INCLUDES, LIB, LIBS, InFolder, code_blocks, needs_build, run

PROGRAMS = Path(__file__).with_name("programs")
# The real one is not built with sanitizers, which would object to the clash themselves.
OTHER_MAGMA = (*CC, "-fno-sanitize=all", "-shared", "-fPIC", PROGRAMS / "other_magma.c")


@needs_build
class Libraries(InFolder):
    def symbols(self, *options):
        return set(re.findall(r" [A-Za-z] (\w+)", self.succeed("nm", *options)))

    def build(self, source, *libraries):
        program = self.folder / "program"
        flags = ["-Wall", "-Wextra", "-Werror", f"-L{LIB}", f"-Wl,-rpath,{LIB}"]
        self.succeed(*CC, *INCLUDES, *flags, source, *libraries, *LIBS, "-o", program)
        return program

    def test_the_shared_library_exports_what_the_headers_declare_and_no_more(self):
        source = self.folder / "all.c"
        source.write_text('#include "magma_v2.h"\n#include "kblas.h"\n')
        text = self.succeed(*CC, *INCLUDES, "-E", "-P", source)
        text = re.sub(r"__typeof__ *\(\w+\)", "int", text)  # another spelling of a routine
        declarations = re.findall(r"\bextern [^;(]*?(\w+) *[;(]", text)
        ours = re.compile("magma|MAGMA|kblas|lapack_|cublas_")
        declared = set(filter(ours.match, declarations))
        self.assertGreater(len(declared), 100)
        exported = self.symbols("-D", "--defined-only", LIB / "libmagmablas.so")
        fortran = set(filter(re.compile("(magma|magmablas|kblas)f_").match, exported))
        self.assertEqual(exported - fortran, declared)

    def test_the_shared_library_has_a_versioned_name_and_needs_no_solver(self):
        dynamic = self.succeed("readelf", "-d", LIB / "libmagmablas.so")
        self.assertRegex(dynamic, r"SONAME.*libmagmablas\.so\.\d+\]")
        self.assertNotRegex(dynamic, "cusparse|cusolver")

    def test_the_libraries_need_neither_lapacke_nor_what_only_openblas_has(self):
        needed = re.findall(r" U (\w+)", self.succeed("nm", "-u", *LIB.glob("libmagmablas*.a")))
        self.assertIn("cblas_dgemm", needed)
        # Its extensions of CBLAS too.
        private = re.compile(r"LAPACKE_|openblas|goto|cblas_\w+(matcopy|geadd|axpby|gemm3m|gemmt)")
        self.assertEqual(list(filter(private.match, needed)), [])

    def test_the_kblas_libraries_neither_have_nor_need_magma_symbols(self):
        for options in (
            ("-D", LIB / "libmagmablas_kblas.so"),
            ("-g", LIB / "libmagmablas_kblas.a"),
        ):
            symbols = self.symbols(*options)
            self.assertIn("kblas_zhemv_async", symbols)
            self.assertEqual([name for name in symbols if name.lower().startswith("magma")], [])

    def test_kblas_links_beside_another_magma(self):
        other = self.folder / "libother.so"
        self.succeed(*OTHER_MAGMA, "-o", other)
        for ours in ("-lmagmablas_kblas", LIB / "libmagmablas_kblas.a"):
            for order in ((ours, other), (other, ours)):
                program = self.build(PROGRAMS / "beside_magma.c", *order)
                self.assertEqual(self.succeed(program, MAGMA_BACKEND="host"), "8 11\n")

    def test_the_whole_library_beside_another_magma_names_the_clash(self):
        other, source = self.folder / "libother.so", self.folder / "both.c"
        self.succeed(*OTHER_MAGMA, "-o", other)
        source.write_text(
            '#include "magma_v2.h"\n'
            "int main(void) { return -magma_init() + !isnan(MAGMA_Z_NAN.x); }"
        )
        for order, status in (
            (("-lmagmablas", other), 103),
            ((LIB / "libmagmablas.a", other), 103),
            ((other, "-lmagmablas"), 0),  # the other's magma_init
        ):
            result = run(self.build(source, "-Wl,--no-as-needed", *order))
            self.assertEqual(result.returncode, status, result.stdout)
            self.assertEqual(result.stdout.count(f"also has MAGMA, from {other},"), 1)

    def test_the_headers_follow_either_header_of_cublas(self):
        if "-lcublas" not in LIBS:
            self.skipTest("the build has no CUDA")
        source = self.folder / "legacy.c"
        for header, call in (("cublas.h", "cublasInit()"), ("cublas_v2.h", "cublasCreate(0)")):
            source.write_text(
                f'#include <{header}>\n#include "kblas.h"\n#include "magma.h"\n'
                f'#include "magma_operators.h"\nint main(void) {{ return {call}; }}\n'
            )
            for language in ("c", "c++"):
                self.succeed(*CC, *INCLUDES, "-Werror", "-fsyntax-only", "-x", language, source)

    def test_cpp_operators(self):
        self.succeed(self.build(PROGRAMS / "operators.cpp", "-lmagmablas", "-lstdc++"))

    def test_the_examples_in_the_manual(self):
        source = self.folder / "example.c"
        for page, expected in (
            ("README.md", "1 3\n"),
            ("docs/routines.md", "4 7\n"),
            ("docs/solvers.md", "1 3, 3 7\n"),
        ):
            with self.subTest(page):
                source.write_text(code_blocks(page, "c")[0])
                self.assertEqual(self.succeed(self.build(source, "-lmagmablas")), expected)

    def test_a_bad_argument_prints_one_line_and_returns(self):
        source = self.folder / "bad.c"
        source.write_text(
            '#include "magmablas.h"\n'
            "int main(void) { return -magmablas_dsymv(MagmaLower, -1, 1, 0, 1, 0, 1, 0, 0, 1, 0); }"
        )
        result = run(self.build(source, LIB / "libmagmablas.a"))
        self.assertEqual(result.returncode, 2)
        self.assertEqual(result.stdout, "magmablas_dsymv: argument 2 has an illegal value\n")

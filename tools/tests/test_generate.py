"""The precision generator, through its functions and its command line."""

import random
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import generate
from generator.renaming import SourceError, load_tables
from support import only_once

TABLE = load_tables()
HEAD = "// @precisions normal z -> s d c\n"


def rename(text, variant):
    return generate.translate(text, variant, TABLE, Path("zsymv.c"))


class Renaming(unittest.TestCase):
    def test_text_that_substring_rules_damage_is_kept(self):
        text = "double elapsed; magma_destroy(q); /* complexity of dzgemv */ int z, dz, size_z;"
        for variant in TABLE.variants:
            self.assertEqual(rename(text, variant), text)

    def test_limits_follow_the_real_type(self):
        self.assertEqual(rename("DBL_EPSILON", "c"), "FLT_EPSILON")
        self.assertEqual(rename("DBL_EPSILON", "sc"), "FLT_EPSILON")
        self.assertEqual(rename("DBL_EPSILON", "dz"), "DBL_EPSILON")

    def test_prefixes_and_suffixes(self):
        self.assertEqual(
            rename("magmablas_zsymv_work cublasZsymv_64 cblas_zdotc_sub cublasDznrm2", "c"),
            "magmablas_csymv_work cublasCsymv_64 cblas_cdotc_sub cublasScnrm2",
        )

    def test_irregular_names(self):
        self.assertEqual(rename("magma_zhemv magma_dznrm2", "d"), "magma_dsymv magma_dnrm2")

    def test_each_role_of_a_mixed_variant(self):
        text = "magma_zsymv magma_zmalloc magma_zmatrix_t magmaDoubleComplex magma_zreal_t"
        self.assertEqual(
            rename(text, "dz"), "magma_dzsymv magma_zmalloc double magmaDoubleComplex double"
        )
        self.assertEqual(
            rename(text, "sc"), "magma_scsymv magma_cmalloc float magmaFloatComplex float"
        )

    def test_names_in_strings_and_includes(self):
        self.assertEqual(rename(r'"api/zsymv.h" "\nzsymv"', "s"), r'"api/ssymv.h" "\nssymv"')

    def test_any_routine_of_blas_and_lapack(self):
        for prefix in ("blasf77_", "lapackf77_", "magma_cblas_"):
            for z, s, c in (
                ("zlarfg", "slarfg", "clarfg"),
                ("zgemv", "sgemv", "cgemv"),
                ("zherk", "ssyrk", "cherk"),
                ("zlanhe", "slansy", "clanhe"),
                ("zlanhs", "slanhs", "clanhs"),
                ("zungtr", "sorgtr", "cungtr"),
                ("zdscal", "sscal", "csscal"),
                ("izamax", "isamax", "icamax"),
                ("dzasum", "sasum", "scasum"),
                ("dlamch", "dlamch", "dlamch"),
            ):
                found = [rename(prefix + z, variant) for variant in ("s", "c", "sc", "dz")]
                self.assertEqual(found, [prefix + name for name in (s, c, c, z)])

    def test_a_reserved_name_without_a_row_is_an_error(self):
        for name in ("magma_zfoo", "cublasZfoo", "cblas_izfoo", "MAGMA_Z_PI", "DBL_DIG"):
            with self.assertRaisesRegex(SourceError, f"zsymv.c:2: .*'{name}'"):
                rename(f"int i;\n{name}();", "s")


class Properties(unittest.TestCase):
    """Seeded random texts made of table names, near misses and separators."""

    SEPARATORS = (" ", "\n", "(", "->", "/* ", '"', ", ", " é ", "\t")

    def samples(self):
        rng = random.Random(1)
        known = [*TABLE.names, *(f"magma_{stem}_q" for stem in TABLE.stems)]
        for _ in range(300):
            words = [rng.choice(("", "", "x", "é", "my_")) + rng.choice(known) for _ in range(12)]
            yield words, [rng.choice(self.SEPARATORS) for _ in words], rng.choice([*TABLE.variants])

    def test_a_text_is_renamed_word_by_word(self):
        for words, gaps, variant in self.samples():
            text = "".join(word + gap for word, gap in zip(words, gaps))
            expected = "".join(rename(word, variant) + gap for word, gap in zip(words, gaps))
            self.assertEqual(rename(text, variant), expected)

    def test_part_of_an_identifier_is_never_renamed(self):
        for words, _, variant in self.samples():
            for word in words:
                if word.startswith(("x", "é", "my_")):
                    self.assertEqual(rename(word, variant), word)

    def test_no_double_precision_name_survives_in_single(self):
        """Apart from the names of the paths on which s and c compute in double."""
        for words, _, _ in self.samples():
            whole = (word for word in words if not word.startswith(("x", "é", "my_")))
            text = " ".join(word for word in whole if "_in_double" not in word)
            for variant in ("s", "c", "sc"):
                self.assertNotRegex(rename(text, variant), r"[Dd]ouble|DBL|_d?z|_Z_")


@only_once
class CommandLine(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.out = self.folder / "out"

    def run_on(self, files, *options):
        for name, data in files.items():
            (self.folder / name).parent.mkdir(exist_ok=True)
            (self.folder / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        masters = [name for name in files if not name.endswith(".txt")]
        command = [sys.executable, generate.__file__, "-o", "out", *options, *masters]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def outputs(self):
        return sorted(str(path.relative_to(self.out)) for path in self.out.rglob("*.*"))

    def assert_fails(self, files, pattern, *options):
        result = self.run_on(files, *options)
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, pattern)
        self.assertFalse(self.out.exists())

    def test_help(self):
        result = self.run_on({}, "--help")
        self.assertEqual(result.returncode, 0)
        self.assertIn("@precisions normal", result.stdout)

    def test_normal_includes_z_and_only_does_not(self):
        result = self.run_on(
            {
                "a/zsymv.c": "/* @precisions normal z -> c s */",
                "b/zsymv.c": "// @precisions only z->dz",
            }
        )
        self.assertEqual(self.outputs(), ["a/csymv.c", "a/ssymv.c", "a/zsymv.c", "b/dzsymv.c"])
        self.assertEqual(sorted(result.stdout.split()), [f"out/{name}" for name in self.outputs()])

    def test_output_keeps_line_numbers_and_has_no_date(self):
        self.run_on({"zsymv.c": HEAD + "\nmagmaDoubleComplex a;\n"})
        text = (self.out / "ssymv.c").read_text()
        self.assertEqual(text, generate.BANNER + '#line 1 "zsymv.c"\n// Variant s.\n\nfloat a;\n')
        self.assertIsNone(re.search(r"\d", generate.BANNER))

    def test_crlf_bom_and_accents_give_the_same_output(self):
        text = HEAD + "// Poincaré, 行列\nmagma_zreal_t r;\n"
        self.run_on({"zsymv.c": text})
        clean = (self.out / "csymv.c").read_bytes()
        self.assertIn("Poincaré, 行列\nfloat r;".encode(), clean)
        result = self.run_on({"zsymv.c": text.replace("\n", "\r\n").encode("utf-8-sig")})
        self.assertEqual(result.returncode, 0)
        self.assertEqual((self.out / "csymv.c").read_bytes(), clean)

    def test_another_encoding_is_named(self):
        self.assert_fails({"zsymv.c": (HEAD + "// é").encode("latin-1")}, "zsymv.c:2: .*UTF-8")

    def test_an_unchanged_output_is_not_rewritten(self):
        self.run_on({"zsymv.c": HEAD})
        before = (self.out / "ssymv.c").stat()
        self.run_on({"zsymv.c": HEAD})
        after = (self.out / "ssymv.c").stat()
        self.assertEqual((before.st_ino, before.st_mtime_ns), (after.st_ino, after.st_mtime_ns))

    def test_prune_removes_orphans_alone(self):
        self.run_on({"zsymv.c": HEAD})
        (self.out / "notes.md").write_text("mine")
        self.run_on({"zsymv.c": "// @precisions only z -> c"}, "--prune")
        self.assertEqual(self.outputs(), ["csymv.c", "notes.md"])

    def test_a_master_is_never_overwritten(self):
        self.assert_fails({"zsymv.c": HEAD}, "not a generated file", "-o", ".")
        self.assertEqual((self.folder / "zsymv.c").read_text(), HEAD)

    def test_bad_directives(self):
        for text, pattern in (
            ("int i;", ":1: .*no directive"),
            ("\n// @precisions normal z -> s q", ":2: .*unknown variant 'q'"),
            ("// @precisions normal z -> s s", ":1: .*twice"),
            ("// @precisions normal d -> s", ":1: .*expected"),
            ("// @precisions normal z ->\nint s;", ":1: .*expected"),
            (HEAD + HEAD, ":2: .*more than one"),
        ):
            self.assert_fails({"zsymv.c": text}, "zsymv.c" + pattern)

    def test_two_outputs_with_one_name(self):
        self.assert_fails({"zsymv.c": HEAD, "zhemv.c": HEAD}, "zhemv.c:1: .*both be out/ssymv.c")

    def test_a_table_of_ones_own(self):
        table = "prefix lower my_\nstems vector zfoo\n"
        self.run_on({"zfoo.c": HEAD + "my_zfoo_x", "t.txt": table}, "--table", "t.txt")
        self.assertTrue((self.out / "dfoo.c").read_text().endswith("my_dfoo_x"))

    def test_a_users_row_replaces_ours(self):
        table = "stems vector zsymv zaxpy\nname real DBL_MIN a b c d\n"
        master = "// @precisions only z -> sc\nmagma_zsymv magma_zaxpy DBL_MIN"
        self.run_on({"zsymv.c": master, "t.txt": table}, "--table", "t.txt")
        self.assertTrue((self.out / "csymv.c").read_text().endswith("magma_csymv magma_caxpy a"))

    def body(self, text, variant):
        result = self.run_on({"zsymv.c": HEAD + text})
        self.assertEqual(result.returncode, 0, result.stderr)
        return (self.out / f"{variant}symv.c").read_text().split("\n", 3)[3], result.stderr

    def test_a_flag_is_renamed_where_it_is_defined_and_not_where_it_is_tested(self):
        form = "#define PRECISION_{}\n # define {} /* x */\n#define {} 1\n"
        tests = "#if defined(PRECISION_z) || defined(PRECISION_c)\n#ifdef COMPLEX\n"
        for flags in ("s REAL SINGLE", "d REAL DOUBLE", "c COMPLEX SINGLE", "z COMPLEX DOUBLE"):
            found = self.body(form.format("z", "COMPLEX", "DOUBLE") + tests, flags[0])
            self.assertEqual(found, (form.format(*flags.split()) + tests, ""))

    def test_macros_that_a_master_manages_itself_are_kept(self):
        for text in (
            "#if WIDE\n#define PRECISION_z\n#else\n#define PRECISION_c\n#endif\n",
            "#define COMPLEX double complex\n#define DOUBLE(x) (2 * (x))\n",
        ):
            self.assertEqual(self.body(text, "s"), (text, ""))

    def test_a_doubtful_name_is_kept_with_one_warning(self):
        for name in ("PRECISION_z", "lapackf77_dlamch", "FLOPS_ZGEMM", "zlanhs_", "cuCreal"):
            text, errors = self.body(f"\n{name} {name}", "s")
            self.assertEqual(text, f"\n{name} {name}")
            self.assertRegex(errors, f"^zsymv.c:3: warning: '{name}' has no row.*\n$")
        self.assertEqual(self.body("zgemv_ lapackf77_dznrm2 cuCrealf zero", "s")[1], "")

    def test_a_row_silences_a_warning(self):
        files = {"zsymv.c": HEAD + "cuCreal", "t.txt": "name real" + " cuCreal" * 5}
        result = self.run_on(files, "--table", "t.txt")
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_bad_table_rows(self):
        for row in (
            "stems tensor zfoo",
            "stems vector zfoo zfoo",
            "suspect tensor z*",
            "stem vector zfoo a",
            "what ever",
        ):
            self.assert_fails(
                {"zsymv.c": HEAD, "t.txt": "\n" + row}, "t.txt:2:", "--table", "t.txt"
            )

"""What docs/moving.md promises to a program that was written for MAGMA."""

import os
import re
from pathlib import Path

from generator.renaming import load_tables
from support import CC, INCLUDES, LIB, LIBS, ROOT, InFolder, code_blocks, needs_build

PAGE = "docs/moving.md"
PREFIXES = (os.environ.get("MAGMADIR"), os.environ.get("CONDA_PREFIX"), "/usr/local/magma", "/usr")
THEIRS = [f"-I{p}/include" for p in PREFIXES if p and Path(p, "include/magma_zbulge.h").exists()]

# A compiler spells a type the same way whatever typedefs it came through.
SHOW = """
#include <magma_v2.h>
#include <stdio.h>
template <class T>
void show_type(const char *name) { printf("%s %s\\n", name, __PRETTY_FUNCTION__); }
void show_value(const char *name, const char *value) { printf("%s %s\\n", name, value); }
void show_value(const char *name, long long value) { printf("%s %lld\\n", name, value); }
"""


def applications():
    """The table's C names for each application, in every precision."""
    section = (ROOT / PAGE).read_text().partition("### Will my program link?")[2].split("\n#")[0]
    table, found = load_tables(), {}
    for row in re.findall(r"(?m)^\| ([^|]+) \| (?:C or C\+\+|Fortran) \| (.*) \|$", section):
        names = [re.sub("^(?!magma)", "magma_", name) for name in re.findall(r"`(\w+)`", row[1])]
        variants = {table.rename(name, variant) for name in names for variant in "sdcz"}
        found.update(dict.fromkeys(row[0].split(", "), sorted(variants)))
    return found


class Programs(InFolder):
    def run_program(self, text, includes, *options):
        source, program = self.folder / "program.c", self.folder / "program"
        source.write_text(text)
        libraries = [f"-L{LIB}", f"-Wl,-rpath,{LIB}", "-lmagmablas", *LIBS]
        self.succeed(*CC, *includes, *options, source, *libraries, "-o", program)
        return self.succeed(program)


@needs_build
class WithOurHeaders(Programs):
    def test_the_example(self):
        self.assertEqual(self.run_program(code_blocks(PAGE, "c")[0], INCLUDES), "1 3\n")

    def test_each_application_links(self):
        needs = applications()
        self.assertGreaterEqual(len(needs), 26)
        headers = "".join(
            f"#include <magma_{name}.h>\n"
            for name in ("batched", "vbatched", "zvbatched", "bulge", *"sdcz")
        )
        for application, names in needs.items():
            with self.subTest(application):
                used = f"void *volatile used[] = {{{', '.join(names)}}};\n"
                main = "int main(void) { bool ok = used[0]; assert(ok); return !ok; }\n"
                self.run_program(headers + used + main, INCLUDES, "-Werror")

    def test_printing(self):
        printed = self.run_program(
            """#include <magma_v2.h>
            int main(void) {
                magmaDoubleComplex z = MAGMA_Z_MAKE(1, -2.5);
                float A[] = {1, 2, 0, 3, -4}, *dA;
                magma_smalloc(&dA, 5);
                magma_ssetvector(5, A, 1, dA, 1, NULL);
                magma_zprint(1, 1, &z, 1);
                magma_sprint_gpu(2, 2, dA, 3, NULL);
                magma_sprint(2, 2, A, 1);
                return magma_free(dA);
            }""",
            INCLUDES,
        )
        self.assertIn(
            "[\n   1.0000-2.5000i\n];\n[\n   1.0000   3.0000\n   2.0000  -4.0000\n];\n", printed
        )
        self.assertIn("magma_sprint: argument 4 ", printed)
        self.assertEqual(printed.count("["), 2)


@needs_build
class WithTheirHeaders(Programs):
    def setUp(self):
        super().setUp()
        if not THEIRS:
            self.skipTest("MAGMA's own headers are not installed; MAGMADIR can name their prefix")
        if "-lcublas" not in LIBS:
            self.skipTest("MAGMA's own headers need a build with CUDA")
        self.sides = (
            INCLUDES,
            [THEIRS[0], "-includestdbool.h", *(["-DMAGMA_ILP64"] if self.is_wide() else [])],
        )

    def preprocessed(self, includes):
        source = self.folder / "all.c"
        source.write_text("#include <magma_v2.h>\n")
        return self.succeed(*CC, *includes, "-E", "-P", "-dD", "-x", "c++", source)

    def is_wide(self):
        return "#define MAGMA_ILP64" in self.preprocessed(INCLUDES)

    def compare(self, pattern, statement):
        """What each side prints for the names that both have, but for macros with arguments."""
        texts = [self.preprocessed(side) for side in self.sides]
        names = set.intersection(*(set(re.findall(rf"\b(?:{pattern})\b", text)) for text in texts))
        names -= set(re.findall(r"#define (\w+)\(", "".join(texts)))
        calls = "".join(statement.format(name) + "\n" for name in sorted(names))
        program = f"{SHOW}int main() {{\n{calls}}}\n"
        outputs = (self.run_program(program, side, "-w", "-x", "c++") for side in self.sides)
        return [dict(line.split(" ", 1) for line in text.splitlines()) for text in outputs]

    def test_the_examples_relink(self):
        outputs = {PAGE: "1 3\n", "README.md": "1 3\n", "docs/routines.md": "4 7\n"}
        for page, expected in outputs.items():
            self.assertEqual(self.run_program(code_blocks(page, "c")[0], self.sides[1]), expected)

    def test_constants(self):
        pattern = r"Magma\w+|MAGMA_ERR\w*|MAGMA_SUCCESS"
        ours, theirs = self.compare(pattern, 'show_value("{0}", +({0}));')
        self.assertGreater(len(ours), 60)
        self.assertEqual(ours, theirs)

    def test_prototypes(self):
        """Ours may return a status in place of nothing, and may promise to leave an array alone."""
        pattern = r"(?:magma|magmablas|lapack|cublas)_\w+(?<!_t)(?<!_ptr)(?<!_queue)"
        ours, theirs = self.compare(pattern, 'show_type<decltype({0})>("{0}");')
        for names in applications().values():
            # Their magma_v2.h lacks these, the last one before version 2.10.
            lacking = "conj|numthreads|syev[rx]|nopiv_expert_vbatched"
            shared = {name for name in names if not re.search(lacking, name)}
            self.assertLessEqual(shared, set(ours))
        for name in ours:
            a, b = (re.split(r"\(|, ", side[name].partition("T = ")[2]) for side in (ours, theirs))
            if b[0] == "void" and a[0].endswith("int"):
                a[0] = "void"
            a = [y if x == f"const {y}" else x for x, y in zip(a, b)] + a[len(b) :]
            with self.subTest(name):
                self.assertEqual(a, b)

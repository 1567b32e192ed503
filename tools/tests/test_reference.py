"""docs/reference is current and complete."""

import re
import unittest

from reference.headers import Incomplete
from reference.pages import pages
from support import LIB, ROOT, InFolder, copy_paths, needs_build

FOLDER = ROOT / "docs/reference"
PAGES = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.glob("*.md")}
# Prototypes, and the table of their arguments.
BLOCK = re.compile(r"```c\n([^`]*)```\n(?:\n(?:- .*\n)+)?(?:\n((?:\|.*\n)+))?")


def arguments(texts):
    """For each prototype shown, the use, memory and meaning of each argument, or None."""
    found = {}
    for code, table in BLOCK.findall("\n".join(texts.values())):
        rows = [line[2:-2].split(" | ") for line in table.splitlines()[2:]]
        facts = {name: rest for names, *rest in rows for name in re.findall(r"\w+", names)}
        for routine, parameters in re.findall(r"(\w+)\(([^)]*)\);", code):
            names = re.findall(r"[ *](\w+),", parameters + ",")
            found[routine] = {name: facts.get(name) for name in names}
    return found


class Pages(unittest.TestCase):
    def test_they_are_current(self):
        current = pages()
        stale = [name for name in {*PAGES, *current} if PAGES.get(name) != current.get(name)]
        self.assertEqual(stale, [], "run make reference")

    def test_every_argument_has_a_use_a_memory_space_and_a_meaning(self):
        found = arguments(PAGES)
        self.assertEqual(len(found), "".join(PAGES.values()).count(");\n"))
        for routine, described in found.items():
            for name, facts in described.items():
                self.assertRegex(
                    " | ".join(facts or []),
                    r"^(in|out|in, out|unused) \| (by value|host|device[a-z, ]*) \| \S",
                    f"{name} of {routine}",
                )

    def test_arrays_whose_type_does_not_tell(self):
        found = arguments(PAGES)
        for routine, name, *expected in (
            ("magmablas_dsyevd", "dw", "out", "device"),
            ("magma_dsyevd", "A", "in, out", "host"),
            ("magma_dsyevd_gpu", "w", "out", "host"),
            ("magma_dgeqr2_gpu", "info", "out", "host"),
            ("magma_dgetrs_gpu", "dA", "in", "device"),
            ("magma_dgetrs_gpu", "ipiv", "in", "host"),
            ("magma_dgetrs_batched", "dipiv", "in", "device, array of pointers"),
            ("magmablas_dlarfg", "dalpha", "in, out", "device"),
            ("magma_dsetmatrix", "src", "in", "host"),
            ("magma_igetvector", "src", "in", "device"),
            ("magma_igetvector", "dst", "out", "host"),
            ("magma_free_pinned", "ptr", "in", "host"),
            ("kblas_dsymv", "dy", "in, out", "device"),
            ("MORSE_Tile_to_Lapack", "A", "out", "host"),
            ("MORSE_TASK_dsyr2k", "C", "in, out", "host"),
        ):
            self.assertEqual(found[routine][name][:2], expected, f"{name} of {routine}")

    def test_links_lead_somewhere(self):
        for page, text in PAGES.items():
            for path, anchor in set(re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text)):
                target = (FOLDER / (path or page)).read_text(encoding="utf-8")
                headings = re.findall(r"(?m)^#+ (.*)", target.lower().replace(",", ""))
                anchors = ["", *(heading.replace(" ", "-") for heading in headings)]
                self.assertIn(anchor, anchors, f"{page} links to {path}")


@needs_build
class Symbols(InFolder):
    def test_every_exported_symbol_is_there(self):
        # The layers export the names of LAPACK and ScaLAPACK, which have their own manuals.
        libraries = set(LIB.glob("libmagmablas*.so")) - set(LIB.glob("*lapack.so"))
        listing = self.succeed("nm", "-D", "--defined-only", *libraries)
        exported = set(re.findall(r" [A-Za-z] (\w+)", listing))
        self.assertIn("magmablas_dsyevd", exported)
        # A Fortran procedure goes by its routine. docs/fortran.md has those without a routine.
        fortran = r"^(magma|magmablas|kblas)f_(\w+?)(_32|_64)?_$"
        own = {"magmaf_status_", *(f"magmaf_{x}off{rank}d_" for x in "sdczi" for rank in "12")}
        names = {re.sub(fortran, r"\1_\2", name) for name in exported - own}
        listed = re.findall(r"(?m)^- .*", "\n".join(PAGES.values()))
        documented = {*arguments(PAGES), *re.findall(r"\w+", " ".join(listed))}
        self.assertEqual(sorted(names - documented), [])


class NewRoutine(InFolder):
    def pages_with(self, comment, parameters):
        copy_paths(("include", "templates/include"), self.folder)
        (self.folder / "templates/include/magmablas/zscal_new.h").write_text(
            f"/* @precisions normal z -> d */\n\n{comment}\nvoid magma_zscal_new({parameters});\n"
        )
        return pages(self.folder)

    def test_its_comment_describes_it(self):
        texts = self.pages_with(
            "/* New.\n * @param dQ [out] one\n * more\n * @param x [in, device] other */",
            "double *dQ, int lddq, double *x, magma_queue_t queue",
        )
        self.assertIn("### magma_zscal_new\n\nNew.\n", texts["other.md"])
        found = arguments(texts)["magma_dscal_new"]
        self.assertEqual(found["dQ"], ["out", "device", "one more"])
        self.assertEqual(found["x"], ["in", "device", "other"])
        self.assertIn("leading dimension of `dQ`", found["lddq"][2])

    def test_a_gap_is_named(self):
        for comment, parameters, message in (
            ("", "int n", "zscal_new.h:4: error: magma_zscal_new has no comment"),
            ("/* New. */", "int odd", "'odd' of magma_zscal_new has no description"),
            ("/* New. */", "double *A, magma_queue_t queue", "'A' .* has no memory space"),
            ("/* New. */", "double *dy", "'dy' .* has no memory space"),
            ("/* New. @param Q one */", "double *Q", "'Q' .* needs the tag in, out"),
            ("/* New. @param Q [gpu] one */", "double *Q", "expected a row like"),
        ):
            with self.subTest(message), self.assertRaisesRegex(Incomplete, message):
                self.pages_with(comment, parameters)

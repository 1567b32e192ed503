"""Every kernel of the library, in each of its instances, has run."""

import re
import unittest

from emulated import BUILD, run

# builtins.h puts the tag on kernels. What is local to one has a :: after its parameters.
KERNEL = re.compile(
    r"^([0-9a-f]+) [tTW] (.*\[abi:kernel\](?!.*\)::\{?\w+[(\[]).*\))$", re.MULTILINE
)


def kernels_in(file):
    """Each kernel's address and name."""
    _, symbols = run("nm", "--demangle", "--defined-only", file)
    return [(int(address, 16), name) for address, name in KERNEL.findall(symbols)]


class Coverage(unittest.TestCase):
    def test_every_kernel_has_run(self):
        lines = (BUILD / "kernels.log").read_text().splitlines()
        launches = {(int(a, 16), program) for a, program in (line.split(" ", 1) for line in lines)}
        have_run = {
            name
            for program in {program for _, program in launches}
            for address, name in kernels_in(program)
            if (address, program) in launches
        }
        kernels = {name for _, name in kernels_in(BUILD / "libmagmablas.a")}
        kernels.remove("empty_kernel[abi:kernel]()")  # only its occupancy is asked for
        print(f"% {len(kernels & have_run)} of {len(kernels)} kernels have run")
        self.assertTrue(kernels)
        if missing := sorted(kernels - have_run):
            self.fail("no tester's case reaches\n" + "\n".join(missing))

"""What a type checker sees."""

import pytest

PROGRAM = """
from typing import Any, assert_type
import numpy as np
from numpy.typing import NDArray
import magmablas as mb

class Tensor:
    def __dlpack_device__(self) -> tuple[int, int]: return 1, 0

t, a = Tensor(), np.eye(2)
for result in (mb.solve(a, [1, 2]), mb.eigh([[1]]).eigenvalues, mb.svdvals(a)):
    assert_type(result, NDArray[Any])
assert_type(mb.eigh(t, t), mb.EighResult[Tensor])
assert_type(mb.eigh(t, eigvals_only=True), Tensor)
assert_type(mb.svd(t).S, Tensor)
assert_type(mb.svd(t, compute_uv=False), Tensor)
assert_type(mb.qr(t).Q, Tensor)
assert_type(mb.qr(t, pivoting=True), tuple[Tensor, Tensor, Tensor])
assert_type(mb.cho_solve(mb.cho_factor(t), t), Tensor)
assert_type(mb.lu_solve_ex(mb.lu_factor(t), t), tuple[Tensor, Tensor])
assert_type(mb.lstsq(t, t)[0], Tensor)
assert_type(mb.slogdet(t).sign, Tensor)
"""


def test_results_have_the_type_of_the_arguments(tmp_path, monkeypatch):
    mypy = pytest.importorskip("mypy.api", reason="mypy is not installed")
    monkeypatch.chdir(tmp_path)
    report, errors, status = mypy.run(["--strict", "--follow-imports=silent", "-c", PROGRAM])
    assert status == 0, report + errors

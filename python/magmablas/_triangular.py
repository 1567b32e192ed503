"""Triangular systems."""

from collections.abc import Hashable

from . import _core
from ._checks import shown
from ._cholesky import zero_on_diagonal
from ._stacks import (
    Sides,
    Workshop,
    check_is_finite,
    matrices,
    operand,
    raise_for,
)
from ._tracing import uncompiled
from ._types import Array, Like

TRANS = {0: "N", 1: "T", 2: "C", "N": "N", "T": "T", "C": "C"}


@uncompiled
def solve_triangular_ex(
    a: Like[Array],
    b: Like[Array],
    trans: int | str = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
) -> tuple[Array, Array]:
    """Return `solve_triangular`'s result and info, without waiting.

    info has an int32 for each triangle: 0, or the place of its diagonal's first zero, from 1.
    """
    if not isinstance(trans, Hashable) or trans not in TRANS:
        raise ValueError(f"trans is {shown(trans)}, but must be 0, 1, 2, 'N', 'T' or 'C'")
    stack, right, op = matrices("a", a), operand("b", b), TRANS[trans]
    shop, diag = Workshop(stack, right), "U" if unit_diagonal else "N"
    with shop as queue:
        sides, at = Sides(shop, stack, right), shop.address
        # BLAS has no op() that conjugates without transposing.
        is_row_major = op != "C" and shop.is_row_major(stack)
        triangle = stack.array if is_row_major else shop.read(stack)
        if is_row_major:
            op, lower = "T" if op == "N" else "N", not lower
        problem = "L", "L" if lower else "U", op, diag, stack.shape[-1], sides.columns
        _core.trsm(queue, shop.variant, *problem, at(triangle), False, at(sides.work), sides.count)
        if unit_diagonal:
            info = shop.integers(stack.shape[:-2])
            info[...] = 0
        else:
            info = shop.first_zeros(triangle, stack.shape)
        return sides.solution(), shop.returned(info)


@uncompiled
def solve_triangular(
    a: Like[Array],
    b: Like[Array],
    trans: int | str = 0,
    lower: bool = False,
    unit_diagonal: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
) -> Array:
    """Solve ``a @ x = b`` for a triangular a, like `scipy.linalg.solve_triangular`.

    Args:
        a: Matrices, (..., n, n), of which one triangle is read.
        b: One vector, or matrices (..., n, k) whose stack broadcasts with that of a.
        trans: 1 or "T" solves with a's transpose, and 2 or "C" with its conjugate transpose.
        lower: Read the lower triangle instead of the upper.
        unit_diagonal: Take the diagonal to be ones.
        overwrite_b: Has no effect: b is never changed.
        check_finite: Whether to raise ValueError for NaN or infinity in an argument.

    Raises:
        numpy.linalg.LinAlgError: If a triangle is singular.
    """
    x, info = solve_triangular_ex(a, b, trans, lower, unit_diagonal)
    if check_finite:
        check_is_finite(operand("a", a))
        check_is_finite(operand("b", b))
    raise_for(info, lambda place: ("a", zero_on_diagonal(place)))
    return x

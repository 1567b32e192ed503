"""Triangular systems."""

from collections.abc import Hashable
from typing import Any

from . import _core
from ._checks import shown
from ._cholesky import zero_on_diagonal
from ._operand import Operand
from ._stacks import (
    Sides,
    Workshop,
    check_is_finite,
    common_leading,
    count_of,
    matrices,
    operand,
    raise_for,
)
from ._tracing import uncompiled
from ._types import Array, Like

TRANS = {0: "N", 1: "T", 2: "C", "N": "N", "T": "T", "C": "C"}


def _stored(shop: Workshop, stack: Operand, is_lower: bool, trans: str) -> tuple[Any, str, str]:
    """The packed matrices, and the triangle and the op() of their memory."""
    # BLAS has no op() that conjugates without transposing.
    a, is_row_major = (shop.read(stack), False) if trans == "C" else shop.read_either_way(stack)
    return (
        a,
        "L" if is_lower != is_row_major else "U",
        "NT"[trans == "N"] if is_row_major else trans,
    )


def from_left(
    stack: Operand, right: Operand, is_lower: bool, trans: str, diag: str, checks: bool
) -> tuple[Any, Any]:
    """x in ``op(a) @ x = b``, and if it `checks`, the info of `solve_triangular_ex`."""
    shop, n = Workshop(stack, right), stack.shape[-1]
    with shop as queue:
        sides, at = Sides(shop, stack, right), shop.address
        a, uplo, trans = _stored(shop, stack, is_lower, trans)
        problem = "L", uplo, trans, diag, n, sides.columns
        _core.trsm(queue, shop.variant, *problem, at(a), False, at(sides.work), sides.count)
        if not checks:
            return sides.solution(), None
        info = shop.first_zeros(a)
        if diag == "U":
            info[...] = 0
        return sides.solution(), shop.returned(info)


def from_right(stack: Operand, right: Operand, is_lower: bool, trans: str, diag: str) -> Any:
    """x in ``x @ op(a) = b``, for a stack of matrices b."""
    shop, leading = Workshop(stack, right), common_leading(stack, right.shape[:-2], right)
    count, shares = count_of(leading), count_of(stack.shape[:-2]) == 1
    with shop as queue:
        x, at = shop.copy(right.array, (*leading, *right.shape[-2:])), shop.address
        if shares or leading == stack.shape[:-2]:
            a, uplo, trans = _stored(shop, stack, is_lower, trans)
        else:
            a, uplo = shop.copy(stack.array, (*leading, *stack.shape[-2:])), "UL"[is_lower]
        problem = "R", uplo, trans, diag, right.shape[-2], right.shape[-1]
        _core.trsm(queue, shop.variant, *problem, at(a), shares, at(x), count)
        return x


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
    diag = "U" if unit_diagonal else "N"
    return from_left(
        matrices("a", a), operand("b", b), bool(lower), TRANS[trans], diag, checks=True
    )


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

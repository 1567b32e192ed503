"""The library's solver of linear systems at any scale, which `solve` and `inv` call."""

import math
from typing import Any, NamedTuple

from . import _core
from ._libraries import HOST
from ._operand import Operand
from ._queues import queue_for
from ._stacks import Shape, Sides, Workshop, count_of, matrices, operand

BY_LU = "F"  # in place of the triangle that Cholesky's factorization reads
# In bytes. A copy that fills a GPU queue's own workspace would make each later step borrow.
LARGEST_IN_WORKSPACE = 2**22


class Factors(NamedTuple):
    """Those of the equilibrated matrices, which only `solve_with` can use."""

    values: Any
    integers: Any


def integers_shape(shape: Shape) -> Shape:
    # Not asked of the library for each order, which may be symbolic.
    fixed = _core.gesv_integers(0)
    return *shape[:-2], fixed + (_core.gesv_integers(1) - fixed) * shape[-1]


def _factor_and_solve(
    queue: _core.Queue,
    shop: Workshop,
    stack: Operand,
    shape: Shape,
    uplo: str = BY_LU,
    trans: str = "N",
    x: Any = None,
    columns: int = 0,
    inverts: bool = False,
    keeps: bool = False,
) -> tuple[Factors | None, Any]:
    """Solve in the packed x, with the stack broadcast to the shape. Return factors and info."""
    a, at, library = stack.array, shop.address, shop.library
    fits = stack.shape == shape and stack.dtype == shop.dtype
    is_row_major = fits and library.is_packed(a, row_major=True)
    is_readable = is_row_major or (fits and library.is_packed(a))
    is_large = stack.device != HOST and math.prod(shape) * a.itemsize > LARGEST_IN_WORKSPACE
    values = shop.stack(shape) if keeps or is_large or not is_readable else None
    integers = shop.integers(integers_shape(shape)) if keeps else None
    if not is_readable:
        library.assign(values, a)
        a = values
    info = shop.integers(shape[:-2])
    _core.gesv(
        queue,
        shop.variant,
        uplo,
        trans,
        shape[-1],
        columns,
        at(a),
        is_row_major,
        0 if values is None else at(values),
        at(integers) if keeps else 0,
        at(x) if columns else 0,
        inverts,
        at(info),
        count_of(shape[:-2]),
    )
    return Factors(values, integers) if keeps else None, shop.returned(info)


def solve(
    stack: Operand, right: Operand, uplo: str = BY_LU, trans: str = "N", keeps: bool = False
) -> tuple[Any, Any, Any]:
    """The solutions, info, and with `keeps` the factors."""
    shop = Workshop(stack, right)
    with queue_for(stack) as queue:
        sides = Sides(shop, stack, right)
        shape, x = sides.factors, sides.work
        factors, info = _factor_and_solve(
            queue, shop, stack, shape, uplo, trans, x, sides.columns, keeps=keeps
        )
        return sides.solution(), info, factors


def invert(stack: Operand) -> tuple[Any, Any]:
    shop, shape = Workshop(stack), stack.shape
    with queue_for(stack) as queue:
        count_of(shape[:-2])  # before asking for too much memory
        x = shop.stack(shape)
        _, info = _factor_and_solve(queue, shop, stack, shape, x=x, columns=shape[-1], inverts=True)
        return x, info


def factor(stack: Operand) -> tuple[Any, Any]:
    """The factors and info."""
    with queue_for(stack) as queue:
        return _factor_and_solve(queue, Workshop(stack), stack, stack.shape, keeps=True)


def solve_with(factors: Factors, b: Any, uplo: str = BY_LU, trans: str = "N") -> Any:
    stack, right = matrices("lu", factors.values), operand("b", b)
    shop = Workshop(stack, right)
    with queue_for(stack) as queue:
        sides, at = Sides(shop, stack, right), shop.address
        values = shop.read(stack, sides.factors)
        integers = shop.integers(integers_shape(sides.factors))
        shop.library.assign(integers, factors.integers)
        sizes, arrays = (stack.shape[-1], sides.columns), (at(values), at(integers), at(sides.work))
        _core.gesv_again(queue, shop.variant, uplo, trans, *sizes, *arrays, sides.count)
        return sides.solution()

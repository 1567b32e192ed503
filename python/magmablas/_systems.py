"""The library's solver of linear systems at any scale, which `solve`, `inv` and `det` call."""

import math
from typing import Any, NamedTuple

from . import _core
from ._libraries import HOST
from ._operand import Operand
from ._stacks import Sides, Workshop, count_of, matrices, operand

BY_LU = "F"  # in place of the triangle that Cholesky's factorization reads
# In bytes. A copy that fills a GPU queue's own workspace would make each later step borrow.
LARGEST_IN_WORKSPACE = 2**22


class Factors(NamedTuple):
    """Those of the equilibrated matrices, which only `solve_with` can use."""

    values: Any
    integers: Any


def _factor_and_solve(
    shop: Workshop,
    stack: Operand,
    uplo: str = BY_LU,
    trans: str = "N",
    x: Any = None,
    columns: int = 0,
    inverts: bool = False,
    keeps: bool = False,
    determinants: tuple[int, int, int] = (0, 0, 0),
) -> tuple[Factors | None, Any]:
    """Solve in the packed x, and write determinants to those addresses. Return factors and info."""
    a, at, library, shape = stack.array, shop.address, shop.library, stack.shape
    count, fits = count_of(shape[:-2]), stack.dtype == shop.dtype
    is_row_major = shop.is_row_major(stack)
    is_readable = is_row_major or (fits and library.is_packed(a))
    is_large = stack.device != HOST and math.prod(shape) * a.itemsize > LARGEST_IN_WORKSPACE
    values = shop.stack(shape) if keeps or is_large or not is_readable else None
    integers = shop.integers((*shape[:-2], _core.gesv_integers(shape[-1]))) if keeps else None
    if not is_readable:
        shop.fill(values, shape[-1], a, shape)
        a = values
    info = shop.integers(shape[:-2])
    _core.gesv(
        shop.queue,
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
        (0, *determinants),
        count,
    )
    return Factors(values, integers) if keeps else None, shop.returned(info)


def solve(
    stack: Operand, right: Operand, uplo: str = BY_LU, trans: str = "N", keeps: bool = False
) -> tuple[Any, Any, Any]:
    """The solutions, info, and with `keeps` the factors."""
    shop = Workshop(stack, right)
    with shop:
        sides = Sides(shop, stack, right)
        factors, info = _factor_and_solve(
            shop, stack, uplo, trans, sides.work, sides.columns, keeps=keeps
        )
        return sides.solution(), info, factors


def invert(stack: Operand) -> tuple[Any, Any]:
    shop, shape = Workshop(stack), stack.shape
    with shop:
        count_of(shape[:-2])  # before asking for too much memory
        x = shop.stack(shape)
        return x, _factor_and_solve(shop, stack, x=x, columns=shape[-1], inverts=True)[1]


def determinants(stack: Operand, as_logarithms: bool) -> tuple[Any, Any]:
    """The determinants and None, or their signs and logarithms."""
    shop, leading = Workshop(stack), stack.shape[:-2]
    with shop:
        count_of(leading)  # before asking for too much memory
        first, at = shop.vectors(leading), shop.address
        logarithms = shop.vectors(leading, real=True) if as_logarithms else None
        if stack.shape[-1] == 0:
            first[...] = 1
            return first, first.real * 0 if as_logarithms else None
        places = (at(first), at(logarithms), 0) if as_logarithms else (0, 0, at(first))
        _factor_and_solve(shop, stack, determinants=places)
        return first, logarithms


def solve_with(factors: Factors, b: Any, uplo: str = BY_LU, trans: str = "N") -> Any:
    stack = matrices("lu", factors.values)
    right = operand("b", stack.library.convert(b, stack.dtype))
    shop = Workshop(stack, right)
    with shop as queue:
        sides, at = Sides(shop, stack, right), shop.address
        sizes = stack.shape[-1], sides.columns
        arrays = at(factors.values), at(factors.integers), at(sides.work)
        _core.gesv_again(queue, shop.variant, uplo, trans, *sizes, *arrays, sides.count)
        return sides.solution()

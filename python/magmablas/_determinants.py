"""Determinants, at any scale."""

from typing import Generic, NamedTuple

from . import _systems
from ._stacks import matrices
from ._tracing import uncompiled
from ._types import Array, Like


class SlogdetResult(NamedTuple, Generic[Array]):
    """The determinant is ``sign * exp(logabsdet)``."""

    sign: Array
    logabsdet: Array


@uncompiled
def det(a: Like[Array]) -> Array:
    """Return the determinants of matrices (..., n, n), like `numpy.linalg.det`, without waiting.

    No step overflows or underflows unless the result does.
    """
    return _systems.determinants(matrices("a", a), as_logarithms=False)[0][()]


@uncompiled
def slogdet(a: Like[Array]) -> SlogdetResult[Array]:
    """Return ``SlogdetResult(sign, logabsdet)``, like `numpy.linalg.slogdet`, without waiting.

    A singular matrix gives 0 and minus infinity.
    """
    signs, logarithms = _systems.determinants(matrices("a", a), as_logarithms=True)
    return SlogdetResult(signs[()], logarithms[()])

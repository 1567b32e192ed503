"""SciPy's warning about a system whose solution may have no right digit."""

import importlib
import warnings
from typing import Any

import numpy as np

from ._operand import Operand
from ._queues import queue_for
from ._stacks import Workshop, member_name, operand
from ._systems import BY_LU, Factors, solve_with


def _category() -> type[Warning]:
    """Without SciPy, its base."""
    try:
        category: type[Warning] = importlib.import_module("scipy.linalg").LinAlgWarning
    except ImportError:
        category = RuntimeWarning
    return category


def _norm(stack: Operand, uplo: str, trans: str) -> tuple[Any, Any]:
    """The 1-norm of op(a), which may overflow, as s and r in s * r**2. r broadcasts with a."""
    xp, a = stack.library.module, stack.array
    if uplo != BY_LU:
        diagonal = a.diagonal(0, -2, -1).real
        largest = xp.amax(diagonal, -1)[..., None, None]
        a = xp.tril(a, -1) if uplo == "L" else xp.triu(a, 1)
    else:
        largest = xp.amax(abs(a.real), (-2, -1))[..., None, None]
        if stack.is_complex:
            largest = xp.maximum(largest, xp.amax(abs(a.imag), (-2, -1))[..., None, None])
    root = xp.sqrt(largest)
    sizes = abs(a / root) / root
    sums = sizes.sum(-2 if trans == "N" else -1)
    if uplo != BY_LU:
        sums = sums + sizes.sum(-1) + diagonal / largest[..., 0]
    return xp.amax(sums, -1), root


def _inverse_norm(factors: Factors, root: Any, uplo: str, trans: str) -> Any:
    """A lower bound on the 1-norm of the inverse of op(a) / root**2, by Hager's method.

    It takes a fixed three solves, with two columns each, so that all matrices go in step.
    """
    stack = operand("lu", factors.values)
    xp, n = stack.library.module, stack.shape[-1]

    def solved(x: Any, is_adjoint: bool) -> Any:
        if is_adjoint and trans == "T":
            return solve_with(factors, x.conj() * root, uplo, "N").conj() * root
        return solve_with(factors, x * root, uplo, "C" if is_adjoint else trans) * root

    # Equal elements, and ones of alternating sign that grow, in case the first cancel.
    x = Workshop(stack).stack((n, 2))
    x[...] = 1
    x[:, 1] = x[:, 0].cumsum(0) + (n - 1)
    x[1::2, 1] *= -1
    y = solved(x / abs(x).sum(0), False)
    y = xp.where(abs(y) < float(np.finfo(stack.dtype).tiny), 1, y)
    z = abs(solved(y / abs(y), True))
    # The column of the inverse at which z is largest, or the mean of several.
    largest = xp.amax(z, -2)[..., None, :]
    chosen = stack.library.convert(z == largest, stack.dtype)
    column = solved(chosen / chosen.sum(-2)[..., None, :], False)
    return xp.amax(xp.maximum(abs(column).sum(-2), largest[..., 0, :]), -1)


def warn_if_ill_conditioned(stack: Operand, factors: Factors, uplo: str, trans: str) -> None:
    """This waits. As in SciPy, the condition is that of a as it is given, in the 1-norm."""
    if 0 in stack.shape:
        return
    library, dtype = stack.library, operand("lu", factors.values).dtype
    with queue_for(stack), np.errstate(all="ignore"):
        stack = operand("a", library.convert(stack.array, dtype))
        norm, root = _norm(stack, uplo, trans)
        inverse_norm = _inverse_norm(factors, root, uplo, trans)
        norm, inverse_norm = (np.asarray(library.fetch(x)) for x in (norm, inverse_norm))
        # An inverse that overflows can give NaN. A matrix that holds NaN has no condition.
        rcond = np.where(np.isnan(inverse_norm), 0 * norm, 1 / (norm * inverse_norm))
    places = np.argwhere(rcond < np.finfo(dtype).eps)
    if len(places):
        place = tuple(map(int, places[0]))
        message = f"{member_name('a', place)} is ill-conditioned (rcond={rcond[place]:.3g})"
        # The caller of solve is beyond its decorator.
        warnings.warn(f"{message}: the result may not be accurate", _category(), stacklevel=4)

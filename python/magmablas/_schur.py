"""The non-symmetric eigenproblem and the Schur form."""

from typing import Any, Generic, NamedTuple

import numpy as np

from . import _core
from ._checks import shown
from ._operand import Operand, as_given
from ._stacks import Workshop, count_of, matrices, raise_for
from ._tracing import uncompiled
from ._types import Array, Like


class EigResult(NamedTuple, Generic[Array]):
    """``a @ eigenvectors = eigenvectors * eigenvalues[..., None, :]``, with columns of norm 1."""

    eigenvalues: Array
    eigenvectors: Array


def _failure(code: int) -> tuple[str, str]:
    return "a", "holds NaN or infinity" if code == 1 else "has eigenvalues that did not converge"


def _within_limit(stack: Operand) -> Operand:
    if stack.shape[-1] > _core.largest_geev:
        raise ValueError(f"a has the order {stack.shape[-1]}, above {_core.largest_geev}")
    return stack


def parts_of_vectors(module: Any, imaginary: Any, V: Any) -> tuple[Any, Any]:
    """The real and imaginary parts of a real matrix's vectors, given those of its eigenvalues."""
    is_first, is_second = imaginary[..., None, :] > 0, imaginary[..., None, :] < 0
    return (
        module.where(is_second, module.roll(V, 1, -1), V),
        module.where(is_first, module.roll(V, -1, -1), module.where(is_second, -V, 0)),
    )


def _complex_dtype(dtype: str) -> str:
    return np.promote_types(dtype, "complex64").name


def _joined(target: Any, real: Any, imaginary: Any) -> Any:
    target.real[...], target.imag[...] = real, imaginary
    return target


def eigenpairs(stack: Operand, left: bool, right: bool) -> list[Any]:
    """The complex eigenvalues, the vectors that are wanted, and info."""
    shop, shape = Workshop(_within_limit(stack)), stack.shape
    library, dtype, at = shop.library, _complex_dtype(shop.dtype), shop.address
    with shop as queue:
        A, w, info = shop.read(stack), shop.vectors(shape[:-1]), shop.integers(shape[:-2])
        wi = w if dtype == shop.dtype else shop.vectors(shape[:-1])
        sides = [shop.stack(shape) if wanted else None for wanted in (left, right)]
        VL, VR = (0 if V is None else at(V) for V in sides)
        arrays = at(A), at(w), at(wi), VL, VR, at(info)
        _core.geev(queue, shop.variant, False, shape[-1], *arrays, count_of(shape[:-2]))
        vectors = [V for V in sides if V is not None]
        if dtype != shop.dtype:
            w = _joined(library.empty(shape[:-1], dtype, w), w, wi)
            vectors = [
                _joined(
                    library.empty_stack(shape, dtype, V), *parts_of_vectors(library.module, wi, V)
                )
                for V in vectors
            ]
        return [w, *vectors, shop.returned(info)]


def _solved(a: Any, vectors: bool) -> list[Any]:
    """As in NumPy, real matrices whose eigenvalues are all real get real results."""
    stack = matrices("a", a)
    *results, info = eigenpairs(stack, left=False, right=vectors)
    raise_for(info, _failure)
    if not stack.is_complex and not results[0].imag.any():
        results = [x.real * 1 for x in results]
    return [results[0], *(as_given(V, a) for V in results[1:])]


@uncompiled
def eig(a: Like[Array]) -> EigResult[Array]:
    """Return the eigenvalues and right vectors of matrices (..., n, n), like `numpy.linalg.eig`.

    Every finite matrix is solved. The values have no particular order. The results are complex,
    unless a and all the values are real. `eig_ex` also gives left vectors.

    Raises:
        numpy.linalg.LinAlgError: If a matrix holds NaN or infinity.
    """
    return EigResult(*_solved(a, vectors=True))


@uncompiled
def eig_ex(a: Like[Array], left: bool = False) -> tuple[Array, ...]:
    """Return the values, the left vectors if wanted, the right ones, and info.

    The results are always complex. info has an int32 for each matrix: 0, or 1 for NaN or infinity.
    This waits only if a is one matrix above order 256.
    """
    w, *vectors, info = eigenpairs(matrices("a", a), bool(left), right=True)
    return w, *(as_given(V, a) for V in vectors), info


@uncompiled
def eigvals(a: Like[Array]) -> Array:
    """Return the eigenvalues of `eig` alone, which takes less time and memory."""
    values: Array = _solved(a, vectors=False)[0]
    return values


@uncompiled
def eigvals_ex(a: Like[Array]) -> tuple[Array, Array]:
    """Return the complex eigenvalues and the info of `eig_ex`, without waiting."""
    w, info = eigenpairs(matrices("a", a), left=False, right=False)
    return w, info


@uncompiled
def schur(
    a: Like[Array], output: str = "real", *, overwrite_a: bool = False, check_finite: bool = True
) -> tuple[Array, Array]:
    """Return T and a unitary Z with ``a = Z @ T @ Z.conj().mT``, like `scipy.linalg.schur`.

    Args:
        a: Matrices, (..., n, n).
        output: With "real", a real a has a real T, with a block of order 2 on the diagonal for each
            complex pair. With "complex", T is triangular.
        overwrite_a: Has no effect: a is never changed.
        check_finite: Whether to wait, and raise for NaN or infinity. Otherwise they give NaN.

    Raises:
        numpy.linalg.LinAlgError: For those. It is a ValueError, as SciPy raises.
    """
    T, Z, info = schur_ex(a, output)
    if check_finite:
        raise_for(info, _failure)
    return T, Z


@uncompiled
def schur_ex(a: Like[Array], output: str = "real") -> tuple[Array, Array, Array]:
    """Return `schur`'s two results and the info of `eig_ex`, without waiting."""
    stack = _within_limit(matrices("a", a))
    if not isinstance(output, str) or output not in ("real", "r", "complex", "c"):
        raise ValueError(f"output is {shown(output)}, but must be 'real' or 'complex'")
    if output[0] == "c":
        stack = matrices("a", stack.library.convert(stack.array, _complex_dtype(stack.dtype)))
    shop, shape = Workshop(stack), stack.shape
    with shop as queue:
        T, Z, at = shop.copy(stack.array, shape), shop.stack(shape), shop.address
        w, wi, info = shop.vectors(shape[:-1]), shop.vectors(shape[:-1]), shop.integers(shape[:-2])
        arrays = at(T), at(w), at(wi), 0, at(Z), at(info)
        _core.geev(queue, shop.variant, True, shape[-1], *arrays, count_of(shape[:-2]))
        return as_given(T, a), as_given(Z, a), shop.returned(info)

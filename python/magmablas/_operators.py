"""The solvers as PyTorch's operators, torch.ops.magmablas, which tracers and vmap can handle.

Each takes stacks of any leading shape, and checks for failure itself.
"""

from collections.abc import Callable
from typing import Any

import torch
from numpy.linalg import LinAlgError
from torch import Tensor

from . import _cholesky, _core, _eigen, _lu, _qr, _systems
from ._checks import option
from ._libraries import stack_strides
from ._stacks import matrices, operand, raise_for
from ._tracing import this_thread

DEVICES = "CPU", "CUDA"

library = torch.library.Library("magmablas", "DEF")
kernels: dict[str, Callable[..., Any]] = {}


def to_front(argument: Any, axis: int | None) -> Any:
    """For vmap, whose axis becomes the first of a stack."""
    if not isinstance(argument, Tensor):
        return argument
    return argument.unsqueeze(0) if axis is None else argument.movedim(axis, 0)


def _define(
    schema: str, compute: Callable[..., Any], shapes: Callable[..., Any], waits: bool
) -> Any:
    name = schema[: schema.index("(")]

    def kernel(*arguments: Any) -> Any:
        this_thread.in_operator = True
        try:
            return compute(*arguments)
        except LinAlgError as error:
            raise torch.linalg.LinAlgError(f"magmablas.torch: {error}") from None
        finally:
            this_thread.in_operator = False

    def mapped(info: Any, axes: tuple[int | None, ...], *arguments: Any) -> Any:
        return operator(*map(to_front, arguments, axes)), 0

    kernels[name] = kernel
    library.define(schema, tags=(torch.Tag.cudagraph_unsafe,) if waits else ())
    for device in DEVICES:
        library.impl(name, kernel, device)
    torch.library.register_fake(f"magmablas::{name}", shapes, lib=library)
    torch.library.register_vmap(f"magmablas::{name}", mapped, lib=library)
    operator = getattr(torch.ops.magmablas, name).default
    return operator


def _stack(like: Tensor, *shape: int) -> Tensor:
    """In the solvers' column-major layout."""
    return like.new_empty_strided(shape, stack_strides(shape))


def _values(A: Tensor, *_: object) -> Tensor:
    return A.new_empty(A.shape[:-1], dtype=A.dtype.to_real())


def _same(A: Tensor, *_: object) -> Tensor:
    return _stack(A, *A.shape)


def _decompose(A: Tensor, uplo: str, has_vectors: bool = True) -> tuple[Tensor, Tensor]:
    stack = matrices("a", A)
    values, vectors, info = _eigen.decompose(stack, option("UPLO", uplo, "LU"), has_vectors)
    _eigen.raise_if_failed(info, stack.shape[-1], A)
    return values, vectors


def _factor_qr(A: Tensor, complete: bool) -> tuple[Tensor, Tensor]:
    Q, R = _qr.factorize(matrices("a", A, square=False), "complete" if complete else "reduced")
    return Q, R.contiguous()


def _factor_cholesky(A: Tensor) -> Any:
    factor, info = _cholesky.factorize(matrices("a", A), True)
    _cholesky.raise_if_indefinite(info)
    return factor


def _qr_shapes(A: Tensor, complete: bool = False) -> tuple[Tensor, Tensor]:
    *leading, m, n = A.shape
    inner = m if complete else torch.sym_min(m, n)
    return _stack(A, *leading, m, inner), A.new_empty((*leading, inner, n))


def _check_sides(A: Tensor, B: Tensor) -> None:
    """Otherwise vmap's axis would meet one of the stack's, or the result have another dtype."""
    if A.ndim != B.ndim or A.dtype != B.dtype:
        raise RuntimeError("the operator needs an A and a B of one dtype and number of dimensions")


def _solve_shape(A: Tensor, B: Tensor, *_: object) -> Tensor:
    _check_sides(A, B)
    return _stack(B, *torch.broadcast_shapes(A.shape[:-2], B.shape[:-2]), *B.shape[-2:])


def _solve(A: Tensor, B: Tensor, adjoint: bool) -> Any:
    _check_sides(A, B)
    X, info, _ = _systems.solve(matrices("a", A), operand("b", B), trans="C" if adjoint else "N")
    raise_for(info, _lu.singular)
    return X


def _factor_lu(A: Tensor) -> tuple[Tensor, Tensor]:
    (LU, integers), info = _systems.factor(matrices("a", A))
    raise_for(info, _lu.singular)
    return LU, integers


def _factor_shapes(A: Tensor) -> tuple[Tensor, Tensor]:
    shape = _systems.integers_shape(A.shape)
    return _same(A), A.new_empty(shape, dtype=getattr(torch, _core.integer))


def _solve_with(A: Tensor, B: Tensor, LU: Tensor, pivots: Tensor, adjoint: bool) -> Any:
    _check_sides(LU, B)
    return _systems.solve_with(_systems.Factors(LU, pivots), B, trans="C" if adjoint else "N")


eigh = _define(
    "eigh(Tensor A, str uplo) -> (Tensor, Tensor)",
    _decompose,
    lambda A, uplo: (_values(A), _same(A)),
    waits=True,
)
eigvalsh = _define(
    "eigvalsh(Tensor A, str uplo) -> Tensor",
    lambda A, uplo: _decompose(A, uplo, False)[0],
    _values,
    waits=True,
)
qr = _define("qr(Tensor A, bool complete) -> (Tensor, Tensor)", _factor_qr, _qr_shapes, waits=False)
qr_triangle = _define(
    "qr_triangle(Tensor A) -> Tensor",
    lambda A: _qr.qr(A, "r").contiguous(),
    lambda A: _qr_shapes(A)[1],
    waits=False,
)
cholesky = _define("cholesky(Tensor A) -> Tensor", _factor_cholesky, _same, waits=True)
inv = _define("inv(Tensor A) -> Tensor", _lu.inv, _same, waits=True)
# With A or its adjoint.
solve = _define(
    "solve(Tensor A, Tensor B, bool adjoint) -> Tensor", _solve, _solve_shape, waits=True
)
# The derivatives take it in two steps. The factors are those of the equilibrated A, and its
# scaling travels with the pivots.
lu_factor = _define(
    "lu_factor(Tensor A) -> (Tensor, Tensor)",
    _factor_lu,
    _factor_shapes,
    waits=True,
)
# A itself is there for the derivatives, and is not read.
lu_solve = _define(
    "lu_solve(Tensor A, Tensor B, Tensor LU, Tensor pivots, bool adjoint) -> Tensor",
    _solve_with,
    lambda A, B, LU, *_: _solve_shape(LU, B),
    waits=False,
)

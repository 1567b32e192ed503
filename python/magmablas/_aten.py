"""Kernels for ATen's operators, with their arguments, and the shapes and strides of their results.

A kernel raises Declined for whatever is wrong or unusual, so that PyTorch's own sees it.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from . import _cholesky, _eigen, _least_squares, _lu, _qr, _svd, _systems, _triangular
from ._libraries import HOST, library_of
from ._operand import LARGEST_SIZE, Operand

KERNELS: dict[str, Callable[..., Any]] = {}
LIBRARY: Any = library_of(Tensor)
SVD_DRIVERS = "gesvd", "gesvdj", "gesvda"


class Declined(Exception):
    pass


class Matrices(Operand):
    """A stack that the dispatcher has passed on, and that so needs few of the usual checks."""

    __slots__ = ()

    def __init__(self, tensor: Tensor, square: bool = False, like: Operand | None = None) -> None:
        self.name, self.array, self.library = "a", tensor, LIBRARY
        self.shape = shape = tuple(tensor.shape)
        self.dtype, self.device = LIBRARY.dtypes.get(tensor.dtype), tensor.get_device()
        if (
            self.dtype is None
            or len(shape) < 2
            or (square and shape[-1] != shape[-2])
            or (not 0 < tensor.numel() <= LARGEST_SIZE and not _is_within_limits(shape))
            or (like is not None and (like.dtype != self.dtype or like.device != self.device))
        ):
            raise Declined


def _is_within_limits(shape: tuple[int, ...]) -> bool:
    return 0 not in shape and max(torch.Size(shape[:-2]).numel(), *shape[-2:]) <= LARGEST_SIZE


def _sides(B: Tensor, a: Operand) -> Matrices:
    """Right-hand sides whose rows and stack fit those of a."""
    b = Matrices(B, like=a)
    pairs = zip(reversed(a.shape[:-2]), reversed(b.shape[:-2]), strict=False)
    if b.shape[-2] != a.shape[-2] or not (
        a.shape[:-2] == b.shape[:-2] or all(x == y or 1 in (x, y) for x, y in pairs)
    ):
        raise Declined
    return b


def _fills(a: Operand, b: Operand) -> bool:
    """Whether no matrix of a is broadcast."""
    leading = torch.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    return bool(leading.numel() == torch.Size(a.shape[:-2]).numel())


def _holds_vectors(A: Tensor, B: Tensor) -> bool:
    return B.ndim == 1 or B.shape == A.shape[:-1]


def _check(info: Tensor, name: str) -> None:
    """Wait for info, and raise PyTorch's error for it."""
    if not LIBRARY.is_zero(info):
        torch.ops.aten._linalg_check_errors(info, name, is_matrix=info.ndim == 0)


def _factors_the_transpose(factor: Callable[[Tensor], Tensor]) -> bool:
    """Some versions factor the transpose of a real matrix in C order, and so their derivatives
    expect those factors.
    """
    return bool(
        factor(torch.tensor([[1.0, 2.0], [3.0, 4.0]], dtype=torch.float64, device="cpu"))[0, 0] == 2
    )


SOLVE_TRANSPOSES = _factors_the_transpose(lambda A: torch.ops.aten._linalg_solve_ex(A, A)[1])
SLOGDET_TRANSPOSES = _factors_the_transpose(lambda A: torch.ops.aten._linalg_slogdet(A)[2])
DET_TRANSPOSES = _factors_the_transpose(lambda A: torch.ops.aten._linalg_det(A)[1])


def _to_factor(A: Tensor, transposes: bool) -> Matrices:
    is_transposed = transposes and A.ndim >= 2 and A.is_contiguous() and not A.is_complex()
    return Matrices(A.mT if is_transposed else A, square=True)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function has its operator's name."""
    KERNELS[function.__name__] = function
    return function


@kernel
def _linalg_eigh(A: Tensor, UPLO: str = "L", compute_v: bool = True) -> Any:
    if UPLO not in ("L", "U", "l", "u"):
        raise Declined
    values, vectors, info = _eigen.decompose(Matrices(A, square=True), UPLO.upper(), compute_v)
    _check(info, "linalg.eigh")
    return values, vectors if compute_v else A.new_empty(0)


@kernel
def _linalg_svd(
    A: Tensor, full_matrices: bool = False, compute_uv: bool = True, *, driver: str | None = None
) -> Any:
    a = Matrices(A)
    on_gpu, (m, n) = a.device != HOST, a.shape[-2:]
    if driver is not None and not (on_gpu and driver in SVD_DRIVERS):
        raise Declined
    k = min(m, n)
    vectors = (m, n) if full_matrices else (k, k)
    U, S, Vh, info = _svd.decompose(a, k, vectors if compute_uv else None, by_rows=on_gpu)
    # Only on the CPU does PyTorch raise for NaN.
    if not on_gpu and not LIBRARY.is_zero(info):
        raise Declined
    return (U, S, Vh) if compute_uv else (A.new_empty(0), S, A.new_empty(0))


@kernel
def linalg_qr(A: Tensor, mode: str = "reduced") -> Any:
    if mode not in ("reduced", "complete", "r"):
        raise Declined
    factors = _qr.factorize(Matrices(A), mode)
    return (A.new_empty(0), factors) if mode == "r" else tuple(factors)


@kernel
def geqrf(A: Tensor) -> Any:
    transposed, tau = _qr.factorize(Matrices(A), "raw")
    return transposed.mT, tau


@kernel
def linalg_householder_product(A: Tensor, tau: Tensor) -> Any:
    a = Matrices(A)
    scalars = Matrices(tau.unsqueeze(-1), like=a)
    if scalars.shape[:-2] != a.shape[:-2] or not a.shape[-2] >= a.shape[-1] >= scalars.shape[-2]:
        raise Declined
    return _qr.generate(a, scalars)


@kernel
def linalg_cholesky_ex(A: Tensor, *, upper: bool = False, check_errors: bool = False) -> Any:
    factor, info = _cholesky.factorize(Matrices(A, square=True), not upper)
    if check_errors:
        _check(info, "linalg.cholesky_ex")
    return factor, info


def _unexpanded(stack: Tensor) -> Tensor:
    """With one matrix where it has been broadcast to many."""
    steps = stack.stride()[:-2]
    return stack[tuple(slice(None if step else 1) for step in steps)] if 0 in steps else stack


@kernel
def _cholesky_solve_helper(B: Tensor, L: Tensor, upper: bool) -> Any:
    factors = Matrices(_unexpanded(L), square=True)
    return _cholesky.substitute(factors, not upper, _sides(B, factors), checks=False)[0]


@kernel
def cholesky_inverse(L: Tensor, upper: bool = False) -> Any:
    inverse, info = _cholesky.invert(Matrices(L, square=True), not upper)
    # Only on the CPU does PyTorch raise for a singular factor.
    if L.is_cpu:
        _check(info, "cholesky_inverse")
    return inverse


@kernel
def linalg_lu_factor_ex(A: Tensor, *, pivot: bool = True, check_errors: bool = False) -> Any:
    if not pivot:
        raise Declined
    LU, pivots, info = _lu.factorize(Matrices(A), origin=1)
    if check_errors:
        _check(info, "torch.linalg.lu_factor_ex")
    return LU, pivots, info


@kernel
def linalg_lu_solve(
    LU: Tensor, pivots: Tensor, B: Tensor, *, left: bool = True, adjoint: bool = False
) -> Any:
    factors = Matrices(LU, square=True)
    fits = pivots.dtype == torch.int32 and pivots.shape == factors.shape[:-1]
    if not fits or pivots.get_device() != factors.device or B.ndim < 2:
        raise Declined
    if LU.is_cpu and not 1 <= pivots.min() <= pivots.max() <= factors.shape[-1]:
        raise Declined
    if left:
        return _lu.substitute(factors, pivots, 1, _sides(B, factors), "C" if adjoint else "N")[0]
    sides = _sides(B.mH if adjoint else B.mT, factors)
    X = _lu.substitute(factors, pivots, 1, sides, "N" if adjoint else "T")[0]
    return (X.conj_physical_() if adjoint else X).mT


@kernel
def _linalg_solve_ex(A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False) -> Any:
    a, has_vectors = _to_factor(A, SOLVE_TRANSPOSES), _holds_vectors(A, B)
    if B.ndim == 0 or (has_vectors and not left):
        raise Declined
    sides = _sides(B.unsqueeze(-1) if has_vectors else B if left else B.mT, a)
    trans = "N" if left == (a.array is A) else "T"
    X, info, factors = _systems.solve(a, sides, trans=trans, keeps="own")
    if check_errors:
        _check(info, "torch.linalg.solve_ex")
    if has_vectors:
        # PyTorch's compiler counts on its order even for a stack of vectors.
        X = X.squeeze(-1) if X.ndim == 2 else X.squeeze(-1).mT.contiguous().mT
    return X if left else X.mT, *factors, info


@kernel
def linalg_inv_ex(A: Tensor, *, check_errors: bool = False) -> Any:
    inverse, info = _systems.invert(Matrices(A, square=True))
    if check_errors:
        _check(info, "linalg.inv_ex")
    return inverse, info


@kernel
def linalg_solve_triangular(
    A: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False
) -> Any:
    a, is_turned = Matrices(A, square=True), False
    trans, diag = "C" if A.is_conj() else "N", "U" if unitriangular else "N"
    if B.ndim < 2:
        raise Declined
    if A.is_conj():
        # Where memory holds the conjugate of A, PyTorch transposes the equation and its result.
        if A.mT.is_contiguous() and _fills(a, _sides(B if left else B.mT, a)):
            a, B, left, is_turned = Matrices(A.conj()), B.mT, not left, True
        else:
            a, upper = Matrices(A.mH), not upper
    sides = _sides(B if left else B.mT, a)
    if left:
        X = _triangular.from_left(a, sides, not upper, trans, diag, checks=False)[0]
    else:
        X = _triangular.from_right(a, Matrices(B), not upper, trans, diag)
    return X.mT if is_turned else X


@kernel
def _linalg_slogdet(A: Tensor) -> Any:
    a = _to_factor(A, SLOGDET_TRANSPOSES)
    signs, logarithms, factors = _systems.determinants(a, as_logarithms=True, keeps="own")
    return signs, logarithms, *factors


@kernel
def _linalg_det(A: Tensor) -> Any:
    a = _to_factor(A, DET_TRANSPOSES)
    values, _, factors = _systems.determinants(a, as_logarithms=False, keeps="own")
    return values, *factors


def _squares(columns: Tensor) -> Tensor:
    return (columns.abs() if columns.is_complex() else columns).square().sum(-2)


def _fit_by_qr(a: Operand, b: Operand, rcond: float | None) -> tuple[Tensor, Tensor | None]:
    """The solutions, and the residuals of tall matrices. Those of low rank take the SVD."""
    (m, n), least = a.shape[-2:], torch.finfo(a.array.dtype).eps
    whole, info = _least_squares.fit_full_rank(a, b, max(rcond or 0, least))
    X, residuals = whole[..., :n, :], _squares(whole[..., n:, :]) if m > n else None
    if LIBRARY.is_zero(info):
        return X, residuals
    cutoff = _least_squares.DEFAULT if rcond is None else max(rcond, least)
    by_svd, _, _, has_nan = _least_squares.fit(a, b, cutoff)
    if a.device == HOST and not LIBRARY.is_zero(has_nan):
        raise Declined
    X.copy_(by_svd[..., :n, :].where(info[..., None, None] != 0, X))
    if m > n:
        residuals = _squares(a.array @ X - b.array).where(info[..., None] != 0, residuals)
    return X, residuals


@kernel
def linalg_lstsq(
    A: Tensor, B: Tensor, rcond: float | None = None, *, driver: str | None = None
) -> Any:
    a, has_vectors = Matrices(A), _holds_vectors(A, B)
    drivers = ("gelsy", "gels", "gelsd", "gelss") if A.is_cpu else ("gels",)
    driver = drivers[0] if driver is None else driver.lower()
    if driver not in drivers or B.ndim + has_vectors != A.ndim or rcond != rcond:
        raise Declined
    b, (m, n) = _sides(B.unsqueeze(-1) if has_vectors else B, a), a.shape[-2:]
    residuals = rank = s = None
    if driver == "gels":
        X, residuals = _fit_by_qr(a, b, rcond)
    else:
        eps = torch.finfo(A.dtype).eps
        whole, rank, s, info = _least_squares.fit(
            a, b, eps * max(m, n) if rcond is None else eps if rcond < 0 else rcond
        )
        if not LIBRARY.is_zero(info):
            raise Declined
        X = whole[..., :n, :]
        if driver != "gelsy" and m > n and (rank == n).all():
            residuals = _squares(whole[..., n:, :])
    real = A.dtype.to_real()
    return (
        X.squeeze(-1) if has_vectors else X,
        A.new_empty(0, dtype=real) if residuals is None else residuals,
        A.new_empty(0, dtype=torch.int64) if rank is None else rank.long(),
        A.new_empty(0, dtype=real) if s is None or driver == "gelsy" else s,
    )

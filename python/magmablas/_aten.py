"""Our kernels for ATen's operators. The extension has all but those of lstsq and eig.

Each takes a queue and then its operator's arguments, and returns None to decline.
"""

import functools
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from . import _core, _least_squares, _schur
from ._libraries import library_of
from ._operand import Operand

LIBRARY: Any = library_of(Tensor)
aten = torch.ops.aten
TINY = 1e-30  # an rcond that leaves the cutoff to the test of the rank


def _check(info: Tensor, name: str) -> None:
    aten._linalg_check_errors(info, name, is_matrix=info.ndim == 0)


def _which_transpose() -> list[bool]:
    """Whether solve, slogdet and det factor the transpose. That differs between versions."""
    A = torch.tensor([[1.0, 2.0], [3.0, 4.0]], dtype=torch.float64, device="cpu")
    factors = aten._linalg_solve_ex(A, A)[1], aten._linalg_slogdet(A)[2], aten._linalg_det(A)[1]
    return [bool(LU[0, 0] == A[0, 1]) for LU in factors]


_native = _core.Aten(torch, _check, _which_transpose())


def _squares(columns: Tensor) -> Tensor:
    return (columns.abs() if columns.is_complex() else columns).square().sum(-2)


def _fit_by_svd(A: Tensor, B: Tensor, rcond: float) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    return _least_squares.fit(Operand.below_autograd(A), Operand.below_autograd(B), rcond)


def _choose(
    A: Tensor, B: Tensor, by_qr: Tensor, by_svd: Tensor, is_doubtful: Tensor, truncates: bool
) -> tuple[Tensor, Tensor]:
    """The solutions, in place of QR's, and their squared residuals.

    A matrix that is only ill-conditioned keeps QR's, which then fit better than rounding explains.
    """
    eps, wide = torch.finfo(A.dtype).eps, torch.promote_types(A.dtype, torch.float64)
    # Neither autocast nor TF32 touches a product in double.
    A = A.to(wide)
    of_qr, of_svd = (_squares(A @ X.to(wide) - B) for X in (by_qr, by_svd))
    rounding = 4 * eps * _squares(A.abs() @ by_qr.to(wide).abs()).sqrt()
    fits_better = (of_qr.sqrt() + rounding < of_svd.sqrt()) & (not truncates)
    keeps = fits_better | ~is_doubtful[..., None]
    return by_qr.copy_(by_qr.where(keeps[..., None, :], by_svd)), of_qr.where(keeps, of_svd)


def _lstsq(
    queue: _core.Queue,
    A: Tensor,
    B: Tensor,
    rcond: float | None = None,
    *,
    driver: str | None = None,
) -> Any:
    """QR solves it, and finds the matrices whose rank may be low. Those then take the SVD."""
    drivers = ("gelsy", "gels", "gelsd", "gelss") if A.is_cpu else ("gels",)
    driver = drivers[0] if driver is None else driver.lower()
    has_vectors = B.ndim == 1 or B.shape == A.shape[:-1]
    if driver not in drivers or B.ndim + has_vectors != A.ndim or rcond != rcond:
        return None
    B = B.unsqueeze(-1) if has_vectors else B
    fitted = _native.fit_full_rank(queue, A, B, max(rcond or 0, TINY))
    if fitted is None:
        return None
    (whole, is_doubtful), (m, n), real = fitted, A.shape[-2:], A.dtype.to_real()
    X = whole[..., :n, :] if m > n else whole
    residuals = _squares(whole[..., n:, :]) if m > n else A.new_empty(0, dtype=real)
    rank, s = A.new_empty(0, dtype=torch.int64), A.new_empty(0, dtype=real)
    if driver != "gels" or not LIBRARY.is_zero(is_doubtful):
        eps = torch.finfo(real).eps
        usual = _least_squares.DEFAULT if driver == "gels" else eps * max(m, n)
        whole, ranks, values, info = _fit_by_svd(A, B, usual if rcond is None else max(rcond, eps))
        # Only on the CPU does PyTorch raise for NaN.
        if A.is_cpu and not LIBRARY.is_zero(info):
            return None
        by_svd = whole[..., :n, :]
        if driver == "gels":
            X, chosen = _choose(A, B, X, by_svd, is_doubtful != 0, truncates=rcond is not None)
            residuals = chosen.to(real) if m > n else residuals
        else:
            X, rank, s = X.copy_(by_svd), ranks.long(), s if driver == "gelsy" else values
            if driver == "gelsy" or (rank < n).any():
                residuals = A.new_empty(0, dtype=real)
    return X.squeeze(-1) if has_vectors else X, residuals, rank, s


def _eig(_: _core.Queue, A: Tensor, vectors: bool = True) -> Any:
    """PyTorch raises its own error for NaN."""
    is_square = A.ndim >= 2 and A.shape[-2] == A.shape[-1] <= _core.largest_geev
    if not is_square or A.dtype not in LIBRARY.dtypes or A.numel() == 0:
        return None
    *results, info = _schur.eigenpairs(Operand.below_autograd(A), left=False, right=vectors)
    if not LIBRARY.is_zero(info):
        return None
    if not vectors:
        return results[0]
    # PyTorch's own vectors lie in rows on a GPU, and compiled code relies on that.
    w, V = results
    return w, V.contiguous() if V.is_cuda else V


KERNELS: dict[str, Callable[..., Any]] = {
    "linalg_eig": _eig,
    **dict.fromkeys(("_linalg_eigvals", "linalg_eigvals"), functools.partial(_eig, vectors=False)),
    "linalg_lstsq": _lstsq,
    **{
        name: getattr(_native, name)
        for name in dir(_native)
        if "__" not in name and hasattr(aten, name)
    },
}

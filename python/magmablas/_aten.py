"""Our kernels for ATen's operators. The extension has all but that of lstsq.

Each takes a queue and then its operator's arguments, and returns None to decline.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from . import _core, _least_squares
from ._libraries import library_of
from ._operand import Operand

LIBRARY: Any = library_of(Tensor)
aten = torch.ops.aten
TINY = 1e-30  # an rcond that leaves the cutoff to the test of the rank


def _check(info: Tensor, name: str) -> None:
    if not LIBRARY.is_zero(info):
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
        is_replaced = (is_doubtful != 0) | (driver != "gels")
        X.copy_(whole[..., :n, :].where(is_replaced[..., None, None], X))
        if driver == "gels" and m > n:
            residuals = _squares(A @ X - B).where(is_replaced[..., None], residuals)
        elif driver != "gels":
            rank, s = ranks.long(), s if driver == "gelsy" else values
            if driver == "gelsy" or (rank < n).any():
                residuals = A.new_empty(0, dtype=real)
    return X.squeeze(-1) if has_vectors else X, residuals, rank, s


KERNELS: dict[str, Callable[..., Any]] = {
    "linalg_lstsq": _lstsq,
    **{
        name: getattr(_native, name)
        for name in dir(_native)
        if "__" not in name and hasattr(aten, name)
    },
}

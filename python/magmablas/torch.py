"""PyTorch's linear algebra on our kernels.

After `enable()`, torch.linalg and every library on top of it use them. The other functions are
torch.linalg's of the same names, and use our kernels for that one call.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import torch
from torch import Tensor

from . import _dispatch
from ._switch import Switch, chosen
from ._tracing import is_dual, is_transformed

__all__ = [
    "LinAlgError",
    "calls",
    "cholesky",
    "cholesky_ex",
    "cholesky_inverse",
    "cholesky_solve",
    "det",
    "disable",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "enable",
    "geqrf",
    "householder_product",
    "inv",
    "inv_ex",
    "lstsq",
    "lu_factor",
    "lu_factor_ex",
    "lu_solve",
    "qr",
    "slogdet",
    "solve",
    "solve_ex",
    "solve_triangular",
    "svd",
    "svdvals",
]

LinAlgError = torch.linalg.LinAlgError
Outs = Sequence[Tensor] | None


def enable(devices: Iterable[str] = ("cuda",), always: bool = False) -> Switch:
    """Run torch.linalg on our kernels, in all threads. In a `with`, only until that ends.

    Args:
        devices: "cuda", "cpu" or both.
        always: Also take the calls on which PyTorch's own kernel is faster.
    """
    wanted = dict.fromkeys(chosen("devices", devices), bool(always))
    before = _dispatch.set_policy(wanted)
    return Switch(lambda: _dispatch.set_policy(before))


def disable() -> None:
    """Give PyTorch its own kernels back."""
    _dispatch.set_policy({})


def calls() -> dict[str, int]:
    """Return how many calls of each of ATen's operators we have taken."""
    return dict(_dispatch.taken)


def _on_ours(function: Callable[..., Any], *arguments: Any, **keywords: Any) -> Any:
    # Compiled code calls ATen's operators itself.
    if torch.compiler.is_compiling():
        return function(*arguments, **keywords)
    _dispatch.install()
    thread = _dispatch.this_thread
    before, thread.insists = thread.insists, True
    try:
        return function(*arguments, **keywords)
    finally:
        thread.insists = before


def _may_have_derivative(A: Tensor) -> bool:
    if A.requires_grad and torch.is_grad_enabled():
        return True
    return not torch.compiler.is_compiling() and (is_transformed(A) or is_dual(torch, A))


def qr(A: Tensor, mode: str = "reduced", *, out: Outs = None) -> Any:
    """`torch.linalg.qr` on our kernels. It has derivatives in the mode "r" too."""
    if mode == "r" and out is None and isinstance(A, Tensor) and _may_have_derivative(A):
        return torch.return_types.linalg_qr((A.new_empty(0), qr(A).R))
    return _on_ours(torch.linalg.qr, A, mode, out=out)


def eig(input: Tensor, *, out: Outs = None) -> Any:
    """`torch.linalg.eig` on our kernels."""
    return _on_ours(torch.linalg.eig, input, out=out)


def eigvals(input: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.eigvals` on our kernels."""
    return _on_ours(torch.linalg.eigvals, input, out=out)


def eigh(input: Tensor, UPLO: str = "L", *, out: Outs = None) -> Any:
    """`torch.linalg.eigh` on our kernels."""
    return _on_ours(torch.linalg.eigh, input, UPLO, out=out)


def eigvalsh(input: Tensor, UPLO: str = "L", *, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.eigvalsh` on our kernels."""
    return _on_ours(torch.linalg.eigvalsh, input, UPLO, out=out)


def svd(
    A: Tensor, full_matrices: bool = True, *, driver: str | None = None, out: Outs = None
) -> Any:
    """`torch.linalg.svd` on our kernels."""
    return _on_ours(torch.linalg.svd, A, full_matrices, driver=driver, out=out)


def svdvals(A: Tensor, *, driver: str | None = None, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.svdvals` on our kernels."""
    return _on_ours(torch.linalg.svdvals, A, driver=driver, out=out)


def geqrf(input: Tensor, *, out: Outs = None) -> Any:
    """`torch.geqrf` on our kernels."""
    return _on_ours(torch.geqrf, input, out=out)


def householder_product(input: Tensor, tau: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.householder_product` on our kernels."""
    return _on_ours(torch.linalg.householder_product, input, tau, out=out)


def cholesky(input: Tensor, *, upper: bool = False, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.cholesky` on our kernels."""
    return _on_ours(torch.linalg.cholesky, input, upper=upper, out=out)


def cholesky_ex(
    input: Tensor, *, upper: bool = False, check_errors: bool = False, out: Outs = None
) -> Any:
    """`torch.linalg.cholesky_ex` on our kernels."""
    return _on_ours(
        torch.linalg.cholesky_ex, input, upper=upper, check_errors=check_errors, out=out
    )


def cholesky_solve(
    input: Tensor, input2: Tensor, upper: bool = False, *, out: Tensor | None = None
) -> Tensor:
    """`torch.cholesky_solve` on our kernels."""
    return _on_ours(torch.cholesky_solve, input, input2, upper, out=out)


def cholesky_inverse(input: Tensor, upper: bool = False, *, out: Tensor | None = None) -> Tensor:
    """`torch.cholesky_inverse` on our kernels."""
    return _on_ours(torch.cholesky_inverse, input, upper, out=out)


def lu_factor(A: Tensor, *, pivot: bool = True, out: Outs = None) -> Any:
    """`torch.linalg.lu_factor` on our kernels."""
    return _on_ours(torch.linalg.lu_factor, A, pivot=pivot, out=out)


def lu_factor_ex(
    A: Tensor, *, pivot: bool = True, check_errors: bool = False, out: Outs = None
) -> Any:
    """`torch.linalg.lu_factor_ex` on our kernels."""
    return _on_ours(torch.linalg.lu_factor_ex, A, pivot=pivot, check_errors=check_errors, out=out)


def lu_solve(
    LU: Tensor,
    pivots: Tensor,
    B: Tensor,
    *,
    left: bool = True,
    adjoint: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """`torch.linalg.lu_solve` on our kernels."""
    return _on_ours(torch.linalg.lu_solve, LU, pivots, B, left=left, adjoint=adjoint, out=out)


def solve(A: Tensor, B: Tensor, *, left: bool = True, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.solve` on our kernels."""
    return _on_ours(torch.linalg.solve, A, B, left=left, out=out)


def solve_ex(
    A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False, out: Outs = None
) -> Any:
    """`torch.linalg.solve_ex` on our kernels."""
    return _on_ours(torch.linalg.solve_ex, A, B, left=left, check_errors=check_errors, out=out)


def solve_triangular(
    input: Tensor,
    B: Tensor,
    *,
    upper: bool,
    left: bool = True,
    unitriangular: bool = False,
    out: Tensor | None = None,
) -> Tensor:
    """`torch.linalg.solve_triangular` on our kernels."""
    return _on_ours(
        torch.linalg.solve_triangular,
        input,
        B,
        upper=upper,
        left=left,
        unitriangular=unitriangular,
        out=out,
    )


def inv(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.inv` on our kernels."""
    return _on_ours(torch.linalg.inv, A, out=out)


def inv_ex(A: Tensor, *, check_errors: bool = False, out: Outs = None) -> Any:
    """`torch.linalg.inv_ex` on our kernels."""
    return _on_ours(torch.linalg.inv_ex, A, check_errors=check_errors, out=out)


def det(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """`torch.linalg.det` on our kernels."""
    return _on_ours(torch.linalg.det, A, out=out)


def slogdet(A: Tensor, *, out: Outs = None) -> Any:
    """`torch.linalg.slogdet` on our kernels."""
    return _on_ours(torch.linalg.slogdet, A, out=out)


def lstsq(
    input: Tensor,
    b: Tensor,
    rcond: float | None = None,
    *,
    driver: str | None = None,
    out: Outs = None,
) -> Any:
    """`torch.linalg.lstsq` on our kernels."""
    return _on_ours(torch.linalg.lstsq, input, b, rcond, driver=driver, out=out)

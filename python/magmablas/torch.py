"""Replacements for torch.linalg's eigh, eigvalsh, qr, cholesky, solve and inv.

They have its arguments, results and exceptions, and derivatives, and work under torch.func and
torch.compile.
"""

from typing import Any

import torch
from torch import Tensor

from ._derivatives import run
from ._libraries import library_of
from ._overlap import overlap, overlaps_itself
from ._tracing import is_transformed

__all__ = ["LinAlgError", "cholesky", "eigh", "eigvalsh", "inv", "qr", "solve"]

LinAlgError = torch.linalg.LinAlgError
_DTYPES = torch.float32, torch.float64, torch.complex64, torch.complex128


def eigh(input: Tensor, UPLO: str = "L", *, out: tuple[Tensor, Tensor] | None = None) -> Any:
    """Return ``(eigenvalues, eigenvectors)`` of Hermitian matrices, like `torch.linalg.eigh`."""
    return torch.return_types.linalg_eigh(
        _fill_pair(out, run("eigh", input, _triangle(input, UPLO)))
    )


def eigvalsh(input: Tensor, UPLO: str = "L", *, out: Tensor | None = None) -> Tensor:
    """Return the eigenvalues of Hermitian matrices, like `torch.linalg.eigvalsh`."""
    return _fill(out, run("eigvalsh", input, _triangle(input, UPLO)))


def qr(A: Tensor, mode: str = "reduced", *, out: tuple[Tensor, Tensor] | None = None) -> Any:
    """Return ``(Q, R)``, like `torch.linalg.qr`. In the mode "r", Q is empty."""
    _check(A, square=False)
    if mode not in ("reduced", "complete", "r"):
        raise RuntimeError(f"mode is {mode!r}, but must be 'reduced', 'complete' or 'r'")
    factors = (
        (A.new_empty(0), run("qr_triangle", A)) if mode == "r" else run("qr", A, mode == "complete")
    )
    return torch.return_types.linalg_qr(_fill_pair(out, factors))


def cholesky(input: Tensor, *, upper: bool = False, out: Tensor | None = None) -> Tensor:
    """Return the Cholesky factors of positive definite matrices, like `torch.linalg.cholesky`."""
    _check(input)
    # The transpose is Hermitian too, and has the transposed factor.
    return _fill(out, run("cholesky", input.mT).mT if upper else run("cholesky", input))


def solve(A: Tensor, B: Tensor, *, left: bool = True, out: Tensor | None = None) -> Tensor:
    """Return X with ``A @ X = B``, or with ``X @ A = B``, like `torch.linalg.solve`."""
    _check(A)
    if not isinstance(B, Tensor):
        raise TypeError(f"B has the type {type(B).__name__}, but must be a tensor")
    if B.dtype != A.dtype or B.device != A.device:
        raise RuntimeError(f"B is {B.dtype} on {B.device}, but A is {A.dtype} on {A.device}")
    is_vector = B.ndim == 1 or B.shape == A.shape[:-1]
    sides = B.unsqueeze(-1) if is_vector else B
    if B.ndim == 0 or sides.shape[-2 if left else -1] != A.shape[-1] or (is_vector and not left):
        equation = "A X = B" if left else "X A = B"
        raise RuntimeError(
            f"the shapes {tuple(A.shape)} and {tuple(B.shape)} do not fit {equation}"
        )
    if A.shape[:-2] != sides.shape[:-2]:
        # With as many dimensions in both, vmap can add one in front.
        ndim = len(torch.broadcast_shapes(A.shape[:-2], sides.shape[:-2])) + 2
        A, sides = A[(None,) * (ndim - A.ndim)], sides[(None,) * (ndim - sides.ndim)]
    X = run("solve", A, sides, False) if left else run("solve", A, sides.mH, True).mH.resolve_conj()
    return _fill(out, X.squeeze(-1) if is_vector else X)


def inv(A: Tensor, *, out: Tensor | None = None) -> Tensor:
    """Return the inverses of square matrices, like `torch.linalg.inv`."""
    _check(A)
    return _fill(out, run("inv", A))


def _check(A: Tensor, square: bool = True) -> None:
    if not isinstance(A, Tensor):
        raise TypeError(f"A has the type {type(A).__name__}, but must be a tensor")
    if A.dtype not in _DTYPES:
        raise RuntimeError(f"A has the dtype {A.dtype}, but must have one of {_DTYPES}")
    if A.ndim < 2 or (square and A.shape[-1] != A.shape[-2]):
        wanted = "square matrices" if square else "matrices"
        raise RuntimeError(f"A has the shape {tuple(A.shape)}, but must hold {wanted}")


def _triangle(A: Tensor, UPLO: str) -> str:
    _check(A)
    if not isinstance(UPLO, str):
        raise TypeError("UPLO must be 'L' or 'U': magmablas.eigh takes b= for a second matrix")
    if UPLO.upper() not in ("L", "U"):
        raise RuntimeError(f"UPLO is {UPLO!r}, but must be 'L' or 'U'")
    return UPLO


def _has_memory(tensor: Tensor) -> bool:
    """Which a tracer's and a transform's tensors lack."""
    if torch.compiler.is_compiling() or type(tensor) not in (Tensor, torch.nn.Parameter):
        return False
    return not (tensor.is_meta or is_transformed(tensor))


def _fitted(out: Tensor, result: Tensor) -> Tensor:
    if result.requires_grad:
        raise RuntimeError("out= has no derivative, but an argument requires grad")
    # torch.compile cannot trace can_cast.
    takes = out.dtype == result.dtype or torch.can_cast(result.dtype, out.dtype)
    if out.device != result.device or not takes:
        raise RuntimeError(
            f"out is {out.dtype} on {out.device}, but must take {result.dtype} on {result.device}"
        )
    if out.shape != result.shape:
        out.resize_(result.shape)
    if _has_memory(out) and overlaps_itself(library_of(Tensor), out):
        raise RuntimeError("the elements of out overlap")
    return out


def _fill(out: Tensor | None, result: Tensor) -> Tensor:
    return result if out is None else _fitted(out, result).copy_(result)


def _fill_pair(out: tuple[Tensor, Tensor] | None, results: Any) -> Any:
    if out is None:
        return results
    first, second = out
    if first is not second:
        first, second = _fitted(first, results[0]), _fitted(second, results[1])
    if first is second or (
        _has_memory(first) and _has_memory(second) and overlap(library_of(Tensor), first, second)
    ):
        raise RuntimeError("out[0] and out[1] overlap")
    return first.copy_(results[0]), second.copy_(results[1])

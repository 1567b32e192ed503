"""The operators' backward and forward derivatives.

They are made of PyTorch's own operations and of these operators, and so have derivatives too.
As in torch.linalg, a Hermitian argument has a Hermitian gradient, and needs a Hermitian tangent.
torch.library has no public way to give an operator a forward derivative, or one that torch.func
can use, so each is wrapped in an autograd.Function where that is needed.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from . import _operators
from ._tracing import is_dual, is_transformed


def is_differentiated(*tensors: Tensor) -> bool:
    """Whether a derivative may be taken. Under torch.func, an outer level may want one."""
    for tensor in tensors:
        if type(tensor) is Tensor and is_transformed(tensor):
            return True
        if (tensor.requires_grad and torch.is_grad_enabled()) or is_dual(torch, tensor):
            return True
    return False


def _diagonal(X: Tensor) -> Tensor:
    return X.diagonal(dim1=-2, dim2=-1)


def _half_upper(X: Tensor) -> Tensor:
    """The triangle U with a real diagonal and X = U + U^H, for a Hermitian X."""
    return X.triu(1) + torch.diag_embed(_diagonal(X).real / 2)


def _over_gaps(X: Tensor, values: Tensor) -> Tensor:
    """X[i, j] / (values[j] - values[i]), and zero on the diagonal."""
    identity = torch.eye(values.shape[-1], dtype=values.dtype, device=values.device)
    return X * ((1 - identity) / (values.unsqueeze(-2) - values.unsqueeze(-1) + identity))


def _divide(X: Tensor, triangle: Tensor, upper: bool, left: bool = False) -> Tensor:
    return torch.linalg.solve_triangular(triangle, X, upper=upper, left=left)


def _nestable(jvp: Callable[..., Any]) -> Callable[..., Any]:
    """PyTorch turns forward derivatives off in a jvp, which would drop those of an outer level."""

    def nested(*arguments: Any) -> Any:
        records = torch.is_grad_enabled()
        with torch.inference_mode(False), torch.set_grad_enabled(records):
            return jvp(*arguments)

    return nested


class Rules(torch.autograd.Function):
    """By default, the results are all that the derivatives need."""

    @classmethod
    def vmap(cls, info: Any, axes: tuple[int | None, ...], *arguments: Any) -> Any:
        return cls.apply(*map(_operators.to_front, arguments, axes)), 0

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        results = output if isinstance(output, tuple) else (output,)
        ctx.save_for_backward(*results)
        ctx.save_for_forward(*results)


class Eigh(Rules):
    @staticmethod
    def forward(A: Tensor, uplo: str) -> Any:
        return _operators.eigh(A, uplo)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        Rules.setup_context(ctx, inputs, output)
        # Equal eigenvalues have a gradient, as long as the vectors' is not asked for.
        ctx.set_materialize_grads(False)

    @staticmethod
    def backward(ctx: Any, g_values: Tensor | None, gV: Tensor | None) -> Any:
        values, V = ctx.saved_tensors
        if gV is None:
            return None if g_values is None else (V * g_values.unsqueeze(-2)) @ V.mH, None
        inner = V.mH @ gV
        inner = _over_gaps((inner - inner.mH) / 2, values)
        if g_values is not None:
            inner = inner + torch.diag_embed(g_values)
        return V @ inner @ V.mH, None

    @staticmethod
    @_nestable
    def jvp(ctx: Any, dA: Tensor, _: None) -> Any:
        values, V = ctx.saved_tensors
        inner = V.mH @ dA @ V
        return _diagonal(inner).real, V @ _over_gaps(inner, values)


class QR(Rules):
    """A wide A is [Q U, Q W] with a square U, and the square part decides Q."""

    @staticmethod
    def forward(A: Tensor, complete: bool) -> Any:
        return _operators.qr(A, complete)

    @staticmethod
    def parts(ctx: Any) -> tuple[Tensor, Tensor, Tensor, int]:
        Q, R = ctx.saved_tensors
        k = R.shape[-2]
        if k > R.shape[-1]:
            raise RuntimeError("qr has no derivative in the mode 'complete' for a tall matrix")
        return Q, R[..., :k], R[..., k:], k

    @staticmethod
    def backward(ctx: Any, gQ: Tensor, gR: Tensor) -> Any:
        Q, U, W, k = QR.parts(ctx)
        gU, gW = gR[..., :k], gR[..., k:]
        if W.shape[-1]:
            gQ = gQ + Q @ (W @ gW.mH)
        half = _half_upper(gU @ U.mH - Q.mH @ gQ)
        gA = _divide(gQ + Q @ (half + half.mH), U.mH, upper=False)
        return torch.cat((gA, Q @ gW), -1) if W.shape[-1] else gA, None

    @staticmethod
    @_nestable
    def jvp(ctx: Any, dA: Tensor, _: None) -> Any:
        Q, U, W, k = QR.parts(ctx)
        quotient = _divide(dA[..., :k], U, upper=True)
        inner = Q.mH @ quotient
        half = _half_upper(inner + inner.mH)
        dQ, dR = quotient - Q @ half, half @ U
        if W.shape[-1]:
            dR = torch.cat((dR, Q.mH @ (dA[..., k:] - dQ @ W)), -1)
        return dQ, dR


class Cholesky(Rules):
    @staticmethod
    def forward(A: Tensor) -> Any:
        return _operators.cholesky(A)

    @staticmethod
    def between_inverses(X: Tensor, triangle: Tensor, upper: bool) -> Tensor:
        return _divide(_divide(X, triangle, upper, left=True), triangle.mH, not upper)

    @staticmethod
    def backward(ctx: Any, gL: Tensor) -> Any:
        (L,) = ctx.saved_tensors
        half = _half_upper(gL.mH @ L)
        return Cholesky.between_inverses((half + half.mH) / 2, L.mH, upper=True)

    @staticmethod
    @_nestable
    def jvp(ctx: Any, dA: Tensor) -> Any:
        (L,) = ctx.saved_tensors
        return L @ _half_upper(Cholesky.between_inverses(dA, L, upper=False)).mH


class Inverse(Rules):
    @staticmethod
    def forward(A: Tensor) -> Any:
        return _operators.inv(A)

    @staticmethod
    def backward(ctx: Any, gX: Tensor) -> Any:
        (X,) = ctx.saved_tensors
        return -(X.mH @ gX @ X.mH)

    @staticmethod
    @_nestable
    def jvp(ctx: Any, dA: Tensor) -> Any:
        (X,) = ctx.saved_tensors
        return -(X @ dA @ X)


class Solve(Rules):
    """A's factors serve the derivatives of every order. Autograd sums over what was broadcast."""

    @staticmethod
    def forward(A: Tensor, B: Tensor, LU: Tensor, pivots: Tensor, adjoint: bool) -> Any:
        return _operators.solve(A, B, LU, pivots, adjoint)

    @staticmethod
    def setup_context(ctx: Any, inputs: tuple[Any, ...], output: Any) -> None:
        A, _, LU, pivots, ctx.adjoint = inputs
        Rules.setup_context(ctx, inputs, (A, LU, pivots, output))

    @staticmethod
    def backward(ctx: Any, gX: Tensor) -> Any:
        A, LU, pivots, X = ctx.saved_tensors
        gA, gB = None, Solve.apply(A, gX, LU, pivots, not ctx.adjoint)
        if ctx.needs_input_grad[0]:
            gA = -(X @ gB.mH if ctx.adjoint else gB @ X.mH)
        return gA, gB, None, None, None

    @staticmethod
    @_nestable
    def jvp(ctx: Any, dA: Tensor, dB: Tensor, *_: object) -> Any:
        A, LU, pivots, X = ctx.saved_tensors
        A = torch.autograd.forward_ad.unpack_dual(A).primal
        return Solve.apply(A, dB - (dA.mH if ctx.adjoint else dA) @ X, LU, pivots, ctx.adjoint)


# For graphs that call the operators themselves, such as those of torch.export.
for operator, rules in (
    (_operators.eigh, Eigh),
    (_operators.qr, QR),
    (_operators.cholesky, Cholesky),
    (_operators.inv, Inverse),
    (_operators.solve, Solve),
):
    torch.library.register_autograd(operator, rules.backward, setup_context=rules.setup_context)

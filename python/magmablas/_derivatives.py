"""The operators' backward and forward derivatives.

They are made of PyTorch's own operations and of these operators, and so have derivatives too.
As in torch.linalg, a Hermitian argument has a Hermitian gradient, and needs a Hermitian tangent.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from . import _operators
from ._tracing import is_dual, is_transformed


def _diagonal(X: Tensor) -> Tensor:
    return X.diagonal(dim1=-2, dim2=-1)


def _half_upper(X: Tensor) -> Tensor:
    """The triangle U with a real diagonal and X = U + U^H, for a Hermitian X."""
    return X.triu(1) + torch.diag_embed(_diagonal(X).real / 2)


def _over_gaps(X: Tensor, values: Tensor) -> Tensor:
    """X[i, j] / (values[j] - values[i]), and zero on the diagonal."""
    identity = torch.eye(values.shape[-1], dtype=values.dtype, device=values.device)
    return X * ((1 - identity) / (values.unsqueeze(-2) - values.unsqueeze(-1) + identity))


def _split(X: Tensor, k: int) -> tuple[Tensor, Tensor]:
    return X.narrow(-1, 0, k), X.narrow(-1, k, X.shape[-1] - k)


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
        return Q, *_split(R, k), k

    @staticmethod
    def backward(ctx: Any, gQ: Tensor, gR: Tensor) -> Any:
        Q, U, W, k = QR.parts(ctx)
        gU, gW = _split(gR, k)
        if W.shape[-1]:
            gQ = gQ + Q @ (W @ gW.mH)
        half = _half_upper(gU @ U.mH - Q.mH @ gQ)
        gA = _divide(gQ + Q @ (half + half.mH), U.mH, upper=False)
        return torch.cat((gA, Q @ gW), -1) if W.shape[-1] else gA, None

    @staticmethod
    @_nestable
    def jvp(ctx: Any, dA: Tensor, _: None) -> Any:
        Q, U, W, k = QR.parts(ctx)
        dX, dY = _split(dA, k)
        quotient = _divide(dX, U, upper=True)
        inner = Q.mH @ quotient
        half = _half_upper(inner + inner.mH)
        dQ, dR = quotient - Q @ half, half @ U
        if W.shape[-1]:
            dR = torch.cat((dR, Q.mH @ (dY - dQ @ W)), -1)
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
        return _operators.lu_solve(A, B, LU, pivots, adjoint)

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
        A = torch.autograd.forward_ad.unpack_dual(A, level=0).primal
        return Solve.apply(A, dB - (dA.mH if ctx.adjoint else dA) @ X, LU, pivots, ctx.adjoint)


def _refuse(A: Tensor) -> Any:
    raise RuntimeError("magmablas's lu_factor operator has no derivative")


DIFFERENTIABLE: dict[str, Callable[..., Any]] = {
    "eigh": Eigh.apply,
    "eigvalsh": lambda A, uplo: Eigh.apply(A, uplo)[0],
    "qr": QR.apply,
    "qr_triangle": lambda A: QR.apply(A, False)[1],
    "cholesky": Cholesky.apply,
    "inv": Inverse.apply,
    "solve": lambda A, B, adjoint: Solve.apply(A, B, *_operators.lu_factor(A.detach()), adjoint),
    "lu_factor": _refuse,
    "lu_solve": Solve.apply,
}


def _is_wrapper(argument: object) -> bool:
    return type(argument) is Tensor and is_transformed(argument)


def _has_derivative(argument: object) -> bool:
    return isinstance(argument, Tensor) and (
        (argument.requires_grad and torch.is_grad_enabled()) or is_dual(torch, argument)
    )


_BELOW_AUTOGRAD: dict[int, Any] = {}


def _below_autograd(keys: Any) -> Any:
    """The keys that are left, or None if the kernel is next.

    Asking for a key's name takes longer than a small solve, so the answers are kept.
    """
    bits = keys.raw_repr()
    if bits not in _BELOW_AUTOGRAD:
        while not (key := keys.highestPriorityTypeId()).name.startswith("Autograd"):
            keys = keys.remove(key)
        keys = keys.remove(key)
        is_last = keys.highestPriorityTypeId().name in _operators.DEVICES
        _BELOW_AUTOGRAD[bits] = None if is_last else keys
    return _BELOW_AUTOGRAD[bits]


def _register(name: str) -> None:
    """torch.library.register_autograd would drop forward derivatives."""
    operator, compute = getattr(_operators, name), _operators.kernels[name]

    def kernel(keys: Any, *arguments: Any) -> Any:
        if not any(map(_has_derivative, arguments)):
            below = _below_autograd(keys)
            return compute(*arguments) if below is None else operator.redispatch(below, *arguments)
        if any(map(_is_wrapper, arguments)):
            raise RuntimeError(
                f"torch.func cannot differentiate a traced {operator}: trace the transform instead"
            )
        return DIFFERENTIABLE[name](*arguments)

    _operators.library.impl(name, kernel, "Autograd", with_keyset=True)


for _name in DIFFERENTIABLE:
    _register(_name)


# torch.compile's front end refuses a Function with a forward derivative, so it is not shown this.
@torch.compiler.allow_in_graph
def run(name: str, *arguments: Any) -> Any:
    """Call an operator. torch.func can use a Function only from outside the dispatcher."""
    if any(map(_is_wrapper, arguments)):
        return DIFFERENTIABLE[name](*arguments)
    return getattr(_operators, name)(*arguments)

"""What only PyTorch's tensors can be."""

import numpy as np
import pytest
from cases import assert_close, definite, random

import magmablas


def test_requires_grad_is_refused_while_gradients_are_recorded(tensors):
    torch, x = tensors.module, tensors.store(np.ones(3))
    A = torch.nn.Parameter(tensors.store(np.eye(3)))
    with pytest.raises(ValueError, match="A requires grad"):
        magmablas.gemv(A, x)
    for mode in (torch.no_grad, torch.inference_mode):
        with mode():
            y = magmablas.gemv(A, x, out=torch.empty_like(x))
        assert torch.equal(y, x)
    with pytest.raises(ValueError, match="out is read-only"):
        magmablas.gemv(A.detach(), x, out=y)


def test_autograd_notices_that_out_was_overwritten(tensors):
    x, saved = tensors.store(np.ones(3)), tensors.store(np.ones(3))
    loss = (x.clone().requires_grad_() * saved).sum()
    magmablas.gemv(tensors.store(np.eye(3)), x, out=saved)
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        loss.backward()


def test_tensors_without_plain_memory_are_refused(tensors):
    A, x = tensors.store(np.eye(3)), tensors.store(np.ones(3))
    with pytest.raises(TypeError, match="A is a sparse"):
        magmablas.gemv(A.to_sparse(), x)
    with pytest.raises(ValueError, match="x is on the device meta"):
        magmablas.gemv(A, x.to("meta"))
    with pytest.raises(TypeError, match=r"A has the dtype torch\.bfloat16"):
        magmablas.gemv(A.bfloat16(), x)
    with pytest.raises(ValueError, match="out has a stride of 0"):
        magmablas.gemv(A, x, out=x[:1].expand(3))


def test_numpy_and_torch_mix_on_the_host():
    torch = pytest.importorskip("torch", reason="PyTorch is not installed")
    A, x = random((4, 4), float), random((4,), complex)
    assert_close(magmablas.gemv(A, torch.from_numpy(x)).numpy(), A @ x, complex, 4)
    assert_close(magmablas.gemv(torch.from_numpy(A), x), A @ x, complex, 4)
    with pytest.raises(TypeError, match=r"out is a PyTorch array .* x is a NumPy array"):
        magmablas.gemv(A, x, out=torch.from_numpy(x))


def product(A):
    return magmablas.gemv(A, A[0])


def factor(A):
    return magmablas.qr(A).R


@pytest.mark.parametrize("function", [product, factor])
@pytest.mark.filterwarnings("ignore")
def test_what_would_not_be_recorded_is_refused(tensors, function):
    torch, A = tensors.module, tensors.store(random((3, 3), float))
    make_fx = pytest.importorskip("torch.fx.experimental.proxy_tensor").make_fx
    forward = torch.autograd.forward_ad

    def dual():
        with forward.dual_level():
            function(forward.make_dual(A, A))

    by_jit = [("is being traced", lambda: torch.jit.trace(function, A))]
    for fault, attempt in (
        ("is a dual tensor", dual),
        *(by_jit if hasattr(torch.jit, "trace") else []),
        ("is being traced", lambda: make_fx(function)(A)),
        ("is being traced", lambda: make_fx(function, tracing_mode="fake")(A)),
        ("is being traced", lambda: make_fx(lambda: function(A))()),
        ("is inside a torch.func", lambda: torch.func.vmap(function)(A[None])),
        ("is inside a torch.func", lambda: torch.func.jvp(function, (A,), (A,))),
        ("is inside a torch.func", lambda: torch.func.grad(lambda x: function(A).sum())(A)),
        ("is inside a torch.func", lambda: torch.func.functionalize(function)(A)),
    ):
        with pytest.raises(ValueError, match=f"{fault}.*use magmablas.torch"):
            attempt()
    with torch.device(tensors.device):
        assert torch.equal(function(A), function(torch.nn.Parameter(A, requires_grad=False)))


def test_compiled_code_calls_the_plain_functions_outside_its_graphs(tensors):
    torch, A = tensors.module, tensors.store(definite(random((5, 5), float)))

    def many(A):
        A = 2 * A
        results = [*magmablas.eigh(A), *magmablas.qr(A), *magmablas.gemv_pair(A, A[0], A[1])]
        for function in (magmablas.inv, magmablas.cholesky, magmablas.eigvalsh):
            results.append(function(A) + 1)
        for function in (magmablas.gemv, magmablas.symv, magmablas.hemv, magmablas.gemm):
            results.append(function(A, A) + 1)
        return [*results, magmablas.syr2k(A, A), magmablas.her2k(A, A), magmablas.solve(A, A)]

    torch.compiler.reset()
    compiled = torch.compile(many, backend="aot_eager")
    for matrix in (A, A @ A, A[:3, :3]):
        torch.testing.assert_close(compiled(matrix), many(matrix))
    torch.compiler.reset()
    with pytest.raises(RuntimeError, match=r"use magmablas\.torch"):
        torch.compile(factor, backend="aot_eager", fullgraph=True)(A)

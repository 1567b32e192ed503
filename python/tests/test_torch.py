"""What only PyTorch's tensors can be."""

import numpy as np
import pytest
from cases import assert_close, random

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

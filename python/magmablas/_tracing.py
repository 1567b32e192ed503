"""Keeps the plain functions out of PyTorch's derivatives and traces.

They write to memory behind PyTorch's back, so it would record an allocation and nothing else.
"""

import functools
import sys
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

ADVICE = "use magmablas.torch, whose enable() puts our kernels below torch.linalg"


def uncompiled(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Make torch.compile end its graph at this function, without importing PyTorch."""

    @functools.wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Returned:
        torch = sys.modules.get("torch")
        run = function
        if torch and torch.compiler.is_compiling():
            run = torch.compiler.disable(function, reason="for one graph, use magmablas.torch")
        return run(*arguments, **keywords)

    return call


def is_transformed(tensor: Any) -> bool:
    """Whether it is one of torch.func's wrappers, which have no memory of their own."""
    try:
        tensor.data_ptr()
    except RuntimeError:
        return True
    return False


def is_dual(torch: Any, tensor: Any) -> bool:
    return torch.autograd.forward_ad.unpack_dual(tensor).tangent is not None


def check_is_untraced(torch: Any, name: str, tensor: Any) -> None:
    kind = type(tensor)
    # torch.func wraps what it did not get as an argument only when that is used.
    used = tensor.detach() if torch._C._are_functorch_transforms_active() else tensor
    if torch._C._is_tracing() or (torch.overrides.has_torch_function((tensor,)) and _in_make_fx()):
        fault = "is being traced"
    elif kind is not torch.Tensor and kind.__torch_dispatch__ != torch.Tensor.__torch_dispatch__:
        fault = f"is a {kind.__name__}, which has operations of its own"
    elif is_transformed(used) or (not tensor.data_ptr() and tensor.numel()):
        fault = "is inside a torch.func transform"
    elif tensor.requires_grad and torch.is_grad_enabled():
        fault = "requires grad outside torch.no_grad()"
    elif is_dual(torch, tensor):
        fault = "is a dual tensor"
    else:
        return
    raise ValueError(f"{name} {fault}, but this function only computes values: {ADVICE}")


def _in_make_fx() -> bool:
    tracer = sys.modules.get("torch.fx.experimental.proxy_tensor")
    return tracer is not None and tracer.get_proxy_mode() is not None

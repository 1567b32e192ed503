"""Puts our kernels in the place of PyTorch's, and decides which calls they take.

They sit at the bottom of the dispatcher, so derivatives, transforms and compiled code reach them.
"""

import threading
import warnings
from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

import torch
from torch import Tensor

from . import _core
from ._aten import KERNELS, LIBRARY
from ._gains import gains
from ._overlap import overlap, overlaps_itself
from ._queues import queue_on
from ._switch import can_use_gpu

KEYS = {"cpu": "CPU", "cuda": "CUDA"}


class _Thread(threading.local):
    insists = False  # on our kernels, for a function of magmablas.torch


this_thread = _Thread()
taken: Counter[str] = Counter()
# Whether a device's kernels always run. Without an entry, they do only where a thread insists.
policy: dict[str, bool] = {}
_libraries: dict[str, Any] = {}
_lock = threading.RLock()


def _store(results: tuple[Tensor, ...], outs: list[Tensor]) -> bool:
    """Returns whether the outs have the results' dtypes and device."""
    pairs = list(zip(results, outs, strict=True))
    if any((out.dtype, out.device) != (result.dtype, result.device) for result, out in pairs):
        return False
    fitting = [out for result, out in pairs if out.shape == result.shape]
    filled = [id(out) for result, out in pairs if result.numel()]
    if len(set(filled)) < len(filled) or any(
        overlaps_itself(LIBRARY, out) or any(overlap(LIBRARY, out, other) for other in fitting[:i])
        for i, out in enumerate(fitting)
    ):
        raise RuntimeError("the elements of out overlap")
    for result, out in pairs:
        if out.shape != result.shape:
            if out.numel():
                shapes = f"from {list(out.shape)} to {list(result.shape)}"
                warnings.warn(
                    f"An output with one or more elements was resized, {shapes}", stacklevel=2
                )
            strides = torch.empty_like(result, device="meta").stride()
            out.resize_(result.numel()).as_strided_(result.shape, strides)
        out.copy_(result)
    return True


def _with_outs(kernel: Callable[..., Any], names: list[str]) -> Callable[..., Any]:
    def compute(*arguments: Any, **keywords: Any) -> Any:
        outs = [keywords.pop(name) for name in names]
        results = kernel(*arguments, **keywords)
        if results is None or not _store(results if len(outs) > 1 else (results,), outs):
            return None
        return tuple(outs) if len(outs) > 1 else outs[0]

    return compute


def _replacement(name: str, operator: Any, device: str) -> Callable[..., Any]:
    original = torch.library.get_kernel(operator, KEYS[device]).call_boxed
    outs = [argument.name for argument in operator._schema.arguments if argument.is_out]
    compute = _with_outs(KERNELS[name], outs) if outs else KERNELS[name]
    on_gpu = device == "cuda"
    is_faster = gains(name, on_gpu, bool(outs))

    def run(keys: Any, *arguments: Any, **keywords: Any) -> Any:
        always = this_thread.insists or policy.get(device)
        wanted = always or (always is not None and is_faster(*arguments))
        if wanted and (not on_gpu or can_use_gpu("PyTorch")):
            try:
                with queue_on(LIBRARY, arguments[0].get_device()) as queue:
                    results = compute(queue, *arguments, **keywords)
            except _core.OutOfMemory as error:
                raise torch.OutOfMemoryError(f"magmablas: {error}") from None
            if results is not None:
                taken[name] += 1
                return results
        return original(keys, *arguments, **keywords)

    return run


def _operators(name: str) -> list[Any]:
    """With and without out=, which for one of them only calls the other."""
    overloads = getattr(torch.ops.aten, name)
    forms = [getattr(overloads, form) for form in overloads.overloads()]
    return forms[:1] if name == "_cholesky_solve_helper" else forms


def install(device: str) -> None:
    if device in _libraries or device not in KEYS or (device == "cuda" and not torch.version.cuda):
        return
    with _lock, warnings.catch_warnings():
        if device in _libraries:
            return
        warnings.filterwarnings("ignore", "(?s).*Overriding a previously registered kernel")
        library = torch.library.Library("aten", "IMPL")
        for name in KERNELS:
            for operator in _operators(name):
                run = _replacement(name, operator, device)
                library.impl(operator, run, KEYS[device], with_keyset=True, allow_override=True)
        _libraries[device] = library


def set_policy(wanted: Mapping[str, bool]) -> dict[str, bool]:
    """Return the one before. Other devices get PyTorch's own kernels back."""
    with _lock:
        before = dict(policy)
        policy.clear()
        policy.update(wanted)
        for device in KEYS:
            if device in policy:
                install(device)
            else:
                _libraries.pop(device, None)
        return before

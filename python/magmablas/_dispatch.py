"""Puts our kernels before PyTorch's, and decides which calls they take.

They have the dispatch key BackendSelect, which every call passes last, on the way to its device's
kernel. So derivatives, transforms and compiled code reach them. In the place of that kernel, they
could only pass a call on while they hold the GIL.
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

KEY = torch.DispatchKey.BackendSelect
DEVICES = {"CPU": "cpu", "CUDA": "cuda" if torch.version.cuda else None}


class _Thread(threading.local):
    insists = False  # on our kernels, for a function of magmablas.torch


this_thread = _Thread()
taken: Counter[str] = Counter()
# Whether a device's kernels always run. Without an entry, they do only where a thread insists.
policy: dict[str, bool] = {}
_installed: list[Any] = []  # the library, whose end takes the kernels away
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


class _Routes(dict[int, tuple[str | None, Any]]):
    """For the bits of a set of keys: its device, if we have that, and the keys after ours.

    Asking for a key's name takes longer than a small solve.
    """

    def __missing__(self, bits: int) -> tuple[str | None, Any]:
        rest = torch.DispatchKeySet.from_raw_repr(bits).remove(KEY)
        return self.setdefault(bits, (DEVICES.get(rest.highestPriorityTypeId().name), rest))


_routes = _Routes()


def _hook(name: str, operator: Any) -> Callable[..., Any]:
    outs = [argument.name for argument in operator._schema.arguments if argument.is_out]
    compute = _with_outs(KERNELS[name], outs) if outs else KERNELS[name]
    has_results = bool(operator._schema.returns)
    rules = {device: gains(name, device == "cuda", bool(outs)) for device in ("cpu", "cuda")}

    def run(keys: Any, *arguments: Any, **keywords: Any) -> Any:
        device, rest = _routes[keys.raw_repr()]
        always = (this_thread.insists or policy.get(device)) if device else None
        wanted = device and (always or (always is not None and rules[device](*arguments)))
        if wanted and (device == "cpu" or can_use_gpu("PyTorch")):
            try:
                with queue_on(LIBRARY, arguments[0].get_device()) as queue:
                    results = compute(queue, *arguments, **keywords)
            except _core.OutOfMemory as error:
                raise torch.OutOfMemoryError(f"magmablas: {error}") from None
            if results is not None and not has_results:
                return None
            if results is not None:
                taken[name] += 1
                return results
        return operator.redispatch(rest, *arguments, **keywords)

    return run


def _operators(name: str) -> list[Any]:
    """With and without out=, unless one of these only calls another operator."""
    overloads = getattr(torch.ops.aten, name)
    forms = [getattr(overloads, form) for form in overloads.overloads()]
    return {"_cholesky_solve_helper": forms[:1], "linalg_eigvals": forms[1:]}.get(name, forms)


def install() -> None:
    if _installed:
        return
    with _lock:
        if not _installed:
            library = torch.library.Library("aten", "IMPL")
            for name in KERNELS:
                for operator in _operators(name):
                    library.impl(operator, _hook(name, operator), KEY.name, with_keyset=True)
            _installed.append(library)


def set_policy(wanted: Mapping[str, bool]) -> dict[str, bool]:
    """Return the one before."""
    with _lock:
        before = dict(policy)
        policy.clear()
        policy.update(wanted)
        if any(device in policy for device in DEVICES.values()):
            install()
        else:
            _installed.clear()
        return before

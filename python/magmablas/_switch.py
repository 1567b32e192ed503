"""What the `enable()` of PyTorch and that of JAX share."""

import functools
import warnings
from collections.abc import Callable, Iterable

from . import _core

KINDS = "cpu", "cuda"


class Switch:
    """Kernels that have been switched. The end of a `with` switches them back."""

    def __init__(self, undo: Callable[[], object]) -> None:
        self._undo = undo

    def __enter__(self) -> None:
        pass

    def __exit__(self, *failure: object) -> None:
        self._undo()


def chosen(name: str, kinds: Iterable[str]) -> list[str]:
    """One name counts as a list of it."""
    names = [kinds] if isinstance(kinds, str) else list(kinds)
    for kind in names:
        if kind not in KINDS:
            raise ValueError(f"{name} holds {kind!r}, but must hold 'cpu' or 'cuda'")
    return names


@functools.cache
def can_use_gpu(library: str) -> bool:
    """Asked at the first call on a GPU, since it loads the driver."""
    if obstacle := _core.gpu_obstacle():
        message = f"magmablas leaves the GPU to {library}: {obstacle}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return not obstacle

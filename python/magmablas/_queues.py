"""The queue that a call runs on.

A queue is for one thread at a time, and one on the GPU is slow to create, so each thread keeps
those of the streams that it has used last.
"""

import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any, TypeGuard

from . import _core
from ._libraries import HOST, CuPy, PyTorch
from ._operand import Operand

MOST_STREAMS = 40  # PyTorch hands out 32 in rotation


class _Queues(threading.local):
    def __init__(self) -> None:
        self.host = _core.Queue()
        self.by_stream: dict[tuple[str, int, int], tuple[_core.Queue, object]] = {}

    def on_current_stream(self, library: CuPy | PyTorch, device: int) -> _core.Queue:
        # Holding the stream keeps its handle from passing to another while the queue has work.
        handle, stream = library.current_stream(device)
        key = library.name, device, handle
        entry = self.by_stream.pop(key, None) or (_new_queue(library, device, handle), stream)
        self.by_stream[key] = entry
        if len(self.by_stream) > MOST_STREAMS:
            del self.by_stream[next(iter(self.by_stream))]
        return entry[0]


_queues = _Queues()


def _new_queue(library: CuPy | PyTorch, device: int, handle: int) -> _core.Queue:
    try:
        return _core.Queue(device, handle, library.borrow)
    except MemoryError:
        # cuBLAS's handle cannot borrow.
        library.empty_cache()
    return _core.Queue(device, handle, library.borrow)


def queue_for(operand: Operand) -> AbstractContextManager[_core.Queue]:
    return queue_on(operand.library, operand.device)


def queue_on(library: Any, device: int) -> AbstractContextManager[_core.Queue]:
    """The queue of the library's current stream, with the device current."""
    if device == HOST:
        return _queues.host
    if type(library) is CuPy:
        _core.release_after_graphs()
    if library.current_device() != device or _needs_keeping(library, device):
        return _prepared(library, device)
    return _queues.on_current_stream(library, device)


def _needs_keeping(library: CuPy | PyTorch, device: int) -> TypeGuard[CuPy]:
    """PyTorch gives a graph a pool of its own."""
    return isinstance(library, CuPy) and library.is_capturing(device)


@contextmanager
def _prepared(library: CuPy | PyTorch, device: int) -> Iterator[_core.Queue]:
    with library.make_current(device):
        keeping = library.allocating_for_graph(device) if _needs_keeping(library, device) else None
        with keeping or nullcontext():
            yield _queues.on_current_stream(library, device)

"""What differs between NumPy, CuPy and PyTorch. None of them is imported for its arrays' sake."""

import functools
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from . import _core
from ._tracing import check_is_untraced

DTYPES = ("float32", "float64", "complex64", "complex128")
HOST = -1
# The address, the shape, the strides in elements, and whether memory holds the conjugates.
Location = tuple[int, Sequence[int], Sequence[int], bool]


class NumPy:
    name = "NumPy"

    def __init__(self, module: Any) -> None:
        self.module = module
        self.dtypes = {getattr(module, name): name for name in DTYPES}

    def plain(self, name: str, array: Any) -> Any:
        """The same memory without a subclass's own arithmetic and assignment."""
        if type(array) is not self.module.ndarray:
            check_is_unmasked(name, array)
        return self.module.asarray(array)

    def inspect(self, name: str, array: Any) -> tuple[str | None, int, bool]:
        """The dtype, the device and whether memory holds the conjugates, of a usable array."""
        return self.dtypes.get(array.dtype.type), HOST, False

    def export(self, array: Any) -> object | None:
        """What nanobind can import the memory from, or None if DLPack cannot describe it."""
        return array if array.dtype.isnative and _has_whole_strides(array) else None

    def empty(self, shape: tuple[int, ...], dtype: str, like: Any) -> Any:
        return self.module.empty(shape, dtype)

    def empty_stack(self, shape: tuple[int, ...], dtype: str, like: Any) -> Any:
        """Column-major matrices, one after the other."""
        return self.empty((*shape[:-2], shape[-1], shape[-2]), dtype, like).swapaxes(-1, -2)

    def is_contiguous(self, array: Any) -> bool:
        return bool(array.flags.forc)

    def is_packed(self, stack: Any, row_major: bool = False) -> bool:
        """Whether memory holds its values as in `empty_stack`, or else in C order."""
        if not (stack if row_major else stack.swapaxes(-1, -2)).flags.c_contiguous:
            return False
        return bool(stack.dtype.isnative and self.address(stack) % stack.itemsize == 0)

    def permute(self, array: Any, axes: Sequence[int]) -> Any:
        return array.transpose(axes)

    def address(self, array: Any) -> int:
        return int(array.ctypes.data)

    def assign(self, target: Any, source: Any) -> None:
        target[...] = source

    def locate(self, array: Any, like: Any) -> Location | None:
        """For the extension's copy to an array `like`, or None if `assign` must do it."""
        return None

    def broadcast(self, array: Any, shape: Sequence[int]) -> Any:
        return self.module.broadcast_to(array, shape)

    def is_integral(self, array: Any) -> bool:
        return array.dtype.kind in "biu"

    def holds_integers(self, array: Any, dtype: str) -> bool:
        """Of this dtype, and in C order."""
        is_plain = array.dtype == dtype and array.flags.c_contiguous
        return bool(is_plain and self.address(array) % array.itemsize == 0)

    def is_beside(self, array: Any, other: Any) -> bool:
        """A quick test that it has the other's type and place."""
        return type(array) is type(other) and bool(array.device == other.device)

    def convert(self, array: Any, dtype: str) -> Any:
        return array.astype(dtype, copy=False)

    def fetch(self, array: Any) -> Any:
        """As a NumPy array. This waits for the GPU."""
        return array

    def is_zero(self, integers: Any) -> bool:
        """All of them. This waits too."""
        return not (self.fetch(integers).any() if integers.ndim else integers.item())

    def take_columns(self, array: Any, places: Any) -> Any:
        """Along the last axis, at places that a NumPy array gives."""
        return self.module.take_along_axis(array, self.module.asarray(places), -1)

    def set_identity(self, stack: Any) -> None:
        stack[...] = self.module.eye(stack.shape[-1], dtype=bool)

    def set_diagonal(self, stack: Any, values: Any) -> None:
        places = self.module.arange(stack.shape[-1])
        stack[..., places, places] = values

    def keep_triangle(self, stack: Any, lower: bool) -> None:
        """Set all else in the matrices to zero."""
        n = stack.shape[-1]
        # A column's turn in the loop takes as long as masking 500 elements.
        if n > 16 and stack.size < 500 * n:
            self.mask_triangle(stack, lower)
            return
        for j in range(n):
            stack[..., slice(j) if lower else slice(j + 1, None), j] = 0

    def mask_triangle(self, stack: Any, lower: bool) -> None:
        below = self.module.tri(*stack.shape[-2:], 0 if lower else -1, dtype=bool)
        self.module.copyto(stack, 0, where=~below if lower else below)

    def strides(self, array: Any) -> Any:
        """In bytes."""
        return array.strides

    def is_writable(self, array: Any) -> bool:
        return bool(array.flags.writeable)

    def note_write(self, array: Any) -> None:
        """Tell the library that the array has changed behind its back."""

    def copy_triangle(self, target: Any, source: Any, lower: bool) -> None:
        """Store nothing in the other triangle, which another thread may be writing."""
        inside = self.module.tri(len(source), dtype=bool)
        self.module.copyto(target, source, where=inside if lower else inside.T)


class CuPy(NumPy):
    name = "CuPy"

    def plain(self, name: str, array: Any) -> Any:
        return array

    def inspect(self, name: str, array: Any) -> tuple[str | None, int, bool]:
        # CuPy's own kernels could not copy it either.
        if array.data.ptr % array.itemsize or not _has_whole_strides(array):
            raise ValueError(f"{name} is not aligned to its {array.itemsize}-byte elements")
        return self.dtypes.get(array.dtype.type), array.device.id, False

    def export(self, array: Any) -> object | None:
        # By default, the legacy stream would be made to wait for the current one.
        capsule: object = array.__dlpack__(stream=-1)
        return capsule

    def address(self, array: Any) -> int:
        return int(array.data.ptr)

    def locate(self, array: Any, like: Any) -> Location | None:
        if array.dtype != like.dtype:
            return None
        size = array.itemsize
        return array.data.ptr, array.shape, [stride // size for stride in array.strides], False

    def convert(self, array: Any, dtype: str) -> Any:
        # Arguments are converted before the call has its queue.
        if not self.is_capturing(array.device.id):
            return super().convert(array, dtype)
        with self.allocating_for_graph(array.device.id):
            return super().convert(array, dtype)

    def fetch(self, array: Any) -> Any:
        return array.get()

    def keep_triangle(self, stack: Any, lower: bool) -> None:
        self.mask_triangle(stack, lower)

    def is_writable(self, array: Any) -> bool:
        return True

    def current_device(self) -> int:
        return int(self.module.cuda.runtime.getDevice())

    def make_current(self, device: int) -> AbstractContextManager[object]:
        scope: AbstractContextManager[object] = self.module.cuda.Device(device)
        return scope

    def current_stream(self, device: int) -> tuple[int, object]:
        """The handle, and the object that keeps it alive."""
        stream = self.module.cuda.get_current_stream(device)
        return stream.ptr, stream

    def is_capturing(self, device: int) -> bool:
        # The legacy stream cannot be captured, and asking it would spoil another's capture.
        stream = self.module.cuda.get_current_stream(device)
        return bool(stream.ptr and stream.is_capturing())

    @contextmanager
    def allocating_for_graph(self, device: int) -> Iterator[None]:
        """Keep all that is allocated for as long as the graph which is being captured.

        CuPy's pools would hand a dropped array's memory out again, though each replay writes to it.
        """
        allocate, blocks = self.module.cuda.get_allocator(), []

        def allocate_and_keep(size: int) -> Any:
            blocks.append(allocate(size))
            return blocks[-1]

        _core.keep_for_graph(self.current_stream(device)[0], blocks)
        with self.module.cuda.using_allocator(allocate_and_keep):
            yield

    def borrow(self, size: int) -> tuple[int, object]:
        """The address of bytes on the current device, or 0 for no room, and what owns them."""
        try:
            memory = self.module.cuda.alloc(size)
        except MemoryError:
            return 0, None
        return memory.ptr, memory

    def empty_cache(self) -> None:
        self.module.get_default_memory_pool().free_all_blocks()


class PyTorch(NumPy):
    name = "PyTorch"

    def __init__(self, module: Any) -> None:
        super().__init__(module)
        # Making a stream's object takes longer than a launch, but the way around it is private.
        self.raw_stream = getattr(module._C, "_cuda_getCurrentRawStream", None)
        self.types = {name: getattr(module, name) for name in (*DTYPES, "int32", "int64")}
        self.address = module.Tensor.data_ptr  # type: ignore[method-assign]

    def plain(self, name: str, array: Any) -> Any:
        return array

    def inspect(self, name: str, array: Any) -> tuple[str | None, int, bool]:
        if not (array.is_cuda or array.is_cpu):
            raise ValueError(f"{name} is on the device {array.device}, but must be on cpu or cuda")
        if array.layout is not self.module.strided or array.is_nested:
            raise TypeError(f"{name} is a sparse or nested tensor, but must be a dense one")
        check_is_untraced(self.module, name, array)
        return self.dtypes.get(array.dtype), array.get_device(), array.is_conj()

    def export(self, array: Any) -> object | None:
        if array.is_neg():
            return None
        # Unlike __dlpack__, this does not make the default stream wait for the current one.
        capsule: object = self.module.to_dlpack(array.conj() if array.is_conj() else array)
        return capsule

    def empty(self, shape: tuple[int, ...], dtype: str, like: Any) -> Any:
        return like.new_empty(shape, dtype=self.types[dtype])

    def empty_stack(self, shape: tuple[int, ...], dtype: str, like: Any) -> Any:
        # Forward derivatives cannot be given to a view, as a transpose would be.
        strides = stack_strides(shape)
        if like.dtype is self.types[dtype]:  # a keyword takes long to parse
            return like.new_empty_strided(shape, strides)
        return like.new_empty_strided(shape, strides, dtype=self.types[dtype])

    def is_contiguous(self, array: Any) -> bool:
        return bool(array.is_contiguous())

    def is_packed(self, stack: Any, row_major: bool = False) -> bool:
        # A transpose takes longer to make than the usual strides to compare.
        is_usual = not row_major and stack.stride() == stack_strides(stack.shape)
        if not (is_usual or (stack if row_major else stack.mT).is_contiguous()):
            return False
        return stack.data_ptr() % stack.itemsize == 0 and not (stack.is_conj() or stack.is_neg())

    def permute(self, array: Any, axes: Sequence[int]) -> Any:
        return array.permute(axes)

    def assign(self, target: Any, source: Any) -> None:
        target.copy_(source)

    def locate(self, array: Any, like: Any) -> Location | None:
        address = array.data_ptr()
        if array.dtype is not like.dtype or array.is_neg() or address % array.itemsize:
            return None
        return address, array.shape, array.stride(), array.is_conj()

    def broadcast(self, array: Any, shape: Sequence[int]) -> Any:
        return array.expand(shape)

    def is_integral(self, array: Any) -> bool:
        return not (array.is_floating_point() or array.is_complex())

    def holds_integers(self, array: Any, dtype: str) -> bool:
        return array.dtype is self.types[dtype] and array.is_contiguous() and not array.is_neg()

    def convert(self, array: Any, dtype: str) -> Any:
        return array.to(getattr(self.module, dtype))

    def fetch(self, array: Any) -> Any:
        return array.cpu().numpy()

    def is_zero(self, integers: Any) -> bool:
        # A few are fetched sooner than a kernel is launched.
        return super().is_zero(integers if integers.numel() <= 8192 else integers.any())

    def take_columns(self, array: Any, places: Any) -> Any:
        return array.take_along_dim(self.module.as_tensor(places, device=array.device), -1)

    def set_identity(self, stack: Any) -> None:
        stack.zero_().diagonal(0, -2, -1).fill_(1)

    def set_diagonal(self, stack: Any, values: Any) -> None:
        stack.diagonal(0, -2, -1).copy_(values)

    def keep_triangle(self, stack: Any, lower: bool) -> None:
        stack.tril_() if lower else stack.triu_()

    def strides(self, array: Any) -> Any:
        return tuple(stride * array.itemsize for stride in array.stride())

    def is_writable(self, array: Any) -> bool:
        return not array.is_inference() or self.module.is_inference_mode_enabled()

    def note_write(self, array: Any) -> None:
        self.module.autograd.graph.increment_version(array)

    def copy_triangle(self, target: Any, source: Any, lower: bool) -> None:
        # PyTorch would rewrite all of a lazy conjugate or negation.
        if target.is_conj():
            target, source = target.conj(), source.conj()
        if target.is_neg():
            target, source = target._neg_view(), -source
        # A mask would make the host wait for the GPU.
        rows, cols = self.module.tril_indices(*source.shape, device=source.device)
        inside = (rows, cols) if lower else (cols, rows)
        target[inside] = source[inside]

    def current_device(self) -> int:
        return int(self.module.cuda.current_device())

    def make_current(self, device: int) -> AbstractContextManager[object]:
        scope: AbstractContextManager[object] = self.module.cuda.device(device)
        return scope

    def current_stream(self, device: int) -> tuple[int, object]:
        # PyTorch never destroys a stream.
        if self.raw_stream:
            return self.raw_stream(device), None
        return self.module.cuda.current_stream(device).cuda_stream, None

    def borrow(self, size: int) -> tuple[int, object]:
        try:
            memory = self.module.empty(size, dtype=self.module.uint8, device="cuda")
        except self.module.OutOfMemoryError:
            return 0, None
        return memory.data_ptr(), memory

    def empty_cache(self) -> None:
        self.module.cuda.empty_cache()


@functools.lru_cache(256)
def stack_strides(shape: tuple[int, ...]) -> tuple[int, ...]:
    """In elements, for `empty_stack`."""
    strides, step = [1, shape[-2]], shape[-2] * shape[-1]
    for size in shape[-3::-1]:
        strides.insert(0, step)
        step *= size
    return tuple(strides)


def check_is_unmasked(name: str, values: Any) -> None:
    """Of a NumPy array, or of lists that may hold such."""
    masks = sys.modules.get("numpy.ma")
    if masks and isinstance(values, (list, tuple)):
        for part in values:
            if not isinstance(part, (float, int, complex)):
                check_is_unmasked(name, part)
    elif masks and isinstance(values, masks.MaskedArray) and masks.is_masked(values):
        raise ValueError(f"{name} has masked elements: give them values with its filled()")


def _has_whole_strides(array: Any) -> bool:
    return array.flags.forc or not any(stride % array.itemsize for stride in array.strides)


@functools.cache
def library_of(kind: type) -> NumPy | None:
    """The library whose arrays have this type."""
    for package, base, library in (
        ("numpy", "ndarray", NumPy),
        ("cupy", "ndarray", CuPy),
        ("torch", "Tensor", PyTorch),
    ):
        module = sys.modules.get(package)
        if module and issubclass(kind, getattr(module, base)):
            return library(module)
    return None

"""What differs between NumPy, CuPy and PyTorch. None of them is imported for its arrays' sake."""

import functools
import sys
from contextlib import AbstractContextManager
from typing import Any, Protocol, TypeVar

DTYPES = ("float32", "float64", "complex64", "complex128")
HOST = -1


class AnyArray(Protocol):
    """A numpy.ndarray, a cupy.ndarray or a torch.Tensor."""

    def __dlpack_device__(self) -> Any: ...


Array = TypeVar("Array", bound=AnyArray)


class NumPy:
    name = "NumPy"

    def __init__(self, module: Any) -> None:
        self.module = module
        self.dtypes = {getattr(module, name): name for name in DTYPES}

    def plain(self, array: Any) -> Any:
        """The same memory without a subclass's own arithmetic and assignment, such as a mask's."""
        return self.module.asarray(array)

    def inspect(self, name: str, array: Any) -> tuple[str | None, int, bool]:
        """The dtype, the device and whether memory holds the conjugates, of a usable array."""
        return self.dtypes.get(array.dtype.type), HOST, False

    def export(self, array: Any) -> object | None:
        """What nanobind can import the memory from, or None if DLPack cannot describe it."""
        return array if array.dtype.isnative and _has_whole_strides(array) else None

    def empty(self, shape: tuple[int, ...], dtype: str, like: Any) -> Any:
        return self.module.empty(shape, dtype)

    def strides(self, array: Any) -> Any:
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

    def plain(self, array: Any) -> Any:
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


class PyTorch(NumPy):
    name = "PyTorch"

    def plain(self, array: Any) -> Any:
        return array

    def inspect(self, name: str, array: Any) -> tuple[str | None, int, bool]:
        if not (array.is_cuda or array.is_cpu):
            raise ValueError(f"{name} is on the device {array.device}, but must be on cpu or cuda")
        if array.layout != self.module.strided or array.is_nested:
            raise TypeError(f"{name} is a sparse or nested tensor, but must be a dense one")
        if array.requires_grad and self.module.is_grad_enabled():
            raise ValueError(
                f"{name} requires grad, but magmablas has no gradients:"
                " use detach() or torch.no_grad()"
            )
        return self.dtypes.get(array.dtype), array.get_device(), array.is_conj()

    def export(self, array: Any) -> object | None:
        if array.is_neg():
            return None
        # Unlike __dlpack__, this does not make the default stream wait for the current one.
        capsule: object = self.module.to_dlpack(array.conj() if array.is_conj() else array)
        return capsule

    def empty(self, shape: tuple[int, ...], dtype: str, like: Any) -> Any:
        return self.module.empty(shape, dtype=getattr(self.module, dtype), device=like.device)

    def strides(self, array: Any) -> Any:
        return array.stride()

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
        # PyTorch never destroys a stream, and making its object takes longer than a launch.
        return self.module._C._cuda_getCurrentRawStream(device), None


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

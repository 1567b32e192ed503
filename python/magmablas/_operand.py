"""An array argument: what it is, and how BLAS gets to read it."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from ._core import View
from ._libraries import DTYPES, HOST, library_of

LARGEST_SIZE = 2**31 - 1


def as_given(result: Any, *arguments: Any) -> Any:
    """As in NumPy, a matrix that is made from a numpy.matrix is one too, since * differs for it."""
    for argument in arguments:
        if isinstance(argument, np.matrix) and isinstance(result, np.ndarray) and result.ndim == 2:
            return result.view(type(argument))
    return result


class Operand:
    """An array of a dtype that the library has. Integers are converted to `integers_as`."""

    __slots__ = ("array", "conjugated", "device", "dtype", "is_complex", "library", "name", "shape")

    def __init__(
        self,
        name: str,
        array: Any,
        ndim: int | None,
        shape_error: type[Exception] = ValueError,
        integers_as: str | None = None,
    ) -> None:
        kind: type = type(array)
        library = library_of(kind)
        if library is None:
            raise TypeError(
                f"{name} has the type {kind.__name__}, but must be a NumPy, PyTorch or CuPy array"
            )
        array = library.plain(name, array)
        dtype, self.device, self.conjugated = library.inspect(name, array)
        if dtype is None and integers_as and library.is_integral(array):
            array, dtype = library.convert(array, integers_as), integers_as
        if dtype is None:
            raise TypeError(
                f"{name} has the dtype {array.dtype}, but must have one of {', '.join(DTYPES)}"
            )
        self.name, self.array, self.library, self.dtype = name, array, library, dtype
        self.is_complex = dtype[0] == "c"
        self.shape: tuple[int, ...] = tuple(array.shape)
        if ndim is not None and len(self.shape) != ndim:
            wanted = "a vector" if ndim == 1 else "one matrix"
            raise shape_error(f"{name} has the shape {self.shape}, but must be {wanted}")
        if self.shape and max(self.shape) > LARGEST_SIZE:
            raise ValueError(f"{name} has the shape {self.shape}, but sizes must be below 2**31")

    @classmethod
    def below_autograd(cls, tensor: Any) -> "Operand":
        """A tensor that PyTorch's dispatcher has passed to a kernel, which so needs no checks."""
        kind: type = type(tensor)
        self = cls.__new__(cls)
        self.name, self.array, self.library = "a", tensor, cast(Any, library_of(kind))
        self.dtype, self.device = self.library.dtypes[tensor.dtype], tensor.get_device()
        self.shape = tuple(tensor.shape)
        return self

    @property
    def place(self) -> str:
        if self.device == HOST:
            return f"a {self.library.name} array on the host"
        return f"a {self.library.name} array on GPU {self.device}"

    def view(
        self, conjugate: bool = False, row_major: bool | None = None, avoid: Sequence[View] = ()
    ) -> View | None:
        """The array's own memory, if BLAS can take it and it is as asked.

        It must hold the conjugates if `conjugate` is set, have the order `row_major` unless that is
        None, and lie apart from everything in `avoid`.
        """
        if self.is_complex and conjugate != self.conjugated:
            return None
        exported = self.library.export(self.array)
        if exported is None:
            return None
        view = View(exported, bool(row_major))
        if not view.usable or (row_major is not None and view.row_major != row_major):
            return None
        return None if any(map(view.overlaps, avoid)) else view

    def read(
        self, conjugate: bool = False, row_major: bool | None = None, avoid: Sequence[View] = ()
    ) -> View:
        """As `view`, but with a copy where the array's own memory will not do."""
        view = self.view(conjugate, row_major, avoid)
        if view is None:
            copy, view = self.allocate(self.shape, row_major=bool(row_major))
            copy[...] = self.array.conj() if conjugate else self.array
        return view

    def allocate(
        self, shape: tuple[int, ...], dtype: str | None = None, row_major: bool = False
    ) -> tuple[Any, View]:
        """A new array of this one's kind, and its view.

        It comes from the array's own library, which keeps a freed block from other streams, so it
        may be dropped while the work on it is still queued.
        """
        transposed = len(shape) == 2 and not row_major
        array = self.library.empty(
            shape[::-1] if transposed else shape, dtype or self.dtype, self.array
        )
        array = array.T if transposed else array
        return array, View(self.library.export(array), row_major)

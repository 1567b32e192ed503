"""The solvers' arguments: stacks of matrices, with any leading shape."""

import math
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.linalg import LinAlgError

from . import _core
from ._checks import REAL_DTYPE, check_kind, check_square
from ._libraries import DTYPES, check_is_unmasked, library_of
from ._operand import LARGEST_SIZE, Operand
from ._queues import queue_for

Shape = tuple[int, ...]
WHOLE = "F"  # in place of a triangle's letter


def as_array(values: Any, name: str = "an argument") -> Any:
    kind: type = type(values)
    if library_of(kind) is not None:
        return values
    check_is_unmasked(name, values)
    check_is_on_host(name, values)
    return np.asarray(values)


def check_is_on_host(name: str, values: Any) -> None:
    """NumPy would fetch another library's array from its GPU without a word."""
    if "jax" in sys.modules and isinstance(values, sys.modules["jax"].Array):
        is_traced = isinstance(values, sys.modules["jax"].core.Tracer)
        if is_traced or any(device.platform != "cpu" for device in values.devices()):
            raise TypeError(
                f"{name} is a JAX array {'that is traced' if is_traced else 'on an accelerator'}:"
                " call magmablas.jax.enable(), and then jax.numpy.linalg"
            )


def operand(name: str, values: Any) -> Operand:
    """As in NumPy, a list is an array, and integers count as float64."""
    kind: type = type(values)
    array = values if library_of(kind) else as_array(values, name)
    return Operand(name, array, None, ValueError, "float64")


def matrices(name: str, values: Any, square: bool = True) -> Operand:
    stack = operand(name, values)
    if len(stack.shape) < 2:
        raise LinAlgError(f"{name} has the shape {stack.shape}, but needs two dimensions or more")
    if square and stack.shape[-1] != stack.shape[-2]:
        check_square(stack, LinAlgError)
    return stack


def check_is_finite(stack: Operand) -> None:
    with queue_for(stack):
        is_finite = bool(stack.library.module.isfinite(stack.array).all())
    if not is_finite:
        raise ValueError(f"{stack.name} holds NaN or infinity")


class Workshop:
    """Makes the arrays of one call, in the library, place and common dtype of its arguments.

    Entering it gives the queue, which its copies need.
    """

    __slots__ = ("address", "dtype", "library", "like", "queue", "scope", "variant")

    def __init__(self, first: Operand, second: Operand | None = None) -> None:
        self.library, self.like, self.dtype = first.library, first.array, first.dtype
        if second is not None:
            if second.library is not first.library or second.device != first.device:
                check_kind(second, first)
            if second.dtype != first.dtype:
                self.dtype = np.promote_types(first.dtype, second.dtype).name
        self.variant, self.address = DTYPES.index(self.dtype), self.library.address
        self.scope = queue_for(first)

    def __enter__(self) -> _core.Queue:
        self.queue = self.scope.__enter__()
        return self.queue

    def __exit__(self, *failure: Any) -> None:
        self.scope.__exit__(*failure)

    def stack(self, shape: Shape) -> Any:
        return self.library.empty_stack(shape, self.dtype, self.like)

    def copy(self, array: Any, shape: Shape, uplo: str = WHOLE) -> Any:
        """A packed stack that the library may overwrite. The array is broadcast to the shape.

        With "L" or "U", all but that triangle is zero.
        """
        stack = self.library.empty_stack(shape, self.dtype, self.like)
        self.fill(stack, shape[-2], array, shape, uplo)
        return stack

    def fill(self, stack: Any, height: int, array: Any, shape: Shape, uplo: str = WHOLE) -> None:
        """The same into the first rows of a packed stack, whose matrices have this height."""
        library = self.library
        source = library.locate(array, stack)
        if source and source[1] != shape:
            source = library.locate(library.broadcast(array, shape), stack)
        if source and _core.copy(
            self.queue, self.variant, *source, uplo, self.address(stack), height
        ):
            return
        library.assign(stack if height == shape[-2] else stack[..., : shape[-2], :], array)
        if uplo != WHOLE:
            library.keep_triangle(stack, uplo == "L")

    def read(self, source: Operand) -> Any:
        """As `copy`, for reading alone."""
        if source.dtype == self.dtype and self.library.is_packed(source.array):
            return source.array
        return self.copy(source.array, source.shape)

    def is_row_major(self, source: Operand) -> bool:
        """Whether its memory is a packed stack of the transposes."""
        return source.dtype == self.dtype and self.library.is_packed(source.array, row_major=True)

    def first_zeros(self, factors: Any, shape: Shape) -> Any:
        """The place of the first zero on each diagonal of a packed stack, from 1, or else 0."""
        leading, at = shape[:-2], self.address
        info = self.integers(leading)
        _core.first_zero(
            self.queue, self.variant, shape[-1], at(factors), at(info), count_of(leading)
        )
        return info

    def vectors(self, shape: Shape, real: bool = False) -> Any:
        return self.library.empty(shape, REAL_DTYPE[self.dtype] if real else self.dtype, self.like)

    def integers(self, shape: Shape) -> Any:
        """Of the C library's type. `returned` makes them the package's."""
        return self.library.empty(shape, _core.integer, self.like)

    def returned(self, integers: Any) -> Any:
        return integers if _core.integer == "int32" else self.library.convert(integers, "int32")


def count_of(leading: Shape) -> int:
    count = math.prod(leading)
    if count > LARGEST_SIZE:
        raise ValueError(f"a stack has the shape {leading}, but must have below 2**31 matrices")
    return count


def common_leading(first: Operand, leading: Shape, second: Operand) -> Shape:
    """That of the first's matrices, broadcast with the second's, which is given."""
    if first.shape[:-2] == leading or not leading:
        return first.shape[:-2]
    try:
        return np.broadcast_shapes(first.shape[:-2], leading)
    except ValueError:
        raise ValueError(
            f"{first.name} has the shape {first.shape} and {second.name} has {second.shape},"
            " whose stacks do not broadcast"
        ) from None


class Sides:
    """The right-hand sides of a stack of systems, copied to `work` to be solved in place.

    As in NumPy 2, b is one vector if it has one dimension, and else a stack of matrices. Those that
    share a matrix lie side by side in `work`, where they are one matrix of more columns. A wide
    matrix leaves room below them for its longer solutions.
    """

    __slots__ = ("columns", "count", "is_vector", "shop", "shown", "work")

    def __init__(self, shop: Workshop, a: Operand, b: Operand) -> None:
        n, self.is_vector = a.shape[-2], len(b.shape) == 1
        height = max(n, a.shape[-1])
        shape = (*b.shape, 1) if self.is_vector else b.shape
        if shape[-2:-1] != (n,):
            raise ValueError(f"{b.name} has the shape {b.shape}, but must have {n} rows")
        own, order = a.shape[:-2], None
        leading = own if own == shape[:-2] else common_leading(a, shape[:-2], b)
        self.shop, self.count, self.columns = shop, count_of(leading), shape[-1]
        if leading != own:
            order = self._fold(leading, own)
        given, shape = (*leading, n, shape[-1]), (*leading, height, shape[-1])
        columns = b.array[:, None] if self.is_vector else b.array
        if order is None:
            self.shown = self.work = shop.stack(shape)
            shop.fill(self.work, height, columns, given)
        else:
            self.work = shop.stack(tuple(shape[axis] for axis in order))
            self.shown = shop.library.permute(self.work, [*map(order.index, range(len(order)))])
            shop.library.assign(self.shown[..., :n, :], columns)

    def _fold(self, leading: Shape, of_a: Shape) -> list[int] | None:
        """Move the axes along which a is broadcast into the columns.

        Return the order of the axes in `work`, unless the usual one gives the same memory.
        """
        own = (1,) * (len(leading) - len(of_a)) + of_a
        shared = [axis for axis, size in enumerate(leading) if size != own[axis]]
        columns = self.columns * math.prod(leading[axis] for axis in shared)
        if columns > LARGEST_SIZE:
            raise ValueError(f"{columns} right-hand sides share a matrix, but must be below 2**31")
        self.count, self.columns = count_of(own), columns
        if not shared or math.prod(own[shared[0] :]) == 1:
            return None
        others = [axis for axis in range(len(leading)) if axis not in shared]
        return [*others, *shared, len(leading), len(leading) + 1]

    def solution(self) -> Any:
        """In the usual order, which PyTorch's tracers count on."""
        x = self.work if self.shown is self.work else self.shop.copy(self.shown, self.shown.shape)
        return x[..., 0] if self.is_vector else x


def member_name(name: str, place: Shape) -> str:
    return f"{name}[{', '.join(map(str, place))}]" if place else name


def raise_for(info: Any, explain: Callable[[int], tuple[str, str]], **arguments: Any) -> None:
    """Wait for info, and raise its first failure. `explain` gives the argument and the fault.

    An argument that was broadcast is given by its name, so that the index is its own.
    """
    kind: type = type(info)
    library = library_of(kind)
    assert library is not None
    if library.is_zero(info):
        return
    codes = library.fetch(info)
    failures = np.count_nonzero(codes)
    place = tuple(int(i) for i in np.argwhere(codes)[0])
    name, fault = explain(int(codes[place]))
    if name in arguments:
        own = as_array(arguments[name]).shape[:-2]
        place = tuple(i % size for i, size in zip(place[len(place) - len(own) :], own, strict=True))
    others = f" ({failures} of {codes.size} matrices failed)" if failures > 1 else ""
    raise LinAlgError(f"{member_name(name, place)} {fault}{others}")

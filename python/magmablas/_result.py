"""Where a result goes: a new array, `out` itself, or a temporary that is then copied to `out`."""

from collections.abc import Sequence
from typing import Any

from ._checks import check_alike, check_kind
from ._core import View
from ._operand import Operand, as_given
from ._overlap import overlaps_itself


class Result:
    """An array of the kind and dtype of `like`. Creating it checks `out`, and changes nothing."""

    __slots__ = ("conjugate", "given", "like", "out", "shape", "start", "work")

    def __init__(
        self, name: str, out: Any, like: Operand, shape: tuple[int, ...], beta: complex = 0
    ) -> None:
        if out is None and beta != 0:
            raise ValueError("beta is not 0, so out must hold what it scales")
        self.given, self.like, self.shape = out, like, shape
        self.out = None if out is None else _checked(Operand(name, out, len(shape)), like, shape)
        # What the routine must find there, if it reads its output.
        self.start: Any = None if beta == 0 or self.out is None else self.out.array
        self.work: Any = None
        self.conjugate = False

    def open(
        self, conjugate: bool = False, row_major: bool | None = None, avoid: Sequence[View] = ()
    ) -> View:
        """Memory for the routine to write, with the conditions of `Operand.view`."""
        if self.out is not None and (self.start is None or self.start is self.out.array):
            view = self.out.view(conjugate, row_major, avoid)
            if view is not None:
                return view
        self.conjugate = conjugate and self.like.is_complex
        self.work, view = self.like.allocate(self.shape, row_major=bool(row_major))
        if self.start is not None:
            self.work[...] = self.start.conj() if self.conjugate else self.start
        return view

    def close(self, triangle: str | None = None) -> Any:
        """The finished result. With "L" or "U", only that triangle of `out` is written."""
        work = self.work.conj() if self.conjugate else self.work
        if self.out is None:
            if not self.conjugate:
                return work
            array = self.like.allocate(self.shape)[0]
            array[...] = work
            return array
        if work is None:
            self.like.library.note_write(self.out.array)
        elif triangle:
            self.like.library.copy_triangle(self.out.array, work, triangle == "L")
        else:
            self.out.array[...] = work
        return self.given

    def returned(self, finished: Any, *arguments: Any) -> Any:
        """`out` itself, or else a numpy.matrix if an argument is one."""
        return as_given(finished, *arguments) if self.out is None else finished

    def finish(self, product: Any, beta: complex) -> Any:
        """``product + beta * out``, by the array library's own arithmetic."""
        self.work = self.like.allocate(self.shape)[0]
        factor = beta if self.like.is_complex else beta.real
        self.work[...] = product if self.start is None else product + self.start * factor
        return self.close()


def _checked(out: Operand, like: Operand, shape: tuple[int, ...]) -> Operand:
    check_kind(out, like)
    check_alike(out, like, shape)
    if not out.library.is_writable(out.array):
        raise ValueError(f"{out.name} is read-only")
    if overlaps_itself(out.library, out.array):
        raise ValueError(f"{out.name} has a stride of 0, or others by which its elements overlap")
    return out

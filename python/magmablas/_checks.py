"""Checks of options and scalars, and of how arguments fit together."""

import numbers

from ._libraries import HOST
from ._operand import Operand

REAL_DTYPE = {
    "float32": "float32",
    "float64": "float64",
    "complex64": "float32",
    "complex128": "float64",
}
COMPLEX_DTYPE = {
    dtype: "complex64" if real == "float32" else "complex128" for dtype, real in REAL_DTYPE.items()
}


def option(name: str, value: object, letters: str) -> str:
    """One of the letters, given in either case."""
    if not isinstance(value, str) or len(value) != 1 or value.upper() not in letters:
        choices = ", ".join(map(repr, letters))
        raise ValueError(f"{name} is {shown(value)}, but must be one of {choices}")
    return value.upper()


def shown(value: object) -> str:
    """For a message, in which an array would take many lines."""
    if value is None or isinstance(value, (str, numbers.Number)):
        return repr(value)
    return f"of the type {type(value).__name__}"


def triangle(uplo: object, UPLO: object, lower: object = None) -> str:
    """The letter L or U, from whichever of the spellings is given."""
    if (uplo is not None) + (UPLO is not None) + (lower is not None) > 1:
        raise TypeError("the triangle is given twice")
    if lower is not None:
        return "L" if lower else "U"
    if UPLO is not None:
        return option("UPLO", UPLO, "LU")
    return "L" if uplo is None else option("uplo", uplo, "LU")


def scalar(name: str, value: object, may_be_complex: bool) -> complex:
    if not isinstance(value, (float, int, complex, numbers.Complex)):
        raise TypeError(f"{name} has the type {type(value).__name__}, but must be a number")
    number = complex(value)
    if not may_be_complex and number.imag != 0:
        raise TypeError(f"{name} is {number}, but must be real here")
    return number


def check_place(operand: Operand, other: Operand) -> None:
    """On a GPU, two libraries would have two current streams."""
    if operand.device != other.device or (
        operand.device != HOST and operand.library.name != other.library.name
    ):
        raise ValueError(f"{operand.name} is {operand.place}, but {other.name} is {other.place}")


def check_kind(operand: Operand, other: Operand) -> None:
    """It has the other's library, even on the host, and its place."""
    if operand.library.name != other.library.name:
        raise TypeError(f"{operand.name} is {operand.place}, but {other.name} is {other.place}")
    check_place(operand, other)


def check_shape(operand: Operand, shape: tuple[int, ...]) -> None:
    if operand.shape != shape:
        raise ValueError(f"{operand.name} has the shape {operand.shape}, but must have {shape}")


def check_square(matrix: Operand, error: type[Exception] = ValueError) -> int:
    if matrix.shape[-2] != matrix.shape[-1]:
        raise error(f"{matrix.name} has the shape {matrix.shape}, but must be square")
    return matrix.shape[-1]


def check_alike(operand: Operand, other: Operand, shape: tuple[int, ...]) -> None:
    """It has the other's place and dtype, and this shape."""
    check_place(operand, other)
    if operand.dtype != other.dtype:
        raise TypeError(
            f"{operand.name} has the dtype {operand.dtype}, but {other.name} has {other.dtype}"
        )
    check_shape(operand, shape)


def check_factor(factor: Operand, matrix: Operand, shape: tuple[int, ...]) -> None:
    """As `check_alike`, but a real matrix may have a complex factor of its precision."""
    if REAL_DTYPE[factor.dtype] == matrix.dtype:
        check_place(factor, matrix)
        check_shape(factor, shape)
    else:
        check_alike(factor, matrix, shape)

"""Whether outputs share memory, exactly, in any array library and on any device."""

from typing import Any

import numpy as np


class Footprint:
    """The bytes that an array's elements take. NumPy compares them, and never reads one."""

    def __init__(self, library: Any, array: Any) -> None:
        self.__array_interface__ = {
            "version": 3,
            "data": (library.address(array), True),
            "shape": tuple(array.shape),
            "strides": library.strides(array),
            "typestr": f"|V{array.itemsize}",
        }


def overlap(library: Any, first: Any, second: Any) -> bool:
    if 0 in first.shape or 0 in second.shape:
        return False
    one, other = (np.asarray(Footprint(library, array)) for array in (first, second))
    return np.shares_memory(one, other)


def overlaps_itself(library: Any, array: Any) -> bool:
    if library.is_contiguous(array) or 0 in array.shape:
        return False
    # Only the difference of two indices counts, and it starts to differ from zero at some axis.
    elements = np.asarray(Footprint(library, array))
    while elements.ndim:
        if np.shares_memory(elements[:1], elements[1:]):
            return True
        elements = elements[0, ...]
    return False

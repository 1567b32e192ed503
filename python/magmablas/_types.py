"""The types of the public functions' arrays."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from numpy.typing import NDArray


class AnyArray(Protocol):
    """A numpy.ndarray, a cupy.ndarray or a torch.Tensor."""

    def __dlpack_device__(self) -> Any: ...


# Only type checkers need the default, which typing has from Python 3.13 on.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    Array = TypeVar("Array", bound=AnyArray, default=NDArray[Any])
else:
    from typing import TypeVar

    Array = TypeVar("Array", bound=AnyArray)

# A solver's argument. Lists, and NumPy's arrays of any dtype, leave Array at its default.
Like: TypeAlias = Array | NDArray[Any] | Sequence[Any]

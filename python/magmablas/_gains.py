"""Where our kernels are faster than PyTorch's."""

from collections.abc import Callable
from typing import Any

# With out=, we compute a result and then copy it. For these, the copy costs more than we gain,
# unless the stack has this many elements.
CHEAP = {
    "linalg_cholesky_ex",
    "linalg_lu_factor_ex",
    "linalg_lu_solve",
    "linalg_solve_triangular",
    "geqrf",
    "_linalg_solve_ex",
}
LEAST_WITH_OUT = 512 * 512
# On the CPU only these win against MKL, and only by sharing a stack's members among threads.
ON_CPU = {
    "_linalg_svd",
    "_linalg_solve_ex",
    "_linalg_slogdet",
    "_linalg_det",
    "linalg_lu_solve",
    "linalg_solve_triangular",
}
CPU_ORDERS, LEAST_CPU_MEMBERS = range(24, 65), 16


def _suits_the_cpu(A: Any, *_: object) -> bool:
    return A.ndim > 2 and A.shape[-1] in CPU_ORDERS and A.shape[:-2].numel() >= LEAST_CPU_MEMBERS


def gains(name: str, on_gpu: bool, has_out: bool) -> Callable[..., bool]:
    """A test of an operator's positional arguments."""
    if not on_gpu:
        return _suits_the_cpu if name in ON_CPU else lambda *_: False
    if has_out and name in CHEAP:
        return lambda A, *_: A.numel() >= LEAST_WITH_OUT
    return lambda *_: True

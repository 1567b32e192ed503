"""Dense linear algebra for NumPy arrays on the host, and PyTorch and CuPy arrays on the GPU.

The dtypes pick the variant: float32, float64, complex64 or complex128. In the products, a real
matrix also takes complex vectors of the same precision, and is never widened. On the GPU, work goes
to the current stream of the arrays' library, and only `eigh` waits for it.
"""

from . import _loading  # noqa: F401  (before the extension)
from ._core import version as __version__
from ._eigen import EighResult, eigh, tridiagonalize
from ._products import gemm, gemv, gemv_pair, hemv, symv
from ._reflectors import QRResult, larf, qr
from ._updates import her2k, syr2k

__all__ = [
    "EighResult",
    "QRResult",
    "__version__",
    "eigh",
    "gemm",
    "gemv",
    "gemv_pair",
    "hemv",
    "her2k",
    "larf",
    "qr",
    "symv",
    "syr2k",
    "tridiagonalize",
]

"""Dense linear algebra for NumPy arrays on the host, and PyTorch and CuPy arrays on the GPU.

The solvers have NumPy's and SciPy's names and arguments, and take stacks of matrices. On the GPU,
work goes to the current stream of the arrays' library. A solver waits for it, to learn whether to
raise, and its `_ex` form returns info instead. `magmablas.torch` and `magmablas.jax` put the
solvers below those libraries' own functions, with their derivatives.

Any layout gives the right result. These arguments cost a copy:

- those of a solver or tridiagonalize, except for factors from lu_factor and cholesky;
- a product's matrix, unless it is in C or Fortran order, or a block of such a matrix;
- a vector with a stride of 0, in CuPy a negative one, or where a complex matrix in C order needs
  its conjugate;
- a block in symv and hemv, and its `out`, unless it is in Fortran order;
- `out` of a real matrix times a complex one, unless it is in Fortran order, or in C order if the
  complex factor comes first;
- larf's C, unless `out` is C itself;
- B in syr2k and her2k if its order is not A's, and in her2k both if A's is not that of `out`;
- a NumPy array that is byte-swapped or unaligned.
"""

from numpy.linalg import LinAlgError

from . import _loading  # noqa: F401  (before the extension)
from ._build import BuildInfo, build_info
from ._cholesky import cho_factor, cho_solve, cho_solve_ex, cholesky, cholesky_ex
from ._core import version as __version__
from ._determinants import SlogdetResult, det, slogdet
from ._eigen import EighResult, eigh, eigh_ex, eigvalsh, eigvalsh_ex
from ._ldl import InertiaResult, inertia, inertia_ex, ldl, ldl_ex
from ._least_squares import lstsq, lstsq_ex, matrix_rank, matrix_rank_ex, pinv, pinv_ex
from ._lu import inv, inv_ex, lu_factor, lu_factor_ex, lu_solve, lu_solve_ex, solve, solve_ex
from ._products import gemm, gemv, gemv_pair, hemv, symv
from ._qr import QRResult, qr, qr_ex
from ._reflectors import larf, tridiagonalize
from ._schur import EigResult, eig, eig_ex, eigvals, eigvals_ex, schur, schur_ex
from ._svd import SVDResult, polar, polar_ex, svd, svd_ex, svdvals, svdvals_ex
from ._triangular import solve_triangular, solve_triangular_ex
from ._updates import her2k, syr2k

__all__ = [
    "BuildInfo",
    "EigResult",
    "EighResult",
    "InertiaResult",
    "LinAlgError",
    "QRResult",
    "SVDResult",
    "SlogdetResult",
    "__version__",
    "build_info",
    "cho_factor",
    "cho_solve",
    "cho_solve_ex",
    "cholesky",
    "cholesky_ex",
    "det",
    "eig",
    "eig_ex",
    "eigh",
    "eigh_ex",
    "eigvals",
    "eigvals_ex",
    "eigvalsh",
    "eigvalsh_ex",
    "gemm",
    "gemv",
    "gemv_pair",
    "hemv",
    "her2k",
    "inertia",
    "inertia_ex",
    "inv",
    "inv_ex",
    "larf",
    "ldl",
    "ldl_ex",
    "lstsq",
    "lstsq_ex",
    "lu_factor",
    "lu_factor_ex",
    "lu_solve",
    "lu_solve_ex",
    "matrix_rank",
    "matrix_rank_ex",
    "pinv",
    "pinv_ex",
    "polar",
    "polar_ex",
    "qr",
    "qr_ex",
    "schur",
    "schur_ex",
    "slogdet",
    "solve",
    "solve_ex",
    "solve_triangular",
    "solve_triangular_ex",
    "svd",
    "svd_ex",
    "svdvals",
    "svdvals_ex",
    "symv",
    "syr2k",
    "tridiagonalize",
]

from collections.abc import Callable, Sequence
from typing import Any, overload

version: str
integer: str
architectures: str
cuda: int
largest_geev: int
xla_handlers: dict[str, object]

class OutOfMemory(MemoryError): ...

class Queue:
    @overload
    def __init__(self) -> None: ...
    @overload
    def __init__(
        self, device: int, stream: int, borrow: Callable[[int], tuple[int, object]], /
    ) -> None: ...
    def __enter__(self) -> Queue: ...
    def __exit__(self, *failure: object) -> None: ...

class Aten:
    """Its methods have the names of ATen's operators, and take a queue before their arguments."""

    def __init__(
        self, torch: object, check: Callable[[Any, str], None], transposes: Sequence[bool], /
    ) -> None: ...
    def fit_full_rank(self, queue: Queue, A: Any, B: Any, rcond: float) -> Any: ...

class View:
    def __init__(self, array: object, prefer_row_major: bool, /) -> None: ...
    @property
    def usable(self) -> bool: ...
    @property
    def row_major(self) -> bool: ...
    def overlaps(self, other: View, /) -> bool: ...

def blas() -> str: ...
def gpu_obstacle() -> str: ...
def keep_for_graph(stream: int, kept: object, /) -> None: ...
def release_after_graphs() -> None: ...
def symv(
    queue: Queue,
    hermitian: bool,
    uplo: str,
    alpha: complex,
    A: View,
    x: View,
    beta: complex,
    y: View,
    /,
) -> None: ...
def gemv(
    queue: Queue, trans: str, alpha: complex, A: View, x: View, beta: complex, y: View, /
) -> None: ...
def gemv_pair(
    queue: Queue,
    trans: str,
    alpha: complex,
    A: View,
    x: View,
    u: View,
    beta: complex,
    y: View,
    v: View,
    /,
) -> None: ...
def gemm(
    queue: Queue,
    trans_a: str,
    trans_b: str,
    alpha: complex,
    A: View,
    B: View,
    beta: complex,
    C: View,
    /,
) -> None: ...
def symm(
    queue: Queue,
    hermitian: bool,
    uplo: str,
    alpha: complex,
    A: View,
    B: View,
    beta: complex,
    C: View,
    /,
) -> None: ...
def syr2k(
    queue: Queue,
    hermitian: bool,
    uplo: str,
    trans: str,
    alpha: complex,
    A: View,
    B: View,
    beta: complex,
    C: View,
    /,
) -> None: ...
def larf(queue: Queue, side: str, v: View, tau: View, C: View, /) -> None: ...
def hetrd(queue: Queue, uplo: str, A: View, d: View, e: View, tau: View, /) -> None: ...
def unmtr(queue: Queue, uplo: str, A: View, tau: View, C: View, /) -> None: ...
def heevd(
    queue: Queue,
    dtype: int,
    type: int,
    vectors: bool,
    uplo: str,
    n: int,
    A: int,
    B: int,
    w: int,
    info: int,
    count: int,
    /,
) -> None: ...
def heevdx(
    queue: Queue,
    dtype: int,
    type: int,
    vectors: bool,
    uplo: str,
    n: int,
    A: int,
    B: int,
    w: int,
    info: int,
    first: int,
    last: int,
    found: int,
    /,
) -> None: ...
def gesvd(
    queue: Queue,
    dtype: int,
    m: int,
    n: int,
    values: int,
    left: int,
    right: int,
    A: int,
    s: int,
    U: int,
    VT: int,
    info: int,
    count: int,
    /,
) -> None: ...
def polar(
    queue: Queue, dtype: int, m: int, n: int, A: int, H: int, info: int, count: int, /
) -> None: ...
def gelsd(
    queue: Queue,
    dtype: int,
    inverts: bool,
    m: int,
    n: int,
    nrhs: int,
    rcond: float,
    A: int,
    B: int,
    s: int,
    rconds: int,
    rank: int,
    info: int,
    count: int,
    /,
) -> None: ...
def geqrf(queue: Queue, dtype: int, m: int, n: int, A: int, tau: int, count: int, /) -> None: ...
def geqp3(
    queue: Queue, dtype: int, m: int, n: int, A: int, jpvt: int, tau: int, count: int, /
) -> None: ...
def qr(
    queue: Queue,
    dtype: int,
    m: int,
    n: int,
    inner: int,
    A: int,
    Q: int,
    R: int,
    jpvt: int,
    count: int,
    /,
) -> None: ...
def copy(
    queue: Queue,
    dtype: int,
    source: int,
    shape: Sequence[int],
    strides: Sequence[int],
    conjugate: bool,
    uplo: str,
    B: int,
    height: int,
    /,
) -> bool: ...
def trsm(
    queue: Queue,
    dtype: int,
    side: str,
    uplo: str,
    trans: str,
    diag: str,
    m: int,
    n: int,
    A: int,
    shares: bool,
    B: int,
    count: int,
    /,
) -> None: ...
def potrf(
    queue: Queue, dtype: int, uplo: str, n: int, A: int, info: int, count: int, /
) -> None: ...
def potrs(
    queue: Queue, dtype: int, uplo: str, n: int, nrhs: int, A: int, B: int, count: int, /
) -> None: ...
def getrf(
    queue: Queue, dtype: int, m: int, n: int, A: int, pivots: int, info: int, count: int, /
) -> None: ...
def flag_unless_finite(
    queue: Queue, dtype: int, m: int, n: int, A: int, info: int, count: int, /
) -> None: ...
def geev(
    queue: Queue,
    dtype: int,
    wants_form: bool,
    n: int,
    A: int,
    w: int,
    wi: int,
    VL: int,
    VR: int,
    info: int,
    count: int,
    /,
) -> None: ...
def ldl(
    queue: Queue,
    dtype: int,
    uplo: str,
    hermitian: bool,
    n: int,
    A: int,
    L: int,
    D: int,
    rows: int,
    count: int,
    /,
) -> None: ...
def inertia(
    queue: Queue, dtype: int, uplo: str, n: int, A: int, counts: int, info: int, count: int, /
) -> None: ...
def first_zero(queue: Queue, dtype: int, n: int, A: int, info: int, count: int, /) -> None: ...
def getrs(
    queue: Queue,
    dtype: int,
    trans: str,
    n: int,
    nrhs: int,
    A: int,
    pivots: int,
    B: int,
    info: int,
    count: int,
    /,
) -> None: ...
def gesv(
    queue: Queue,
    dtype: int,
    uplo: str,
    trans: str,
    n: int,
    nrhs: int,
    A: int,
    is_row_major: bool,
    factors: int,
    integers: int,
    B: int,
    inverts: bool,
    info: int,
    extras: Sequence[int],
    count: int,
    /,
) -> None: ...
def gesv_again(
    queue: Queue,
    dtype: int,
    uplo: str,
    trans: str,
    n: int,
    nrhs: int,
    factors: int,
    integers: int,
    B: int,
    count: int,
    /,
) -> None: ...
def gesv_integers(n: int, /) -> int: ...

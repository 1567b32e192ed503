from typing import overload

version: str

class Queue:
    @overload
    def __init__(self) -> None: ...
    @overload
    def __init__(self, device: int, stream: int, /) -> None: ...

class View:
    def __init__(self, array: object, prefer_row_major: bool, /) -> None: ...
    @property
    def usable(self) -> bool: ...
    @property
    def row_major(self) -> bool: ...
    def overlaps(self, other: View, /) -> bool: ...

def gpu_obstacle() -> str: ...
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
def geqrf(queue: Queue, A: View, tau: View, /) -> None: ...
def ungqr(queue: Queue, A: View, tau: View, /) -> None: ...
def hetrd(queue: Queue, uplo: str, A: View, d: View, e: View, tau: View, /) -> None: ...
def unmtr(queue: Queue, uplo: str, A: View, tau: View, C: View, /) -> None: ...
def heevd(queue: Queue, uplo: str, A: View, w: View, /) -> int: ...

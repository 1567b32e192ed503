"""What this build holds."""

from typing import NamedTuple

from . import _core


class BuildInfo(NamedTuple):
    version: str
    cuda: str | None  # the toolkit's version, or None in a build for the CPU alone
    architectures: tuple[str, ...]  # later cards compile the last one's code when they first run it
    blas: str  # as OpenBLAS describes itself; empty for another BLAS
    integer: str
    jax: bool  # whether magmablas.jax works
    gpu_obstacle: str | None  # why no GPU can be used here, if so


def build_info() -> BuildInfo:
    """Return what this build holds, and whether it can use a GPU. This loads NVIDIA's driver."""
    return BuildInfo(
        version=_core.version,
        cuda=f"{_core.cuda // 1000}.{_core.cuda % 1000 // 10}" if _core.cuda else None,
        architectures=tuple(f"sm_{number}" for number in _core.architectures.split()),
        blas=_core.blas(),
        integer=_core.integer,
        jax=bool(_core.xla_handlers),
        gpu_obstacle=_core.gpu_obstacle() or None,
    )

"""JAX's linear algebra on our kernels.

`enable()` changes how JAX's own primitives are compiled, so its derivatives and transforms stay.
"""

import functools
import math
from collections.abc import Callable, Iterable
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np
from jax.extend.core import primitives
from jax.interpreters import mlir

from . import _core
from ._libraries import DTYPES
from ._operand import LARGEST_SIZE
from ._schur import parts_of_vectors
from ._switch import Switch, can_use_gpu, chosen

__all__ = ["disable", "enable"]

Array = Any
TARGET = "magmablas"
# Without its x64 mode JAX has no int64, so the library's integers are counted in words.
WORDS = np.dtype(_core.integer).itemsize // 4

# JAX's entry for each primitive that we have taken, or None if it has none for the platform.
_originals: dict[str, dict[Any, Any]] = {}


def _call(routine: str, a: Array, *results: tuple[tuple[int, ...], Any], lower: bool = True) -> Any:
    """Return a as the routine leaves it, and results of these shapes for each matrix and dtypes."""
    leading = a.shape[:-2]
    axes = tuple(range(len(leading)))
    described = [(a.shape[-2:], a.dtype), *results]
    layouts = [
        (*axes, a.ndim - 1, a.ndim - 2) if len(shape) == 2 else None for shape, _ in described
    ]
    return jax.ffi.ffi_call(
        TARGET,
        [jax.ShapeDtypeStruct((*leading, *shape), dtype) for shape, dtype in described],
        input_layouts=layouts[:1],
        output_layouts=layouts,
        input_output_aliases={0: 0},
    )(a, routine=routine, lower=lower)


def _integers(count: int) -> tuple[tuple[int, ...], Any]:
    return (count * WORDS,), np.int32


def _reals(a: Array, count: int) -> tuple[tuple[int, ...], Any]:
    return (count,), np.finfo(a.dtype).dtype


def _nan_unless_solved(info: Array, result: Array) -> Array:
    failed = info[..., 0].reshape(info.shape[:-1] + (1,) * (result.ndim - info.ndim + 1)) != 0
    nan = complex(np.nan, np.nan) if result.dtype.kind == "c" else np.nan
    return jnp.where(failed, np.array(nan, result.dtype), result)


def _eigh(a: Array, *, lower: bool, **_: Any) -> list[Array]:
    vectors, values, info = _call("eigh", a, _reals(a, a.shape[-1]), _integers(1), lower=lower)
    return [_nan_unless_solved(info, vectors), _nan_unless_solved(info, values)]


def _geev(routine: str, a: Array, left: bool, right: bool) -> Any:
    values = (a.shape[-1:], a.dtype)
    sides = [(a.shape[-2:] if wanted else (0, 0), a.dtype) for wanted in (left, right)]
    return _call(routine, a, values, values, *sides, _integers(1))


def _eig(
    a: Array, *, compute_left_eigenvectors: bool, compute_right_eigenvectors: bool, **_: Any
) -> list[Array]:
    w, wi, *sides = _geev("eig", a, compute_left_eigenvectors, compute_right_eigenvectors)[1:-1]
    vectors = [V for V in sides if V.size]
    if a.dtype.kind == "c":
        return [w, *vectors]
    parts = [(w, wi), *(parts_of_vectors(jnp, wi, V) for V in vectors)]
    return [jax.lax.complex(*pair) for pair in parts]


def _schur(a: Array, *, compute_schur_vectors: bool, **_: Any) -> list[Array]:
    results = _geev("schur", a, False, compute_schur_vectors)
    return [results[0], results[-2]] if compute_schur_vectors else [results[0]]


def _svd(a: Array, *, full_matrices: bool, compute_uv: bool, **_: Any) -> list[Array]:
    (m, n), k = a.shape[-2:], min(a.shape[-2:])
    left, right = (0, 0) if not compute_uv else (m, n) if full_matrices else (k, k)
    vectors = ((m, left), a.dtype), ((right, n), a.dtype)
    s, u, vh, info = _call("svd", a, _reals(a, k), *vectors, _integers(1))[1:]
    return [s, _nan_unless_solved(info, u), _nan_unless_solved(info, vh)] if compute_uv else [s]


def _qr(a: Array, *, full_matrices: bool, pivoting: bool, **_: Any) -> list[Array]:
    m, n = a.shape[-2:]
    inner = m if full_matrices else min(m, n)
    routine, order = ("pivoted qr", [_integers(n)]) if pivoting else ("qr", [])
    own_q = [] if inner == n else [((m, inner), a.dtype)]
    a, r, *rest = _call(routine, a, ((inner, n), a.dtype), *order, *own_q)
    q = rest[-1] if own_q else a
    return [q, r, rest[0][..., ::WORDS] - 1] if pivoting else [q, r]


def _cholesky(a: Array) -> list[Array]:
    factor, info = _call("cholesky", a, _integers(1))
    return [_nan_unless_solved(info, factor)]


def _lu(a: Array) -> list[Array]:
    lu, words, _ = _call("lu", a, _integers(min(a.shape[-2:])), _integers(1))
    pivots = words[..., ::WORDS] - 1
    return [lu, pivots, jax.lax.linalg.lu_pivots_to_permutation(pivots, a.shape[-2])]


RULES: dict[Any, Callable[..., list[Array]]] = {
    primitives.eig_p: _eig,
    primitives.schur_p: _schur,
    primitives.eigh_p: _eigh,
    primitives.svd_p: _svd,
    primitives.qr_p: _qr,
    primitives.cholesky_p: _cholesky,
    primitives.lu_p: _lu,
}


def _is_ours(context: Any, platform: str, options: dict[str, Any]) -> bool:
    """An exported program must run anywhere, and only JAX's own calls are cut among devices."""
    a, module = context.avals_in[0], context.module_context
    axes = module.axis_context
    if hasattr(axes, "mesh"):
        is_whole = all(
            size == 1 or name in axes.manual_axes for name, size in axes.mesh.shape.items()
        )
    else:
        is_whole = getattr(axes, "num_devices", 1) == 1
    return (
        is_whole
        and not module.lowering_parameters.for_export
        and a.dtype.name in DTYPES
        and a.size > 0
        and max(math.prod(a.shape[:-2]), *a.shape[-2:]) <= LARGEST_SIZE
        and options.get("subset_by_index") in (None, (0, min(a.shape[-2:])))
        and not options.get("sort_eig_vals")
        and (platform == "cpu" or can_use_gpu("JAX"))
    )


def _lower(
    primitive: Any, platform: str, original: Any, context: Any, a: Any, **options: Any
) -> Any:
    if not _is_ours(context, platform, options):
        if original is None:
            raise NotImplementedError(f"JAX has no {primitive.name} on {platform}, for this call")
        return original.rule(context, a, **options)
    # The program may have turned this on for only some of its lines.
    with jax.enable_x64(
        np.finfo(context.avals_in[0].dtype).bits == 64 or jax.config.jax_enable_x64
    ):
        return mlir.lower_fun(RULES[primitive], multiple_results=True)(context, a, **options)


@functools.cache
def _register(platform: str) -> None:
    if not _core.xla_handlers:
        raise RuntimeError("this magmablas was built without jaxlib: install that, and build again")
    name = {"cpu": "cpu", "cuda": "CUDA"}[platform]
    jax.ffi.register_ffi_target(TARGET, _core.xla_handlers[platform], platform=name)


def _use(platforms: list[str]) -> None:
    for platform in platforms:
        _register(platform)
    for platform in _originals.keys() - platforms:
        table = mlir._platform_specific_lowerings[platform]
        for primitive, original in _originals.pop(platform).items():
            table.pop(primitive) if original is None else table.update({primitive: original})
    for platform in platforms - _originals.keys():
        table = mlir._platform_specific_lowerings[platform]
        _originals[platform] = {primitive: table.get(primitive) for primitive in RULES}
        for primitive in RULES:
            original = table.get(primitive) or mlir._lowerings.get(primitive)
            rule = functools.partial(_lower, primitive, platform, original)
            mlir.register_lowering(primitive, rule, platform=platform)
    jax.clear_caches()


def enable(platforms: Iterable[str] = ("cuda",)) -> Switch:
    """Run eig, eigh, schur, svd, qr, cholesky and lu on our kernels, in a `with` until that ends.

    That includes whatever jax.numpy.linalg and jax.scipy.linalg make of them. JAX compiles its
    functions anew.

    Args:
        platforms: "cuda", "cpu" or both.
    """
    before = list(_originals)
    _use(chosen("platforms", platforms))
    return Switch(lambda: _use(before))


def disable() -> None:
    """Give JAX its own kernels back."""
    _use([])

"""Time magmablas against numpy.linalg, on stacks of NumPy's arrays.

A figure is the median wall time of a call, Python included, on random matrices in C
order. The two take turns, after a first call that is not timed. Each row checks our residual.
"""

import argparse
import functools
import itertools
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from common import add_shapes

import magmablas

NAMES = "eigh", "eigvalsh", "qr", "cholesky", "solve", "inv", "svd", "svdvals", "pinv"
SHAPES = "3@20000 8@4096 32@512 128@32"
LEAST_CALLS, SECONDS_PER_ROW = 3, 0.2


def milliseconds(calls: Sequence[Callable[[], object]]) -> list[float]:
    times: list[list[float]] = [[] for _ in calls]
    for call in calls:
        call()
    deadline = time.perf_counter() + SECONDS_PER_ROW
    while len(times[0]) < LEAST_CALLS or time.perf_counter() < deadline:
        for call, own in zip(calls, times, strict=True):
            began = time.perf_counter()
            call()
            own.append(time.perf_counter() - began)
    return [1e3 * statistics.median(own) for own in times]


def problem(name: str, half: torch.Tensor) -> list[torch.Tensor]:
    n = half.shape[-1]
    if name == "cholesky":
        return [half @ half.mH / n + torch.eye(n)]
    if name == "solve":
        return [half, torch.ones_like(half[..., :1]).contiguous()]
    return [(half + half.mH).contiguous() if name.startswith("eig") else half]


def is_right(name: str, result: Any, a: torch.Tensor, *b: torch.Tensor) -> bool:
    """Whether two sides of an equation agree, beside the size of its terms."""
    x, *rest = map(torch.as_tensor, result if isinstance(result, tuple) else [result])
    size = torch.linalg.matrix_norm(a)
    if name == "eigh":
        error = a @ rest[0] - rest[0] * x.unsqueeze(-2)
        error = error / torch.linalg.vector_norm(rest[0], dim=-2, keepdim=True)
    elif name == "eigvalsh":
        error = (x - torch.linalg.eigvalsh(a.to(torch.promote_types(a.dtype, torch.float64))))[
            ..., None
        ]
    elif name == "svd":
        error = x * rest[0].unsqueeze(-2) @ rest[1] - a
    elif name == "svdvals":
        error = (torch.linalg.vector_norm(x, dim=-1) - size)[..., None, None]
    elif name == "pinv":
        error = a @ x @ a - a
        size = size**2 * torch.linalg.matrix_norm(x)
    elif name in ("qr", "cholesky"):
        error = x @ (rest[0] if rest else x.mH) - a
    else:
        error = a @ x - (b[0] if b else torch.eye(a.shape[-1]))
        size = size * torch.linalg.matrix_norm(x)
    unit = torch.finfo(a.dtype).eps * a.shape[-1] ** 0.5
    return bool((torch.linalg.matrix_norm(error) <= 8 * unit * size).all())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--function", choices=NAMES, nargs="+", default=NAMES, help="(all)")
    add_shapes(parser, SHAPES)
    add("--complex", action="store_true", help="complex64 and complex128 instead")
    options = parser.parse_args()
    shapes = options.n
    torch.manual_seed(0)

    print(f"% {'':9}{'shape':18}{'dtype':16}{'ours (ms)':>11}{'theirs (ms)':>13}  speed-up")
    failed = False
    for name, real in itertools.product(options.function, (torch.float32, torch.float64)):
        dtype, speed_ups = real.to_complex() if options.complex else real, []
        for shape in shapes:
            tensors = problem(name, torch.randn(shape, dtype=dtype))
            arrays = [tensor.numpy() for tensor in tensors]
            calls = [
                functools.partial(getattr(module, name), *arrays)
                for module in (magmablas, np.linalg)
            ]
            right = is_right(name, calls[0](), *tensors)
            ours, theirs = milliseconds(calls)
            speed_ups.append(theirs / ours)
            failed |= not right
            print(
                f"{name:11}{shape!s:18}{dtype!s:16}{ours:11.3f}{theirs:13.3f}{theirs / ours:10.2f}"
                f"   {'ok' if right else 'failed'}",
                flush=True,
            )
        if len(shapes) > 1:
            mean, worst = statistics.geometric_mean(speed_ups), min(speed_ups)
            print(f"% geometric mean {mean:.2f}, worst {worst:.2f}")
    sys.exit(failed)


if __name__ == "__main__":
    main()

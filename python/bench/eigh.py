"""Time eigh against torch.linalg.eigh, on random Hermitian matrices in C order.

A figure is the median wall time of a call and a wait, Python included. The two take turns, after a
first call that is not timed. Each row checks our eigenvalues against PyTorch's, and our residual.
"""

import argparse
import statistics
import sys
import time
from collections.abc import Callable

import torch
from common import positive, start

import magmablas

SIZES = [256, 512, 1024, 2048, 4096, 8192]
LEAST_CALLS, SECONDS_PER_ROW = 3, 0.6


def milliseconds(a: torch.Tensor, wait: Callable[[], object], most_calls: int) -> list[float]:
    """Ours, then PyTorch's."""
    ours: list[float] = []
    theirs: list[float] = []
    wait()
    deadline = time.perf_counter() + SECONDS_PER_ROW
    while len(ours) < most_calls and (len(ours) < LEAST_CALLS or time.perf_counter() < deadline):
        for solve, times in ((magmablas.eigh, ours), (torch.linalg.eigh, theirs)):
            began = time.perf_counter()
            solve(a)
            wait()
            times.append(time.perf_counter() - began)
    return [1e3 * statistics.median(times) for times in (ours, theirs)]


def is_right(a: torch.Tensor) -> bool:
    values, vectors = magmablas.eigh(a)
    expected = torch.linalg.eigh(a).eigenvalues
    unit = torch.finfo(values.dtype).eps * expected.abs().max()
    residual = torch.linalg.vector_norm(a @ vectors - vectors * values, dim=0)
    length = torch.linalg.vector_norm(vectors, dim=0)
    # In float32, PyTorch takes a less accurate method up to n = 512.
    return bool(
        (residual / length).max() <= 30 * len(a) ** 0.5 * unit
        and (values - expected).abs().max() <= 30 * len(a) * unit
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=positive, nargs="+", default=SIZES, help="orders (256 to 8192)")
    parser.add_argument("--calls", type=positive, default=100, help="at most, in each row (100)")
    parser.add_argument("--complex", action="store_true", help="complex64 and complex128 instead")
    arguments, wait = start(parser)
    print("%     n  dtype             magmablas (ms)  PyTorch (ms)  speed-up")
    failed = False
    for real in (torch.float32, torch.float64):
        dtype, speed_ups = real.to_complex() if arguments.complex else real, []
        for n in arguments.n:
            half = torch.randn(n, n, dtype=dtype, device=arguments.device)
            a = (half + half.mH).contiguous()
            right = is_right(a)
            ours, theirs = milliseconds(a, wait, arguments.calls)
            speed_ups.append(theirs / ours)
            failed |= not right
            print(
                f"{n:7}  {dtype!s:16}  {ours:14.3f}  {theirs:12.3f}  {theirs / ours:8.2f}"
                f"   {'ok' if right else 'failed'}",
                flush=True,
            )
        mean, worst = statistics.geometric_mean(speed_ups), min(speed_ups)
        print(f"% {dtype}: geometric mean {mean:.2f}, worst {worst:.2f}")
    sys.exit(failed)


if __name__ == "__main__":
    main()

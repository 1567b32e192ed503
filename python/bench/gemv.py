"""Time a real matrix times a complex vector against PyTorch's product on a widened matrix.

The matrix is widened before the clock starts. A figure is the median of several rounds of wall
time, Python included: "queued" waits once after a round's calls, and "waited" after each call.
"""

import argparse
import functools
import statistics
import time
from collections.abc import Callable

import torch
from common import positive, start

import magmablas

ROUNDS = 9


def microseconds(
    product: Callable[[], object], wait: Callable[[], object], calls: int, waits: int
) -> float:
    def one_round() -> float:
        began = time.perf_counter()
        for _ in range(waits):
            for _ in range(calls // waits):
                product()
            wait()
        return (time.perf_counter() - began) / calls * 1e6

    one_round()
    return statistics.median(one_round() for _ in range(ROUNDS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=positive, nargs="+", default=[8192], help="orders (8192)")
    parser.add_argument("--calls", type=positive, default=100, help="in each round (100)")
    arguments, wait = start(parser)
    print("%     n  dtype of A     order  timing  magmablas (us)  PyTorch (us)  speed-up")
    for n in arguments.n:
        for real in (torch.float64, torch.float32):
            matrix = torch.randn(n, n, dtype=real, device=arguments.device)
            x = torch.randn(n, dtype=real.to_complex(), device=arguments.device)
            for order, A in (("C", matrix), ("F", matrix.T)):
                ours = functools.partial(magmablas.gemv, A, x)
                theirs = functools.partial(torch.matmul, A.to(x.dtype), x)
                tolerance = 30 * n * torch.finfo(real).eps
                torch.testing.assert_close(ours(), theirs(), rtol=0, atol=tolerance)
                for timing, waits in (("queued", 1), ("waited", arguments.calls)):
                    our_time = microseconds(ours, wait, arguments.calls, waits)
                    their_time = microseconds(theirs, wait, arguments.calls, waits)
                    print(
                        f"{n:7}  {real!s:13}  {order:5}  {timing}  {our_time:14.1f}"
                        f"  {their_time:12.1f}  {their_time / our_time:8.2f}",
                        flush=True,
                    )


if __name__ == "__main__":
    main()

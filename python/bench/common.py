"""The options, the first line and the timing that the benchmarks share."""

import argparse
import statistics
import time
from collections.abc import Callable, Sequence
from typing import Any

import torch

import magmablas.torch

LEAST_CALLS, TURNS, LONG_CALL = 3, 12, 0.5


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def start(parser: argparse.ArgumentParser) -> tuple[argparse.Namespace, Callable[[], object]]:
    """Return the options, and the function that waits for their device."""
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    arguments = parser.parse_args()
    on_gpu = arguments.device == "cuda"
    if on_gpu and not torch.cuda.is_available():
        parser.error("PyTorch cannot use a GPU here; try --device cpu")
    print(f"% {torch.cuda.get_device_name() if on_gpu else 'CPU'}, PyTorch {torch.__version__}")
    torch.manual_seed(0)
    return arguments, torch.cuda.synchronize if on_gpu else torch.cpu.synchronize


def shape_of(text: str) -> tuple[int, ...]:
    order, *count = map(positive, text.split("@", 1))
    return *count, order, order


def add_shapes(parser: argparse.ArgumentParser, usual: str) -> None:
    shapes = [*map(shape_of, usual.split())]
    parser.add_argument(
        "-n", nargs="+", type=shape_of, metavar="N[@COUNT]", default=shapes, help=f"({usual})"
    )


def times_of(
    call: Callable[[], Any], wait: Callable[[], object], seconds: float
) -> tuple[list[float], Any]:
    """The wall times of a call and a wait, and the last result.

    The first call counts only if it is so long that loading its kernels does not.
    """
    times: list[float] = []
    while len(times) <= LEAST_CALLS or sum(times[1:]) < seconds:
        began = time.perf_counter()
        result = call()
        wait()
        times.append(time.perf_counter() - began)
        if times[-1] > (LONG_CALL if times[1:] else 4 * LONG_CALL):
            return times[-1:], result
    return times[1:], result


def agree(ours: Sequence[torch.Tensor], theirs: Sequence[torch.Tensor]) -> bool:
    """To half their digits, or for integers exactly."""
    return all(
        (x - y).norm() <= 4 * torch.finfo(x.dtype).eps ** 0.5 * y.norm()
        if x.is_floating_point() or x.is_complex()
        else x.equal(y)
        for x, y in zip(ours, theirs, strict=True)
    )


def figures(ours: float, theirs: float, right: bool) -> str:
    return f"{ours:11.3f}{theirs:11.3f}{theirs / ours:10.2f}   {'ok' if right else 'failed'}"


def with_and_without(
    calls: Sequence[Callable[[], Any]],
    wait: Callable[[], object],
    device: str,
    seconds: float,
    always: bool = False,
) -> list[tuple[float, float, bool]]:
    """For each call, the median milliseconds with enable() and without, and whether results agree.

    The two take turns, since the speed of a machine drifts.
    """
    times: list[tuple[list[float], list[float]]] = [([], []) for _ in calls]
    results, agreed = [None] * len(calls), [False] * len(calls)
    for turn in range(TURNS):
        with magmablas.torch.enable([device] if turn % 2 else [], always):
            for k, call in enumerate(calls):
                if sum(times[k][turn % 2]) > 4 * seconds:
                    continue
                measured, result = times_of(call, wait, 2 * seconds / TURNS)
                times[k][turn % 2].extend(measured)
                if turn == 1:
                    agreed[k] = agree(result, results[k] or [])
                results[k] = result if turn == 0 else None
    return [
        (1e3 * statistics.median(ours), 1e3 * statistics.median(theirs), right)
        for (theirs, ours), right in zip(times, agreed, strict=True)
    ]

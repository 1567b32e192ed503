"""Time torch.linalg's operators with magmablas.torch.enable() and without.

A figure is the median wall time of a call and a wait, on well-conditioned matrices in C order. With
backward, it includes the gradients of all arguments. Each row checks that the results agree.
"""

import argparse
import functools
import math
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from typing import Any

import torch
from common import add_shapes, agree, figures, positive, start, with_and_without
from torch import Tensor, linalg

import magmablas.torch

# Each operator, and the arguments that `arguments_for` makes for it.
OPERATORS: dict[str, tuple[Callable[..., Any], str]] = {
    "eigh": (linalg.eigh, "S"),
    "svd": (linalg.svd, "A"),
    "qr": (linalg.qr, "A"),
    "geqrf": (torch.geqrf, "A"),
    "householder_product": (linalg.householder_product, "V tau"),
    "cholesky": (linalg.cholesky, "S"),
    "cholesky_solve": (torch.cholesky_solve, "B L"),
    "cholesky_inverse": (torch.cholesky_inverse, "L"),
    "lu_factor": (linalg.lu_factor, "A"),
    "lu_solve": (linalg.lu_solve, "LU pivots B"),
    "solve": (linalg.solve, "A B"),
    "solve_triangular": (functools.partial(linalg.solve_triangular, upper=False), "L B"),
    "inv": (linalg.inv, "A"),
    "slogdet": (linalg.slogdet, "A"),
    "lstsq": (lambda A, B: linalg.lstsq(A, B).solution, "A B"),
    "eig": (linalg.eig, "A"),
    "ldl_factor": (linalg.ldl_factor, "S"),
    "ldl_solve": (linalg.ldl_solve, "LD swaps B"),
}
# Above these orders, PyTorch's derivatives take many seconds. Some have none.
LARGEST_WITH_BACKWARD = {
    "householder_product": 512,
    "lstsq": 2048,
    "eig": 512,
    **dict.fromkeys(("geqrf", "ldl_factor", "ldl_solve"), 0),
}
# PyTorch takes the members of these one by one, and many seconds for more rows in all.
MOST_ROWS = dict.fromkeys(("eig", "ldl_factor", "ldl_solve"), 2048)
SHAPES = "3 32 128 512 2048 8192 3@65536 8@4096 32@1024 128@64 1024@8 8@256"


def is_small(shape: tuple[int, ...], name: str) -> bool:
    return math.prod(shape[:-1]) <= MOST_ROWS.get(name, math.inf)


def arguments_for(
    shape: tuple[int, ...], columns: int, dtype: torch.dtype, device: str
) -> dict[str, Tensor]:
    """A's rows need swapping, and no two candidates for a pivot are close."""
    n, random = shape[-1], functools.partial(torch.randn, dtype=dtype, device=device)
    identity = torch.eye(n, device=device)
    A = random(shape) / (4 * n**0.5) + 2 * identity.flip(0)
    S = A @ A.mH + identity
    names = "A", "S", "B", "L", "LU", "pivots", "V", "tau", "LD", "swaps"
    values = (
        A,
        S,
        random(*shape[:-1], columns),
        linalg.cholesky(S),
        *linalg.lu_factor(A),
        *torch.geqrf(A),
        *linalg.ldl_factor(S if is_small(shape, "ldl_factor") else identity[:1, :1]),
    )
    return dict(zip(names, values, strict=True))


def call(name: str, arguments: list[Tensor], has_backward: bool) -> list[Tensor]:
    """Returns what does not depend on the signs of vectors."""
    results = OPERATORS[name][0](*arguments)
    results = list(results) if isinstance(results, tuple) else [results]
    if has_backward:
        outputs = [x for x in results if x.requires_grad]
        inputs = [x for x in arguments if x.requires_grad]
        torch.autograd.grad(outputs, inputs, [x.detach() for x in outputs], allow_unused=True)
    if name == "eig":
        return [results[0].abs().sort().values]
    return results[:1] if name == "eigh" else [] if name == "svd" else results


def svd_is_right(A: Tensor, device: str) -> bool:
    """PyTorch's own is no measure: in float32, its large ones have three digits."""
    with magmablas.torch.enable([device], always=True):
        U, S, Vh = linalg.svd(A)
    identity = torch.eye(A.shape[-1], dtype=A.dtype, device=device).expand_as(A)
    return agree([U * S.unsqueeze(-2) @ Vh, U.mH @ U, Vh @ Vh.mH], [A, identity, identity])


def pytorch_fails(name: str, arguments: list[Tensor]) -> bool:
    """Its eigh does for very many matrices."""
    try:
        if name == "eigh" and arguments[0].ndim > 2:
            call(name, arguments, False)
    except RuntimeError:
        return True
    return False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--function", choices=OPERATORS, nargs="+", default=list(OPERATORS), help="(all)")
    add_shapes(parser, SHAPES)
    add("--columns", type=positive, default=4, help="of a right-hand side (4)")
    add(
        "--dtype",
        nargs="+",
        choices=["float32", "float64", "complex64", "complex128"],
        default=["float32", "float64"],
        help="(float32 float64)",
    )
    add("--seconds", type=float, default=0.02, help="for each side of a row (0.02)")
    add("--forward", action="store_true", help="leave out the rows with backward")
    add("--always", action="store_true", help="as in enable()")
    options, wait = start(parser)
    print(f"% {'':29}{'shape':18}{'dtype':11}{'with (ms)':>11}{'without':>11}  speed-up")
    # PyTorch's first backward imports for seconds.
    call("inv", [torch.eye(2, device=options.device, requires_grad=True)], True)
    speed_ups, failed = defaultdict(list), False
    for dtype in options.dtype:
        for shape in options.n:
            given = arguments_for(shape, options.columns, getattr(torch, dtype), options.device)
            leaves = {
                name: x.detach().requires_grad_(x.dtype != torch.int32) for name, x in given.items()
            }
            calls = {}
            for name in filter(functools.partial(is_small, shape), options.function):
                needed = OPERATORS[name][1].split()
                if pytorch_fails(name, [given[x] for x in needed]):
                    print(f"% {name:29}{shape!s:18}{dtype:11}fails without enable()")
                    continue
                calls[name] = functools.partial(call, name, [given[x] for x in needed], False)
                if not options.forward and shape[-1] <= LARGEST_WITH_BACKWARD.get(name, shape[-1]):
                    calls[f"{name}, backward"] = functools.partial(
                        call, name, [leaves[x] for x in needed], True
                    )
            rows = with_and_without(
                list(calls.values()), wait, options.device, options.seconds, options.always
            )
            for name, (ours, theirs, agreed) in zip(calls, rows, strict=True):
                right = svd_is_right(given["A"], options.device) if "svd" in name else agreed
                speed_ups[name, dtype].append(theirs / ours)
                failed |= not right
                print(f"{name:31}{shape!s:18}{dtype:11}{figures(ours, theirs, right)}", flush=True)
    speed_ups["all", ""] = [x for row in speed_ups.values() for x in row]
    for (name, dtype), row in speed_ups.items():
        mean = statistics.geometric_mean(row)
        print(f"% {name:29}{dtype:11}geometric mean {mean:.2f}, worst {min(row):.2f}")
    sys.exit(failed)


if __name__ == "__main__":
    main()

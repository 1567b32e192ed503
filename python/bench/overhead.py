"""Time magmablas's own functions that do not wait against PyTorch's, on one small matrix.

A figure is the median wall time of a call and a wait. Each row checks that the results agree.
"""

import argparse
import statistics
import sys
from collections.abc import Callable
from typing import Any

import torch
from common import agree, positive, start, times_of
from operators import arguments_for
from torch import linalg

import magmablas


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=positive, default=32, help="the order (32)")
    options, wait = start(parser)
    given = arguments_for((options.n, options.n), 4, torch.float32, options.device)
    A, S, B, L, LU, pivots = (given[name] for name in ("A", "S", "B", "L", "LU", "pivots"))
    from_zero = pivots - 1
    pairs: dict[str, tuple[Callable[[], Any], Callable[[], Any]]] = {
        "cholesky_ex": (lambda: magmablas.cholesky_ex(S), lambda: linalg.cholesky_ex(S)),
        "cho_solve_ex": (
            lambda: magmablas.cho_solve_ex((L, True), B),
            lambda: [torch.cholesky_solve(B, L)],
        ),
        "lu_factor_ex": (lambda: magmablas.lu_factor_ex(A), lambda: linalg.lu_factor_ex(A)),
        "lu_solve_ex": (
            lambda: magmablas.lu_solve_ex((LU, from_zero), B),
            lambda: [linalg.lu_solve(LU, pivots, B)],
        ),
        "solve_ex": (lambda: magmablas.solve_ex(A, B), lambda: linalg.solve_ex(A, B)),
        "solve_triangular_ex": (
            lambda: magmablas.solve_triangular_ex(L, B, lower=True),
            lambda: [linalg.solve_triangular(L, B, upper=False)],
        ),
        "inv_ex": (lambda: magmablas.inv_ex(A), lambda: linalg.inv_ex(A)),
        "qr_ex": (lambda: magmablas.qr_ex(A), lambda: linalg.qr(A)),
        "eigh_ex": (lambda: magmablas.eigh_ex(S), lambda: linalg.eigh(S)),
        "svd_ex": (lambda: magmablas.svd_ex(A)[1:], lambda: linalg.svd(A)[1:]),
    }
    print(f"% {'':20}{'ours (us)':>10}{'PyTorch':>10}  difference")
    failed = False
    for name, calls in pairs.items():
        turns = [[times_of(call, wait, 0.01) for call in calls] for _ in range(4)]
        ours, theirs = (
            1e6 * statistics.median(t for turn in turns for t in turn[side][0]) for side in (0, 1)
        )
        right = agree(*(result[:1] for _, result in turns[0]))
        failed |= not right
        verdict = "ok" if right else "failed"
        print(f"{name:22}{ours:10.1f}{theirs:10.1f}{ours - theirs:+12.1f}   {verdict}")
    sys.exit(failed)


if __name__ == "__main__":
    main()

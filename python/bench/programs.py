"""Time whole programs, written on torch.linalg alone, with magmablas.torch.enable() and without.

A figure is the median wall time in float32, with a wait. Each row checks that the results agree.
"""

import argparse
import sys
from collections.abc import Callable

import torch
from common import figures, positive, start, with_and_without
from torch import Tensor, linalg

Program = Callable[[], list[Tensor]]


def shampoo_refresh(width: int) -> Program:
    """The inverse fourth roots of both statistics, for the four weights of a block of GPT-2."""
    shapes = (width, 3 * width), (width, width), (width, 4 * width), (4 * width, width)
    gradients = [torch.randn(4, *shape) for shape in shapes]
    statistics = [(X @ X.mT).sum(0) for G in gradients for X in (G, G.mT)]

    def root(statistic: Tensor) -> Tensor:
        values, vectors = linalg.eigh(statistic)
        return vectors * (values.clamp(min=0) + 1e-3 * values[-1]) ** -0.25 @ vectors.mT

    return lambda: [root(statistic) for statistic in statistics]


def weight_svd(width: int) -> Program:
    """As LoRA's initializations take it."""
    weight = torch.randn(4 * width, width)
    return lambda: [linalg.svd(weight, full_matrices=False).S]


def kalman_filter(tracks: int, steps: int = 20) -> Program:
    """Positions and velocities in three dimensions, of which the positions are measured."""
    F, H = torch.eye(6) + 0.1 * torch.eye(6).roll(3, 1).triu(), torch.eye(3, 6)
    Q, R, measured = 0.01 * torch.eye(6), 0.25 * torch.eye(3), torch.randn(steps, tracks, 3, 1)
    first = torch.zeros(tracks, 6, 1), torch.eye(6).repeat(tracks, 1, 1)

    def run() -> list[Tensor]:
        (x, P), likelihoods = first, []
        for z in measured:
            x, P = F @ x, F @ P @ F.mT + Q
            innovation, HP = z - H @ x, H @ P
            S = HP @ H.mT + R
            gain, L = linalg.solve(S, HP).mT, linalg.cholesky(S)
            whitened = linalg.solve_triangular(L, innovation, upper=False)
            likelihoods.append(-whitened.square().sum() / 2 - L.diagonal(0, -2, -1).log().sum())
            x, P = x + gain @ innovation, P - gain @ HP
        return [x, P, torch.stack(likelihoods)]

    return run


def gaussian_process_step(n: int) -> Program:
    """The exact marginal likelihood, and its gradient in the kernel's three parameters."""
    points, y, identity = torch.rand(n, 4), torch.randn(n, 1), torch.eye(n)
    distances = torch.cdist(points, points).square()
    parameters = torch.tensor([0.0, 1.0, -1.0], requires_grad=True)

    def run() -> list[Tensor]:
        scale, rate, noise = parameters.exp()
        L = linalg.cholesky(scale * (-rate * distances).exp() + noise * identity)
        whitened = linalg.solve_triangular(L, y, upper=False)
        loss = whitened.square().sum() / 2 + L.diagonal().log().sum()
        return [loss, *torch.autograd.grad(loss, parameters)]

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shrink", type=positive, default=1, help="divide all sizes by this (1)")
    options, wait = start(parser)
    programs: dict[str, tuple[Callable[[int], Program], int]] = {
        "Shampoo refresh, width": (shampoo_refresh, 768),
        "SVD of a weight, width": (weight_svd, 768),
        "Kalman filter, tracks": (kalman_filter, 256),
        "Kalman filter, many tracks": (kalman_filter, 16384),
        "Gaussian process, points": (gaussian_process_step, 4096),
    }
    print(f"% {'':34}{'with (ms)':>11}{'without':>11}  speed-up")
    failed = False
    for name, (make, usual) in programs.items():
        size = max(1, usual // options.shrink)
        with torch.device(options.device):
            program = make(size)
        ((ours, theirs, right),) = with_and_without([program], wait, options.device, 0.3)
        failed |= not right
        print(f"{name:28}{size:8}{figures(ours, theirs, right)}", flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()

"""A step of the Shampoo optimizer on a transformer's layers, without and with magmablas.

A gradient G is replaced by L^(-1/4) G R^(-1/4), where L and R are sums of G G^T and G^T G. As is
usual, wide layers are cut into square blocks, so that all the roots are one stack.
"""

import argparse
import sys
import time

import torch

import magmablas.torch

DAMPING, HISTORY = 1e-4, 4


def gradient_blocks(width: int, layers: int, device: str) -> torch.Tensor:
    """Attention's two matrices and the feed-forward pair, for each layer."""
    shapes = [(3 * width, width), (width, width), (4 * width, width), (width, 4 * width)] * layers
    gradients = [torch.randn(shape, device=device) for shape in shapes]
    return torch.cat(
        [G.unfold(0, width, width).unfold(1, width, width).flatten(0, 1) for G in gradients]
    )


def step(G: torch.Tensor, statistics: torch.Tensor) -> torch.Tensor:
    values, vectors = torch.linalg.eigh(statistics)
    roots = (values.clamp(min=0) + DAMPING * values[..., -1:]) ** -0.25
    left, right = (vectors * roots.unsqueeze(-2)) @ vectors.mT
    return left @ G @ right


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--width", type=int, default=768, help="of the model (768)")
    parser.add_argument("--layers", type=int, default=4, help="(4)")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    options = parser.parse_args()
    if min(options.width, options.layers) < 1:
        parser.error("the width and the number of layers must be at least 1")

    torch.manual_seed(0)
    past = [gradient_blocks(options.width, options.layers, options.device) for _ in range(HISTORY)]
    products = torch.stack([torch.stack([G @ G.mT, G.mT @ G]) for G in past])
    G, statistics = past[-1], products.sum(0)
    print(f"{2 * len(G)} matrices of order {options.width} on {options.device}")

    expected = step(G[:2].double(), statistics[:, :2].double())
    for name in "PyTorch", "magmablas":
        if name == "magmablas":
            magmablas.torch.enable([G.device.type], always=True)
        step(G, statistics).sum().item()
        began = time.perf_counter()
        update = step(G, statistics)
        is_finite = update.isfinite().all().item()
        seconds = time.perf_counter() - began
        error = ((update[:2] - expected).norm() / expected.norm()).item()
        print(f"{name:13}{1e3 * seconds:9.1f} ms, error {error:.1e}")
    magmablas.torch.disable()
    if not (is_finite and error < 1e-4):
        sys.exit("our step differs from the one in float64")
    print("ok")


if __name__ == "__main__":
    main()

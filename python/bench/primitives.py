"""Time JAX's decompositions under jit, with magmablas.jax.enable() and without.

A figure is the median wall time of a call and a wait. Each row checks that the results agree.
"""

import argparse
import functools
import statistics
import sys
from collections.abc import Callable
from typing import Any

import jax
import numpy as np
import torch
from common import add_shapes, agree, figures, times_of
from operators import arguments_for

import magmablas.jax

linalg = jax.numpy.linalg
# Each function, its argument, and the result of it that does not depend on the signs of vectors.
PRIMITIVES: dict[str, tuple[Callable[..., Any], str, int]] = {
    "eigh": (linalg.eigh, "S", 0),
    "svd": (linalg.svd, "A", 1),
    "qr": (linalg.qr, "A", 1),
    "cholesky": (lambda S: [linalg.cholesky(S)], "S", 0),
    "lu": (jax.scipy.linalg.lu_factor, "A", 0),
}
SHAPES = "3 32 512 2048 3@4096 32@1024 128@64 1024@8"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add_shapes(parser, SHAPES)
    add("--device", choices=["cuda", "cpu"], default="cuda")
    options = parser.parse_args()
    device = jax.devices(options.device)[0]
    print(f"% {device.device_kind}, JAX {jax.__version__}, float32")
    print(f"% {'':27}{'with (ms)':>11}{'without':>11}  speed-up")
    torch.manual_seed(0)
    problems = {shape: arguments_for(shape, 1, torch.float32, "cpu") for shape in options.n}
    failed = False
    for name, (function, argument, place) in PRIMITIVES.items():
        speed_ups = []
        for shape, given in problems.items():
            a, times, results = jax.device_put(given[argument].numpy(), device), [], []
            for platforms in [options.device], []:
                with magmablas.jax.enable(platforms):
                    compiled = jax.jit(function).lower(a).compile()
                call = functools.partial(lambda f, a: jax.block_until_ready(f(a)), compiled, a)
                measured, result = times_of(call, lambda: None, 0.03)
                times.append(1e3 * statistics.median(measured))
                results.append([torch.from_numpy(np.array(result[place]))])
            right = agree(*results)
            failed |= not right
            speed_ups.append(times[1] / times[0])
            print(f"{name:11}{shape!s:18}{figures(times[0], times[1], right)}", flush=True)
        mean, worst = statistics.geometric_mean(speed_ups), min(speed_ups)
        print(f"% geometric mean {mean:.2f}, worst {worst:.2f}")
    sys.exit(failed)


if __name__ == "__main__":
    main()

"""The options and the first line that the benchmarks share."""

import argparse
from collections.abc import Callable

import torch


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

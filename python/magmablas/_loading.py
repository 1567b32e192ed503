"""Loads the shared libraries that the extension has in common with the environment's packages.

A process has one library of each name, the first that anything asks for. Left to itself, the
extension would bring in the system's OpenBLAS, libstdc++ or cuBLAS, and NumPy or PyTorch would then
get those in place of their own. So the environment's come first, whatever the order of imports.
"""

import ctypes
import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path

import numpy  # noqa: F401  (loads its BLAS, under names that the extension's libraries need too)


def _folders() -> list[Path]:
    """Where NVIDIA's wheels, which PyTorch and CuPy use, and conda keep libraries."""
    wheels = [folder for entry in sys.path if entry for folder in Path(entry).glob("nvidia/*/lib")]
    is_conda = Path(sys.prefix, "conda-meta").is_dir()
    return [*wheels, Path(sys.prefix, "lib")] if is_conda else wheels


def _load(name: str, folders: list[Path]) -> None:
    with suppress(OSError):
        ctypes.CDLL(name, os.RTLD_NOLOAD)
        return
    for folder in folders:
        with suppress(OSError):
            ctypes.CDLL(str(folder / name))
            return


def _advice(name: str) -> str:
    """How to get a shared library."""
    if name.startswith("libcublas"):
        major = name.rpartition(".")[2]
        package = "nvidia-cublas-cu12" if major == "12" else f"'nvidia-cublas=={major}.*'"
        return f"run pip install {package}"
    packages = {"libopenblas": "libopenblas0", "libgomp": "libgomp1", "libstdc++": "libstdc++6"}
    debian = packages.get(name.partition(".")[0])
    return f"install it, on Debian by apt install {debian}" if debian else "install it"


def _load_all() -> None:
    folders = _folders()
    for name in Path(__file__).with_name("_core.needs").read_text().split():
        _load(name, folders)
    try:
        importlib.import_module("._core", __package__)
    except ImportError as error:
        name, _, fault = str(error).partition(": ")
        if not fault.startswith("cannot open shared object file"):
            raise
        raise ImportError(f"magmablas cannot find {name}: {_advice(name)}") from error


_load_all()

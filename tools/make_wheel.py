"""Write a manylinux wheel that holds its libraries, and takes cuBLAS from NVIDIA's wheel."""

import argparse
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path


def run(*arguments: object) -> None:
    """A module of this interpreter, which finds the programs beside it."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    command = [sys.executable, "-m", *map(str, arguments)]
    if subprocess.run(command, env={**os.environ, "PATH": path}, check=False).returncode:
        sys.exit(f"make wheel: {arguments[0]} has failed")


def require_cublas(tree: Path) -> None:
    """Of the major version that the extension is linked with, if any."""
    found = re.search(r"libcublas\.so\.(\d+)", (tree / "magmablas/_core.needs").read_text())
    if not found:
        return
    package = "nvidia-cublas-cu12" if found[1] == "12" else f"nvidia-cublas=={found[1]}.*"
    (metadata,) = tree.glob("*.dist-info/METADATA")
    requirement = f"Requires-Dist: {package}\nRequires-Dist:".encode()
    metadata.write_bytes(metadata.read_bytes().replace(b"Requires-Dist:", requirement, 1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", help="make's O")
    parser.add_argument("output", help="the wheel's folder")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        work, setting = Path(name), f"--config-settings=cmake.define.O={options.build}"
        run("pip", "wheel", "-q", "--no-deps", "--no-build-isolation", setting, "-w", work, ".")
        (wheel,) = work.glob("*.whl")
        run("wheel", "unpack", "--dest", work / "tree", wheel)
        (tree,) = (work / "tree").iterdir()
        require_cublas(tree)
        run("wheel", "pack", "--dest-dir", work, tree)
        run("auditwheel", "repair", "--exclude", "libcublas*", "-w", options.output, wheel)


if __name__ == "__main__":
    main()

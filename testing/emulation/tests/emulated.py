"""The emulated build, as `make emulate` describes it in the environment."""

import os
import shlex
import subprocess
from pathlib import Path

BUILD = Path(os.environ["EMULATED_BUILD"])
SANITIZERS = os.environ["EMULATED_SANITIZERS"].split(",")


def words(name):
    return shlex.split(os.environ[name])


def build(source, program, *objects):
    """The CUDA file comes first, so it takes the place of its namesake in the library."""
    compiled = f"{program}.o"
    subprocess.run([*words("EMULATED_COMPILE"), "-O0", "-c", source, "-o", compiled], check=True)
    link = [*words("EMULATED_LINK"), "-o", program, compiled, *objects, *words("EMULATED_LIBS")]
    subprocess.run(link, check=True)


def run(*command):
    """Returns the exit status and all output."""
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=600
    )
    return result.returncode, result.stdout

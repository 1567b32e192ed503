"""Imports, threads, fork and exit."""

import os
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from cases import random

import magmablas


def run(program, **environment):
    result = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", program],
        env={**os.environ, **environment},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_numpy_needs_neither_other_libraries_nor_a_gpu():
    program = """
import sys, numpy, magmablas
print(magmablas.gemv(numpy.eye(2), numpy.array([1j, 2])), {"torch", "cupy"} & set(sys.modules))
"""
    assert run(program, MAGMA_BACKEND="cuda") == "[0.+1.j 2.+0.j] set()\n"


def test_numpy_is_loaded_before_the_extension():
    program = """
import sys
def watch(event, arguments):
    if event == "import" and arguments[0] == "magmablas._core" and arguments[1]:
        print("numpy.linalg" in sys.modules)
sys.addaudithook(watch)
import magmablas
"""
    assert run(program) == "True\n"


@pytest.mark.parametrize("folder", ["lib", "site/nvidia/cu13/lib"], ids=["conda", "wheel"])
def test_the_environments_copy_of_a_library_is_the_one_loaded(folder, tmp_path):
    maps = "print(*{line.split()[-1] for line in open('/proc/self/maps') if 'omp.so' in line})"
    if run(f"import numpy; {maps}").strip():
        pytest.skip("NumPy has loaded OpenMP already")
    # Not the one that this interpreter loads: conda's can be a link to LLVM's, with another soname.
    original = subprocess.check_output(["cc", "-print-file-name=libgomp.so.1"], text=True).strip()
    copy = tmp_path / folder / "libgomp.so.1"
    copy.parent.mkdir(parents=True)
    (tmp_path / "conda-meta").mkdir()
    shutil.copy(original, copy)
    program = f"""
import sys
sys.prefix = {str(tmp_path)!r}
sys.path.append(sys.prefix + "/site")
import magmablas
{maps}
"""
    # conda's OpenBLAS brings LLVM's OpenMP too.
    assert [name for name in run(program).split() if "libgomp" in name] == [str(copy.resolve())]


def test_the_extension_takes_no_name_of_the_cuda_runtime():
    needs = Path(magmablas.__file__).with_name("_core.needs").read_text()
    assert "libgomp" in needs or "libomp" in needs
    assert "libcudart" not in needs


@pytest.mark.parametrize("imports", ["magmablas, torch", "torch, magmablas"])
def test_either_order_of_imports(tensors, imports):
    program = f"""
import {imports}
A = torch.ones(300, 300, device="{tensors.device}")
print(int((A @ A)[0, 0]), int(magmablas.qr(A).R[0, 0] ** 2 + 0.5))
"""
    assert run(program) == "300 300\n"


def test_gpu_memory_is_never_given_to_the_host_back_end():
    program = """
from magmablas import _core
try:
    _core.Queue(0, 0, print)
except RuntimeError as error:
    print(error)
"""
    assert "cannot use the GPU: MAGMA_BACKEND=host" in run(program, MAGMA_BACKEND="host")


def test_a_forked_child_can_compute():
    program = """
import os, signal, numpy, magmablas
A, x = numpy.ones((600, 600)), numpy.ones(600, complex)
magmablas.symv(A, x)
child = os.fork()
signal.alarm(120)
if child:
    os.waitpid(child, 0)
print(magmablas.symv(A, x)[0])
"""
    assert run(program, OMP_NUM_THREADS="2") == "(600+0j)\n" * 2


def test_other_threads_run_during_a_call():
    # With so long an interval, the GIL changes hands only where it is released.
    program = """
import sys, threading, numpy, magmablas
A, x, seen = numpy.ones((300, 300)), numpy.ones(300), threading.Event()
y = x.copy()
def compute():
    for _ in range(100000):
        if seen.is_set():
            return print("interrupted")
        magmablas.gemv(A, x, out=y)
sys.setswitchinterval(1000)
threading.Thread(target=compute).start()
seen.set()
"""
    assert run(program) == "interrupted\n"


def test_threads_get_the_same_bits(kind):
    A = kind.store(random((300, 300), complex))
    vectors = [kind.store(random((300,), complex, seed)) for seed in range(32)]

    def product(x):
        return kind.fetch(magmablas.hemv(A, x))

    with ThreadPoolExecutor(4) as pool:
        np.testing.assert_array_equal(list(pool.map(product, vectors)), list(map(product, vectors)))


def test_the_build_is_described():
    info = magmablas.build_info()
    assert info.version == magmablas.__version__ and info.integer in ("int32", "int64")
    assert (
        "OpenBLAS" in info.blas
        or "openblas" not in Path(magmablas.__file__).with_name("_core.needs").read_text()
    )
    assert bool(info.cuda) == bool(info.architectures)
    assert all(re.fullmatch(r"sm_\d+", name) for name in info.architectures)
    program = "import magmablas; print(magmablas.build_info().gpu_obstacle)"
    assert run(program, MAGMA_BACKEND="host").startswith("MAGMA_BACKEND=host")


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("libcublas.so.99", "pip install 'nvidia-cublas==99.*'"),
        ("libopenblas.so.9", "libopenblas0"),
    ],
)
def test_a_missing_library_is_named_with_its_package(name, advice, tmp_path):
    package = Path(magmablas.__file__).parent
    copy = shutil.copytree(package, tmp_path / "magmablas", ignore=shutil.ignore_patterns("*.so"))
    absent, build = (
        tmp_path / name,
        ["cc", "-shared", "-Wl,--no-as-needed", "-xc", os.devnull, "-xnone"],
    )
    subprocess.check_call([*build, f"-Wl,-soname,{name}", "-o", absent])
    subprocess.check_call([*build, absent, "-o", copy / "_core.so"])
    program = "try: import magmablas\nexcept ImportError as error: print(error)"
    message = run(program, PYTHONPATH=str(tmp_path))
    assert f"cannot find {name}" in message and advice in message

"""Streams, devices and graphs."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from cases import assert_close, definite, random
from test_process import run

import magmablas
from magmablas._libraries import PyTorch, library_of
from magmablas._queues import MOST_STREAMS

N = 2000


@pytest.fixture(scope="module")
def problem():
    return random((N, N), float), random((N,), complex, 1)


def test_a_product_is_the_librarys_own_on_a_widened_matrix(gpu, problem):
    A, x = map(gpu.store, problem)
    assert_close(gpu.fetch(magmablas.gemv(A, x)), gpu.fetch((A + 0j) @ x), complex, N)


def test_work_follows_what_is_queued_on_the_current_stream(gpu, problem):
    A, x = map(gpu.store, problem)
    late = gpu.store(np.full(N, np.nan, complex))
    gpu.synchronize()
    with gpu.using(gpu.new_stream()):
        magmablas.gemv(A, x)  # creating the queue may wait for the device
        for _ in range(200):
            A @ A
        late[...] = x
        y = gpu.fetch(magmablas.gemv(A, late))
    assert_close(y, problem[0] @ problem[1], complex, N)


def test_more_streams_than_queues_are_kept_for(gpu, problem):
    A, x = map(gpu.store, problem)
    expected, results = gpu.fetch(magmablas.symv(A, x)), []
    for _ in range(3 * MOST_STREAMS):
        with gpu.using(gpu.new_stream()):
            results.append(magmablas.symv(A, x))
    gpu.synchronize()
    for y in results:
        np.testing.assert_array_equal(gpu.fetch(y), expected)


@pytest.mark.parametrize("gpu", ["torch-cuda"], indirect=True)
def test_a_call_can_be_captured_in_a_graph(gpu, problem):
    torch, (A, x) = gpu.module, map(gpu.store, problem)
    stream, graph = gpu.new_stream(), torch.cuda.CUDAGraph()
    gpu.synchronize()
    with gpu.using(stream):
        first = gpu.fetch(magmablas.symv(A, x))
    with torch.cuda.graph(graph, stream=stream):
        y = magmablas.symv(A, x)
    x *= 2
    graph.replay()
    assert_close(gpu.fetch(y), 2 * first, complex, N)


def without_waiting(a):
    lu, piv, _ = magmablas.lu_factor_ex(a)
    return [
        *magmablas.eigh_ex(a),
        *magmablas.eigvalsh_ex(a @ a, b=a, subset_by_index=(0, 3)),
        *magmablas.qr_ex(a),
        *magmablas.qr(a, pivoting=True),
        *magmablas.cho_solve_ex((magmablas.cholesky_ex(a)[0], True), a),
        *magmablas.lu_solve_ex((lu, piv), a),
        *magmablas.solve_ex(a, a),
        *magmablas.inv_ex(a),
        *magmablas.ldl_ex(a),
        *magmablas.inertia_ex(a),
        *magmablas.svd_ex(a[..., :20]),
        *magmablas.polar_ex(a),
        *magmablas.eigvals_ex(a),
        *magmablas.schur_ex(a),
        *magmablas.lstsq_ex(a[..., :20], a),
        *magmablas.pinv_ex(a, 1e-3),
        *magmablas.matrix_rank_ex(a),
    ]


@pytest.mark.parametrize("gpu", ["torch-cuda"], indirect=True)
@pytest.mark.parametrize("shape", [(300, 300), (5, 40, 40)], ids=str)
def test_the_forms_with_info_can_be_captured_on_a_new_stream(gpu, shape):
    torch, (a, later) = gpu.module, (gpu.store(definite(random(shape, float, i))) for i in (0, 1))
    graph, expected = torch.cuda.CUDAGraph(), without_waiting(later)
    with torch.cuda.graph(graph, stream=torch.cuda.Stream(priority=-1)):
        results = without_waiting(a)
    a[...] = later
    graph.replay()
    torch.testing.assert_close(results, expected)


@pytest.mark.parametrize("gpu", ["cupy"], indirect=True)
def test_cupy_captures_them_with_a_pool_of_the_graphs_own(gpu):
    cupy, (a, later) = gpu.module, (gpu.store(definite(random((40, 40), float, i))) for i in (0, 1))
    pool, expected = cupy.cuda.MemoryPool(), magmablas.solve(later, later[0])
    with gpu.new_stream() as stream:
        with cupy.cuda.using_allocator(pool.malloc):
            stream.begin_capture()
            x, info = magmablas.solve_ex(a, a[0])
            graph = stream.end_capture()
        a[...] = later
        graph.launch(stream)
        np.testing.assert_array_equal(gpu.fetch(x), gpu.fetch(expected))
        assert gpu.fetch(info) == 0


@pytest.mark.parametrize("gpu", ["cupy"], indirect=True)
def test_a_cupy_graph_keeps_what_it_has_from_the_default_pool(gpu):
    cupy, pool = gpu.module, gpu.module.get_default_memory_pool()
    with gpu.new_stream() as stream:
        a, b = gpu.store(definite(random((8, 8), float)), "F block"), cupy.arange(8)
        expected = magmablas.solve(a, b)
        used = pool.used_bytes()
        stream.begin_capture()
        x = magmablas.solve_ex(a, b)[0]
        graph = stream.end_capture()
        others = [cupy.full(64, 7.0) for _ in range(50)]
        graph.launch(stream)
        np.testing.assert_array_equal(gpu.fetch(x), gpu.fetch(expected))
        assert (gpu.fetch(cupy.stack(others)) == 7).all()
        del graph, x, others
        # CUDA tells of the graph's end from another thread, and a later call takes note.
        for _ in range(1000):
            magmablas.solve(a, b)
            if pool.used_bytes() <= used:
                break
            time.sleep(0.01)
        assert pool.used_bytes() <= used


def test_a_first_solve_works_while_the_cache_holds_the_card(gpu, request):
    if not request.config.getoption("--alone"):
        pytest.skip("a solve beside a full cache fills the GPU; use make test-python")
    program = f"""
import {gpu.module.__name__} as xp, magmablas
from magmablas._libraries import library_of
a = xp.eye({N}).cuda() if xp.__name__ == "torch" else xp.eye({N})
library = library_of(type(a))
for attempt in range(2):
    held = []
    for size in (2**32, 2**28, 2**24, 2**21):
        while (loan := library.borrow(size))[0]:
            held.append(loan)
    held.clear()
    print(library.fetch(magmablas.eigh(a).eigenvalues).sum())
"""
    assert run(program) == f"{N}.0\n" * 2


@pytest.mark.parametrize("outcome", [MemoryError, KeyboardInterrupt])
def test_a_refused_loan_is_raised(gpu, outcome, monkeypatch):
    def refuse(library, size):
        if outcome is KeyboardInterrupt:
            raise outcome
        return 0, None

    a = gpu.store(random((N, N), float))
    monkeypatch.setattr(type(library_of(type(a))), "borrow", refuse)
    with ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(magmablas.eigh, a).exception(), outcome)


@pytest.mark.parametrize("gpu", ["torch-cuda"], indirect=True)
def test_the_stream_is_found_without_pytorchs_private_function(gpu, monkeypatch):
    monkeypatch.delattr(gpu.module._C, "_cuda_getCurrentRawStream")
    library, stream = PyTorch(gpu.module), gpu.new_stream()
    with gpu.using(stream):
        assert library.current_stream(0)[0] == stream.cuda_stream


def test_arrays_run_on_their_own_device(gpu, problem):
    if gpu.device_count() < 2:
        pytest.skip("it needs two GPUs")
    with gpu.on_device(1):
        A, x = map(gpu.store, problem)
    with gpu.on_device(0):
        y = magmablas.gemv(A, x)
        assert gpu.current_device() == 0
        with pytest.raises(ValueError, match=r"x is .* GPU 0, but A is .* GPU 1"):
            magmablas.gemv(A, gpu.store(problem[1]))
    assert y.device == x.device
    assert_close(gpu.fetch(y), problem[0] @ problem[1], complex, N)


def test_host_and_gpu_arrays_do_not_mix(gpu, problem):
    with pytest.raises(ValueError, match=r"x is .* GPU \d, but A is a NumPy array on the host"):
        magmablas.gemv(problem[0], gpu.store(problem[1]))

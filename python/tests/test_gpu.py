"""Streams, devices and graphs."""

import numpy as np
import pytest
from cases import assert_close, random

import magmablas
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

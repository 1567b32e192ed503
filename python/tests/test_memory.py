"""What is copied, what is written, and arguments that share memory."""

import ctypes
import tracemalloc

import numpy as np
import pytest
from arrays import PLAIN, NumPyArrays
from cases import DTYPES, assert_close, definite, random

import magmablas
from magmablas import _core
from magmablas._libraries import NumPy


@pytest.mark.parametrize("layout", PLAIN)
@pytest.mark.parametrize("dtype", [float, complex])
@pytest.mark.parametrize(
    "product",
    [
        magmablas.gemv,
        lambda A, x: magmablas.gemv(A, x, trans="C"),
        lambda A, x: magmablas.gemv_pair(A, x, x),
        magmablas.symv,
        magmablas.hemv,
    ],
    ids=["gemv", "gemv C", "gemv_pair", "symv", "hemv"],
)
def test_products_do_not_copy_the_matrix(product, dtype, layout):
    A, x = NumPyArrays().store(random((300, 300), dtype), layout), random((300,), complex)
    A.flags.writeable = x.flags.writeable = False
    tracemalloc.start()
    product(A, x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert x.nbytes <= peak < A.nbytes / 10


def test_zero_strides_and_overlapping_rows_are_read():
    row, x = random((12,), float), np.broadcast_to(2 - 1j, 6)
    windows = np.lib.stride_tricks.sliding_window_view(row, 6)
    for A in (np.broadcast_to(row[:6], (4, 6)), windows):
        assert_close(magmablas.gemv(A, x), A @ x, complex, 12)


@pytest.mark.parametrize("dtype", DTYPES)
def test_a_negative_stride_as_cupy_exports_it(dtype, monkeypatch):
    """CuPy 14 divides strides by the size of an element as unsigned numbers."""
    pointer_of = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
        ("PyCapsule_GetPointer", ctypes.pythonapi)
    )

    def export(library, array):
        capsule = array.__dlpack__()
        # DLTensor's strides follow its data, device, ndim, dtype and shape.
        strides = ctypes.POINTER(ctypes.c_int64).from_address(pointer_of(capsule, b"dltensor") + 32)
        for axis, stride in enumerate(array.strides):
            if stride < 0:
                strides[axis] = stride % 2**64 // array.itemsize
        return capsule

    monkeypatch.setattr(NumPy, "export", export)
    # At this length, the distance between the ends overflows to a small one in every dtype.
    A, x, whole = random((17, 17), dtype), random((40,), dtype, 1)[16::-1], np.zeros(40, dtype)
    magmablas.gemv(A[::-1], x, out=whole[16::-1])
    assert_close(whole, np.append(A @ x, np.zeros(23, dtype)), dtype, 17)


@pytest.mark.parametrize("routine", [magmablas.gemv, magmablas.symv, magmablas.hemv])
@pytest.mark.parametrize("layout", "CF")
@pytest.mark.parametrize(
    "where", [np.s_[0, :40], np.s_[:40, 3], np.s_[40, :40], np.s_[40, 1:], np.s_[:40, 40]], ids=str
)
def test_out_may_be_anywhere_among_the_inputs(kind, routine, layout, where):
    values = random((41, 41), complex)
    whole = kind.store(values, layout)
    routine(whole[:40, :40], whole[40, :40], beta=2, out=whole[where])
    apart = values[where].copy()
    values[where] = routine(values[:40, :40], values[40, :40], beta=2, out=apart)
    assert_close(kind.fetch(whole), values, complex, 40)


def test_gemv_pair_may_overwrite_its_interleaved_inputs(kind):
    A, vectors = random((30, 30), float), random((30, 2), complex)
    both = kind.store(vectors)
    magmablas.gemv_pair(kind.store(A), both[:, 0], both[:, 1], out=(both[:, 0], both[:, 1]))
    expected = np.stack([A @ vectors[:, 0], A.T @ vectors[:, 1]], axis=1)
    assert_close(kind.fetch(both), expected, complex, 30)


@pytest.mark.parametrize("layout", "CF")
def test_matrix_results_may_overwrite_their_inputs(kind, layout):
    A, B = random((30, 30), float), random((30, 30), complex, 1)
    stored = kind.store(B, layout)
    assert_close(kind.fetch(magmablas.gemm(kind.store(A), stored, out=stored)), A @ B, complex, 30)

    stored = kind.store(B, layout)
    magmablas.her2k(stored, stored, out=stored)
    assert_close(kind.fetch(stored), np.tril(2 * B @ B.conj().T) + np.triu(B, 1), complex, 60)

    reflected = B - B[0, 0] * np.outer(B[:, 0], B[:, 0].conj()) @ B
    for transposed in (False, True):
        stored = kind.store(B, layout)
        out = stored.T if transposed else stored
        magmablas.larf(stored[:, 0], stored[0, :1], stored, out=out)
        assert_close(kind.fetch(out), reflected, complex, 60)


def test_outputs_may_interleave_with_different_strides():
    A, x, u, memory = np.arange(15.0).reshape(5, 3), np.ones(3), np.ones(5), np.zeros(12)
    magmablas.gemv_pair(A, x, u, out=(memory[0:10:2], memory[1::4]))
    np.testing.assert_array_equal(memory[0:10:2], A @ x)
    np.testing.assert_array_equal(memory[1::4], u @ A)
    with pytest.raises(ValueError, match="overlap"):
        magmablas.gemv_pair(A, x, u, out=(memory[0:10:2], memory[1:8:3]))


@pytest.mark.parametrize("routine", [magmablas.syr2k, magmablas.her2k])
@pytest.mark.parametrize("uplo", "LU")
@pytest.mark.parametrize("beta", [0, 2])
def test_updates_store_nothing_in_the_other_triangle(kind, routine, uplo, beta, monkeypatch):
    A, C, update = kind.store(random((5, 3), complex)), random((5, 5), complex), _core.syr2k
    corner = (0, 4) if uplo == "L" else (4, 0)

    def update_beside_another_thread(*arguments):
        update(*arguments)
        out[corner] = 7

    monkeypatch.setattr(_core, "syr2k", update_beside_another_thread)
    for layout in kind.layouts:
        out = kind.store(C, layout)
        routine(A, A, uplo=uplo, beta=beta, out=out)
        assert kind.fetch(out)[corner] == 7, layout


@pytest.mark.parametrize(
    "call",
    [
        lambda a, m: magmablas.gemv(m, a[0]),
        lambda a, m: magmablas.gemv(a, a[0], beta=2, out=m[0]),
        lambda a, m: magmablas.her2k(a, m),
        lambda a, m: magmablas.larf(a[0], m[0, :1], a),
        lambda a, m: magmablas.eigh(a, b=m),
        lambda a, m: magmablas.qr(m),
        lambda a, m: magmablas.inv([[m], [m]]),
        lambda a, m: magmablas.solve(a, m[0]),
        lambda a, m: magmablas.cho_factor(m),
        lambda a, m: magmablas.lu_solve((a, m[1].astype(int) * m[0].astype(int)), a),
    ],
)
def test_masked_elements_are_refused(call):
    a = definite(random((3, 3), float))
    with pytest.raises(ValueError, match="has masked elements"):
        call(a, np.ma.array(a.copy(), mask=np.eye(3)))
    np.testing.assert_equal(call(a, np.ma.array(a.copy(), mask=False)), call(a, a.copy()))


@pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")
def test_a_numpy_matrix_comes_back_as_from_numpy_and_scipy():
    def types(results):
        return [type(x) for x in (results if isinstance(results, tuple) else [results])]

    a = definite(random((3, 3), float))
    m = np.matrix(a)
    calls = [(name, m) for name in ("eigh", "eigvalsh", "cholesky", "inv")]
    calls += [("qr", m, mode) for mode in ("reduced", "complete", "r", "raw")]
    calls += [("solve", *pair) for pair in ((m, m), (a, m), (m, a), (m, a[0]))]
    for name, *arguments in calls:
        expected = types(getattr(np.linalg, name)(*arguments))
        assert types(getattr(magmablas, name)(*arguments)) == expected, name
        assert types(getattr(magmablas, f"{name}_ex")(*arguments))[:-1] == expected, name
    for name in ("lu", "cho"):
        factors = getattr(magmablas, f"{name}_factor")(m)
        assert types((factors[0], getattr(magmablas, f"{name}_solve")(factors, m))) == [type(a)] * 2
    for product in (magmablas.gemm, magmablas.gemv, magmablas.symv, magmablas.syr2k):
        assert types((product(m, a), product(a, m))) == [np.matrix] * 2
        assert type(product(m, m, out=a.copy())) is np.ndarray


def test_outputs_that_overlap_are_refused_in_any_layout(kind):
    A, x = kind.store(random((4, 4), complex)), kind.store(random((4,), complex))
    for layout in kind.layouts:
        y = kind.store(np.zeros(8, complex), layout)
        with pytest.raises(ValueError, match="overlap"):
            magmablas.gemv_pair(A, x, x, out=(y[:4], y[3:7]))
        magmablas.gemv_pair(A, x, x, out=(y[::2], y[1::2]))
        assert_close(kind.fetch(y)[::2], kind.fetch(A) @ kind.fetch(x), complex, 8)


def test_an_output_whose_rows_overlap_is_refused():
    a, memory = random((3, 3), float), np.zeros(20)
    with pytest.raises(ValueError, match="overlap"):
        magmablas.gemm(a, a, out=np.ndarray((3, 3), float, memory, strides=(16, 8)))
    interleaved = np.ndarray((3, 3), float, memory, strides=(32, 24))
    assert_close(magmablas.gemm(a, a, out=interleaved), a @ a, float, 4)

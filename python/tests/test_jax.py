"""jax.numpy.linalg after enable(), against JAX's own kernels."""

import os

import numpy as np
import pytest
from cases import DTYPES, definite, random
from test_process import run

import magmablas

# Other tests in this process need the GPU's memory too.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
jax = pytest.importorskip("jax", reason="JAX is not installed")
ours = pytest.importorskip("magmablas.jax")
jnp, linalg = jax.numpy, jax.numpy.linalg
pytestmark = pytest.mark.skipif(not magmablas.build_info().jax, reason="built without jaxlib")


@pytest.fixture(params=["cpu", "cuda"])
def platform(request):
    if request.param == "cuda" and (
        magmablas.build_info().gpu_obstacle or jax.default_backend() == "cpu"
    ):
        pytest.skip("JAX or magmablas cannot use a GPU")
    device = jax.devices(request.param)[0]
    with jax.default_device(device), jax.enable_x64(True), jax.default_matmul_precision("highest"):
        yield request.param


def adjoint(a):
    return a.conj().mT


def spectral(a, UPLO):
    values, vectors = linalg.eigh(a @ adjoint(a), UPLO, symmetrize_input=False)
    return values, abs(vectors)


def singular(a):
    u, s, vh = linalg.svd(a, full_matrices=False)
    return s, u @ vh


def whole_bases(a):
    u, s, vh = linalg.svd(a)
    k = s.shape[-1]
    return u[..., :k] @ vh[..., :k, :], adjoint(u) @ u, vh @ adjoint(vh), linalg.qr(a, "complete")


def gram(a):
    return a @ adjoint(a) + jnp.eye(a.shape[-2], dtype=a.dtype)


SMOOTH = {
    "eigh": lambda a: (spectral(a[..., :4, :], "L"), spectral(a[..., :4, :], "U")),
    "svd": lambda a: (singular(a), linalg.svdvals(a)),
    "qr": lambda a: linalg.qr(a[..., :4]),
    "cholesky": lambda a: linalg.cholesky(gram(a)),
    "lu": lambda a: (jax.lax.linalg.lu(a)[0], linalg.solve(gram(a), a), linalg.slogdet(gram(a))[1]),
}


def everything(a):
    return (
        [function(a) for function in SMOOTH.values()],
        whole_bases(a),
        linalg.qr(a),
        jax.lax.linalg.lu(a),
    )


def assert_same(platform, function, a):
    expected = jax.jit(function)(a)
    with ours.enable([platform]):
        lowered = jax.jit(function).lower(a)
        assert "@magmablas" in lowered.as_text()
        actual = lowered.compile()(a)
    for x, y in zip(jax.tree.leaves(actual), jax.tree.leaves(expected), strict=True):
        tolerance = 2000 * np.finfo(a.dtype).eps * max(1, abs(y).max())
        np.testing.assert_allclose(x, y, rtol=0, atol=tolerance, strict=True)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(5, 5), (2, 3, 9, 4), (2, 4, 40)], ids=str)
def test_results(platform, dtype, shape):
    assert_same(platform, everything, jnp.asarray(random(shape, dtype)))


@pytest.mark.parametrize("name", SMOOTH)
def test_grad_and_vmap(platform, name):
    def loss(a):
        return sum(abs(x + 1).sum() for x in jax.tree.leaves(SMOOTH[name](a)))

    assert_same(platform, jax.vmap(jax.grad(loss), 1), jnp.asarray(random((6, 3, 5), complex)))


def pivoted(a):
    return [jax.scipy.linalg.qr(a, mode=mode, pivoting=True) for mode in ("full", "economic", "r")]


@pytest.mark.parametrize(
    ("dtype", "shape"),
    [*zip(DTYPES, [(5, 5), (2, 3, 9, 4), (2, 4, 40), (7, 3)], strict=True)],
    ids=str,
)
def test_pivoted_qr(platform, dtype, shape):
    assert_same(platform, pivoted, jnp.asarray(random(shape, dtype)))


def test_grad_and_vmap_of_pivoted_qr(platform):
    def loss(a):
        q, r, order = jax.scipy.linalg.qr(a, mode="economic", pivoting=True)
        return abs(q + 1).sum() + (abs(r + 1) * order).sum()

    assert_same(platform, jax.vmap(jax.grad(loss), 1), jnp.asarray(random((6, 3, 5), complex)))


@pytest.mark.parametrize("dtype", DTYPES)
def test_eig_and_schur(platform, dtype):
    def residuals(a):
        w, u, v = jax.lax.linalg.eig(a)
        T, Z = jax.lax.linalg.schur(a)
        return (
            a @ v - v * w[..., None, :],
            adjoint(u) @ a - w[..., None] * adjoint(u),
            linalg.norm(jnp.stack([u, v]), axis=-2) - 1,
            linalg.eigvals(a) - w,
            Z @ T @ adjoint(Z) - a,
            jnp.tril(T, -2),
        )

    a = jnp.asarray(random((2, 3, 7, 7), dtype))
    with ours.enable([platform]):
        lowered = jax.jit(residuals).lower(a)
        assert "lapack" not in lowered.as_text() and "@magmablas" in lowered.as_text()
        for residual in lowered.compile()(a):
            assert abs(residual).max() < 100 * np.finfo(dtype).eps


def test_grad_and_vmap_of_eigvals(platform):
    def loss(a):
        return abs(linalg.eigvals(a) + 1).sum()

    assert_same(platform, jax.vmap(jax.grad(loss), 1), jnp.asarray(random((5, 3, 5), float)))


def test_a_large_matrix_borrows_scratch_memory(platform):
    a = jnp.asarray(random((500, 500) if platform == "cpu" else (2500, 2500), float))
    with ours.enable([platform]):
        u, s, vh = linalg.svd(a)
    np.testing.assert_allclose(u * s @ vh, a, atol=1e-12)


def test_a_failure_gives_nan_in_its_own_matrix(platform):
    a = jnp.asarray(definite(random((2, 4, 4), float)))
    with ours.enable([platform]):
        bad = a.at[1, 2, 2].set(np.nan)
        results = linalg.cholesky(a.at[1].mul(-1))[..., 0], *linalg.eigh(bad), *linalg.svd(bad)
    for result in results:
        assert np.isfinite(result[0]).all() and np.isnan(result[1]).all()


def test_double_precision_in_a_few_lines(platform):
    def function(a):
        with jax.enable_x64(True):
            return linalg.solve(a.astype("float64"), linalg.eigvalsh(a.astype("float64"))).astype(
                "float32"
            )

    with jax.enable_x64(False):
        assert_same(platform, function, jnp.asarray(definite(random((3, 3), "float32"))))


def is_taken(function, *arguments):
    return "@magmablas" in jax.jit(function).lower(*arguments).as_text()


def test_the_switch_and_what_stays_jaxs(platform):
    a = jnp.eye(3)
    assert not is_taken(linalg.eigh, a)
    with ours.enable(platform):
        assert is_taken(linalg.eigh, a)
        assert not is_taken(linalg.svd, a[:0]) and linalg.qr(a[:0]).R.shape == (0, 3)
        assert "@magmablas" not in jax.export.export(jax.jit(linalg.eigh))(a).mlir_module()
        with pytest.raises(ValueError, match="platforms holds 'tpu'"):
            ours.enable(["tpu"])
    assert not is_taken(linalg.eigh, a)
    ours.enable([platform])
    ours.disable()
    assert not is_taken(linalg.qr, a)


def test_a_stack_on_several_devices():
    program = """
import jax, numpy, magmablas.jax
magmablas.jax.enable(["cpu"])
mesh, part = jax.sharding.Mesh(jax.devices(), "x"), jax.sharding.PartitionSpec("x")
a = jax.device_put(numpy.eye(3) * [[[4.0]], [[9.0]]], jax.sharding.NamedSharding(mesh, part))
cholesky = jax.numpy.linalg.cholesky
mapped = jax.shard_map(cholesky, mesh=mesh, in_specs=part, out_specs=part)
for f in jax.jit(cholesky), jax.jit(mapped):
    print("@magmablas" in f.lower(a).as_text(), numpy.asarray(f(a))[:, 0, 0])
"""
    output = run(program, JAX_PLATFORMS="cpu", JAX_NUM_CPU_DEVICES="2")
    assert output == "False [2. 3.]\nTrue [2. 3.]\n"


def test_the_plain_functions_do_not_move_an_array(platform):
    a = 2 * jnp.eye(3)
    with pytest.raises(TypeError, match=r"is traced: call magmablas\.jax\.enable"):
        jax.jit(magmablas.inv)(a)
    if platform == "cpu":
        np.testing.assert_array_equal(magmablas.inv(a), np.eye(3) / 2)
    else:
        with pytest.raises(TypeError, match="a is a JAX array on an accelerator"):
            magmablas.inv(a)

"""PyTorch's own samples for the operators that we take, and its checks of their derivatives."""

import pytest
from arrays import layout_of
from cases import DTYPES

torch = pytest.importorskip("torch", reason="PyTorch is not installed")
pytest.importorskip("expecttest", reason="PyTorch's samples need expecttest")
ours = pytest.importorskip("magmablas.torch")
pytestmark = pytest.mark.filterwarnings("ignore")

OF_LINALG = """cholesky cholesky_ex det eigh eigvalsh householder_product inv inv_ex lstsq lu
    lu_factor lu_factor_ex lu_solve pinv qr slogdet solve solve_ex solve_triangular svd svdvals
    ldl_factor ldl_factor_ex ldl_solve eig eigvals"""
NAMES = ["cholesky_inverse", "cholesky_solve", "geqrf", *(f"linalg.{x}" for x in OF_LINALG.split())]
BY_LU = "linalg.lu", "linalg.lu_factor", "linalg.lu_factor_ex"


@pytest.fixture(params=NAMES)
def operators(request):
    """All variants of one."""
    from torch.testing._internal.common_methods_invocations import op_db

    found = [operator for operator in op_db if operator.name == request.param]
    assert found
    return found


def as_list(results):
    return list(results) if isinstance(results, (tuple, list)) else [results]


def invariants(name, results):
    """Vectors are free up to their phases."""
    if name == "linalg.eigh":
        values, vectors = results
        return values, vectors * values.unsqueeze(-2) @ vectors.mH
    if name in ("linalg.eig", "linalg.eigvals"):
        values, vectors = results[0], results[-1]
        whole = (vectors * values.unsqueeze(-2) @ vectors.inverse(),) if len(results) > 1 else ()
        return values.real.sort().values, values.imag.sort().values, *whole
    if name == "linalg.svd":
        U, S, Vh = results
        k = S.shape[-1]
        return S, U[..., :k] * S.unsqueeze(-2) @ Vh[..., :k, :], U.mH @ U, Vh @ Vh.mH
    return results


@pytest.mark.parametrize("dtype", DTYPES)
def test_results(tensors, operators, dtype):
    dtype, before = getattr(torch, dtype), sum(ours.calls().values())
    tolerance = torch.finfo(dtype).eps ** 0.5
    for operator in operators:
        for sample in operator.sample_inputs(tensors.device, dtype):
            expected = as_list(operator(sample.input, *sample.args, **sample.kwargs))
            with ours.enable([tensors.device], always=True):
                actual = as_list(operator(sample.input, *sample.args, **sample.kwargs))
            assert list(map(layout_of, actual)) == list(map(layout_of, expected)), sample.summary()
            # For a stack, cuBLAS picks complex pivots by another size than LAPACK and cuSOLVER.
            if operator.name in BY_LU and dtype.is_complex and sample.kwargs.get("pivot", True):
                expected = [
                    x.to(tensors.device) for x in operator(sample.input.cpu(), **sample.kwargs)
                ]
            pair = (invariants(operator.name, results) for results in (actual, expected))
            torch.testing.assert_close(*pair, rtol=tolerance, atol=tolerance)
    assert sum(ours.calls().values()) > before


def function_of(operator, sample):
    """Of the tensors that require grad, and those tensors."""
    arguments = [sample.input, *sample.args]
    places = [i for i, x in enumerate(arguments) if torch.is_tensor(x) and x.requires_grad]

    def function(*inputs):
        given = [inputs[places.index(i)] if i in places else x for i, x in enumerate(arguments)]
        results = operator.gradcheck_wrapper(operator.get_op(), *given, **sample.kwargs)
        return sample.output_process_fn_grad(results)

    return function, [arguments[i] for i in places]


@pytest.mark.parametrize("dtype", ["float64", "complex128"])
def test_derivatives(tensors, operators, dtype):
    # PyTorch checks the derivatives of lstsq's solution in a variant of its own.
    checked = [
        x
        for x in operators
        if x.supports_autograd and (x.name != "linalg.lstsq" or x.variant_test_name)
    ]
    if not checked:
        pytest.skip("PyTorch has no derivative of geqrf or LDL")
    with ours.enable([tensors.device], always=True):
        for operator in checked:
            for sample in operator.sample_inputs(tensors.device, getattr(torch, dtype), True):
                problem = function_of(operator, sample)
                options = {"fast_mode": True, "nondet_tol": operator.gradcheck_nondet_tol}
                forward = operator.supports_forward_ad
                assert torch.autograd.gradcheck(*problem, check_forward_ad=forward, **options)
                if operator.supports_gradgrad and sample.input.numel() <= 25:
                    assert torch.autograd.gradgradcheck(*problem, **options)

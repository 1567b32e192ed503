"""The kinds of array that tests run on, and the totals that tools/run_tests.py reads."""

import pytest
from arrays import CuPyArrays, NumPyArrays, TorchArrays
from hypothesis import HealthCheck, settings

from magmablas import _core

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--alone", action="store_true", help="no other program uses the GPU")


def arrays_of(name):
    if name == "numpy":
        return NumPyArrays()
    if name != "torch-cpu" and _core.gpu_obstacle():
        pytest.skip(f"GPU arrays: {_core.gpu_obstacle()}")
    if name == "cupy":
        return CuPyArrays(pytest.importorskip("cupy", reason="CuPy is not installed"))
    torch = pytest.importorskip("torch", reason="PyTorch is not installed")
    if name == "torch-cuda" and not torch.cuda.is_available():
        pytest.skip("PyTorch cannot use the GPU")
    return TorchArrays(torch, name.removeprefix("torch-"))


@pytest.fixture(scope="session", params=["numpy", "torch-cpu", "torch-cuda", "cupy"])
def kind(request):
    return arrays_of(request.param)


@pytest.fixture(scope="session", params=["torch-cpu", "torch-cuda"])
def tensors(request):
    return arrays_of(request.param)


@pytest.fixture(scope="session", params=["torch-cuda", "cupy"])
def gpu(request):
    return arrays_of(request.param)


def pytest_terminal_summary(terminalreporter):
    def reports(*outcomes):
        return [report for name in outcomes for report in terminalreporter.stats.get(name, [])]

    skipped = reports("skipped")
    for reason in sorted({report.longrepr[2].removeprefix("Skipped: ") for report in skipped}):
        terminalreporter.write_line(f"% SKIPPED the Python package: {reason}")
    passed, failed = len(reports("passed")), len(reports("failed", "error"))
    terminalreporter.write_line(f"{passed} passed, {failed} failed, {len(skipped)} skipped")

"""The manual's examples for PyTorch and JAX."""

import os
import re
from pathlib import Path

import pytest

import magmablas

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/pytorch.md").read_text(encoding="utf-8")
OPENING, SINGLE_CALL, JAX = re.findall(r"(?ms)^```python\n(.*?)^```", PAGE)
# Other tests in this process need the GPU's memory too.
os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


def promised(example):
    """The comment on its last line."""
    return example.rpartition("# ")[2]


def test_pytorch(request, capsys):
    pytest.importorskip("torch", reason="PyTorch is not installed")
    request.addfinalizer(pytest.importorskip("magmablas.torch").disable)
    (step,) = re.findall(r"`(import magmablas.*?)`", (ROOT / "README.md").read_text("utf-8"))
    exec(OPENING + SINGLE_CALL + step, {})
    assert capsys.readouterr().out == promised(OPENING)


@pytest.mark.skipif(not magmablas.build_info().jax, reason="built without jaxlib")
def test_jax(request, capsys):
    pytest.importorskip("jax", reason="JAX is not installed")
    request.addfinalizer(pytest.importorskip("magmablas.jax").disable)
    exec(JAX, {})
    assert capsys.readouterr().out == promised(JAX)

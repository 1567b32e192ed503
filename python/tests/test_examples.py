"""The examples check themselves."""

import runpy
import sys
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(monkeypatch, name, *arguments):
    monkeypatch.setattr(sys, "argv", [name, *arguments])
    runpy.run_path(str(EXAMPLES / name), run_name="__main__")


def test_self_consistent_loop(monkeypatch, capsys):
    run(monkeypatch, "scf.py")
    assert capsys.readouterr().out.endswith("ok\n")


def test_shampoo(tensors, monkeypatch, capsys):
    run(monkeypatch, "shampoo.py", "--width", "16", "--layers", "2", "--device", tensors.device)
    assert capsys.readouterr().out.endswith("ok\n")

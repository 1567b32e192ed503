"""Tuning: see docs/benchmarks.md. Its command is tune.py."""

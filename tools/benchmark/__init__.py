"""The benchmark: see docs/benchmarks.md. Its commands are bench.py and plot.py."""
